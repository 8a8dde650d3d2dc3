#include "integrate/wisdom_holman.hpp"

#include <atomic>

#include "math/finite.hpp"
#include "math/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "integrate/wisdom_holman.cpp"
#include <hwy/foreach_target.h>

#include "integrate/kepler_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {
namespace {

constexpr std::size_t bodies_per_task = 4096;

template <class Work>
HWY_INLINE void in_pieces(const wh::System& system, std::size_t count, const Work& work) {
  if (count <= bodies_per_task) return work(0, count);
  system.workers.run_pieces(count, bodies_per_task, work);
}

HWY_INLINE hn::Mask<Doubles> is_mapped(const Bodies& bodies, std::size_t i) {
  return load(bodies.column(wh::mu) + i) > splat(0);
}

HWY_INLINE V3 drift_vector(Bodies& bodies, std::size_t i, double kick_first, double time) {
  V3 q = load3(bodies.vectors(wh::q), i);
  V3 p = fused3(splat(kick_first), load3(bodies.vectors(wh::kick), i),
                load3(bodies.vectors(wh::p), i));
  follow_conics(q, p, load(bodies.column(wh::mu) + i), splat(time), is_mapped(bodies, i));
  store3(q, bodies.vectors(wh::q), i);
  store3(p, bodies.vectors(wh::p), i);
  return q;
}

// What takes the conic's own pull out of an acceleration.
HWY_INLINE V3 less_conic(const Bodies& bodies, std::size_t i, const V3& acceleration) {
  const V3 q = load3(bodies.vectors(wh::q), i);
  const V r2 = hn::IfThenElse(is_mapped(bodies, i), dot3(q, q), splat(1));
  return fused3(load(bodies.column(wh::mu) + i) / (r2 * hn::Sqrt(r2)), q, acceleration);
}

HWY_INLINE Vec3 fused_vec(double s, const Vec3& a, const Vec3& sum) {
  return {std::fma(s, a.x, sum.x), std::fma(s, a.y, sum.y), std::fma(s, a.z, sum.z)};
}

// Going inward, the barycentre of what lies inside each planet ends as the heaviest body.
HWY_INLINE Vec3 from_jacobi(Bodies& bodies, wh::Field jacobi, Bodies::Field view) {
  const auto from = bodies.vectors(jacobi);
  const auto to = bodies.vectors(view);
  const double* share = bodies.column(wh::share);
  const double* body = bodies.column(wh::body);
  const std::size_t last = bodies.size() - 1;
  Vec3 inside = from.get(last);
  for (std::size_t rank = last; rank-- > 0;) {
    const Vec3 own = from.get(rank);
    inside = fused_vec(-share[rank], own, inside);
    to.set(static_cast<std::uint32_t>(body[rank]), inside + own);
  }
  to.set(static_cast<std::uint32_t>(body[last]), inside);
  return inside;
}

HWY_INLINE void view_massless(Bodies& bodies, std::size_t i, Bodies::Field view, const V3& own,
                              const Vec3& centre) {
  store3(choose3(is_mapped(bodies, i), add3(splat3(centre), own), load3(bodies.vectors(view), i)),
         bodies.vectors(view), i);
}

HWY_INLINE void find_massless_kicks(const wh::System& system) {
  Bodies& bodies = system.massless;
  const Vec3 central = system.massive.vectors(Bodies::acceleration).get(system.centre());
  in_pieces(system, bodies.size(), [&](std::size_t begin, std::size_t end) HWY_ATTR {
    for (std::size_t i = begin; i < end; i += width) {
      const V3 relative = sub3(load3(bodies.vectors(Bodies::acceleration), i), splat3(central));
      store3(zero_unless(is_mapped(bodies, i), less_conic(bodies, i, relative)),
             bodies.vectors(wh::kick), i);
    }
  });
}

HWY_INLINE V3 push_vector(Bodies& bodies, std::size_t i, double time) {
  const V3 p =
      fused3(splat(time), load3(bodies.vectors(wh::kick), i), load3(bodies.vectors(wh::p), i));
  store3(p, bodies.vectors(wh::p), i);
  return p;
}

}  // namespace

