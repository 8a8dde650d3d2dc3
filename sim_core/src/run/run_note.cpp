#include "run/run_note.hpp"

#include <filesystem>
#include <fstream>

#include "orrery/internal/json.hpp"

namespace orrery {
namespace {

namespace fs = std::filesystem;

fs::path folder_of(const std::string& archive) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(archive).parent_path(), ignored);
}

// A dump's first line names the numerics version that began it, which may be an earlier one.
Written known_start(std::size_t kind, const std::string& path) {
  std::array<char, 64> line{};
  Written start;
  std::error_code ignored;
  if (kind == Outputs::dump && fs::is_regular_file(path, ignored) &&
      std::ifstream(path).getline(line.data(), line.size()).good() &&
      std::string_view(line.data()).starts_with("orrery-dump "))
    start.add(line.data() + std::string("\n"));
  return start;
}

RunNote from_json(const Json& all, const ArchivedRun::Note& stored, const std::string& archive) {
  RunNote note;
  Outputs& outputs = note.outputs;
  outputs.further_events = all.at("further_events");
  outputs.units = parse_choice<Units>(all.at("units").get<std::string>());
  outputs.elements = all.at("elements");
  outputs.further_elements = all.value("further_elements", false);
  outputs.center = all.at("center");
  outputs.radial_velocity = all.value("rv", false);
  outputs.resonances = all.value("resonances", outputs.resonances);
  if (all.contains("spk"))
    outputs.spk = (folder_of(archive) / all.at("spk").get<std::string>()).lexically_normal();
  if (all.contains("max_energy_error"))
    note.max_energy_error = all.at("max_energy_error").get<double>();
  for (std::size_t k = 0; k < outputs.files.size(); ++k) {
    if (!all.contains(Outputs::names[k])) continue;
    const Json& file = all.at(Outputs::names[k]);
    const std::string path =
        (folder_of(archive) / file.at("path").get<std::string>()).lexically_normal();
    const Written written{file.at("bytes"), file.value("crc", 0U)};
    if (stored.records && written.bytes > 0 && file.contains("crc") && starts_with(path, written)) {
      outputs.files[k] = {path, written, *stored.records};
    } else {
      outputs.files[k] = {path, known_start(k, path)};
    }
  }
  return note;
}

}  // namespace

std::string write_note(const RunNote& note, const std::string& archive) {
  const Outputs& outputs = note.outputs;
  Json all{{"further_events", outputs.further_events},
           {"units", name_of(outputs.units)},
           {"elements", outputs.elements},
           {"further_elements", outputs.further_elements},
           {"center", outputs.center}};
  if (outputs.radial_velocity) all["rv"] = true;
  if (!outputs.resonances.empty()) all["resonances"] = outputs.resonances;
  if (const auto bound = note.max_energy_error) all["max_energy_error"] = *bound;
  std::error_code ignored;
  if (!outputs.spk.empty())
    all["spk"] = fs::proximate(outputs.spk, folder_of(archive), ignored).string();
  for (std::size_t k = 0; k < outputs.files.size(); ++k) {
    const Outputs::File& file = outputs.files[k];
    if (!is_remembered(file)) continue;
    const Written written = file.written.value_or(Written{});
    all[Outputs::names[k]] = {
        {"path", fs::proximate(file.path, folder_of(archive), ignored).string()},
        {"bytes", written.bytes},
        {"crc", written.crc}};
  }
  return json_line(all);
}

bool is_remembered(const Outputs::File& file) {
  std::error_code ignored;
  return file.path != "-" && fs::is_regular_file(file.path, ignored) &&
         !descriptor_named(file.path);
}

RunNote read_note(const ArchivedRun::Note& stored, const std::string& archive) {
  try {
    return stored.text.empty() ? RunNote{} : from_json(Json::parse(stored.text), stored, archive);
  } catch (const Json::exception&) {
    return {};  // Another program has written it.
  }
}

}  // namespace orrery
