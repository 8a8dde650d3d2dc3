#include "folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <regex>

#include "common/output_files.hpp"
#include "orrery/internal/helpers.hpp"
#include "recorder.hpp"

namespace orrery::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_note = 1 << 24;

// Of an outcome.
constexpr std::array columns{"status",       "steps",  "jd_tdb", "bodies", "hash",
                             "energy_error", "events", "merges", "message"};

Json read_object(const std::string& path) {
  std::error_code missing;
  if (fs::file_size(path, missing) > largest_note) return {};
  const Json found = Json::parse(std::ifstream(path), nullptr, false);
  return found.is_object() ? found : Json();
}

void write_object(const std::string& path, const Json& object) {
  OutputFiles files({});
  files.open(path) << json_line(object);
  files.commit();
}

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

Folder::~Folder() {
  if (lock_ >= 0) close(lock_);
}

// Those that an ensemble of this plan writes, or the temporary files that a kill has left of them.
std::vector<fs::path> Folder::files_of(const Json& plan, bool unfinished) const {
  static const std::regex ours(
      R"((?:summary\.csv|plan\.json|member-\d{6}\.(?:json|orrery(?:\.checkpoint)?(?:\.partial)?))"
      R"(|(?:member-\d{6}|merged)-(.+?))(\.partial-\w{6})?)");
  const auto is_output = [&](const std::string& name) {
    return plan.contains("options") && std::ranges::any_of(Outputs::names, [&](const char* option) {
             return plan["options"].contains(option) && plan["options"][option] == Json{name};
           });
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

void Folder::claim(const Json& plan, bool force) {
  const auto refuse = [&](std::string_view cause) {
    throw InputError(fmt::format("{}: {}", path_.string(), cause));
  };
  std::error_code error;
  fs::create_directories(path_, error);
  lock_ = open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock_ < 0)
    refuse("cannot be a folder: " +
           (error ? error : std::error_code(errno, std::generic_category())).message());
  // Some network file systems have no locks.
  if (flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    refuse("another ensemble is writing it");

  const Json found = read_object(file("plan.json"));
  const std::vector<fs::path> earlier = files_of(found, false);
  if (!earlier.empty() && found != plan && !force) {
    const Json changes = Json::diff(found, plan);
    const std::string where = changes.empty() ? "" : changes[0]["path"].get<std::string>();
    refuse(fmt::format(
        "it holds another ensemble{}; choose another folder, or replace that with --force",
        where.empty() ? "" : fmt::format(", whose plan.json differs in {}", where.substr(1))));
  }
  for (const fs::path& path : files_of(found, true)) fs::remove(path, error);
  for (const fs::path& path : earlier) {
    if (force && path.filename() != "plan.json") fs::remove(path, error);
  }
  if (found != plan) write_object(file("plan.json"), plan);
}

std::string Folder::file(std::size_t member, const std::string& ending) const {
  return file(fmt::format("member-{:06}{}", member, ending));
}

Json Folder::outcome(std::size_t member) const {
  Json found = read_object(file(member, ".json"));
  if (!found["status"].is_string() || !found["message"].is_string() || !found["sizes"].is_object())
    return {};
  for (const auto& entry : found["sizes"].items()) {
    std::error_code missing;
    if (entry.value() != fs::file_size(file(member, entry.key()), missing)) return {};
  }
  found.erase("sizes");
  return found;
}

void Folder::keep_outcome(std::size_t member, Json outcome, const Words& endings) const {
  outcome["sizes"] = Json::object();
  for (const std::string& ending : endings)
    outcome["sizes"][ending] = fs::file_size(file(member, ending));
  write_object(file(member, ".json"), outcome);
}

void Folder::write_summary(const Design& design, const std::vector<Json>& outcomes) const {
  OutputFiles files({});
  std::ostream& out = files.open(file("summary.csv"));
  out << "member";
  for (const std::string& name : design.names())
    out << ',' << csv_cell(name == "steps" ? "steps_asked" : name);
  for (const char* column : columns) out << ',' << column;
  for (std::size_t member = 0; member < design.size(); ++member) {
    out << '\n' << member;
    for (const std::string& value : design.values(member)) out << ',' << axis_cell(value);
    for (const char* column : columns) out << ',' << cell_of(outcomes[member], column);
  }
  out << '\n';
  files.commit();
}

}  // namespace orrery::cli
