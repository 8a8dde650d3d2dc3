// Vector helpers. Highway compiles this once for each target, hence the toggling guard.
#if defined(ORRERY_MATH_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ORRERY_MATH_LANES_INL
#undef ORRERY_MATH_LANES_INL
#else
#define ORRERY_MATH_LANES_INL
#endif

#include <hwy/highway.h>

#include <cmath>
#include <cstdint>

#include "math/aligned.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Doubles = hn::CappedTag<double, block>;
using Floats = hn::CappedTag<float, 2 * block>;
using V = hn::Vec<Doubles>;
using F = hn::Vec<Floats>;
using Mask = hn::Mask<Doubles>;
inline constexpr std::size_t float_width = hn::MaxLanes(Floats());
inline constexpr std::size_t width = hn::MaxLanes(Doubles());

#if HWY_IS_ASAN  // Kernels that are inlined and unrolled take minutes to instrument.
#undef HWY_INLINE
#undef HWY_UNROLL
#define HWY_INLINE inline
#define HWY_UNROLL(factor)
#define ORRERY_LAMBDA HWY_ATTR
#else
#define ORRERY_LAMBDA HWY_ATTR __attribute__((always_inline))
#endif

HWY_INLINE V splat(double value) { return hn::Set(Doubles(), value); }
HWY_INLINE V load(const double* from) { return hn::Load(Doubles(), from); }
HWY_INLINE void store(V value, double* to) { hn::Store(value, Doubles(), to); }

// The numbers first, first + 1, ... across the lanes.
HWY_INLINE V lane_numbers(std::size_t first) {
  alignas(64) static constexpr std::array<double, block> numbers{0, 1, 2, 3, 4, 5, 6, 7};
  return load(numbers.data()) + splat(static_cast<double>(static_cast<std::ptrdiff_t>(first)));
}

// a * b + c and c - a * b, rounded once. Highway's scalar MulAdd rounds twice.
#if HWY_TARGET == HWY_SCALAR
HWY_INLINE V fused(V a, V b, V c) { return splat(std::fma(a.raw, b.raw, c.raw)); }
HWY_INLINE F fused(F a, F b, F c) { return hn::Set(Floats(), std::fma(a.raw, b.raw, c.raw)); }
HWY_INLINE V fused_minus(V a, V b, V c) { return splat(std::fma(-a.raw, b.raw, c.raw)); }
#else
HWY_INLINE V fused(V a, V b, V c) { return hn::MulAdd(a, b, c); }
HWY_INLINE F fused(F a, F b, F c) { return hn::MulAdd(a, b, c); }
HWY_INLINE V fused_minus(V a, V b, V c) { return hn::NegMulAdd(a, b, c); }
#endif

// To single precision. Highway's scalar DemoteTo saturates where the instructions overflow.
template <class Vector, class Narrow = hn::Rebind<float, hn::DFromV<Vector>>>
HWY_INLINE hn::Vec<Narrow> narrow(Vector value) {
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(Narrow(), static_cast<float>(value.raw));
#else
  return hn::DemoteTo(Narrow(), value);
#endif
}

// A vector of floats holds two of doubles, except on the scalar target, which ignores the second.
inline constexpr std::size_t doubles_per_float = hn::MaxLanes(Floats()) / width;

HWY_INLINE hn::Vec<Floats> narrow(V first, [[maybe_unused]] V second) {
#if HWY_TARGET == HWY_SCALAR
  return narrow(first);
#else
  return hn::Combine(Floats(), narrow(second), narrow(first));
#endif
}

HWY_INLINE V widen(hn::Vec<Floats> both, [[maybe_unused]] std::size_t which) {
#if HWY_TARGET == HWY_SCALAR
  return hn::PromoteTo(Doubles(), both);
#else
  const hn::Rebind<float, Doubles> half;
  return hn::PromoteTo(Doubles(),
                       which == 0 ? hn::LowerHalf(half, both) : hn::UpperHalf(half, both));
#endif
}

// The sums of neighbouring lanes: those of `a`, then those of `b`.
HWY_INLINE V add_neighbours(V a, V b) {
#if HWY_TARGET == HWY_SCALAR
  return a + b;
#else
  return hn::ConcatEven(Doubles(), b, a) + hn::ConcatOdd(Doubles(), b, a);
#endif
}

