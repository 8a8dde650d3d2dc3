// Cells that stand in for their bodies. Highway compiles this once for each target.
#if defined(ORRERY_GRAVITY_FAR_LIST_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ORRERY_GRAVITY_FAR_LIST_INL
#undef ORRERY_GRAVITY_FAR_LIST_INL
#else
#define ORRERY_GRAVITY_FAR_LIST_INL
#endif

#include <algorithm>
#include <bit>

#include "gravity/tree_view.hpp"
#include "math/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {

// The expansion errs by about 1e-3, so it is evaluated in single precision, at twice the lanes.
// Lengths are from the group's middle, in a unit near the closest cell's distance, and masses are
// shares of the whole. That keeps any scene within a float's range.
//
// With d toward the centre of mass, r^2 = d.d + softening^2, S the second moments and T = -3 S:
//     a   =  m / r^3 (d (1 + (tr T / 2 - 5/2 d.T.d / r^2) / r^2) + T.d / r^2)
//     phi = -m / r (1 + (tr T / 6 - d.T.d / (2 r^2)) / r^2)
// The trace stays because a softened potential is not harmonic.
class FarList {
 public:
  static constexpr std::size_t capacity = 256;

  HWY_INLINE FarList(const TreeView& tree, const Vec3& middle, double nearest2)
      : middle_(middle),
        per_length_(power_of_two(1 / std::sqrt(nearest2 + tree.bodies.softening2))),
        whole_mass_(tree.moments[0].mass),
        per_mass_(1 / whole_mass_),
        softening2_(static_cast<float>(tree.bodies.softening2 * per_length_ * per_length_)) {}

  // Returns false for a cell too far off for a float.
  HWY_INLINE bool add(const Vec3& centre, const CellMoments& moments) {
    const Vec3 d = per_length_ * (centre - middle_);
    if (HWY_UNLIKELY(!(dot(d, d) < 0x1p48))) return false;
    const double factor = -3 * per_length_ * per_length_;
    Entry& entry = entries_[count_++];
    entry.centre = {static_cast<float>(d.x), static_cast<float>(d.y), static_cast<float>(d.z)};
    entry.mass = static_cast<float>(moments.mass * per_mass_);
    HWY_UNROLL(6)
    for (std::size_t k = 0; k < 6; ++k) entry.t[k] = static_cast<float>(factor * moments.spread[k]);
    entry.half_trace = (entry.t[0] + entry.t[1] + entry.t[2]) / 2;
    return true;
  }

  template <bool with_potential>
  HWY_INLINE void add_pull(const Columns3<const double>& targets, std::size_t count,
                           GroupField& out) {
    if (count_ == 0) return;
    std::fill_n(&entries_[count_], batch, entries_[0]);  // For the sums to look ahead into.
    for (std::size_t i = 0; i < count; i += float_width) {
      const auto local = [&](const double* column, double middle) ORRERY_LAMBDA {
        const auto part = [&](std::size_t k) ORRERY_LAMBDA {
          return (load(column + k) - splat(middle)) * splat(per_length_);
        };
        return narrow(part(i), part(i + float_width - width));
      };
      const Sums sums = sum_over_cells<with_potential>(
          {local(targets.x, middle_.x), local(targets.y, middle_.y), local(targets.z, middle_.z)});
      const double unit = whole_mass_ * per_length_;
      add_to(&out.x[i], sums[0], unit * per_length_);
      add_to(&out.y[i], sums[1], unit * per_length_);
      add_to(&out.z[i], sums[2], unit * per_length_);
      if constexpr (with_potential) add_to(&out.potential[i], sums[3], -unit);
    }
  }

 private:
  static constexpr std::size_t batch = 8;

  struct Entry {
    std::array<float, 3> centre;
    float mass;
    std::array<float, 6> t;
    float half_trace;
  };
  using F3 = std::array<F, 3>;
  using Sums = std::array<F, 4>;

  static HWY_INLINE double power_of_two(double near) {
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(near) & 0x7ff0000000000000);
  }

  static HWY_INLINE void add_to(double* sum, F term, double factor) {
    for (std::size_t k = 0; k < doubles_per_float; ++k) {
      store(fused(widen(term, k), splat(factor), load(sum + k * width)), sum + k * width);
    }
  }

  template <bool with_potential>
  [[nodiscard]] HWY_INLINE Sums sum_over_cells(const F3& at) const {
    const auto set = [](float value) ORRERY_LAMBDA { return hn::Set(Floats(), value); };
    const auto toward = [&](const Entry& cell) ORRERY_LAMBDA {
      return F3{set(cell.centre[0]) - at[0], set(cell.centre[1]) - at[1],
                set(cell.centre[2]) - at[2]};
    };
    const auto inverse_square = [&](const F3& d) ORRERY_LAMBDA {
      return set(1) / fused(d[2], d[2], fused(d[1], d[1], fused(d[0], d[0], set(softening2_))));
    };
    Sums sums{set(0), set(0), set(0), set(0)};
    F3 across{set(0), set(0), set(0)};
    const auto pull = [&](const Entry& cell, F u, F inverse_r) ORRERY_LAMBDA {
      const F3 d = toward(cell);
      const auto row = [&](std::size_t x, std::size_t y, std::size_t z) ORRERY_LAMBDA {
        return fused(set(cell.t[z]), d[2], fused(set(cell.t[y]), d[1], set(cell.t[x]) * d[0]));
      };
      const F3 td{row(0, 3, 4), row(3, 1, 5), row(4, 5, 2)};
      const F bend = u * fused(d[2], td[2], fused(d[1], td[1], d[0] * td[0]));
      const F m1 = set(cell.mass) * inverse_r;
      const F m3 = m1 * u;
      const F m5 = m3 * u;
      const F along = fused(m5, fused(set(-2.5F), bend, set(cell.half_trace)), m3);
      HWY_UNROLL(3)
      for (std::size_t k = 0; k < 3; ++k) {
        sums[k] = fused(along, d[k], sums[k]);
        across[k] = fused(m5, td[k], across[k]);
      }
      if constexpr (with_potential) {
        sums[3] = sums[3] + fused(m3, fused(set(-0.5F), bend, set(cell.half_trace / 3)), m1);
      }
    };
    // Divisions run a batch of cells ahead, and roots half a batch, to hide their latency.
    std::array<F, 2 * batch> u;
    std::array<F, 2 * batch> inverse_r;
    const auto measure = [&](std::size_t c) ORRERY_LAMBDA {
      u[c % (2 * batch)] = inverse_square(toward(entries_[c]));
    };
    const auto root = [&](std::size_t c) ORRERY_LAMBDA {
      inverse_r[c % (2 * batch)] = hn::Sqrt(u[c % (2 * batch)]);
    };
    for (std::size_t c = 0; c < batch; ++c) measure(c);
    for (std::size_t c = 0; c < batch / 2; ++c) root(c);
    for (std::size_t c = 0; c < count_; ++c) {
      measure(c + batch);
      root(c + batch / 2);
      pull(entries_[c], u[c % (2 * batch)], inverse_r[c % (2 * batch)]);
    }
    for (std::size_t k = 0; k < 3; ++k) sums[k] = sums[k] + across[k];
    return sums;
  }

  Vec3 middle_;
  double per_length_;
  double whole_mass_;
  double per_mass_;
  float softening2_;
  std::size_t count_ = 0;
  std::array<Entry, capacity + batch> entries_;
};

}  // namespace orrery::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
