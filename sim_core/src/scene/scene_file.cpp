#include "scene/scene_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "math/float_modes.hpp"
#include "scene/compose.hpp"
#include "scene/scene_parts.hpp"
#include "state/clock.hpp"
#include "text/file.hpp"

namespace orrery {
namespace {

Scene default_scene(const std::string& path, const SceneOptions& options) {
  require_default_float_modes();
  if (!std::isfinite(options.incl_scale)) throw InputError("the inclination scale must be finite");
  Scene scene;
  scene.name = std::filesystem::path(path).stem().string();
  scene.end = parse_duration("1 yr");
  return scene;
}

void include_table(const std::string& path, Assembly& assembly) {
  std::string text = text::read_file(path, largest_table_mib);
  if (const listing::Format* format = listing::format_of(text)) {
    assembly.catalogues.push_back({format, path, std::move(text)});
  } else {
    read_table(text, path, assembly);
  }
}

void finish(Assembly assembly, bool has_generator, const std::string& path,
            const SceneOptions& options, Scene& scene) {
  if (!has_generator && (options.count || options.seed)) {
    throw InputError(
        fmt::format("{}: a count or a seed needs a scene with a generator, such as measure", path));
  }
  scene.settings.epoch = assembly.epoch.value_or(default_epoch);
  assembly.epoch = scene.settings.epoch;
  for (const std::string& table : options.add) include_table(table, assembly);
  if (assembly.drafts.empty()) throw InputError(fmt::format("{}: the scene has no bodies", path));
  scene.bodies = compose(std::move(assembly.drafts), options.incl_scale);
  scene.warnings = std::move(assembly.warnings);
  if (options.adjust) options.adjust(scene.settings);
  listing::admit(std::move(assembly.catalogues), options, scene);
}

template <class Choice>
void read_choice(const Section& section, std::string_view key, Choice& choice) {
  choice = section.choice<Choice>(key).value_or(choice);
}

void read_share(const Section& section, std::string_view key, double& share) {
  share = section.amount(key, Dimension::none).value_or(share);
  if (share > 1) section.fail(key, "must be from 0 to 1");
}

void read_settings(const Section& section, Scene& scene) {
  section.allow({{"dt", "integrator", "forces", "substeps", "gravity", "collisions", "softening"},
                 {"theta", "tree_threshold", "restitution", "escape_radius"},
                 {"start", "for", "until", "steps", "fraction"}});
  Settings& settings = scene.settings;
  if (const auto dt = section.duration("dt")) settings.dt = dt->tu;
  if (settings.dt == 0) section.fail("dt", "must not be zero");
  read_choice(section, "integrator", settings.integrator);
  read_choice(section, "forces", settings.forces);
  read_choice(section, "substeps", settings.substeps);
  read_choice(section, "gravity", settings.gravity);
  read_choice(section, "collisions", settings.collisions);
  settings.softening = section.amount("softening", Dimension::length).value_or(0);
  settings.escape_radius = section.amount("escape_radius", Dimension::length).value_or(0);
  settings.tree_threshold = section.count("tree_threshold").value_or(settings.tree_threshold);
  read_share(section, "theta", settings.theta);
  read_share(section, "restitution", settings.restitution);

  scene.start = section.date("start");
  if (std::ranges::count(std::array{section.has("for"), section.has("until"), section.has("steps")},
                         true) > 1) {
    section.fail("", "give only one of for, until and steps");
  }
  if (const auto span = section.duration("for")) scene.end = *span;
  if (const auto date = section.date("until")) scene.end = *date;
  if (const auto steps = section.count("steps")) {
    if (*steps >= last_step) section.fail("steps", "is too large");
    scene.end = Steps{static_cast<std::int64_t>(*steps)};
  }
  if (const auto fraction = section.amount("fraction", Dimension::none)) {
    if (*fraction >= 1 || !section.has("steps"))
      section.fail("fraction", "must be below 1, and needs steps");
    scene.end = Stamp{std::get<Steps>(scene.end).count, *fraction};
  }
}

void read_view(const Section& section, View& view) {
  section.allow({{"opens_at", "follow", "distance", "frame"}});
  const std::string opening = text::lower(section.string("opens_at").value_or("now"));
  const auto* found = std::ranges::find(opening_names, opening);
  if (found == opening_names.end()) section.fail("opens_at", "expected now, start or end");
  view = {static_cast<View::Opening>(found - opening_names.begin()),
          section.string("follow").value_or(""),
          section.amount("distance", Dimension::length).value_or(0), section.strings("frame")};
  if (!view.frame.empty() && (view.frame.size() != 2 || view.frame[0] == view.frame[1]))
    section.fail("frame", "expected the names of two bodies");
}

// Bodies take their ids in the order of the file, whatever kinds of section they come from.
void read_bodies(const Section& root, const std::string& path, const SceneOptions& options,
                 Assembly& assembly) {
  std::vector<std::pair<std::string_view, Section>> parts;
  for (const std::string_view kind : {"catalogue", "table", "body", "generator"}) {
    for (const Section& section : root.sections(kind)) parts.emplace_back(kind, section);
  }
  std::ranges::stable_sort(parts, {}, [](const auto& part) { return part.second.where().line; });
  for (const auto& part : parts) {
    const Section& section = part.second;
    if (part.first == "catalogue") read_catalogue(section, assembly);
    if (part.first == "generator") read_generator(section, options, assembly);
    if (part.first == "body") {
      if (!assembly.epoch) assembly.epoch = default_epoch;
      assembly.drafts.push_back(read_body(section, *assembly.epoch));
    }
    if (part.first == "table") {
      section.allow({{"file"}});
      const std::string file = section.need("file", section.string("file"));
      const auto beside = std::filesystem::path(path).parent_path() / file;
      section.at("file", [&] { include_table(beside.string(), assembly); });
    }
  }
}

bool read_preamble(const Section& root) {
  if (root.count("format").value_or(scene_format) != scene_format) {
    root.fail("format", fmt::format("this Orrery reads format {}", scene_format));
  }
  root.allow({{"format", "name", "description", "units", "epoch", "settings", "view"},
              {"catalogue", "table", "body", "generator", "craft", "command", "script", "watch"}});
  if (root.string("units").value_or("sim") != "sim") root.fail("units", "expected \"sim\"");
  return root.has("units");
}

}  // namespace

Scene scene_from_toml(std::string_view text, const std::string& path, const SceneOptions& options,
                      std::vector<listing::Source> catalogues) {
  Scene scene = default_scene(path, options);
  const Where file{std::make_shared<const std::string>(path)};
  const toml::table document = parse_toml(text, file);
  const Section root(document, file, read_preamble(Section(document, file, false)));
  scene.name = root.string("name").value_or(scene.name);
  scene.description = root.string("description").value_or("");
  const std::vector<Section> settings = root.sections("settings");
  if (settings.size() > 1) settings[1].fail("", "a scene has one [settings] section");
  if (!settings.empty()) read_settings(settings[0], scene);
  for (const Section& section : root.sections("view")) read_view(section, scene.view);

  Assembly assembly;
  assembly.catalogues = std::move(catalogues);
  assembly.epoch = root.date("epoch");
  read_bodies(root, path, options, assembly);
  finish(std::move(assembly), root.has("generator"), path, options, scene);
  read_commands(root, scene);
  const std::vector<Section> scripts = root.sections("script");
  if (scripts.size() > 1) scripts[1].fail("", "a scene has one [script] section");
  if (!scripts.empty()) read_script(scripts[0], path, !text::lower(path).ends_with(".toml"), scene);
  read_watches(root.sections("watch"), scene);
  return scene;
}

Scene scene_from_table(std::string_view text, const std::string& path,
                       const SceneOptions& options) {
  Scene scene = default_scene(path, options);
  Assembly assembly;
  read_table(text, path, assembly);
  finish(std::move(assembly), false, path, options, scene);
  return scene;
}

}  // namespace orrery
