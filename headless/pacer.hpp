#pragma once

#include <cstdint>
#include <functional>

#include "common/slices.hpp"
#include "common/terminal.hpp"
#include "orrery/run.hpp"

namespace orrery::cli {

// Advances a run in slices, between which it draws the progress.
class Pacer {
 public:
  using Advance = std::function<const World*(std::int64_t)>;

  Pacer(const Run& run, Advance advance, bool show_progress)
      : run_(run), advance_(std::move(advance)), bar_(show_progress) {}
  Pacer(Run& run, bool show_progress)
      : Pacer(
            run, [&run](std::int64_t steps) { return run.advance(steps); }, show_progress) {}

  // Returns a sample or null, as Run::advance does. With `until_off_plane`, the slice also ends
  // at the first step that leaves a body off the plane.
  const World* advance(std::int64_t step_limit, bool until_off_plane = false);

  const World& next_sample();

  [[nodiscard]] double seconds() const { return seconds_; }  // Spent stepping.

 private:
  const Run& run_;
  Advance advance_;
  ProgressBar bar_;
  Slices slices_;
  double seconds_ = 0;
};

}  // namespace orrery::cli
