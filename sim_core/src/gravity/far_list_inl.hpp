// The pull of a list of cells on each body of a group. Highway compiles this once for each target.
#if defined(ORRERY_GRAVITY_FAR_LIST_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ORRERY_GRAVITY_FAR_LIST_INL
#undef ORRERY_GRAVITY_FAR_LIST_INL
#else
#define ORRERY_GRAVITY_FAR_LIST_INL
#endif

#include "gravity/cell_list_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {

// The acceleration and, if it is wanted, minus the potential, at a vector of places.
template <bool with_potential>
HWY_INLINE std::array<F, 4> sum_over_cells(const CellList& cells, const F3& at) {
  constexpr std::size_t lead = CellList::padding / 2;
  const auto toward = [&](std::size_t c) ORRERY_LAMBDA {
    return F3{splat_float(cells.at(0, c)) - at[0], splat_float(cells.at(1, c)) - at[1],
              splat_float(cells.at(2, c)) - at[2]};
  };
  const F zero = splat_float(0);
  const F softening2 = splat_float(cells.softening2);
  std::array<F, 4> sums{zero, zero, zero, zero};
  F3 across{zero, zero, zero};
  // Divisions run some cells ahead, and roots half as far, to hide their latency.
  std::array<F, CellList::capacity + lead> u;          // NOLINT(*-member-init)
  std::array<F, CellList::capacity + lead> inverse_r;  // NOLINT(*-member-init)
  const auto measure = [&](std::size_t c) ORRERY_LAMBDA {
    const F3 d = toward(c);
    u[c] = splat_float(1) / fused(d[2], d[2], fused(d[1], d[1], fused(d[0], d[0], softening2)));
  };
  for (std::size_t c = 0; c < lead; ++c) measure(c);
  for (std::size_t c = 0; c < lead / 2; ++c) inverse_r[c] = hn::Sqrt(u[c]);
  for (std::size_t c = 0, count = cells.count; c < count; ++c) {
    measure(c + lead);
    inverse_r[c + lead / 2] = hn::Sqrt(u[c + lead / 2]);
    const F3 d = toward(c);
    const CellPull pull([&](std::size_t k) ORRERY_LAMBDA { return splat_float(cells.at(k, c)); }, d,
                        u[c], inverse_r[c]);
    HWY_UNROLL(3)
    for (std::size_t k = 0; k < 3; ++k) {
      sums[k] = fused(pull.along, d[k], sums[k]);
      across[k] = fused(pull.m5, pull.td[k], across[k]);
    }
    if constexpr (with_potential) {
      const F trace = splat_float(cells.at(CellList::half_trace, c) / 3);
      sums[3] = sums[3] + fused(pull.m3, fused(splat_float(-0.5F), pull.bend, trace), pull.m1);
    }
  }
  for (std::size_t k = 0; k < 3; ++k) sums[k] = sums[k] + across[k];
  return sums;
}

// For any list that has a CellList's units, given its sums at a vector of places.
template <bool with_potential, class List, class SumAt>
HWY_INLINE void add_float_pull(const List& list, const SumAt& sum_at,
                               const Columns3<const double>& targets, std::size_t count,
                               GroupField& out) {
  const auto add_to = [](double* sum, F term, double factor) ORRERY_LAMBDA {
    for (std::size_t k = 0; k < doubles_per_float; ++k)
      store(fused(widen(term, k), splat(factor), load(sum + k * width)), sum + k * width);
  };
  for (std::size_t i = 0; i < count && list.count > 0; i += float_width) {
    const auto local = [&](const double* column, double middle) ORRERY_LAMBDA {
      const auto part = [&](std::size_t k) ORRERY_LAMBDA {
        return (load(column + k) - splat(middle)) * splat(list.per_length);
      };
      return narrow(part(i), part(i + float_width - width));
    };
    const std::array<F, 4> sums =
        sum_at(F3{local(targets.x, list.middle.x), local(targets.y, list.middle.y),
                  local(targets.z, list.middle.z)});
    const double unit = list.whole_mass * list.per_length;
    add_to(&out.x[i], sums[0], unit * list.per_length);
    add_to(&out.y[i], sums[1], unit * list.per_length);
    add_to(&out.z[i], sums[2], unit * list.per_length);
    if constexpr (with_potential) add_to(&out.potential[i], sums[3], -unit);
  }
}

template <bool with_potential>
HWY_INLINE void add_far_pull(const CellList& cells, const Columns3<const double>& targets,
                             std::size_t count, GroupField& out) {
  add_float_pull<with_potential>(
      cells, [&](const F3& at) ORRERY_LAMBDA { return sum_over_cells<with_potential>(cells, at); },
      targets, count, out);
}

}  // namespace orrery::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
