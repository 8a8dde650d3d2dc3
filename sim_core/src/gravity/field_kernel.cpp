// The field of the massive bodies at other points.
#include "gravity/kernels.hpp"
#include "math/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gravity/field_kernel.cpp"
#include <hwy/foreach_target.h>

#include "gravity/pair_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {
namespace {

// Eight partial sums, by source mod 8, are folded pairwise. That order can be had with either
// targets or sources across the lanes, so a lone target need not waste a whole vector.
template <class Value, class Add>
HWY_INLINE Value fold(const std::array<Value, block>& p, const Add& add) {
  return add(add(add(p[0], p[1]), add(p[2], p[3])), add(add(p[4], p[5]), add(p[6], p[7])));
}

HWY_INLINE double fold(const std::array<double, block>& partials) {
  return fold(partials, [](double a, double b) { return a + b; });
}

template <bool any_range>
HWY_INLINE V3 pull_on_vector(const Sources& sources, const V3& position) {
  const V softening2 = splat(sources.softening2);
  std::array<V3, block> partials;
  HWY_UNROLL(8)
  for (std::size_t lane = 0; lane < block; ++lane) {
    V3 sum = splat3({});
    for (std::size_t j = lane; j < sources.count; j += block) {
      const V3 d = sub3(splat3(sources.position.get(j)), position);
      const V scale = inverse_cube<any_range>(squared_distance(d, softening2));
      sum = fused3(splat(sources.mass[j]) * scale, d, sum);
    }
    partials[lane] = sum;
  }
  return fold(partials, [](const V3& a, const V3& b) HWY_ATTR { return add3(a, b); });
}

template <bool any_range>
HWY_INLINE Vec3 pull_on_point(const Sources& sources, const Vec3& point) {
  const V softening2 = splat(sources.softening2);
  const V count = splat(static_cast<double>(sources.count));
  alignas(64) std::array<std::array<double, block>, 3> partials;
  for (std::size_t lane = 0; lane < block; lane += width) {
    V3 sum = splat3({});
    for (std::size_t j = lane; j < sources.count; j += block) {
      const V3 d = sub3(load3(sources.position, j), splat3(point));
      // Padding has no mass, but could lie on the point.
      const V r2 = hn::IfThenElse(lane_numbers(j) < count, squared_distance(d, softening2), count);
      sum = fused3(load(sources.mass + j) * inverse_cube<any_range>(r2), d, sum);
    }
    store3(sum, {partials[0].data(), partials[1].data(), partials[2].data()}, lane);
  }
  return {fold(partials[0]), fold(partials[1]), fold(partials[2])};
}

// The vector of targets that starts at i, of which the first `live` exist.
template <bool any_range>
HWY_INLINE V3 pull_on(const Sources& sources, const Columns3<const double>& targets, std::size_t i,
                      std::size_t live) {
  const V lanes = lane_numbers(0);
  if (2 * live > width) {
    return zero_unless(lanes < splat(static_cast<double>(live)),
                       pull_on_vector<any_range>(sources, load3(targets, i)));
  }
  V3 all = splat3({});
  for (std::size_t k = 0; k < live; ++k) {
    const V3 one = splat3(pull_on_point<any_range>(sources, targets.get(i + k)));
    all = add3(all, zero_unless(lanes == splat(static_cast<double>(k)), one));
  }
  return all;
}

HWY_NOINLINE void pull_on_any_range(const Sources& sources, const Columns3<const double>& targets,
                                    std::size_t i, std::size_t live, const Columns3<double>& out) {
  store3(add3(pull_on<true>(sources, targets, i, live), splat3({})), out, i);
}

}  // namespace

void pull_targets(const Sources& sources, const Columns3<const double>& targets, Range range,
                  const Columns3<double>& out) {
  for (std::size_t i = range.begin; i < range.end; i += width) {
    // Adding zero turns -0 into 0, which is the one way in which the two layouts could differ.
    const V3 sum = add3(pull_on<false>(sources, targets, i, range.end - i), splat3({}));
    store3(sum, out, i);
    FiniteWatch watch;
    watch.see(sum.x);
    if (!watch.all_finite()) pull_on_any_range(sources, targets, i, range.end - i, out);
  }
}

double sum_mass_over_distance(const Sources& sources, const Vec3& point, std::size_t skip) {
  const V softening2 = splat(sources.softening2);
  const V count = splat(static_cast<double>(sources.count));
  const V skipped = splat(static_cast<double>(skip));
  alignas(64) std::array<double, block> partials{};
  for (std::size_t lane = 0; lane < block; lane += width) {
    V sum = splat(0);
    for (std::size_t j = lane; j < sources.count; j += block) {
      const V r2 = squared_distance(sub3(load3(sources.position, j), splat3(point)), softening2);
      const V number = lane_numbers(j);
      const auto counts = hn::AndNot(hn::Or(number == skipped, r2 == splat(0)), number < count);
      sum = sum + hn::IfThenElseZero(counts, load(sources.mass + j) / hn::Sqrt(r2));
    }
    store(sum, &partials[lane]);
  }
  return fold(partials);
}

}  // namespace orrery::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery {

void pull_targets(Simd simd, const Sources& sources, const Columns3<const double>& targets,
                  Range range, const Columns3<double>& out) {
  ORRERY_PER_TARGET(pull_targets)[simd](sources, targets, range, out);
}

double sum_mass_over_distance(Simd simd, const Sources& sources, const Vec3& point,
                              std::size_t skip) {
  return ORRERY_PER_TARGET(sum_mass_over_distance)[simd](sources, point, skip);
}

}  // namespace orrery
#endif
