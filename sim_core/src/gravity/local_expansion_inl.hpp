// The pull of remote cells on a group, as one Taylor series about its middle (the local expansion
// of Greengard and Rokhlin 1987, in the Cartesian form of Dehnen 2000). Each cell is then evaluated
// once, and not once for each body. Highway compiles this once for each target.
#if defined(ORRERY_GRAVITY_LOCAL_EXPANSION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ORRERY_GRAVITY_LOCAL_EXPANSION_INL
#undef ORRERY_GRAVITY_LOCAL_EXPANSION_INL
#else
#define ORRERY_GRAVITY_LOCAL_EXPANSION_INL
#endif

#include "gravity/cell_list_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {

// With d from the middle to a cell, s = d.x, and Dn = (2n - 1)!! m / r^(2n + 1), its pull at x is
//     (d - x) (D1 + D2 (s - x^2 / 2) + D3 (s - x^2 / 2)^2 / 2 + D4 s^3 / 6),
// of which the terms up to x^3 are kept. The cell's quadrupole is in the terms up to x^1.
class LocalExpansion {
 public:
  // The cells lie across the lanes. Each sum is kept as sixteen partial ones, by a cell's place in
  // the list, so that no vector's width shows in the bits.
  HWY_INLINE void add(const CellList& cells) {
    if (cells.count == 0) return;
    alignas(64) std::array<Partials, terms> sums{};
    for (std::size_t k = 0; k < round_up(cells.count, partials); k += float_width)
      add_vector(cells, k, sums);
    // Back to the scene's units, in which lists with different ones can be added.
    double unit = cells.whole_mass * cells.per_length;
    std::size_t term = 0;
    for (const std::size_t end :
         {std::size_t{first_order}, std::size_t{d2_d}, std::size_t{d2}, std::size_t{terms}}) {
      for (unit *= cells.per_length; term < end; ++term) sums_[term] += unit * total(sums[term]);
    }
  }

  HWY_INLINE void add_pull(const Vec3& middle, const Columns3<const double>& targets,
                           std::size_t count, GroupField& out) const {
    const Columns3<double> pulls{out.x.data(), out.y.data(), out.z.data()};
    for (std::size_t i = 0; i < count; i += width) {
      const V3 x = sub3(load3(targets, i), splat3(middle));
      const V half_x2 = splat(0.5) * dot3(x, x);
      const auto fourth = contracted<4>(tensor<4>(d4_dddd), x);
      const auto third = contracted<3>(plus(tensor<3>(d3_ddd), splat(1.0 / 3), fourth), x);
      const V3 tide = vector(contracted<2>(plus(tensor<2>(first_order), splat(0.5), third), x));
      const V3 lean = vector(tensor<1>(d2_d));
      const V3 turn = vector(contracted<2>(tensor<2>(d3_dd), x));
      const V inward =
          fused(splat(0.5), dot3(turn, x), fused_minus(splat(sums_[d2]), half_x2, dot3(lean, x)));
      const V3 pull = fused_minus3(
          inward, x, fused_minus3(half_x2, add3(lean, turn), add3(vector(tensor<1>(a0)), tide)));
      store3(add3(load3(pulls, i), pull), pulls, i);
    }
  }

 private:
  static constexpr std::size_t partials = 2 * block;
  using Partials = std::array<float, partials>;
  // The sums over the cells, by their order in x. `first_order` is the whole tidal tensor.
  enum Term : std::size_t {
    a0 = 0,
    first_order = 3,
    d2_d = 9,
    d3_ddd = 12,
    d2 = 22,
    d3_dd = 23,
    d4_dddd = 29,
    terms = 44
  };

  // A symmetric tensor has an entry for each product of so many of x, y and z: xx, xy, xz, yy, yz,
  // zz and so on.
  template <std::size_t rank, class T = V>
  using Tensor = std::array<T, (rank + 1) * (rank + 2) / 2>;

  template <std::size_t rank>
  [[nodiscard]] HWY_INLINE Tensor<rank> tensor(std::size_t first) const {
    Tensor<rank> all;  // NOLINT(*-member-init)
    HWY_UNROLL(16)
    for (std::size_t k = 0; k < all.size(); ++k) all[k] = splat(sums_[first + k]);
    return all;
  }
  static HWY_INLINE V3 vector(const Tensor<1>& entries) {
    return {entries[0], entries[1], entries[2]};
  }

  template <std::size_t size>
  static HWY_INLINE std::array<V, size> plus(std::array<V, size> sum, V share,
                                             const std::array<V, size>& more) {
    HWY_UNROLL(16)
    for (std::size_t k = 0; k < size; ++k) sum[k] = fused(share, more[k], sum[k]);
    return sum;
  }

