// What `run` and `resume` share: taking a run to its end, with its outputs, guards and report.
#pragma once

#include "common/drift.hpp"
#include "common/terminal.hpp"
#include "orrery/archive.hpp"
#include "run_note.hpp"

namespace orrery::cli {

std::vector<Option> report_options();
std::vector<Option> guard_options();

// Options that are read before anything is written.
struct Limits {
  explicit Limits(const Arguments& arguments);

  [[nodiscard]] int stop_signal() const;  // Zero, unless one has come or the time is up.

  Stopwatch since_launch;
  std::optional<double> wall_seconds;
  double checkpoint_seconds;
  std::optional<double> max_energy_error;
};

struct Soak {
  const Arguments& arguments;
  const Limits& limits;
  const Scene& scene;
  Budget first;  // At the epoch.
  Recorder& recorder;

  // Each returns the exit status, or throws.
  int finish(Run& run) const;
  int finish(ArchivedRun& run, const std::string& path) const;
};

void assert_planar(const World& world);  // Throws FailedAssertion.

// Refuses --json beside a file on standard output.
void check_standard_output(const Arguments& arguments, Recorder& recorder);

}  // namespace orrery::cli
