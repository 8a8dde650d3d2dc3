#include "folder.hpp"

#include <fmt/core.h>

#include <array>
#include <fstream>
#include <regex>

#include "encounters.hpp"
#include "orrery/archive.hpp"
#include "orrery/internal/helpers.hpp"
#include "orrery/internal/output_files.hpp"
#include "orrery/internal/recorder.hpp"

namespace orrery::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_note = 1 << 24;

// Of an outcome.
constexpr std::array columns{"status",       "steps",  "jd_tdb", "bodies", "hash",
                             "energy_error", "events", "merges", "message"};

std::string cell_of(const Json& outcome, const char* column) {
  if (!outcome.contains(column)) return "";
  const Json& value = outcome[column];
  return value.is_string()   ? csv_cell(value.get<std::string>())
         : value.is_number() ? value.dump()
                             : "";
}

// A negative number is no formula.
std::string axis_cell(const std::string& value) {
  static const std::regex number("-[0-9.]{1,40}(e-?[0-9]{1,3})?");
  return std::regex_match(value, number) ? value : csv_cell(value);
}

}  // namespace

Json read_object(const std::string& path) {
  std::error_code missing;
  if (fs::file_size(path, missing) > largest_note) return {};
  const Json found = Json::parse(std::ifstream(path), nullptr, false);
  return found.is_object() ? found : Json();
}

void write_object(const std::string& path, const Json& object, bool flushed) {
  OutputFiles files({.force = true});
  files.open(path) << json_line(object);
  files.commit(flushed);
}

Folder::~Folder() {
  std::error_code ignored;
  if (lock_) fs::remove(lock_->path(), ignored);
}

// Those that an ensemble of this plan writes, or the temporary files that a kill has left of them.
std::vector<fs::path> Folder::files_of(const Json& plan, bool unfinished) const {
  static const std::regex ours(
      R"((?:summary\.csv|plan\.json|members\.jsonl|member-\d{6}\.(?:json|orrery(?:\.checkpoint)?(?:\.partial)?))"
      R"(|(?:member-\d{6}|merged)-(.+?))(\.partial-\w{6})?)");
  const auto is_output = [&](const std::string& name) {
    const auto names_it = [&](const char* option) {
      return plan["options"].contains(option) && plan["options"][option] == Json{name};
    };
    return plan.contains("options") &&
           (std::ranges::any_of(Outputs::names, names_it) || names_it("spk"));
  };
  std::vector<fs::path> found;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_, ignored)) {
    const std::string name = entry.path().filename();
    std::smatch parts;
    if (std::regex_match(name, parts, ours) && parts[2].matched == unfinished &&
        (!parts[1].matched || is_output(parts[1])))
      found.push_back(entry);
  }
  return found;
}

void Folder::claim(const Json& plan, const Safeguard& safeguard) {
  const bool force = safeguard.force;
  const auto refuse = [&](std::string_view cause) {
    throw InputError(fmt::format("{}: {}", path_.string(), cause));
  };
  std::error_code error;
  fs::create_directories(path_, error);
  if (error) refuse("cannot be a folder: " + error.message());
  try {
    lock_.emplace(file(".ensemble-lock"), File::Mode::create);
  } catch (const FileInUse&) {
    refuse("another ensemble is writing it");
  }

  const Json found = read_object(file("plan.json"));
  const std::vector<fs::path> earlier = files_of(found, false);
  for (const fs::path& path : earlier)
    Safeguard{safeguard.inputs, true}.require_writable(path, Output::results);
  if (!earlier.empty() && found != plan && !force) {
    const Json changes = Json::diff(found, plan);
    const std::string where = changes.empty() ? "" : changes[0]["path"].get<std::string>();
    refuse(fmt::format(
        "it holds another ensemble{}; choose another folder, or replace that with --force",
        where.empty() ? "" : fmt::format(", whose plan.json differs in {}", where.substr(1))));
  }
  for (const fs::path& path : found == plan ? std::vector<fs::path>() : files_of(plan, false))
    safeguard.require_writable(path, Output::results);
  for (const fs::path& path : files_of(found, true)) fs::remove(path, error);
  for (const fs::path& path : earlier) {
    if (force && path.filename() != "plan.json") fs::remove(path, error);
  }
  if (found != plan) write_object(file("plan.json"), plan, true);
}

std::optional<Settings> Folder::method_of_numerics_1() const {
  if (read_object(file("plan.json"))["numerics_version"] != 1) return std::nullopt;
  std::vector<fs::path> files = files_of({}, false);
  std::ranges::sort(files);
  const auto first = std::ranges::find(files, ".orrery", &fs::path::extension);
  if (first == files.end()) return std::nullopt;
  return Archive(*first).scene().settings;
}

std::string Folder::file(std::size_t member, const std::string& ending) const {
  return file(fmt::format("member-{:06}{}", member, ending));
}

Json Folder::sizes(std::size_t member, const Words& endings) const {
  Json all = Json::object();
  for (const std::string& ending : endings) all[ending] = fs::file_size(file(member, ending));
  return all;
}

void Folder::flush() const { sync_file_system(path_); }

void Folder::write_summary(const Design& design, const std::vector<Json>& outcomes) const {
  OutputFiles files({.force = true});
  std::ostream& out = files.open(file("summary.csv"));
  out << "member";
  for (const std::string& name : design.names())
    out << ',' << csv_cell(name == "steps" ? "steps_asked" : name);
  std::vector<const char*> shown(columns.begin(), columns.end());
  std::vector further{"megno", "lyapunov_time", "stopped"};
  further.insert(further.end(), encounter_columns.begin(), encounter_columns.end());
  for (const char* column : further) {
    if (std::ranges::any_of(outcomes, [&](const Json& one) { return one.contains(column); }))
      shown.push_back(column);
  }
  for (const char* column : shown) out << ',' << column;
  for (std::size_t member = 0; member < design.size(); ++member) {
    out << '\n' << member;
    for (const std::string& value : design.values(member)) out << ',' << axis_cell(value);
    for (const char* column : shown) out << ',' << cell_of(outcomes[member], column);
  }
  out << '\n';
  files.commit();
}

}  // namespace orrery::cli
