// The massive bodies' Gauss-Radau substeps.
//
// A substep is a fixed share of the quickest pair's time scale. That is known before the step and
// has no noise, so no step is ever rejected and no encounter stepped over.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include "integrate/radau.hpp"
#include "world/span.hpp"

namespace orrery {

inline constexpr std::int64_t most_substeps = std::int64_t{1} << 22;  // In one step.

// The end of the next of some equal substeps from `from` to `to`, none longer than `longest`.
inline double substep_end(double from, double to, double longest) {
  const double pieces = std::ceil((to - from) / longest);
  return pieces <= 1 ? to : from + (to - from) / pieces;
}

// Contacts are found on parabolas. So a substep that has one stops just short of it, until it is
// down to this share of the longest, where a parabola errs by 1e-8 of the bodies' distance.
inline constexpr double contact_share = 1.0 / 64;
inline double short_of(double contact, double longest) {
  return std::max(0.99 * contact, contact_share * longest);
}

// The message for two bodies whose substeps have become too short or too many.
std::string collapse_text(const State& state, const std::string& first, const std::string& second);

// Brings `stop` to the end of the next substep, and leaves the span searched.
void choose_substep(Simulation& sim, Span& span, Stamp& stop);

// Moves the massive bodies alone. Returns whether their state is still finite.
[[nodiscard]] bool take_radau_step(const NodeField& field, Bodies& bodies,
                                   std::vector<NodeBody>& nodes, double length);
[[nodiscard]] bool take_substep(Simulation& sim, double length);

}  // namespace orrery
