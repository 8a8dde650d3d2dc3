#include "state/followers.hpp"

#include <algorithm>

#include "math/elementary.hpp"
#include "math/polynomial.hpp"
#include "spk/ephemeris.hpp"
#include "spk/names.hpp"

namespace orrery {
namespace {

Date date_after(const Clock& clock, double elapsed) {
  return clock.epoch + (clock.time_at(clock.now) + Duration{elapsed});
}

// Where a planet must be for its system to have that barycentre.
Motion balancing_moons(const Bodies& massive, std::size_t planet, const Motion& barycentre) {
  const double* mass = massive.column(Bodies::mass);
  Motion offset{};
  for (std::size_t j = 0; j < massive.size(); ++j) {
    if (massive.parents()[j] == massive.ids()[planet])
      offset = offset + (mass[j] / mass[planet]) * (barycentre - massive.motion(j));
  }
  return barycentre + offset;
}

// A path is the integral of the polynomial through the velocities at Chebyshev's points. One
// through the positions would turn their rounding into speed when the interval is short.
struct VelocityRule {
  static constexpr std::size_t count = 9;
  VelocityRule() {
    for (std::size_t k = 0; k < count; ++k)
      moments[k] = (1 - math::sin_cos_deg(180.0 * static_cast<double>(k) / (count - 1)).cos) / 2;
    for (std::size_t k = 0; k < count; ++k)
      integrals[k] = math::Polynomial::lagrange(moments, k).integral();
  }
  std::array<double, count> moments{};
  std::array<math::Polynomial, count> integrals;
};

}  // namespace

std::vector<Follower> find_followers(const Ephemeris& ephemeris, const std::vector<Body>& bodies) {
  std::vector<Follower> all;
  if (ephemeris.empty()) return all;
  const auto& targets = spk::kernel_of(ephemeris).targets();
  const std::vector<bool> has_moons = spk::having_moons(bodies);
  for (BodyId id = 0; id < bodies.size(); ++id) {
    const std::vector<int> ids = spk::ids_of(bodies[id], has_moons[id]);
    const auto found = std::ranges::find_if(ids, [&](int each) { return targets.contains(each); });
    if (found != ids.end()) all.push_back({id, *found, has_moons[id] && spk::is_system(*found)});
  }
  return all;
}

const Follower* follower_of(const State& state, BodyId id) {
  const auto found = std::ranges::lower_bound(state.followers, id, {}, &Follower::id);
  return found != state.followers.end() && found->id == id ? &*found : nullptr;
}

void place_followers(const State& state, Bodies& group, double elapsed, double lag) {
  if (state.followers.empty()) return;
  const Date date = date_after(state.clock, elapsed);
  for (const bool with_moons : {false, true}) {  // A moon may be a follower too.
    for (const Follower& follower : state.followers) {
      const auto i = follower.with_moons == with_moons ? group.index_of(follower.id) : std::nullopt;
      if (!i) continue;
      Motion motion = spk::motion_at(state.settings.ephemeris, follower.target, date);
      if (with_moons && &group == &state.massive) motion = balancing_moons(group, *i, motion);
      motion.velocity = motion.velocity - lag * group.vectors(Bodies::acceleration).get(*i);
      group.place(*i, motion);
    }
  }
}

std::optional<DenseOutput> followed_path(const State& state, std::size_t i, double length) {
  const Follower* follower = follower_of(state, state.massive.ids()[i]);
  if (follower == nullptr || follower->with_moons) return std::nullopt;
  static const VelocityRule rule;
  const auto at = [&](double when) {
    return spk::motion_at(state.settings.ephemeris, follower->target,
                          date_after(state.clock, when * length));
  };
  const Motion start = at(0);
  DenseOutput path{start.position, {Vec3{}, length * start.velocity}, VelocityRule::count, length};
  for (std::size_t k = 1; k < VelocityRule::count; ++k) {
    const Vec3 gain = length * (at(rule.moments[k]).velocity - start.velocity);
    for (std::size_t n = 2; n <= path.degree; ++n)
      path.terms[n] = path.terms[n] + rule.integrals[k].terms[n].high * gain;
  }
  return path;
}

void require_covered(const State& state, const Duration& time) {
  for (const Follower& follower : state.followers) {
    // A test particle may hit something before its path ends.
    if (state.massive.index_of(follower.id))
      spk::motion_at(state.settings.ephemeris, follower.target, state.clock.epoch + time);
  }
}

}  // namespace orrery
