#include "state/clock.hpp"

#include <cmath>

#include "time/wide_time.hpp"

namespace orrery {

using math::Wide;

Duration Clock::time_at(const Stamp& stamp) const {
  const Wide steps = math::exact_sum(static_cast<double>(stamp.step - origin_step), stamp.fraction);
  return as_duration(wide(origin) + steps * Wide{dt});
}

std::optional<Stamp> Clock::stamp_at(const Duration& time) const {
  const Wide elapsed = wide(time) - wide(origin);
  const double estimate = elapsed.high / dt;
  if (!(std::abs(estimate) < static_cast<double>(last_step - origin_step))) {
    return estimate > 0 ? std::optional(Stamp{last_step}) : std::nullopt;
  }
  // dt was rounded to a double, so 365 steps of "1 d" miss "365 d" by a hair. That is a whole step.
  const Wide steps = elapsed / Wide{dt};
  const double slack = 0x1p-51 * (std::abs(estimate) + std::abs(origin.tu / dt));
  double whole = std::round(steps.high);
  double fraction = (steps - Wide{whole}).high;
  if (std::abs(fraction) <= slack) fraction = 0;
  if (fraction < 0) {
    whole -= 1;
    fraction = (steps - Wide{whole}).high;
  }
  const Stamp stamp{origin_step + static_cast<std::int64_t>(whole), fraction};
  return stamp < now ? std::nullopt : std::optional(stamp);
}

void Clock::change_step(double new_dt) {
  origin = time_at(now);
  if (now.fraction > 0) now = {now.step + 1};
  origin_step = now.step;
  dt = new_dt;
}

}  // namespace orrery
