// The pull between two bodies. Highway compiles this once for each target.
#if defined(ORRERY_GRAVITY_PAIR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ORRERY_GRAVITY_PAIR_INL
#undef ORRERY_GRAVITY_PAIR_INL
#else
#define ORRERY_GRAVITY_PAIR_INL
#endif

#include "math/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {

HWY_INLINE V squared_distance(const V3& d, V softening2) {
  return fused(d.z, d.z, fused(d.y, d.y, fused(d.x, d.x, softening2)));
}

// 1 / r^3 from r^2, to about two ulps, in two stages.
//
// The first gives y, which is 1 / r in single precision. Its square root and division are fixed by
// IEEE 754, and cost a fifth of double's. With e = 1 - r^2 y^2, which is below 2^-20, the second is
//     1 / r^3 = y^3 (1 - e)^(-3/2) = y^3 (1 + 3/2 e + 15/8 e^2 + O(2^-58)).
//
// Written as sqrt(r^2) * (1 / r^2), y is infinite or NaN whenever r^2 does not fit a float, at
// either end. So the range is guarded for free: a kernel that sees a non-finite sum runs again with
// `any_range`, which leaves the bits of every pair within range alone.
template <class Vector>
HWY_INLINE Vector inverse_root(Vector r2) {
  return hn::Sqrt(r2) * (hn::Set(hn::DFromV<Vector>(), 1.0F) / r2);
}

template <bool any_range>
HWY_INLINE V inverse_cube(V r2, V y) {
  const V y2 = y * y;  // Exact.
  const V y3 = y2 * y;
  const V e = fused_minus(r2, y2, splat(1));
  const V fast = fused(y3 * e, fused(e, splat(1.875), splat(1.5)), y3);
  if constexpr (any_range) {
    return hn::IfThenElse(hn::IsFinite(fast), fast, splat(1) / (r2 * hn::Sqrt(r2)));
  }
  return fast;
}

template <bool any_range>
HWY_INLINE V inverse_cube(V r2) {
  return inverse_cube<any_range>(r2, hn::PromoteTo(Doubles(), inverse_root(narrow(r2))));
}

// The first stage for n vectors of pairs. Running it ahead of the second hides its latency. Two
// vectors of doubles make one of floats, which halves the time in the divider.
template <std::size_t n>
class Distances {
 public:
  template <class SquaredDistance>
  HWY_INLINE explicit Distances(const SquaredDistance& squared) {
    HWY_UNROLL(8)
    for (std::size_t k = 0; k < n; ++k) r2_[k] = squared(k);
    HWY_UNROLL(8)
    for (std::size_t k = 0; k < n; k += doubles_per_float) {
      y_[k / doubles_per_float] = inverse_root(narrow(r2_[k], r2_[HWY_MIN(k + 1, n - 1)]));
    }
  }

  template <bool any_range>
  [[nodiscard]] HWY_INLINE V inverse_cube_of(std::size_t k) const {
    return inverse_cube<any_range>(r2_[k], widen(y_[k / doubles_per_float], k % doubles_per_float));
  }

  [[nodiscard]] HWY_INLINE V squared(std::size_t k) const { return r2_[k]; }

 private:
  std::array<V, n> r2_;
  std::array<hn::Vec<Floats>, (n - 1) / doubles_per_float + 1> y_;
};

}  // namespace orrery::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
