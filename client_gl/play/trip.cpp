#include "play/trip.hpp"

#include <algorithm>

namespace orrery::client {
namespace {

constexpr double same_moment = 1e-7;  // Of a step.

double steps_between(const Stamp& a, const Stamp& b) {
  return static_cast<double>(b.step - a.step) + (b.fraction - a.fraction);
}

std::optional<Stamp> last_passage(const Trip& trip, const Moment& here) {
  const std::vector<Leg>& legs = here.stage().records.legs;
  Duration end = here.time();
  for (auto leg = legs.rbegin(); leg != legs.rend(); ++leg) {
    if (leg->step > here.stamp().step) continue;
    double steps = (trip.time - leg->time).tu / leg->dt;
    if (std::abs(steps - std::round(steps)) < same_moment) steps = std::round(steps);
    const double length = (end - leg->time).tu / leg->dt;
    if ((leg->dt < 0) == trip.backward && steps >= 0 && steps < length - same_moment) {
      return Stamp{leg->step + static_cast<std::int64_t>(steps), steps - std::floor(steps) + 0.0};
    }
    end = leg->time;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Stamp> next_stop(const Trip& trip, const Moment& here, const Log& log) {
  const Stamp now = here.stamp();
  const bool right_way = (here.stage().dt < 0) == trip.backward;
  std::optional<Stamp> ahead = here.stage().world->stamp_at(trip.time);
  if (!ahead && std::abs((trip.time - here.time()).tu / here.stage().dt) <= same_moment)
    ahead = now;
  if (!ahead || !right_way) {
    if (const auto past = last_passage(trip, here)) return past;
    // To turn on a whole step beyond the time, as `orrery run` does.
    if (ahead && ahead->fraction > 0) ahead = Stamp{ahead->step + 1};
    if (!ahead || steps_between(now, *ahead) <= same_moment) return std::nullopt;
  }
  const auto change = std::ranges::find_if(log, [&](const Entry& entry) {
    return entry.stamp > now && std::holds_alternative<SetStep>(entry.action);
  });
  return change != log.end() ? std::min(*ahead, change->stamp) : ahead;
}

Duration time_at(const Stamp& stamp, const std::vector<Leg>& legs) {
  const Leg& leg = *std::prev(std::ranges::upper_bound(legs, stamp.step, {}, &Leg::step));
  return leg.time + Duration{steps_between({leg.step}, stamp) * leg.dt};
}

}  // namespace orrery::client
