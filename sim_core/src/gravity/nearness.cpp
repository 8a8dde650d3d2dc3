#include "gravity/nearness.hpp"

#include "math/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gravity/nearness.cpp"
#include <hwy/foreach_target.h>

#include "math/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {

double greatest_rate(const Bodies& massive, double softening2) {
  const auto position = massive.vectors(Bodies::position);
  const auto velocity = massive.vectors(Bodies::velocity);
  const double* mass = massive.column(Bodies::mass);
  V most = splat(0);
  for (std::size_t j = 1; j < massive.size(); ++j) {
    for (std::size_t i = 0; i < j; i += width) {
      const V3 d = sub3(load3(position, i), splat3(position.get(j)));
      const V3 v = sub3(load3(velocity, i), splat3(velocity.get(j)));
      const V u = splat(1) / (dot3(d, d) + splat(softening2));
      const V rate = hn::Max(dot3(v, v), (load(mass + i) + splat(mass[j])) * hn::Sqrt(u)) * u;
      most = hn::IfThenElse(hn::And(lanes_before(j, i), rate > most), rate, most);
    }
  }
  return hn::GetLane(hn::MaxOfLanes(Doubles(), most));
}

// The conditions are squared until no root or division is left.
void mark_near_bodies(const Bodies& massive, const Bodies& targets, Range range,
                      const Nearness& nearness, std::span<std::uint8_t> near) {
  constexpr double felt = 1e-8;  // The share of its distance by which a step's pull moves a body.
  constexpr double central_share = 0.7;
  const auto squared = [](double x) { return x * x; };
  const double h2 = squared(nearness.span);
  const V crossing = splat(h2 / squared(nearness.crossing_share));
  const V sweep = splat(nearness.touching ? 3 * h2 : 0);
  const V size = splat(nearness.touching ? 2 : 0);
  const double falls = squared(h2 / squared(nearness.falling_share));
  const auto position = massive.vectors(Bodies::position);
  const auto velocity = massive.vectors(Bodies::velocity);
  const double* mass = massive.column(Bodies::mass);
  const double* radius = massive.column(Bodies::radius);
  const std::size_t count = massive.size();
  const std::size_t centre = nearness.centre.value_or(count);
  for (std::size_t i = range.begin; i < range.end; i += width) {
    const V3 x = load3(targets.vectors(Bodies::position), i);
    const V3 v = load3(targets.vectors(Bodies::velocity), i);
    const V own_radius = load(targets.column(Bodies::radius) + i);
    auto any = hn::FirstN(Doubles(), 0);
    for (std::size_t j = 0; j < count; ++j) {
      const V3 d = sub3(splat3(position.get(j)), x);
      const V3 w = sub3(splat3(velocity.get(j)), v);
      const V r2 = dot3(d, d);
      const V v2 = dot3(w, w);
      const V r6 = r2 * r2 * r2;
      const V reach = own_radius + splat(radius[j]);
      const double m2 = squared(mass[j]);
      auto close = r2 < fused(sweep, v2, size * reach * reach);
      if (j == centre) {
        close = hn::Or(close, r6 < splat(m2 * squared(h2 / squared(central_share))));
      } else {
        const auto crosses = hn::And(r2 < crossing * v2, r6 < splat(m2 * squared(h2 / felt)));
        close = hn::Or(close, hn::Or(crosses, r6 < splat(m2 * falls)));
      }
      any = hn::Or(any, close);
    }
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(Doubles(), any, bits.data());
    for (std::size_t k = 0; k < HWY_MIN(width, range.end - i); ++k) near[i + k] = bits[0] >> k & 1;
  }
}

void list_encounters(const Bodies& massive, const Bodies& targets, const Lookout& lookout,
                     std::vector<std::pair<std::size_t, std::size_t>>& found) {
  const V rate2 = splat(lookout.rate * lookout.rate);
  const V least2 = splat(lookout.deflection * lookout.deflection / 4);
  const V earliest = splat(HWY_MIN(lookout.span, 0.0));
  const V latest = splat(HWY_MAX(lookout.span, 0.0));
  const auto position = massive.vectors(Bodies::position);
  const auto velocity = massive.vectors(Bodies::velocity);
  const double* mass = massive.column(Bodies::mass);
  const bool among = &targets == &massive;
  for (std::size_t i = 0; i < targets.size(); i += width) {
    const V3 x = load3(targets.vectors(Bodies::position), i);
    const V3 v = load3(targets.vectors(Bodies::velocity), i);
    const V own_mass = load(targets.column(Bodies::mass) + i);
    for (std::size_t j = among ? i + 1 : 0; j < massive.size(); ++j) {
      const V3 d = sub3(splat3(position.get(j)), x);
      const V3 w = sub3(splat3(velocity.get(j)), v);
      const V v2 = dot3(w, w);
      const V time = hn::Neg(dot3(d, w)) / (v2 + splat(1e-300));
      const V3 nearest = fused3(hn::Min(hn::Max(time, earliest), latest), w, d);
      const V b2 = dot3(nearest, nearest) + splat(lookout.softening2);
      const V m = own_mass + splat(mass[j]);
      const V slow2 = rate2 * b2;
      const auto quick = hn::Or(v2 > slow2, m * m > slow2 * slow2 * b2);
      const auto met = hn::And(hn::And(quick, m * m >= least2 * b2 * (v2 * v2)),
                               lanes_before(among ? j : targets.size(), i));
      if (hn::AllFalse(Doubles(), met)) continue;
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(Doubles(), met, bits.data());
      for (std::size_t k = 0; k < width; ++k) {
        if ((bits[0] >> k & 1) != 0) found.emplace_back(i + k, j);
      }
    }
  }
}

}  // namespace orrery::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery {

double greatest_squared_rate(Simd simd, const Bodies& massive, double softening2) {
  return ORRERY_PER_TARGET(greatest_rate)[simd](massive, softening2);
}

void mark_near(Simd simd, const Bodies& massive, const Bodies& targets, Range range,
               const Nearness& nearness, std::span<std::uint8_t> near) {
  ORRERY_PER_TARGET(mark_near_bodies)[simd](massive, targets, range, nearness, near);
}

void find_encounters(Simd simd, const Bodies& massive, const Bodies& targets,
                     const Lookout& lookout,
                     std::vector<std::pair<std::size_t, std::size_t>>& found) {
  ORRERY_PER_TARGET(list_encounters)[simd](massive, targets, lookout, found);
}

}  // namespace orrery
#endif