  // Entry k of a tensor has this many factors that are not x, whatever the rank.
  static constexpr std::array<std::size_t, 15> others{0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4};

  template <std::size_t rank>
  static HWY_INLINE Tensor<rank - 1> contracted(const Tensor<rank>& entries, const V3& x) {
    Tensor<rank - 1> all;  // NOLINT(*-member-init)
    HWY_UNROLL(16)
    for (std::size_t k = 0; k < all.size(); ++k)
      all[k] = dot3({entries[k], entries[k + others[k] + 1], entries[k + others[k] + 2]}, x);
    return all;
  }

  // The entries of factor d d ... d.
  template <std::size_t rank>
  static HWY_INLINE Tensor<rank, F> products(F factor, const F3& d) {
    if constexpr (rank == 0) {
      return {factor};
    } else {
      const Tensor<rank - 1, F> lower = products<rank - 1>(factor, d);
      Tensor<rank, F> all;  // NOLINT(*-member-init)
      HWY_UNROLL(16)
      for (std::size_t k = 0; k < all.size(); ++k)
        all[k] = k < lower.size()     ? lower[k] * d[0]
                 : k + 1 < all.size() ? lower[k - rank] * d[1]
                                      : lower.back() * d[2];
      return all;
    }
  }

  static HWY_INLINE void add_vector(const CellList& cells, std::size_t k,
                                    std::array<Partials, terms>& sums) {
    const auto fields = cells.across_lanes(k);
    const auto cell = [&](std::size_t c) ORRERY_LAMBDA { return fields[c]; };
    const auto add_all = [&](std::size_t first, const auto& entries) ORRERY_LAMBDA {
      HWY_UNROLL(16)
      for (std::size_t n = 0; n < entries.size(); ++n) {
        float* sum = &sums[first + n][k % partials];
        hn::Store(entries[n] + hn::Load(Floats(), sum), Floats(), sum);
      }
    };
    const F3 d{cell(0), cell(1), cell(2)};
    const F u =
        splat_float(1) /
        fused(d[2], d[2], fused(d[1], d[1], fused(d[0], d[0], splat_float(cells.softening2))));
    const F inverse_r = hn::Sqrt(u);
    const CellPull pull(cell, d, u, inverse_r);
    const F3 n{inverse_r * d[0], inverse_r * d[1], inverse_r * d[2]};  // Keeps the powers in range.
    const auto at_middle = [&](std::size_t i) ORRERY_LAMBDA {
      return fused(pull.along, d[i], pull.m5 * pull.td[i]);
    };
    add_all(a0, F3{at_middle(0), at_middle(1), at_middle(2)});

    // Minus the derivative of CellPull's acceleration by d.
    const F radial = fused(
        pull.m5, fused(splat_float(-17.5F), pull.bend, splat_float(5) * cell(CellList::half_trace)),
        splat_float(3) * pull.m3);
    const F mixed = splat_float(5) * pull.m5 * inverse_r;
    const auto tidal = [&](std::size_t i, std::size_t j, std::size_t c) ORRERY_LAMBDA {
      const F entry =
          fused(radial * n[i], n[j], mixed * fused(pull.td[i], n[j], n[i] * pull.td[j])) -
          pull.m5 * cell(CellList::t + c);
      return i == j ? entry - pull.along : entry;
    };
    add_all(first_order, std::array{tidal(0, 0, 0), tidal(0, 1, 3), tidal(0, 2, 4), tidal(1, 1, 1),
                                    tidal(1, 2, 5), tidal(2, 2, 2)});

    const F m4 = pull.m3 * inverse_r;
    add_all(d2_d, products<1>(splat_float(3) * m4, n));
    add_all(d3_ddd, products<3>(splat_float(15) * m4, n));
    add_all(d2, products<0>(splat_float(3) * pull.m5, n));
    add_all(d3_dd, products<2>(splat_float(15) * pull.m5, n));
    add_all(d4_dddd, products<4>(splat_float(105) * pull.m5, n));
  }

  static HWY_INLINE double total(const Partials& parts) {
    using Four = hn::CappedTag<float, 4>;
    alignas(16) std::array<float, 4> folded;  // NOLINT(*-member-init)
    for (std::size_t k = 0; k < 4; k += hn::MaxLanes(Four())) {
      const auto part = [&](std::size_t first)
                            ORRERY_LAMBDA { return hn::Load(Four(), &parts[first + k]); };
      hn::Store((part(0) + part(4)) + (part(8) + part(12)), Four(), &folded[k]);
    }
    return (folded[0] + folded[1]) + (folded[2] + folded[3]);
  }

  std::array<double, terms> sums_{};
};

}  // namespace orrery::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
