#include "run_note.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>

#include "json.hpp"

namespace orrery::cli {
namespace {

namespace fs = std::filesystem;

fs::path folder_of(const std::string& archive) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(archive).parent_path(), ignored);
}

// It may have been cut anywhere.
bool starts_like(std::size_t kind, const std::string& path) {
  constexpr std::array<std::string_view, 3> starts{"step,", "orrery-dump ", "{\"kind\":"};
  std::string start(starts[kind].size(), ' ');
  std::ifstream file(path, std::ios::binary);
  start.resize(static_cast<std::size_t>(file.read(start.data(), std::ssize(start)).gcount()));
  return starts[kind].starts_with(start);
}

RunNote from_json(const Json& all, const ArchivedRun::Note& stored, const std::string& archive) {
  RunNote note;
  Outputs& outputs = note.outputs;
  outputs.further_events = all.at("further_events");
  outputs.units = parse_choice<Units>(all.at("units").get<std::string>());
  outputs.elements = all.at("elements");
  outputs.center = all.at("center");
  if (all.contains("max_energy_error"))
    note.max_energy_error = all.at("max_energy_error").get<double>();
  for (std::size_t k = 0; k < outputs.files.size(); ++k) {
    if (!all.contains(Outputs::names[k])) continue;
    const Json& file = all.at(Outputs::names[k]);
    outputs.files[k] = {
        (folder_of(archive) / file.at("path").get<std::string>()).lexically_normal()};
    if (const auto records = stored.records; records && file.at("bytes") > 0) {
      outputs.files[k].bytes = file.at("bytes");
      outputs.files[k].samples = *records;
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
           {"center", outputs.center}};
  if (const auto bound = note.max_energy_error) all["max_energy_error"] = *bound;
  for (std::size_t k = 0; k < outputs.files.size(); ++k) {
    const Outputs::File& file = outputs.files[k];
    std::error_code ignored;
    if (file.path == "-" || file.path.starts_with("/dev/") ||
        !fs::is_regular_file(file.path, ignored))
      continue;
    all[Outputs::names[k]] = {
        {"path", fs::proximate(file.path, folder_of(archive), ignored).string()},
        {"bytes", file.bytes}};
  }
  return json_line(all);
}

RunNote read_note(const ArchivedRun::Note& stored, const std::string& archive,
                  const Arguments& arguments) {
  if (stored.text.empty()) return {};
  RunNote note;
  try {
    note = from_json(Json::parse(stored.text), stored, archive);
  } catch (const Json::exception&) {
    return {};  // Another program has written it.
  }
  for (std::size_t k = 0; k < note.outputs.files.size(); ++k) {
    Outputs::File& file = note.outputs.files[k];
    if (file.path.empty()) continue;
    std::error_code missing;
    const std::uintmax_t size = fs::file_size(file.path, missing);
    const bool foreign =
        missing ? missing != std::errc::no_such_file_or_directory : !starts_like(k, file.path);
    if (foreign && !arguments.has(Outputs::names[k])) {
      throw InputError(fmt::format(
          "{} is not the file that this run was writing; move it, or name one with --{}", file.path,
          Outputs::names[k]));
    }
    if (missing || foreign || size < file.bytes) file = {file.path};
  }
  return note;
}

}  // namespace orrery::cli
