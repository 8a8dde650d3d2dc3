#include "craft/aims.hpp"

#include "orbit/osculating.hpp"

namespace orrery {
namespace {

// A miss is left for later while a burn of 1.5 cm/s would mend it.
double slack(const Situation& situation, double moment) {
  return 0.015 * metre_per_second * (moment - situation.now);
}

// Up, along and out of the goal's orbit. A wide miss is far more linear in these than in x, y and
// z.
Vec3 curved_miss(const Vec3& position, const Motion& goal) {
  const double distance = norm(goal.position);
  const Vec3 up = unit(goal.position);
  Vec3 normal = unit(cross(up, goal.velocity));
  if (norm(normal) == 0) normal = any_across(up);
  const double angle = math::atan2(dot(position, cross(normal, up)), dot(position, up));
  return {norm(position) - distance, distance * angle, dot(position, normal)};
}

}  // namespace

Aim::Reading MeetingAim::read(const Flight& flight) {
  const double moment = std::min(time_, flight.end);
  const Vec3 miss = measure(flight, moment);
  Reading reading{moment, norm(miss), std::max(place_.within / 100, slack(situation_, moment))};
  if (!may_slip_) return reading;
  const double length = moment - situation_.now;
  const Vec3 drift = (miss - measure(flight, moment - 1e-4 * length)) / 1e-4;
  for (double share = 0.1; share > 1e-3; share /= 1.5) {
    for (const double slip : {share, -share})
      reading.marks.push_back(
          {-slip * drift, share * situation_.performance.exhaust / 10, slip * length});
  }
  return reading;
}

Vec3 MeetingAim::measure(const Flight& flight, double moment) const {
  moment = std::min(moment, flight.end);
  const Motion centre = forecast_.at(centre_, moment);
  return curved_miss(flight.at(moment).position - centre.position,
                     place_.at(forecast_, moment) - centre);
}

double PassAim::until() const {
  return pass_.time + std::max(0.3 * (pass_.time - situation_.now),
                               period_of(pass_.radius, situation_.mass(pass_.body)) / 4);
}

Motion PassAim::relative(const Flight& flight, double moment) const {
  moment = std::min(moment, flight.end);
  return flight.at(moment) - forecast_.at(pass_.body, moment);
}

Aim::Reading PassAim::read(const Flight& flight) {
  const math::Minimum nearest =
      flight.minimum((situation_.now + pass_.time) / 2, until(),
                     [&](double time) { return norm(relative(flight, time).position); });
  wide_ = pass_.keeps_time && nearest.value > situation_.sphere(pass_.body);
  if (wide_) return {pass_.time, norm(measure(flight, pass_.time)) / pass_.radius, 0};

  // Along the incoming asymptote or, on an ellipse, toward the pericentre.
  const Osculating orbit(relative(flight, nearest.at), situation_.mass(pass_.body));
  const double bend = std::sqrt(std::max(orbit.e() * orbit.e() - 1, 0.0));
  const Vec3 apse = unit(orbit.toward_pericentre);
  const Vec3 approach = unit(apse + bend * cross(unit(orbit.momentum), apse));
  first_ = norm(orbit.momentum) > 0 ? unit(orbit.momentum) : any_across(approach);
  second_ = cross(approach, first_);

  Reading reading{nearest.at,
                  std::abs(norm(measure(flight, nearest.at)) - 1),
                  std::max(2e-4, slack(situation_, nearest.at) / pass_.radius),
                  {}};
  constexpr int sides = 180;
  for (int k = 0; k < sides; ++k) {
    const auto [sin, cos] = math::sin_cos_deg(360.0 * k / sides);
    Mark& mark = reading.marks.emplace_back(Mark{{cos, sin, 0}});
    if (!pass_.inclination_deg) continue;
    const double tilt = angle_between(cos * first_ + sin * second_, situation_.pole(pass_.body));
    mark.penalty = apsis_speed(pass_.radius, pass_.radius, orbit.mu) *
                   std::abs(tilt - *pass_.inclination_deg * (full_turn / 360));
  }
  // The inclination is met once no other side would be much better.
  const double regret =
      reading.marks[0].penalty - std::ranges::min(reading.marks, {}, &Mark::penalty).penalty;
  reading.error += std::max(regret / apsis_speed(pass_.radius, pass_.radius, orbit.mu) - 0.02, 0.0);
  return reading;
}

Vec3 PassAim::measure(const Flight& flight, double moment) const {
  const Motion motion = relative(flight, moment);
  if (wide_) {
    const Motion goal = forecast_.at(pass_.body, moment) -
                        forecast_.at(situation_.host(pass_.body).value(), moment);
    return curved_miss(goal.position + motion.position, goal);
  }
  const Osculating orbit(motion, situation_.mass(pass_.body));
  const double depth = orbit.mu / pass_.radius;
  const double wanted = pass_.radius * std::sqrt(std::max(2 * (orbit.energy + depth), depth));
  return {dot(orbit.momentum, first_) / wanted, dot(orbit.momentum, second_) / wanted, 0};
}

// The flight is measured where it starts to leave, so the horizon grows as the burn improves.
Aim::Reading BalanceAim::read(const Flight& flight) {
  const double end = std::min(until(), flight.end);
  const double gap = 0.25 / place_.growth;
  double moment = std::min(situation_.now + 4 * gap, end);
  while (moment < end && std::abs(measure(flight, moment).x) < 0.15 * place_.distance)
    moment = std::min(moment + gap, end);
  const auto shrink = [&](double time) {
    return math::exp(place_.growth * (situation_.now - time));
  };
  return {moment, std::abs(measure(flight, moment).x) * shrink(moment),
          0.01 * place_.distance * shrink(until())};
}

Vec3 BalanceAim::measure(const Flight& flight, double moment) const {
  moment = std::min(moment, flight.end);
  return {place_.unstable_part(forecast_, flight.at(moment), moment), 0, 0};
}

}  // namespace orrery
