// Writes a run's samples and events to its CSV, dump and event files.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "orrery/archive.hpp"
#include "orrery/csv.hpp"
#include "orrery/internal/output_files.hpp"

namespace orrery {

// Which files to write, and how far each has come.
struct Outputs {
  enum Kind : std::size_t { csv, dump, events };
  static constexpr std::array<const char*, 3> names{"csv", "dump", "events"};

  struct File {
    std::string path;                  // Empty for none.
    std::optional<Written> written{};  // If this run has begun it; what follows is checked.
    std::size_t samples = 0;           // That those bytes hold.

    [[nodiscard]] bool has_header() const { return written && written->bytes > 0; }
  };

  std::array<File, 3> files{};
  std::int64_t further_events = 0;  // In their file, after those samples.
  Units units = Units::km;
  bool elements = false;
  std::string center{};
  bool further_elements = true;  // A file that was begun without those columns goes on so.
  bool radial_velocity = false;
  std::vector<std::string> resonances{};  // INNER,OUTER,P:Q
  std::string spk{};  // The path of a kernel, which is written whole once the run has ended.

  [[nodiscard]] bool has_no_file() const {
    return std::ranges::all_of(files, &std::string::empty, &File::path);
  }
  [[nodiscard]] bool has_format_of(const Outputs& other) const {
    return units == other.units && elements == other.elements && center == other.center &&
           radial_velocity == other.radial_velocity && resonances == other.resonances;
  }
};

// Writes a kernel of a run that has ended at that time. Throws InputError.
void write_spk_file(const std::string& path, const Safeguard& safeguard, Scene scene,
                    const Duration& end, const Execution& execution,
                    const std::function<void(double)>& progress);

// Writes samples and events, but not those that a file has already.
class Recorder {
 public:
  // Beside an archive the files grow in place, and so survive a kill. They do not change before
  // `begin`.
  Recorder(Outputs outputs, Safeguard safeguard, const std::optional<std::string>& archive = {});

  // And the bodies of the resonances. A centre that the scene has yet to spawn is found once it is
  // there.
  void find_center(const World& first, const Scene& scene);
  void begin();

  [[nodiscard]] const Outputs& outputs() const { return outputs_; }
  [[nodiscard]] std::size_t samples() const { return samples_; }  // That every file has.
  void record(const World& sample);
  void record(const Event& event, const Date& epoch);
  void record(Record stored, bool ends_run);  // The events inside its step come again otherwise.

  // Flushes the files to disk, and tells where they are.
  Outputs progress();

  // Keeps the samples of a run that has stopped short, with a last line that says so. Returns where
  // they are, as the end of a message, or nothing.
  std::string keep_partial(std::int64_t step);

  std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }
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
  bool has_recorded_ = false;
  std::vector<std::string> warnings_;
};

}  // namespace orrery
