#include "pacer.hpp"

#include <algorithm>

#include "common/interrupt.hpp"

namespace orrery::cli {

const World* Pacer::advance(std::int64_t step_limit, bool until_off_plane) {
  const std::int64_t steps = std::min(slices_.steps(), step_limit);
  const Stopwatch watch;
  const World* sample = advance_(until_off_plane ? 1 : steps);
  for (std::int64_t taken = 1; until_off_plane && taken < steps; ++taken) {
    if (sample != nullptr || run_.world().first_off_plane()) break;
    sample = advance_(1);
  }
  const double spent = watch.seconds();
  seconds_ += spent;
  slices_.took(spent, sample == nullptr && steps == slices_.steps());
  bar_.show(run_.progress());
  return sample;
}

const World& Pacer::next_sample() {
  const World* sample = nullptr;
  while (sample == nullptr) {
    throw_if_interrupted();
    sample = advance(slices_.steps());
  }
  return *sample;
}

}  // namespace orrery::cli
