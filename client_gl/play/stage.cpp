#include "play/stage.hpp"

namespace orrery::client {
namespace {

Hermite blend_of(const Stage& stage, double fraction) {
  const double length = stage.to_fraction - stage.from_fraction;
  if (length <= 0) return {0, stage.dt};
  return {(fraction - stage.from_fraction) / length, length * stage.dt};
}

}  // namespace

Hermite::Hermite(double share, double span)
    : chord(share * share * (3 - 2 * share)),
      first(span * share * (1 - share) * (1 - share)),
      second(span * share * share * (share - 1)),
      chord_rate(span == 0 ? 0 : 6 * share * (1 - share) / span),
      first_rate((1 - share) * (1 - 3 * share)),
      second_rate(share * (3 * share - 2)) {}

Motion Hermite::at(const Motion& a, const Motion& b) const {
  return {a.position + shift(a, b), chord_rate * (b.position - a.position) +
                                        first_rate * a.velocity + second_rate * b.velocity};
}

Moment::Moment(std::shared_ptr<const Stage> stage, double fraction)
    : stage_(std::move(stage)), fraction_(fraction), blend_(blend_of(*stage_, fraction)) {}

Duration Moment::time() const {
  return stage_->world->time() + Duration{(fraction_ - stage_->from_fraction) * stage_->dt};
}

std::optional<TurningFrame> Moment::frame(const std::optional<Pair>& pair) const {
  if (!pair) return std::nullopt;
  const auto first = roster().index_of(pair->first);
  const auto second = roster().index_of(pair->second);
  if (!first || !second) return std::nullopt;
  return TurningFrame(motion(*first), roster().masses[*first], motion(*second),
                      roster().masses[*second]);
}

}  // namespace orrery::client
