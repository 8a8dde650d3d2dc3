#include "integrate/multistep/quinlan_tremaine.hpp"

#include "math/simd.hpp"
#include "state/followers.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "integrate/multistep/quinlan_tremaine.cpp"
#include <hwy/foreach_target.h>

#include "math/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {
namespace {

using namespace multistep;

// The first half of the right side, and its denominator.
constexpr std::array<double, 6> betas{90987349,    -229596838, 812627169,
                                      -1628539944, 2714971338, -3041896548};
constexpr double denominator = 53222400;

// Moves the positions, and leaves the velocities short of the new acceleration's share. This and
// the next return whether the bodies are still finite.
bool leap(Bodies& bodies, std::size_t begin, std::size_t end, std::int64_t step, double dt) {
  FiniteWatch watch;
  const std::array<double, depth> weights = velocity_weights();
  const std::ptrdiff_t next_axis = bodies.column(1) - bodies.column(0);
  std::array<const double*, depth - 1> pull{};
  std::array<double*, second_differences> bend{};  // The first is also the oldest.
  for (std::size_t k = 0; k < pull.size(); ++k)
    pull[k] = bodies.column(slot(pulls, depth, step, k));
  for (std::size_t k = 0; k < bend.size(); ++k) {
    bend[k] = bodies.column(slot(bends, second_differences, step, k));
  }
  for (std::size_t i = begin; i < end; i += width) {
    const auto under_way = load(bodies.column(age) + i) > splat(depth);
    for (std::ptrdiff_t axis = 0; axis < 3; ++axis) {
      const std::ptrdiff_t at = axis * next_axis + static_cast<std::ptrdiff_t>(i);
      V sum = splat(betas[5]) * load(pull[5] + at);
      V lag = splat(weights[6]) * load(pull[5] + at);
      HWY_UNROLL(5)
      for (std::size_t k = 5; k-- > 0;) {
        const V newer = load(pull[k] + at);
        const V older = load(pull[10 - k] + at);
        sum = fused(splat(betas[k]), newer + older, sum);
        lag = fused(splat(weights[k + 1]), newer, fused(splat(weights[11 - k]), older, lag));
      }
      const auto past = [&](std::size_t a, std::size_t b)
                            ORRERY_LAMBDA { return load(bend[a] + at) + load(bend[b] + at); };
      const V earlier = (past(0, 2) + past(3, 4)) + (past(5, 6) + past(7, 8));
      const V now = hn::IfThenElseZero(under_way, sum * splat(1 / denominator) - earlier);
      store(now, bend[0] + at);
      const V moved = accumulate(bodies.column(stride) + at, bodies.column(stride_residue) + at,
                                 splat(dt * dt) * now);
      watch.see(accumulate(bodies.column(Bodies::position) + at,
                           bodies.column(Bodies::position_residue) + at, moved));
      store(fused(splat(dt), lag, moved * splat(1 / dt)), bodies.column(Bodies::velocity) + at);
    }
  }
  return watch.all_finite();
}

bool land(Bodies& bodies, std::size_t begin, std::size_t end, double lag) {
  FiniteWatch watch;
  const auto velocity = bodies.vectors(Bodies::velocity);
  const auto acceleration = bodies.vectors(Bodies::acceleration);
  for (std::size_t i = begin; i < end; i += width) {
    const V3 v = fused3(splat(lag), load3(acceleration, i), load3(velocity, i));
    store3(v, velocity, i);
    watch.see(v);
  }
  return watch.all_finite();
}

}  // namespace

bool record_pulls(Bodies& bodies, std::size_t begin, std::size_t end, std::int64_t step,
                  double roughness) {
  bool all = true;
  for (std::size_t i = begin; i < end; i += width) {
    const auto ago = [&](std::size_t back) ORRERY_LAMBDA {
      return load3(bodies.vectors(slot(pulls, depth, step, back)), i);
    };
    const V3 now = load3(bodies.vectors(Bodies::acceleration), i);
    store3(now, bodies.vectors(slot(pulls, depth, step, 0)), i);
    const V3 third = fused3(splat(3), sub3(ago(2), ago(1)), sub3(now, ago(3)));
    const auto rough = dot3(third, third) >
                       splat(roughness * roughness / 2) * (dot3(now, now) + dot3(ago(3), ago(3)));
    const auto live = lanes_before(bodies.size(), i);
    V count = load(bodies.column(age) + i);
    count = hn::IfThenElse(hn::And(live, count < splat(depth)), count + splat(1), count);
    count = hn::IfThenElse(rough, hn::Min(count, splat(depth - steps_to_recover)), count);
    store(count, bodies.column(age) + i);
    all = all && hn::AllFalse(Doubles(), hn::AndNot(count > splat(depth), live));
  }
  return all;
}

bool multistep_step(Bodies& massive, Bodies& massless, ForceModel& forces, std::int64_t step,
                    double dt) {
  const auto for_all = [&](const auto& part) {
    const bool finite = part(massive, 0, massive.size());
    return forces.workers.all_particles(massless.size(), [&](std::size_t begin, std::size_t end) {
      return part(massless, begin, end);
    }) && finite;
  };
  if (!for_all([&](Bodies& bodies, std::size_t begin, std::size_t end) {
        return leap(bodies, begin, end, step, dt);
      }))
    return false;
  const double lag = dt * velocity_weights()[0];
  place_followers(forces.state(), massive, dt, lag);
  forces.accelerate(massive, massless, {dt, lag, lag, dt / 2});
  const bool finite = for_all([&](Bodies& bodies, std::size_t begin, std::size_t end) {
    return land(bodies, begin, end, lag);
  });
  place_followers(forces.state(), massive, dt);
  return finite;
}

}  // namespace orrery::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery::multistep {

bool record(const ForceModel& forces, Bodies& bodies, std::int64_t step, double roughness) {
  return forces.workers.all_particles(bodies.size(), [&](std::size_t begin, std::size_t end) {
    return ORRERY_PER_TARGET(record_pulls)[forces.simd](bodies, begin, end, step, roughness);
  });
}

bool advance(Bodies& massive, Bodies& massless, ForceModel& forces, std::int64_t step, double dt) {
  return ORRERY_PER_TARGET(multistep_step)[forces.simd](massive, massless, forces, step, dt);
}

}  // namespace orrery::multistep
#endif
