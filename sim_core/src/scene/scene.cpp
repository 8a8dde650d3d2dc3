// Finds scenes by name, among the built-in ones and on disk.
#include "orrery/scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "orrery/internal/golden.hpp"
#include "orrery/internal/helpers.hpp"
#include "orrery/internal/scene_index.hpp"
#include "orrery/internal/setup.hpp"
#include "orrery/units.hpp"
#include "scene/csv_rows.hpp"
#include "scene/embedded.hpp"
#include "scene/scene_file.hpp"
#include "scene/scene_parts.hpp"
#include "spk/kernel.hpp"
#include "text/designation.hpp"
#include "text/file.hpp"
#include "text/number.hpp"
#include "text/words.hpp"
#include "world/access.hpp"

namespace orrery {
namespace {

bool table_has_mass(std::string_view text, const std::string& path, const SceneOptions& options) {
  Assembly table;
  add_table(text, path, options, table);
  return std::ranges::any_of(table.drafts, [](const Draft& draft) { return draft.mass > 0; });
}

Scene scene_from_file(const std::string& path, const SceneOptions& options) {
  if (text::lower(path).ends_with(".toml")) {
    return scene_from_toml(text::read_file(path, largest_scene_mib), path, options);
  }
  std::vector<listing::Source> catalogue;
  const listing::Source& source =
      catalogue.emplace_back(listing::read_source(path, largest_table_mib));
  const std::string host = options.ephemeris.empty() ? "sky" : "small-bodies";
  const std::string_view host_text = embedded_text("scenes/" + host + ".toml");
  if (source.format != nullptr)
    return scene_from_toml(host_text, host, options, std::move(catalogue));
  if (options.ephemeris.empty() || table_has_mass(source.text, path, options))
    return scene_from_table(source.text, path, options);
  SceneOptions with_table = options;
  with_table.add.insert(with_table.add.begin(), path);
  return scene_from_toml(host_text, host, with_table);
}

}  // namespace

void note_input(std::vector<std::string>& inputs, const std::string& path) {
  std::error_code ignored;
  inputs.push_back(std::filesystem::absolute(path, ignored));
}

std::string_view embedded_text(std::string_view path) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) return file.text;
  }
  return {};
}

std::vector<std::string> builtin_scenes() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.starts_with("scenes/") && file.path.ends_with(".toml"))
      names.push_back(std::filesystem::path(file.path).stem().string());
  }
  return names;
}

Scene load_scene(const std::string& name_or_path, const SceneOptions& options) {
  const std::string lower = text::lower(name_or_path);
  if (const auto text = embedded_text("scenes/" + lower + ".toml"); !text.empty()) {
    return scene_from_toml(text, lower, options);
  }
  std::error_code ignored;
  if (lower.find_first_of("./") == std::string::npos &&
      !std::filesystem::exists(name_or_path, ignored)) {
    const std::vector<std::string> names = builtin_scenes();
    const std::vector<std::string_view> views(names.begin(), names.end());
    throw InputError(say("{} is neither a file nor a built-in scene ({}){}",
                         text::quote(name_or_path), fmt::join(names, ", "),
                         text::suggestion(lower, views)));
  }
  Scene scene = scene_from_file(name_or_path, options);
  note_input(scene.inputs, name_or_path);
  return scene;
}

Scene parse_scene(std::string_view text, const SceneOptions& options) {
  if (text.size() > largest_scene_mib << 20)
    throw InputError(say("a scene has at most {} MiB", largest_scene_mib));
  return scene_from_toml(text, "scene.toml", options);
}

std::optional<CatalogueInfo> describe_catalogue(const std::string& path) {
  struct Counter : listing::Sink {
    [[nodiscard]] bool full() const override { return false; }
    [[nodiscard]] bool wants(std::string_view /*name*/) const override { return true; }
    void notice(const std::string& /*text*/) override {}
    void add(listing::Entry entry) override {
      if (info.bodies++ == 0) info.earliest = info.latest = entry.epoch;
      info.earliest = std::min(info.earliest, entry.epoch);
      info.latest = std::max(info.latest, entry.epoch);
    }
    CatalogueInfo info;
  };
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
  const auto [format, file, text, host] = listing::read_source(path, largest_table_mib);
  if (format == nullptr) return std::nullopt;
  Counter counter;
  counter.info.format = format->name;
  listing::read(*format, text, path, counter);
  if (format == &listing::spk_kernel) {
    const spk::Kernel kernel(path);
    for (const auto& [id, segments] : kernel.targets()) {
      for (const spk::Segment& segment : segments) {
        counter.info.earliest = std::min(counter.info.earliest, spk::date_of(segment.first));
        counter.info.latest = std::max(counter.info.latest, spk::date_of(segment.last));
      }
    }
  }
  if (counter.info.bodies == 0) throw InputError(say("{}: it lists no body", path));
  return counter.info;
}

BodyId id_by_words(const Scene& scene, std::string_view words) {
  const listing::NamePattern pattern(words);
  const bool is_number = words.find_first_not_of("0123456789") == std::string_view::npos;
  const std::uint32_t number = is_number ? listing::designation_of(words).number : 0;
  listing::Mention found;
  BodyId last = 0;
  for (BodyId id = 0; id < scene.bodies.size(); ++id) {
    const std::string& name = scene.bodies[id].name;
    if (text::lower(name) == text::lower(words)) return id_of(scene, words);
    if (!pattern.matches(name) || (number != 0 && listing::designation_of(name).number != number))
      continue;
    found.add(name);
    last = id;
  }
  if (found.count > 1) throw InputError(text::quote(words) + " could be " + found.text());
  return found.count == 1 ? last : SceneIndex().id_of(scene, words);
}

World make_world(Scene scene, const Execution& execution) {
  settle(scene);
  World world(scene.settings, std::move(scene.bodies), execution);
  WorldAccess::submit_all(world, scene.commands);
  return world;
}

std::vector<GoldenRun> golden_runs() {
  std::vector<GoldenRun> runs;
  for (CsvRows rows(embedded_text("golden/hashes.csv"), ','); rows.next();) {
    const std::string& name = rows.cells().at(0);
    const std::string_view text = embedded_text("golden/" + name + ".toml");
    runs.push_back({scene_from_toml(text, name, {}), rows.cells().at(1)});
  }
  return runs;
}

std::vector<JplPosition> jpl_positions(std::string_view scene) {
  constexpr std::array files{"jpl_positions.csv", "de440_positions.csv"};
  const char* file =
      files.at(text::index_of_choice(scene, std::array<std::string_view, 2>{"sky", "ephemeris"}));
  std::vector<JplPosition> all;
  for (CsvRows rows(embedded_text(file), ','); rows.next();) {
    const std::vector<std::string>& cells = rows.cells();
    const auto length = [&](std::size_t k) {
      return text::parse_number(cells.at(k)) / units::au_km;
    };
    all.push_back({parse_date("JD" + cells.at(0)),
                   cells.at(1),
                   cells.at(2),
                   {length(3), length(4), length(5)},
                   length(6),
                   cells.at(7) == "1"});
  }
  std::ranges::stable_sort(all, {}, [](const JplPosition& row) { return row.date.jd; });
  return all;
}

}  // namespace orrery
