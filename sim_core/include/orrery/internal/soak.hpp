// The one loop that takes a run to its end, with its outputs, guards and checkpoints. The commands
// `run` and `resume`, an ensemble's members and Python all use it.
#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>

#include "orrery/archive.hpp"
#include "orrery/internal/drift.hpp"
#include "orrery/internal/recorder.hpp"
#include "orrery/internal/slices.hpp"

namespace orrery {

class EnergyGuard;

// What a front end supplies. No option changes a result.
struct SoakOptions {
  // The files to write, given those that a resumed run was writing.
  std::function<Outputs(const Outputs& before)> outputs = [](const Outputs& before) {
    return before;
  };
  bool names_outputs = false;  // Whether that changes anything.
  bool force = false;
  bool unflushed = false;  // As ArchivedRun::Options has it.
  bool assert_planar = false;
  std::optional<double> max_energy_error{};
  double checkpoint_seconds = 300;
  // A signal, if an archived run is to write a checkpoint and stop.
  std::function<int()> stop_signal = [] { return 0; };

  std::function<void(Recorder&)> on_opened = [](Recorder&) {};  // May still refuse the run.
  std::function<void()> on_done = [] {};  // Before the files are put in place.
  std::function<void(World&)> on_halt{};  // As Run's. It alone may change a result.
  std::function<void(double)> on_progress = [](double) {};
  std::function<void(const Event&)> on_event = [](const Event&) {};
  std::function<void(const std::string&)> on_warning = [](const std::string&) {};
};

// Each function throws InputError. Those that advance also throw SimulationError, FailedAssertion
// and Interrupted, and leave an archive resumable and other files marked as partial.
class Soak {
 public:
  Soak(Scene scene, std::optional<Run::Interval> every, const Execution& execution,
       const std::optional<std::string>& archive, SoakOptions options);
  // Resumes, and first gives the files the records that they lack.
  Soak(const std::string& archive, const std::optional<End>& end, const Execution& execution,
       SoakOptions options);
  ~Soak();

  // Runs for a few hundredths of a second at most. Returns a sample if it has reached one. With no
  // steps, it only attends to the guards, the warnings and the checkpoints.
  const World* advance(std::int64_t most_steps = std::numeric_limits<std::int64_t>::max());
  const World& next_sample();
  // Advances to the end, puts the files in place, and returns the last sample.
  const World& finish();
  void checkpoint();  // If there is an archive.

  [[nodiscard]] const Run& run() const { return archived_ ? archived_->run() : plain_.value(); }
  [[nodiscard]] Run* plain() { return plain_ ? &*plain_ : nullptr; }
  [[nodiscard]] ArchivedRun* archived() { return archived_ ? &*archived_ : nullptr; }
  [[nodiscard]] const Scene& scene() const { return scene_; }  // Without its bodies.
  [[nodiscard]] const Budget& at_epoch() const { return at_epoch_; }
  [[nodiscard]] double step_seconds() const { return step_seconds_; }
  [[nodiscard]] std::int64_t timed_steps() const { return timed_steps_; }

 private:
  friend class SoakBatch;

  // For a batch, which takes steps with no events between two calls of `advance`.
  [[nodiscard]] World& world();
  [[nodiscard]] std::int64_t free_steps() const;

  const World* take_slice(std::int64_t most_steps);
  void check(const World& world);
  void advise_if_long();
  void pause();
  void keep_for_kernel(const Outputs& outputs);
  void catch_up(Recorder& recorder, const Archive& archive);
  [[nodiscard]] std::string note_of(const Outputs& outputs) const;

  SoakOptions options_;
  std::string path_;
  Scene scene_;
  std::optional<Scene> whole_;  // With its bodies, if a kernel is to be written.
  std::optional<Recorder> recorder_;
  std::optional<Run> plain_;
  std::optional<ArchivedRun> archived_;
  std::optional<World> stored_;  // The last sample of a run that had ended already.
  const World* sample_ = nullptr;
  Budget at_epoch_;
  std::unique_ptr<EnergyGuard> guard_;  // From the first `advance` on.
  Slices slices_;
  Stopwatch since_checkpoint_;
  double step_seconds_ = 0;
  std::optional<double> first_progress_;
  bool has_advised_ = false;
  std::int64_t timed_steps_ = 0;
};

}  // namespace orrery
