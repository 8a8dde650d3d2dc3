#include "scene/draft.hpp"

#include <fmt/core.h>

#include <cmath>

#include "orrery/error.hpp"

namespace orrery {
namespace {

// Catalogues that give a value twice round each copy.
constexpr double agreement = 1e-3;

double pericentre(const OrbitInput& input, double e) {
  if (input.q) {
    if (!(*input.q > 0)) throw InputError("q must be positive");
    if (input.a && std::abs(1 - e - *input.q / *input.a) > agreement * (1 + e)) {
      throw InputError("a, q and e disagree: q must be a (1 - e); give only one of a and q");
    }
    return *input.q;
  }
  if (!input.a) throw InputError("an orbit needs a or q");
  if (e == 1) throw InputError("a parabola (e = 1) has no a; give q");
  if (e < 1 && !(*input.a > 0)) throw InputError("a must be positive when e is below 1");
  if (e > 1 && !(*input.a < 0)) throw InputError("a must be negative when e is above 1; or give q");
  return *input.a * (1 - e);
}

}  // namespace

std::string Where::text() const { return line == 0 ? *file : fmt::format("{}:{}", *file, line); }

void Where::fail(std::string_view cause) const {
  throw InputError(file ? fmt::format("{}: {}", text(), cause) : std::string(cause));
}

Orbit::Orbit(const OrbitInput& input) : mean_anom_deg_(input.mean_anom_deg) {
  const double e = input.e.value_or(0);
  if (e < 0) throw InputError(fmt::format("e must not be negative, got {}", e));
  if (e == 1 && mean_anom_deg_.value_or(0) != 0) {
    throw InputError("a parabola (e = 1) has no mean anomaly; give the time of pericentre");
  }
  elements_ = {pericentre(input, e),       e,
               input.i_deg.value_or(0),    input.node_deg.value_or(0),
               input.argp_deg.value_or(0), input.tp.value_or(0)};
  tp_given_ = input.tp.has_value();
}

Motion Orbit::motion(double mu) const {
  Elements elements = elements_;
  if (mean_anom_deg_ && elements.e != 1) {
    const auto reduce = [&](double deg) { return elements.e < 1 ? std::remainder(deg, 360) : deg; };
    const double rate = mean_motion_deg(elements, mu);
    // Where both are given the time counts: near e = 1 the angle loses its digits.
    if (!tp_given_) {
      elements.tp = -reduce(*mean_anom_deg_) / rate;
    } else if (std::abs(reduce(*mean_anom_deg_ + elements.tp * rate)) >
               agreement * (360 + std::abs(elements.tp * rate))) {
      throw InputError("the mean anomaly and the time of pericentre disagree; give only one");
    }
  }
  return to_motion(elements, mu);
}

Motion motion_on(const OrbitInput& orbit, double mu) { return Orbit(orbit).motion(mu); }

void Orbit::scale_plane_angles(double factor) {
  elements_.i_deg *= factor;
  elements_.node_deg *= factor;
  elements_.argp_deg *= factor;
}

}  // namespace orrery
