#include "collide/boxes.hpp"

#include <algorithm>
#include <cmath>

#include "math/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collide/boxes.cpp"
#include <hwy/foreach_target.h>

#include "math/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {
namespace {

using Floats = hn::CappedTag<float, 2 * block>;
constexpr std::size_t float_width = hn::MaxLanes(Floats());

// Calls found(i) for each of the first `count` boxes that overlaps `box`.
template <class Found>
HWY_INLINE void scan(const Boxes& boxes, std::size_t count, const Box& box, const Found& found) {
  const Floats d;
  const auto overlap = [&](std::size_t axis, std::size_t i) HWY_ATTR {
    return hn::And(hn::Load(d, boxes.low(axis) + i) <= hn::Set(d, box.high[axis]),
                   hn::Load(d, boxes.high(axis) + i) >= hn::Set(d, box.low[axis]));
  };
  for (std::size_t i = 0; i < count; i += float_width) {
    const auto in_plan = hn::And(overlap(0, i), overlap(1, i));
    if (HWY_LIKELY(hn::AllFalse(d, in_plan))) continue;
    std::uint64_t hits = 0;
    hn::StoreMaskBits(d, hn::And(in_plan, overlap(2, i)), reinterpret_cast<std::uint8_t*>(&hits));
    if (count - i < float_width) hits &= (std::uint64_t{1} << (count - i)) - 1;
    for (; hits != 0; hits &= hits - 1) found(i + hwy::Num0BitsBelowLS1Bit_Nonzero64(hits));
  }
}

}  // namespace

// The arithmetic is that of box_around.
bool fill_edges(const Path& path, const double* radius, std::size_t count, double span,
                float* edges, std::size_t stride) {
  const auto position = path.position.axes();
  const auto velocity = path.velocity.axes();
  const auto acceleration = path.acceleration.axes();
  V largest = splat(0);
  for (std::size_t i = 0; i < count; i += width) {
    largest = hn::Max(largest, load(radius + i));
    HWY_UNROLL(3)
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const V start = load(position[axis] + i);
      const V a = load(acceleration[axis] + i);
      const V end = start + splat(span) * (load(velocity[axis] + i) + splat(span / 2) * a);
      const V margin = load(radius + i) + hn::Abs(a) * splat(span * span / 8);
      const hn::Rebind<float, Doubles> floats;
      hn::Store(narrow(hn::Min(start, end) - margin), floats, edges + axis * stride + i);
      hn::Store(narrow(hn::Max(start, end) + margin), floats, edges + (3 + axis) * stride + i);
    }
  }
  return !hn::AllTrue(Doubles(), largest == splat(0));
}

void scan_one(const Boxes& boxes, const Box& box, FunctionRef<void(std::size_t)> found) {
  scan(boxes, boxes.size(), box, found);
}

void scan_within(const Boxes& boxes, Boxes::FoundPair found) {
  for (std::size_t j = 1; j < boxes.size(); ++j) {
    scan(boxes, j, boxes.box(j), [&](std::size_t i) { found(i, j); });
  }
}

void scan_across(const Boxes& many, const Boxes& few, Boxes::FoundPair found) {
  for (std::size_t j = 0; j < few.size(); ++j) {
    scan(many, many.size(), few.box(j), [&](std::size_t i) { found(i, j); });
  }
}

}  // namespace orrery::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery {

Box box_around(const Arc& arc, double radius, double span) {
  const Vec3 end = arc.at(span).position;
  Box box{};
  std::size_t axis = 0;
  for (const auto part : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const double margin = radius + std::abs(arc.acceleration.*part) * (span * span / 8);
    box.low[axis] = static_cast<float>(std::min(arc.position.*part, end.*part) - margin);
    box.high[axis++] = static_cast<float>(std::max(arc.position.*part, end.*part) + margin);
  }
  return box;
}

bool Boxes::fill(const Path& path, const double* radius, std::size_t count, double span) {
  count_ = count;
  if (count == 0) return false;
  if (count > stride_) {
    stride_ = 2 * column_stride(count / 2 + 1);
    edges_.assign(6 * stride_, 0);
  }
  return ORRERY_PER_TARGET(fill_edges)[simd_](path, radius, count, span, edges_.data(), stride_);
}

void Boxes::overlaps_with(const Box& box, FunctionRef<void(std::size_t)> found) const {
  ORRERY_PER_TARGET(scan_one)[simd_](*this, box, found);
}

void Boxes::overlaps_within(FoundPair found) const {
  ORRERY_PER_TARGET(scan_within)[simd_](*this, found);
}

void Boxes::overlaps_with(const Boxes& others, FoundPair found) const {
  const auto kernel = ORRERY_PER_TARGET(scan_across)[simd_];
  if (size() >= others.size()) {
    kernel(*this, others, found);
  } else {
    kernel(others, *this, [&](std::size_t theirs, std::size_t ours) { found(ours, theirs); });
  }
}

}  // namespace orrery
#endif