// A kernel that is written with these names also takes the bundles of math/bundle_inl.hpp.
HWY_INLINE V square_root(V a) { return hn::Sqrt(a); }
HWY_INLINE V magnitude(V a) { return hn::Abs(a); }
HWY_INLINE V negated(V a) { return hn::Neg(a); }
HWY_INLINE V choose(Mask first, V a, V b) { return hn::IfThenElse(first, a, b); }
HWY_INLINE V zero_unless(Mask keep, V a) { return hn::IfThenElseZero(keep, a); }
HWY_INLINE Mask finite(V a) { return hn::IsFinite(a); }
HWY_INLINE Mask both(Mask a, Mask b) { return hn::And(a, b); }
HWY_INLINE Mask either(Mask a, Mask b) { return hn::Or(a, b); }
HWY_INLINE bool none(Mask lanes) { return hn::AllFalse(Doubles(), lanes); }

// Bit k is lane k's.
HWY_INLINE std::uint32_t bits_of(Mask lanes) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Doubles(), lanes, bytes.data());
  return bytes[0];
}

template <class T>
struct Triple {
  T x;
  T y;
  T z;
};
using V3 = Triple<V>;

HWY_INLINE V3 splat3(const Vec3& v) { return {splat(v.x), splat(v.y), splat(v.z)}; }

template <class T>
HWY_INLINE V3 load3(const Columns3<T>& from, std::size_t i) {
  return {load(from.x + i), load(from.y + i), load(from.z + i)};
}

template <class T = V>
HWY_INLINE void store3(const Triple<T>& v, const Columns3<double>& to, std::size_t i) {
  store(v.x, to.x + i);
  store(v.y, to.y + i);
  store(v.z, to.z + i);
}

template <class T>
HWY_INLINE Triple<T> add3(const Triple<T>& a, const Triple<T>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class T>
HWY_INLINE Triple<T> sub3(const Triple<T>& a, const Triple<T>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class T>
HWY_INLINE Triple<T> scale3(const T& s, const Triple<T>& a) {
  return {s * a.x, s * a.y, s * a.z};
}

template <class T>
HWY_INLINE T dot3(const Triple<T>& a, const Triple<T>& b) {
  return fused(a.z, b.z, fused(a.y, b.y, a.x * b.x));
}

HWY_INLINE V3 cross3(const V3& a, const V3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
HWY_INLINE Triple<T> fused3(const T& s, const Triple<T>& a, const Triple<T>& sum) {
  return {fused(s, a.x, sum.x), fused(s, a.y, sum.y), fused(s, a.z, sum.z)};
}

template <class T>
HWY_INLINE Triple<T> fused_minus3(const T& s, const Triple<T>& a, const Triple<T>& sum) {
  return {fused_minus(s, a.x, sum.x), fused_minus(s, a.y, sum.y), fused_minus(s, a.z, sum.z)};
}

HWY_INLINE V3 zero_unless(Mask keep, const V3& v) {
  return {zero_unless(keep, v.x), zero_unless(keep, v.y), zero_unless(keep, v.z)};
}

template <class Lanes, class T>
HWY_INLINE Triple<T> choose3(const Lanes& first, const Triple<T>& a, const Triple<T>& b) {
  return {choose(first, a.x, b.x), choose(first, a.y, b.y), choose(first, a.z, b.z)};
}

// The lanes of the vector at i that lie before `count`.
HWY_INLINE hn::Mask<Doubles> lanes_before(std::size_t count, std::size_t i) {
  return lane_numbers(i) < splat(static_cast<double>(static_cast<std::ptrdiff_t>(count)));
}

// sum += term in double-double (Knuth's two-sum), with `residue` as the low half. Returns the sum.
//
// Kahan's cheaper sum rounds the term together with the residue, which a backward step cannot undo.
// Here the backward step subtracts the very same term, so it finds the same doubles again.
HWY_INLINE V accumulate(double* sum, double* residue, V term) {
  const V before = load(sum);
  const V rough = before + term;
  const V added = rough - before;
  const V lost = (before - (rough - added)) + ((term - added) + load(residue));
  const V after = rough + lost;
  store(after, sum);
  store(lost - (after - rough), residue);
  return after;
}

// Watches values go by, and tells whether all were finite: zero times anything else is NaN.
class FiniteWatch {
 public:
  HWY_INLINE FiniteWatch() : poison_(splat(0)) {}
  HWY_INLINE void see(V value) { poison_ = hn::MulAdd(value, splat(0), poison_); }
  HWY_INLINE void see(const V3& v) {
    see(v.x);
    see(v.y);
    see(v.z);
  }
  [[nodiscard]] HWY_INLINE bool all_finite() const {
    return hn::AllTrue(Doubles(), poison_ == splat(0));
  }

 private:
  V poison_;
};

}  // namespace orrery::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
