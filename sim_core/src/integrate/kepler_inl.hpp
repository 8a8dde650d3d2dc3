// Moves a vector of bodies along their conics. Highway compiles this once for each target.
#if defined(ORRERY_INTEGRATE_KEPLER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ORRERY_INTEGRATE_KEPLER_INL
#undef ORRERY_INTEGRATE_KEPLER_INL
#else
#define ORRERY_INTEGRATE_KEPLER_INL
#endif

#include <limits>

#include "math/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {

// Stumpff's function c_n(z) for |z| < 1, by Estrin's scheme.
template <int n>
HWY_INLINE V stumpff(V z) {
  static constexpr std::array<double, 8> terms = [] {
    std::array<double, 8> all{};
    double factorial = n == 2 ? 2 : 6;
    for (std::size_t k = 0; k < all.size(); ++k) {
      all[k] = 1 / factorial;
      const double next = n + 2 * static_cast<double>(k) + 1;
      factorial *= -next * (next + 1);
    }
    return all;
  }();
  const V z2 = z * z;
  const auto two = [&](std::size_t k)
                       ORRERY_LAMBDA { return fused(splat(terms[k + 1]), z, splat(terms[k])); };
  return fused(fused(two(6), z2, two(4)), z2 * z2, fused(two(2), z2, two(0)));
}

// Kepler's equation in the universal variable s (Danby, section 6.9), for any conic:
//     t = r s + eta G2(s) + zeta G3(s),   eta = q . p,   zeta = mu - beta r.
//
// Rather than iterate on s, each stage guesses it from the series to third order and moves the
// bodies there exactly. That leaves a far shorter time for the next stage. Two stages usually do,
// and a long drift marches around the conic in strides. A lane that is done sits out, so its bits
// do not depend on the others. One that never finishes turns NaN.
HWY_INLINE void follow_conics(V3& q, V3& p, V mu, V time, hn::Mask<Doubles> moving) {
  constexpr double longest_stride2 = 0.4;  // Squared, in radians of anomaly or the like.
  constexpr double last_stride2 = 1e-8;    // The series errs by its square.
  constexpr int most_stages = 100000;
  V r = hn::IfThenElse(moving, hn::Sqrt(dot3(q, q)), splat(1));
  V inverse = splat(1) / r;
  V eta = dot3(q, p);
  const V beta = fused(mu + mu, inverse, hn::Neg(dot3(p, p)));
  // The stages' changes are summed apart. The last can be under an ulp of q, and rounding it on its
  // own makes the energy drift.
  const V3 first_q = q;
  const V3 first_p = p;
  V3 dq = splat3({});
  V3 dp = splat3({});
  for (int stage = 0; stage < most_stages; ++stage) {
    const V zeta = fused_minus(beta, r, mu);
    const V u = time * inverse;
    const V climb = (eta * inverse) * u;
    const V stride2 = fused(climb, climb, fused(mu, inverse, hn::Abs(beta)) * (u * u));
    const V bend = (zeta * inverse) * (u * u) * splat(1.0 / 6);
    V s = fused(u, fused(climb, fused(climb, splat(0.5), splat(-0.5)), hn::Neg(bend)), u);
    const auto far = hn::And(moving, stride2 > splat(longest_stride2));
    if (HWY_UNLIKELY(!hn::AllFalse(Doubles(), far))) {
      s = hn::IfThenElse(far, u * hn::Sqrt(splat(longest_stride2 / 2) / stride2), s);
    }
    const V s2 = s * s;
    const V z = beta * s2;
    const V g2 = s2 * stumpff<2>(z);
    const V g3 = (s2 * s) * stumpff<3>(z);
    const V g1 = fused_minus(beta, g3, s);
    const V next_r = fused(eta, g1, fused(zeta, g2, r));
    const V next_inverse = splat(1) / next_r;
    const V f = (mu * inverse) * g2;  // These two are one less the usual ones.
    const V g_rate = (mu * g2) * next_inverse;
    const V g = fused(r, g1, eta * g2);
    const V f_rate = ((mu * inverse) * g1) * next_inverse;
    dq = fused3(g, p, fused_minus3(f, q, dq));
    dp = fused_minus3(f_rate, q, fused_minus3(g_rate, p, dp));
    q = choose3(moving, add3(first_q, dq), q);
    p = choose3(moving, add3(first_p, dp), p);
    moving = hn::And(moving, stride2 > splat(last_stride2));
    if (hn::AllFalse(Doubles(), moving)) return;
    time = fused_minus(zeta, g3, fused_minus(eta, g2, fused_minus(r, s, time)));
    eta = fused(zeta, g1, fused_minus(beta * eta, g2, eta));
    r = next_r;
    inverse = next_inverse;
  }
  q.x = hn::IfThenElse(moving, splat(std::numeric_limits<double>::quiet_NaN()), q.x);
}

}  // namespace orrery::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
