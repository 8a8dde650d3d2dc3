// Cells that stand in for their bodies, in floats. Highway compiles this once for each target.
#if defined(ORRERY_GRAVITY_CELL_LIST_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ORRERY_GRAVITY_CELL_LIST_INL
#undef ORRERY_GRAVITY_CELL_LIST_INL
#else
#define ORRERY_GRAVITY_CELL_LIST_INL
#endif

#include <algorithm>
#include <bit>
#include <span>

#include "gravity/tree_view.hpp"
#include "math/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {

// A cell's expansion errs by about 1e-3, so it is evaluated in single precision, at twice the
// lanes. Lengths are from a group's middle, in a unit near the closest cell's distance, and masses
// are shares of the whole. That keeps any scene within a float's range.
class CellList {
 public:
  static constexpr std::size_t capacity = 256;
  static constexpr std::size_t padding = 2 * block;  // Of massless copies of the first, at the end.
  // A cell is three quads, which are those of CellReach and CellMoments, so that it is narrowed
  // with no shuffling. With S the second moments, t is -3 S: xx, yy, zz, xy, xz, yz.
  enum Field : std::size_t { centre = 0, half_trace = 3, mass = 4, t = 6, fields = 12 };

  // NOLINTNEXTLINE(*-member-init): only what has been written is read.
  HWY_INLINE CellList(const TreeView& tree, const Vec3& group_middle, double nearest2)
      : middle(group_middle),
        per_length(power_of_two(1 / std::sqrt(nearest2 + tree.bodies.softening2))),
        whole_mass(tree.moments[0].mass),
        softening2(static_cast<float>(tree.bodies.softening2 * per_length * per_length)) {}

  // Cell k of the numbers is at reach_of(k). One that is too far off for a float goes to
  // leave_out(centre, mass) instead.
  template <class ReachOf, class LeaveOut>
  HWY_INLINE void fill(const TreeView& tree, std::span<const std::uint32_t> numbers,
                       const ReachOf& reach_of, const LeaveOut& leave_out) {
    const double spread = -3 * per_length * per_length;
    const std::array<double, 4> origin{middle.x, middle.y, middle.z, 0};
    const std::array<double, fields> factors{per_length,     per_length, per_length, 0,
                                             1 / whole_mass, 0,          spread,     spread,
                                             spread,         spread,     spread,     spread};
    auto largest = hn::Zero(Quad());
    const auto put = [&](std::size_t place, std::size_t k) ORRERY_LAMBDA {
      HWY_UNROLL(12)
      for (std::size_t c = 0; c < fields; c += hn::MaxLanes(Quad())) {
        auto part = c < 4 ? part_of(reach_of(k), c) - hn::LoadU(Quad(), &origin[c])
                          : part_of(tree.moments[numbers[k]], c - 4);
        part = part * hn::LoadU(Quad(), &factors[c]);
        if (c < half_trace) largest = hn::Max(largest, hn::Abs(part));
        store_narrowed(part, &own(c, place));
      }
      own(half_trace, place) = (at(t, place) + at(t + 1, place) + at(t + 2, place)) * 0.5F;
    };
    count = numbers.size();
    for (std::size_t k = 0; k < numbers.size(); ++k) put(k, k);
    if (!hn::AllTrue(Quad(), largest < hn::Set(Quad(), farthest / 2))) {
      count = 0;
      for (std::size_t k = 0; k < numbers.size(); ++k) {
        const Vec3 d = per_length * (reach_of(k).centre - middle);
        dot(d, d) < farthest* farthest
            ? put(count++, k)
            : leave_out(reach_of(k).centre, tree.moments[numbers[k]].mass);
      }
    }
    for (std::size_t k = count; count > 0 && k < count + padding; ++k) {
      for (auto& quads : quads_) quads[k] = quads[0];
      own(mass, k) = 0;
    }
  }

  static HWY_INLINE double power_of_two(double near) {
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(near) & 0x7ff0000000000000);
  }
  [[nodiscard]] HWY_INLINE float at(std::size_t field, std::size_t k) const {
    return quads_[field / 4][k][field % 4];
  }
  // Each field of the cells from k on, across the lanes.
  [[nodiscard]] HWY_INLINE std::array<F, fields> across_lanes(std::size_t k) const {
    std::array<F, fields> all;  // NOLINT(*-member-init)
    HWY_UNROLL(3)
    for (std::size_t c = 0; c < fields; c += 4)
      hn::LoadInterleaved4(Floats(), quads_[c / 4][k].data(), all[c], all[c + 1], all[c + 2],
                           all[c + 3]);
    return all;
  }

  const Vec3 middle;
  const double per_length;
  const double whole_mass;
  const float softening2;
  std::size_t count;

 private:
  using Quad = hn::CappedTag<double, 4>;
  static constexpr double farthest = 0x1p24;

  template <class Record>
  static HWY_INLINE hn::Vec<Quad> part_of(const Record& record, std::size_t first) {
    return hn::LoadU(Quad(), reinterpret_cast<const double*>(&record) + first);
  }
  static HWY_INLINE void store_narrowed(hn::Vec<Quad> part, float* to) {
    hn::Store(narrow(part), hn::Rebind<float, Quad>(), to);
  }
  HWY_INLINE float& own(std::size_t field, std::size_t k) {
    return quads_[field / 4][k][field % 4];
  }

  alignas(64) std::array<std::array<std::array<float, 4>, capacity + padding>, fields / 4> quads_;
};

using F3 = std::array<F, 3>;

HWY_INLINE F splat_float(float value) { return hn::Set(Floats(), value); }

// With d toward the centre of mass, r^2 = d.d + softening^2 and T = -3 S, a cell gives
//     a   =  m / r^3 (d (1 + (tr T / 2 - 5/2 d.T.d / r^2) / r^2) + T.d / r^2)
//     phi = -m / r (1 + (tr T / 6 - d.T.d / (2 r^2)) / r^2)
// The trace stays because a softened potential is not harmonic.
struct CellPull {
  // cell(c) is the cell's field c, and u is 1 / r^2.
  template <class Cell>
  HWY_INLINE CellPull(const Cell& cell, const F3& d, F u, F inverse_r) {
    const auto row = [&](std::size_t x, std::size_t y, std::size_t z) ORRERY_LAMBDA {
      return fused(cell(CellList::t + z), d[2],
                   fused(cell(CellList::t + y), d[1], cell(CellList::t + x) * d[0]));
    };
    td = {row(0, 3, 4), row(3, 1, 5), row(4, 5, 2)};
    bend = u * fused(d[2], td[2], fused(d[1], td[1], d[0] * td[0]));
    m1 = cell(CellList::mass) * inverse_r;
    m3 = m1 * u;
    m5 = m3 * u;
    along = fused(m5, fused(splat_float(-2.5F), bend, cell(CellList::half_trace)), m3);
  }

  F3 td;
  F bend;
  F m1, m3, m5;  // m over those powers of r.
  F along;       // The acceleration is this times d, plus m5 times td.
};

}  // namespace orrery::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
