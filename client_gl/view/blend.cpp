#include "view/blend.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "view/blend.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace orrery::client::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A body fills three of four lanes, which saves all shuffling.
std::size_t blend_bodies(const Blend blend, std::size_t begin, std::size_t end) {
  constexpr std::size_t stride = sizeof(Motion) / sizeof(double);
  const hn::CappedTag<double, 4> d;
  const hn::Rebind<float, decltype(d)> narrow;
  const double eye[]{blend.eye.x, blend.eye.y, blend.eye.z, 0};
  const double spare[]{0, 0, 0, HUGE_VAL};
  for (std::size_t i = begin; i < end; ++i) {
    bool near = true;
    for (std::size_t lane = 0; lane < 3; lane += hn::Lanes(d)) {
      const double* from = reinterpret_cast<const double*>(blend.from) + stride * i + lane;
      const double* to = reinterpret_cast<const double*>(blend.to) + stride * i + lane;
      const auto start = hn::LoadU(d, from);
      auto shift = hn::Set(d, blend.chord) * (hn::LoadU(d, to) - start);
      shift = hn::MulAdd(hn::Set(d, blend.first), hn::LoadU(d, from + 3), shift);
      shift = hn::MulAdd(hn::Set(d, blend.second), hn::LoadU(d, to + 3), shift);
      const auto sight = (start - hn::LoadU(d, eye + lane)) + shift;
      hn::StoreU(hn::DemoteTo(narrow, hn::Set(d, blend.scale) * sight), narrow,
                 reinterpret_cast<float*>(blend.out + i) + lane);
      const auto reach = hn::MulAdd(hn::Set(d, blend.reach), hn::Set(d, blend.radii[i]),
                                    hn::LoadU(d, spare + lane));
      near &= hn::AllTrue(d, hn::Abs(sight) < reach);
    }
    if (near) return i;
  }
  return end;
}

}  // namespace orrery::client::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery::client {

HWY_EXPORT(blend_bodies);

std::size_t blend_until_near(const Blend& blend, std::size_t begin, std::size_t end) {
  return HWY_DYNAMIC_DISPATCH(blend_bodies)(blend, begin, end);
}

}  // namespace orrery::client
#endif