void wh_drift(const wh::System& system, double kick_first, double time) {
  Bodies& massive = system.massive;
  const std::size_t last = massive.size() - 1;
  const Vec3 speed =
      fused_vec(kick_first, massive.vectors(wh::kick).get(last), massive.vectors(wh::p).get(last));
  const Vec3 barycentre = fused_vec(time, speed, massive.vectors(wh::q).get(last));
  in_pieces(system, last, [&](std::size_t begin, std::size_t end) HWY_ATTR {
    for (std::size_t i = begin; i < end; i += width) drift_vector(massive, i, kick_first, time);
  });
  massive.vectors(wh::p).set(last, speed);
  massive.vectors(wh::q).set(last, barycentre);
  const Vec3 centre = from_jacobi(massive, wh::q, Bodies::position);
  Bodies& massless = system.massless;
  in_pieces(system, massless.size(), [&](std::size_t begin, std::size_t end) HWY_ATTR {
    for (std::size_t i = begin; i < end; i += width) {
      view_massless(massless, i, Bodies::position, drift_vector(massless, i, kick_first, time),
                    centre);
    }
  });
}

bool wh_push(const wh::System& system, double time) {
  Bodies& massive = system.massive;
  for (std::size_t i = 0; i < massive.size(); i += width) push_vector(massive, i, time);
  const Vec3 centre = from_jacobi(massive, wh::p, Bodies::velocity);
  std::atomic<bool> finite = is_finite(centre);  // Every planet has a part in it.
  Bodies& massless = system.massless;
  if (massless.empty()) return finite.load(std::memory_order_relaxed);
  in_pieces(system, massless.size(), [&](std::size_t begin, std::size_t end) HWY_ATTR {
    FiniteWatch watch;
    for (std::size_t i = begin; i < end; i += width) {
      const V3 p = push_vector(massless, i, time);
      view_massless(massless, i, Bodies::velocity, p, centre);
      watch.see(p);
    }
    if (!watch.all_finite()) finite = false;
  });
  return finite;
}

void wh_pull(const wh::System& system) {
  Bodies& massive = system.massive;
  if (system.field.reads_velocities()) wh_push(system, 0);
  system.field.accelerate(massive, system.massless, 0);
  const auto acceleration = massive.vectors(Bodies::acceleration);
  const auto kick = massive.vectors(wh::kick);
  const double* share = massive.column(wh::share);
  const double* body = massive.column(wh::body);
  const std::size_t last = massive.size() - 1;
  Vec3 inside = acceleration.get(system.centre());
  for (std::size_t rank = 0; rank < last; ++rank) {
    const Vec3 own = acceleration.get(static_cast<std::uint32_t>(body[rank]));
    kick.set(rank, own - inside);
    inside = fused_vec(1 - share[rank], inside, share[rank] * own);
  }
  kick.set(last, inside);
  for (std::size_t i = 0; i < last; i += width) {
    store3(choose3(is_mapped(massive, i), less_conic(massive, i, load3(kick, i)), load3(kick, i)),
           kick, i);
  }
  if (!system.massless.empty()) find_massless_kicks(system);
}

void wh_settle_massless(const wh::System& system) {
  Bodies& bodies = system.massless;
  const Motion centre = system.massive.motion(system.centre());
  for (std::size_t i = 0; i < bodies.size(); i += width) {
    view_massless(bodies, i, Bodies::position, load3(bodies.vectors(wh::q), i), centre.position);
    view_massless(bodies, i, Bodies::velocity, load3(bodies.vectors(wh::p), i), centre.velocity);
  }
  system.field.accelerate_massless(system.massive, bodies);
  find_massless_kicks(system);
}

bool wh_step(const wh::System& system, double dt) {
  wh_drift(system, dt / 2, dt);
  wh_pull(system);
  return wh_push(system, dt / 2);
}

}  // namespace orrery::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery::wh {

bool advance(const System& system, double dt) {
  return ORRERY_PER_TARGET(wh_step)[system.simd](system, dt);
}

void drift(const System& system, double kick_first, double time) {
  ORRERY_PER_TARGET(wh_drift)[system.simd](system, kick_first, time);
}

void pull(const System& system) { ORRERY_PER_TARGET(wh_pull)[system.simd](system); }

bool push(const System& system, double time) {
  return ORRERY_PER_TARGET(wh_push)[system.simd](system, time);
}

void settle_massless(const System& system) {
  ORRERY_PER_TARGET(wh_settle_massless)[system.simd](system);
}

}  // namespace orrery::wh
#endif
