#include "pacer.hpp"

#include <algorithm>

#include "common/interrupt.hpp"

namespace orrery::cli {

const World* Pacer::advance(std::int64_t step_limit, bool until_off_plane) {
  const std::int64_t steps = std::min(slice_, step_limit);
  const Stopwatch watch;
  const World* sample = advance_(until_off_plane ? 1 : steps);
  for (std::int64_t taken = 1; until_off_plane && taken < steps; ++taken) {
    if (sample != nullptr || run_.world().first_off_plane()) break;
    sample = advance_(1);
  }
  const double spent = watch.seconds();
  seconds_ += spent;
  if (sample == nullptr && spent < 0.02 && steps == slice_) slice_ *= 2;
  if (spent > 0.1 && slice_ > 1) slice_ /= 2;
  bar_.show(run_.progress());
  return sample;
}

const World& Pacer::next_sample() {
  const World* sample = nullptr;
  while (sample == nullptr) {
    throw_if_interrupted();
    sample = advance(slice_);
  }
  return *sample;
}

}  // namespace orrery::cli
