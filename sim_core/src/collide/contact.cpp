#include "collide/contact.hpp"

#include <cmath>

namespace orrery {

// Conservative advancement. The distance is at least its component along the present direction, so
// after a further fraction u the gap is at least  gap + rate u - bend u^2 / 2.  Moving to that
// bound's root can never pass a contact, and closes in on one quadratically.
std::optional<double> first_contact(const Arc& relative, double reach, double span, double from,
                                    double to) {
  constexpr int patience = 10000;  // Only a path that skims the surface to rounding needs more.
  if (reach <= 0) return std::nullopt;
  const double bend = 8 * relative.bow(span);
  double now = from;
  for (int pass = 0; pass < patience; ++pass) {
    const Motion motion = relative.at(now * span);
    const double distance = norm(motion.position);
    const double gap = distance - reach;
    if (gap <= 0) break;
    const double rate = span * dot(motion.position, motion.velocity) / distance;
    const double left = to - now;
    if (!(gap + left * (rate - bend * left / 2) <= 0)) return std::nullopt;
    const double root = std::sqrt(rate * rate + 2 * bend * gap);
    const double next = now + (rate < 0 ? 2 * gap / (root - rate) : (root + rate) / bend);
    if (!(next > now)) break;
    now = next < to ? next : to;
  }
  return now;
}

}  // namespace orrery
