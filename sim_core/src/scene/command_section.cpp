// A scene's craft, commands and script, all of which become commands.
#include <algorithm>
#include <charconv>
#include <filesystem>

#include "scene/command_reader.hpp"
#include "scene/embedded.hpp"
#include "scene/scene_parts.hpp"
#include "text/file.hpp"
#include "world/validate.hpp"

namespace orrery {
namespace {

// A spawn's name is known from the start, so that one craft's orders can name a later one.
class SceneDirectory : public Directory {
 public:
  SceneDirectory(const Scene& scene, std::vector<std::string> spawns)
      : scene_(scene), spawn_names_(std::move(spawns)) {
    for (const Body& body : scene.bodies) names_.emplace_back(body.name);
    names_.insert(names_.end(), spawn_names_.begin(), spawn_names_.end());
  }

  [[nodiscard]] BodyId id_of(std::string_view name) const override {
    BodyId id = 0;
    const char* end = name.data() + name.size();
    const bool numbered =
        name.starts_with('#') && std::from_chars(name.data() + 1, end, id).ptr == end;
    return numbered && id >= first_scripted_id
               ? id
               : static_cast<BodyId>(text::index_of_name(name, names_));
  }

  [[nodiscard]] Body body(BodyId id) const override {
    if (id < scene_.bodies.size()) return scene_.bodies[id];
    if (id - scene_.bodies.size() >= spawned_.size())
      throw InputError("it must be spawned earlier in the file");
    return spawned_[id - scene_.bodies.size()];
  }

  [[nodiscard]] bool has(std::string_view name) const override {
    const auto read = names_.begin() + std::ssize(scene_.bodies) + std::ssize(spawned_);
    return std::find(names_.begin(), read, name) != read;
  }

  void note(const Command& command) {
    if (const auto* spawn = std::get_if<Spawn>(&command.action)) spawned_.push_back(spawn->body);
  }

 private:
  const Scene& scene_;
  std::vector<std::string> spawn_names_;
  std::vector<std::string_view> names_;  // By id.
  std::vector<Body> spawned_;
};

class WorldDirectory : public Directory {
 public:
  explicit WorldDirectory(const World& world) : world_(world) {}

  [[nodiscard]] BodyId id_of(std::string_view name) const override { return world_.id_of(name); }
  [[nodiscard]] Body body(BodyId id) const override { return world_.body(id); }
  [[nodiscard]] bool has(std::string_view name) const override {
    return std::ranges::any_of(world_.ids(), [&](BodyId id) { return body(id).name == name; });
  }

 private:
  const World& world_;
};

Script checked(const std::string& path, std::string source) {
  const Action script = Script{std::filesystem::path(path).filename().string(), std::move(source)};
  validate(script);
  return std::get<Script>(script);
}

}  // namespace

void read_commands(const Section& root, Scene& scene) {
  std::vector<std::pair<Section, std::string_view>> parts;
  for (const Section& section : root.sections("craft")) parts.emplace_back(section, "craft");
  for (const Section& section : root.sections("command")) parts.emplace_back(section, "");
  if (parts.empty()) return;
  std::ranges::stable_sort(parts, {}, [](const auto& part) { return part.first.where().line; });
  std::vector<std::string> spawns;
  for (const auto& [section, action] : parts) {
    const std::string named = action.empty() ? section.string("action").value_or("") : "craft";
    if (named == "spawn" || named == "craft") spawns.push_back(section.string("name").value_or(""));
  }
  SceneDirectory directory(scene, std::move(spawns));
  for (const auto& [section, action] : parts) {
    const std::optional<Stamp> otherwise = action.empty() ? std::nullopt : std::optional(Stamp{});
    scene.commands.push_back(
        read_command(section, scene.settings.epoch, directory, otherwise, action));
    directory.note(scene.commands.back());
  }
}

Command parse_command(std::string_view keys, const Scene& scene) {
  std::vector<std::string> spawns;
  for (const Command& command : scene.commands) {
    if (const auto* spawn = std::get_if<Spawn>(&command.action)) spawns.push_back(spawn->body.name);
  }
  SceneDirectory directory(scene, std::move(spawns));
  for (const Command& command : scene.commands) directory.note(command);
  const toml::table table = parse_toml(keys, {});
  return read_command(Section(table, {}, true), scene.settings.epoch, directory, Stamp{});
}

Command parse_command(std::string_view keys, const World& world) {
  const toml::table table = parse_toml(keys, {});
  return read_command(Section(table, {}, true), world.settings().epoch, WorldDirectory(world),
                      world.now());
}

void read_script(const Section& section, const std::string& scene_path, bool built_in,
                 Scene& scene) {
  section.allow({{"file", "at"}});
  const std::string file = section.need("file", section.string("file"));
  const std::string path = (std::filesystem::path(scene_path).parent_path() / file).string();
  section.at("file", [&] {
    set_script(scene, built_in ? checked(file, std::string(embedded_text("scenes/" + file)))
                               : load_script(path));
  });
  if (const auto time = section.moment("at", scene.settings.epoch))
    scene.commands.back().when = *time;
}

Script load_script(const std::string& path) {
  return checked(path, text::read_file(path, largest_script_mib));
}

void set_script(Scene& scene, Script script) {
  std::erase_if(scene.commands, [](const Command& command) {
    return std::holds_alternative<Script>(command.action);
  });
  scene.commands.push_back({Stamp{}, std::move(script)});
}

}  // namespace orrery
