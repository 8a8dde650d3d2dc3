// The terms beyond Newton's for one vector of pairs, whether its lanes are bodies or moments.
// Highway compiles this once for each target.
#if defined(ORRERY_GRAVITY_TERMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ORRERY_GRAVITY_TERMS_INL
#undef ORRERY_GRAVITY_TERMS_INL
#else
#define ORRERY_GRAVITY_TERMS_INL
#endif

#include "gravity/force_law.hpp"
#include "gravity/pair_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {

// 1 / r in single precision, which is enough for a term 1e-8 of Newton's. It is zero for a body
// and itself, and wherever r^2 does not fit a float.
HWY_INLINE V rough_inverse(V r2) {
  const V y = hn::PromoteTo(Doubles(), inverse_root(narrow(r2)));
  return hn::IfThenElseZero(y < splat(0x1p64), y);
}

// A figure's pull at `offset` from it, for each unit of its mass. With u the sine of the latitude,
//     sum J_n (R / r)^n (P'_{n+1}(u) offset / r - P'_n(u) pole) / r^2.
//
// Beyond 4,096 radii J3's pull is 1.5e-11 J3 of the body's own, which for a planet is lost in
// rounding. There only J2 counts, and single precision does for its distance.
HWY_INLINE V3 figure_pull(const Figure& figure, const V3& offset) {
  const double near_distance = 4096 * figure.traits.zonal_radius;
  const V r2 = dot3(offset, offset);
  V y = rough_inverse(r2);
  const auto near = hn::And(r2<splat(near_distance * near_distance), y> splat(0));
  const bool any_near = !hn::AllFalse(Doubles(), near);
  if (any_near) {
    const V e = fused_minus(r2, y * y, splat(1));
    y = hn::IfThenElse(near, fused(y * e, fused(e, splat(0.375), splat(0.5)), y), y);
  }
  const V3 pole = splat3(figure.traits.pole);
  const V u = dot3(offset, pole) * y;
  const V w = u * u;
  const V ratio = splat(figure.traits.zonal_radius) * y;
  V power = (ratio * ratio) * (y * y);
  V slope = fused(w, splat(7.5), splat(-1.5));
  V term = splat(figure.traits.zonal[0]) * power;
  V outward = term * slope;
  if (figure.inverse_square != 0) {
    outward = fused(splat(-2 * figure.inverse_square) * y, y * y, outward);
  }
  V along = term * (splat(-3) * u);
  if (any_near) {
    const std::array<V, 4> slopes{
        u * fused(w, splat(17.5), splat(-7.5)),
        fused(w, fused(w, splat(39.375), splat(-26.25)), splat(1.875)),
        u * fused(w, fused(w, splat(86.625), splat(-78.75)), splat(13.125)),
        fused(w, fused(w, fused(w, splat(187.6875), splat(-216.5625)), splat(59.0625)),
              splat(-2.1875))};
    HWY_UNROLL(4)
    for (std::size_t n = 0; n < slopes.size(); ++n) {
      power = power * ratio;
      term = splat(figure.traits.zonal[n + 1]) * power;
      outward = hn::IfThenElse(near, fused(term, slopes[n], outward), outward);
      along = hn::IfThenElse(near, fused_minus(term, slope, along), along);
      slope = slopes[n];
    }
  }
  return fused3(outward * y, offset, scale3(along, pole));
}

// The Einstein-Infeld-Hoffmann acceleration of one target, less Newton's (Newhall, Standish and
// Williams 1983, with beta = gamma = 1).
class Relativity {
 public:
  HWY_INLINE explicit Relativity(const V3& velocity)
      : velocity_(velocity), sum_(splat3({})), along_(splat(0)), potential_(splat(0)) {}

  // `toward` points to the source, `y` is one over its length, and `own` is 2 v^2 less the
  // potential at the source.
  HWY_INLINE void add(const V3& toward, V y, V mass, const V3& velocity, const V3& acceleration,
                      V own) {
    const V depth = mass * y;
    const V scale = depth * (y * y);
    const V receding = dot3(toward, velocity);
    V radial = fused(splat(0.5), dot3(toward, acceleration), own);
    radial = fused(splat(-4), dot3(velocity_, velocity), radial);
    radial = fused(splat(-1.5) * (y * y), receding * receding, radial);
    const V drag = scale * fused(splat(-4), dot3(toward, velocity_), splat(3) * receding);
    sum_ = fused3(scale * radial, toward, sum_);
    sum_ = fused_minus3(drag, velocity, sum_);
    sum_ = fused3(splat(3.5) * depth, acceleration, sum_);
    along_ = along_ + drag;
    potential_ = potential_ + depth;
  }

  [[nodiscard]] HWY_INLINE V3 result(const V3& newton) const {
    const V own = fused(splat(-4), potential_, dot3(velocity_, velocity_));
    return scale3(splat(inverse_light2), fused3(own, newton, fused3(along_, velocity_, sum_)));
  }

 private:
  V3 velocity_;
  V3 sum_;
  V along_;
  V potential_;
};

}  // namespace orrery::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
