#include "pacer.hpp"

#include "common/interrupt.hpp"

namespace orrery::cli {

const World* Pacer::advance(bool until_off_plane) {
  throw_if_interrupted();
  const Stopwatch watch;
  const World* sample = run_.advance(until_off_plane ? 1 : slice_);
  for (std::int64_t taken = 1; until_off_plane && taken < slice_; ++taken) {
    if (sample != nullptr || run_.world().first_off_plane()) break;
    sample = run_.advance(1);
  }
  const double spent = watch.seconds();
  seconds_ += spent;
  if (sample == nullptr && spent < 0.02) slice_ *= 2;
  if (spent > 0.1 && slice_ > 1) slice_ /= 2;
  bar_.show(run_.progress());
  return sample;
}

const World& Pacer::next_sample() {
  const World* sample = nullptr;
  while (sample == nullptr) sample = advance();
  return *sample;
}

}  // namespace orrery::cli
