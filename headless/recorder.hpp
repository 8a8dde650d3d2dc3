#pragma once

#include <array>
#include <optional>
#include <string>

#include "common/arguments.hpp"
#include "common/output_files.hpp"
#include "orrery/archive.hpp"
#include "orrery/csv.hpp"

namespace orrery::cli {

// Which files to write, and how far each has come.
struct Outputs {
  enum Kind : std::size_t { csv, dump, events };
  static constexpr std::array<const char*, 3> names{"csv", "dump", "events"};

  struct File {
    std::string path;  // Empty for none.
    std::uint64_t bytes = 0;
    std::size_t samples = 0;  // That those bytes hold.
  };

  std::array<File, 3> files{};
  std::int64_t further_events = 0;  // In their file, after those samples.
  Units units = Units::km;
  bool elements = false;
  std::string center{};

  [[nodiscard]] bool has_format_of(const Outputs& other) const {
    return units == other.units && elements == other.elements && center == other.center;
  }
};

std::vector<Option> output_options();

// The options override what was there before, and a file that they change starts afresh.
Outputs read_outputs(const Arguments& arguments, const Outputs& before = {});

// Writes samples and events, but not those that a file has already.
class Recorder {
 public:
  // Files that grow in place survive a kill. They do not change before `begin`.
  enum class Writing { on_commit, in_place };

  Recorder(Outputs outputs, std::vector<std::string> inputs, Writing writing);

  // One that the scene has yet to spawn is found once it is there.
  void find_center(const World& first, const Scene& scene);
  void begin();

  [[nodiscard]] std::size_t samples() const { return samples_; }  // That every file has.
  void record(const World& sample);
  void record(const Event& event, const Date& epoch);
  void record(Record stored, bool ends_run);  // The events inside its step come again otherwise.

  // Flushes the files to disk, and tells where they are.
  Outputs progress();

  OutputFiles& files() { return files_; }

 private:
  [[nodiscard]] std::ostream* due(Outputs::Kind kind) const;

  Outputs outputs_;
  OutputFiles files_;
  std::array<std::ostream*, 3> streams_{};
  CsvFormat format_;
  bool center_is_gone_ = false;
  std::size_t samples_ = 0;
  std::int64_t events_ = 0;  // Since the last sample.
};

}  // namespace orrery::cli
