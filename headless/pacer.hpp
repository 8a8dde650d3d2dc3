#pragma once

#include <cstdint>

#include "common/terminal.hpp"
#include "orrery/run.hpp"

namespace orrery::cli {

// Advances a run in slices of a few hundredths of a second, between which it draws the progress
// and answers signals. Slices never change a result.
class Pacer {
 public:
  Pacer(Run& run, bool show_progress) : run_(run), bar_(show_progress) {}

  // Returns a sample or null, as Run::advance does. With `until_off_plane`, the slice also ends
  // at the first step that leaves a body off the plane.
  const World* advance(bool until_off_plane = false);

  const World& next_sample();

  [[nodiscard]] double seconds() const { return seconds_; }  // Spent stepping.

 private:
  Run& run_;
  ProgressBar bar_;
  std::int64_t slice_ = 1;
  double seconds_ = 0;
};

}  // namespace orrery::cli
