#include "integrate/verlet.hpp"

#include "math/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "integrate/verlet.cpp"
#include <hwy/foreach_target.h>

#include "math/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {
namespace {

HWY_INLINE V3 accumulate3(const Columns3<double>& sum, const Columns3<double>& residue,
                          std::size_t i, const V3& rate, V time) {
  return {accumulate(sum.x + i, residue.x + i, rate.x * time),
          accumulate(sum.y + i, residue.y + i, rate.y * time),
          accumulate(sum.z + i, residue.z + i, rate.z * time)};
}

template <bool then_drift>
HWY_INLINE void kick(Bodies& bodies, double span, FiniteWatch& watch) {
  const std::size_t count = bodies.size();
  if (count == 0) return;
  const auto position = bodies.vectors(Bodies::position);
  const auto position_residue = bodies.vectors(Bodies::position_residue);
  const auto velocity = bodies.vectors(Bodies::velocity);
  const auto velocity_residue = bodies.vectors(Bodies::velocity_residue);
  const auto acceleration = bodies.vectors(Bodies::acceleration);
  for (std::size_t i = 0; i < count; i += width) {
    const V3 v =
        accumulate3(velocity, velocity_residue, i, load3(acceleration, i), splat(span / 2));
    watch.see(then_drift ? accumulate3(position, position_residue, i, v, splat(span)) : v);
  }
}

}  // namespace

bool kick_drift_kick(Bodies& massive, Bodies& massless, ForceField& field, double span) {
  FiniteWatch watch;
  kick<true>(massive, span, watch);
  kick<true>(massless, span, watch);
  if (!watch.all_finite()) return false;
  field.accelerate(massive, massless, span / 2);
  watch = FiniteWatch();
  kick<false>(massive, span, watch);
  kick<false>(massless, span, watch);
  return watch.all_finite();
}

}  // namespace orrery::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery::verlet {

bool advance(Simd simd, Bodies& massive, Bodies& massless, ForceField& field, double span) {
  return ORRERY_PER_TARGET(kick_drift_kick)[simd](massive, massless, field, span);
}

}  // namespace orrery::verlet
#endif
