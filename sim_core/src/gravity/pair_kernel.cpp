// Gravity among the massive bodies, with each pair evaluated once.
//
// Bodies go in blocks of eight. The order of the sum for body j is fixed by the blocks alone:
//   1. its own block's pull, as the even sources' sum plus the odd ones';
//   2. plus the pull of all earlier blocks, as eight partial sums (by i mod 8) folded pairwise;
//   3. plus the pull of each later body in turn, which is the reaction to that body's part 2.
// A narrower vector makes more passes over the same partial sums, so the bits do not change.
#include "gravity/kernels.hpp"
#include "math/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gravity/pair_kernel.cpp"
#include <hwy/foreach_target.h>

#include "gravity/block_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {
namespace {

constexpr std::size_t rows_at_once = 4;  // That share one pass over the earlier bodies.
constexpr std::size_t short_row = 16 * block;

// Eight partial sums for each body of a block, for each axis.
struct alignas(64) Partials {
  std::array<double, block * block> x, y, z;
  Columns3<double> columns() { return {x.data(), y.data(), z.data()}; }
};

// The separations of some rows from one vector of bodies, and the first stage of 1 / r^3.
template <std::size_t rows>
struct Measured {
  std::array<V3, rows> d;
  std::array<V, rows> r2;
  alignas(64) std::array<float, round_up(rows, doubles_per_float) * width> y;
};

// The pull between bodies j ... j + rows - 1 and every `block`th vector of the bodies before them.
template <bool any_range, std::size_t rows>
class Sweep {
 public:
  // NOLINTNEXTLINE(*-member-init)
  HWY_INLINE Sweep(const Sources& sources, std::size_t j) : sources_(sources), j_(j) {
    HWY_UNROLL(4)
    for (std::size_t row = 0; row < rows; ++row)
      others_[row] = splat3(sources.position.get(j + row));
  }

  HWY_INLINE void measure(std::size_t i, Measured<rows>& pairs) const {
    const V3 here = load3(sources_.position, i);
    HWY_UNROLL(4)
    for (std::size_t row = 0; row < rows; ++row) {
      pairs.d[row] = sub3(here, others_[row]);
      pairs.r2[row] = squared_distance(pairs.d[row], splat(sources_.softening2));
      if ((row + 1) % doubles_per_float != 0 && row + 1 < rows) continue;
      const std::size_t first = row - row % doubles_per_float;
      hn::Store(inverse_root(narrow(pairs.r2[first], pairs.r2[row])), Floats(),
                &pairs.y[first * width]);
    }
  }

  // measured(k) points to the pairs of the kth vector. After the first `unlike`, all bodies have
  // the rows' mass, as in a cluster of equal stars, so one product serves a pull and its reaction.
  template <class MeasuredAt>
  HWY_INLINE void pull(std::size_t lane, std::size_t unlike, const MeasuredAt& measured,
                       const Columns3<double>& out, Partials& partials) const {
    std::array<V3, rows> sums;
    HWY_UNROLL(4)
    for (V3& sum : sums) sum = splat3({});
    const auto pull_vector = [&](std::size_t k, V mass, const auto& mass_of_row) ORRERY_LAMBDA {
      const Measured<rows>& pairs = *measured(k);
      V3 reaction = load3(out, k * block + lane);
      HWY_UNROLL(4)
      for (std::size_t row = 0; row < rows; ++row) {
        const auto y = hn::Load(hn::Rebind<float, Doubles>(), &pairs.y[row * width]);
        const V scale = inverse_cube<any_range>(pairs.r2[row], hn::PromoteTo(Doubles(), y));
        sums[row] = fused3(mass * scale, pairs.d[row], sums[row]);
        reaction = fused_minus3(mass_of_row(row) * scale, pairs.d[row], reaction);
      }
      store3(reaction, out, k * block + lane);
    };
    const auto own = [&](std::size_t row) ORRERY_LAMBDA { return splat(sources_.mass[j_ + row]); };
    for (std::size_t k = 0; k < unlike; ++k)
      pull_vector(k, load(sources_.mass + k * block + lane), own);
    const V shared = own(0);
    for (std::size_t k = unlike; k < j_ / block; ++k)
      pull_vector(k, shared, [&](std::size_t /*row*/) ORRERY_LAMBDA { return shared; });
    HWY_UNROLL(4)
    for (std::size_t row = 0; row < rows; ++row)
      store3(sums[row], partials.columns(), (j_ % block + row) * block + lane);
  }

 private:
  const Sources& sources_;
  std::size_t j_;
  std::array<V3, rows> others_;
};

// A root takes as long as two vectors' pulls, so in a long row the roots run two vectors ahead.
template <bool any_range, std::size_t rows>
HWY_NOINLINE void sweep_long_rows(const Sources sources, std::size_t j, std::size_t unlike,
                                  std::size_t lane, const Columns3<double> out,
                                  Partials& partials) {
  const Sweep<any_range, rows> sweep(sources, j);
  std::array<Measured<rows>, 4> ring;  // NOLINT(*-member-init)
  sweep.measure(lane, ring[0]);
  sweep.measure(block + lane, ring[1]);
  const auto next = [&](std::size_t k) ORRERY_LAMBDA {
    if (k + 2 < j / block) sweep.measure((k + 2) * block + lane, ring[(k + 2) % ring.size()]);
    return &ring[k % ring.size()];
  };
  sweep.pull(lane, unlike, next, out, partials);
}

// In a short row all the roots come first.
template <bool any_range, std::size_t rows>
HWY_INLINE void sweep_rows(const Sources& sources, std::size_t j, std::size_t unlike,
                           const Columns3<double>& out, Partials& partials) {
  if (j > short_row) {
    for (std::size_t lane = 0; lane < block; lane += width)
      sweep_long_rows<any_range, rows>(sources, j, unlike, lane, out, partials);
    return;
  }
  const Sweep<any_range, rows> sweep(sources, j);
  const std::size_t count = j / block;
  std::array<Measured<rows>, short_row / width> store;  // NOLINT(*-member-init)
  // g++ 12 merges the subscripts of two targets' arrays, and then warns of the wrong one's bounds.
  Measured<rows>* const all = store.data();
  for (std::size_t i = 0; i < count * block; i += width) sweep.measure(i, all[i / width]);
  for (std::size_t lane = 0; lane < block; lane += width) {
    sweep.pull(
        lane, count,
        [&](std::size_t k) ORRERY_LAMBDA { return &all[k * vectors_in_block + lane / width]; }, out,
        partials);
  }
}

// How many blocks before `end` come before the last run of equal masses.
HWY_INLINE std::size_t blocks_unlike(const double* mass, std::size_t end) {
  const V last = splat(mass[end - 1]);
  std::size_t i = round_up(end);
  while (i > 0 && none(both(lanes_before(end, i - width), load(mass + i - width) != last)))
    i -= width;
  return round_up(i) / block;
}

// Folds the partial sums of `width` bodies, of which the first `live` exist, into one vector.
HWY_INLINE V fold(const double* partials, std::size_t live) {
  const auto part = [&](std::size_t k) ORRERY_LAMBDA {
    return k * width < live * block ? load(partials + k * width) : splat(0);
  };
#if HWY_TARGET == HWY_AVX2  // The same sums, with fewer shuffles across the halves of a vector.
  const auto two = [&](std::size_t k) ORRERY_LAMBDA {
    return hn::InterleaveLower(Doubles(), part(k), part(k + 2)) +
           hn::InterleaveUpper(Doubles(), part(k), part(k + 2));
  };
  const auto four = [&](std::size_t k) ORRERY_LAMBDA {
    return hn::ConcatLowerLower(Doubles(), two(k + 4), two(k)) +
           hn::ConcatUpperUpper(Doubles(), two(k + 4), two(k));
  };
  return four(0) + four(1);
#else
  const auto half = [&](std::size_t k) ORRERY_LAMBDA {
    if (k * width >= live * block) return splat(0);
    return add_neighbours(add_neighbours(part(k), part(k + 1)),
                          add_neighbours(part(k + 2), part(k + 3)));
  };
  return add_neighbours(half(0), half(4));
#endif
}

HWY_INLINE V3 fold(const Partials& partials, std::size_t first, std::size_t live) {
  return {fold(&partials.x[first * block], live), fold(&partials.y[first * block], live),
          fold(&partials.z[first * block], live)};
}

// Parts 2 and 3 of the sum, for one block.
template <bool any_range>
HWY_INLINE void pull_across(const Sources& sources, Range bodies, std::size_t unlike,
                            const Columns3<double>& out) {
  Partials partials;  // NOLINT(*-member-init): only what has been written is read.
  std::size_t j = bodies.begin;
  for (; j + rows_at_once <= bodies.end; j += rows_at_once) {
    sweep_rows<any_range, rows_at_once>(sources, j, unlike, out, partials);
  }
  if (bodies.end - j == 3) sweep_rows<any_range, 3>(sources, j, unlike, out, partials);
  if (bodies.end - j == 2) sweep_rows<any_range, 2>(sources, j, unlike, out, partials);
  if (bodies.end - j == 1) sweep_rows<any_range, 1>(sources, j, unlike, out, partials);
  const std::size_t count = bodies.end - bodies.begin;
  HWY_UNROLL(8)
  for (std::size_t i = 0; i < block; i += width) {
    V3 sum = load3(out, bodies.begin + i);
    if (i + width <= count) {
      sum = add3(sum, fold(partials, i, width));
    } else if (i < count) {
      sum = zero_unless(lanes_before(count, i), add3(sum, fold(partials, i, count - i)));
    }
    store3(sum, out, bodies.begin + i);
  }
}

// Part 1. The roots of four blocks hide each other's latency.
template <bool any_range>
HWY_INLINE void pull_within(const Sources& sources, Range rows, const Columns3<double>& out) {
  const auto keep = [&](std::size_t first, const BlockPulls& pulls) ORRERY_LAMBDA {
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < block; i += width) store3(pulls[i / width], out, first + i);
  };
  std::size_t first = rows.begin;
  while (first + block <= rows.end) {
    const std::size_t n = HWY_MIN((rows.end - first) / block, 4);
    std::array<BlockCubes<any_range, block>, 4> cubes;  // NOLINT(*-member-init)
    for (std::size_t k = 0; k < n; ++k)
      cubes[k] = BlockCubes<any_range, block>({sources, first + k * block});
    for (std::size_t k = 0; k < n; ++k, first += block)
      keep(first, pulls_of<block>({sources, first}, cubes[k]));
  }
  if (first == rows.end) return;
  BlockPulls pulls = pulls_within<any_range, block - 1>({sources, first}, rows.end - first);
  HWY_UNROLL(8)
  for (std::size_t i = 0; i < block; i += width)
    pulls[i / width] = zero_unless(lanes_before(rows.end - first, i), pulls[i / width]);
  keep(first, pulls);
}

// One block and one more body, such as the Sun and eight planets. The sums are those of the general
// case, but the two parts overlap rather than wait in line.
HWY_NOINLINE bool pull_nine(const Sources& given, const Columns3<double>& given_out) {
  const Sources sources = given;
  const Columns3<double> out = given_out;
  const Block bodies{sources, 0};
  const Distances<vectors_in_block> ninth([&](std::size_t k)
                                              ORRERY_LAMBDA { return bodies.squared(block, k); });
  const BlockPulls within = pulls_among_first<false, block>(bodies);
  Partials partials;  // NOLINT(*-member-init): only what has been written is read.
  FiniteWatch watch;
  HWY_UNROLL(8)
  for (std::size_t i = 0; i < block; i += width) {
    const V3 d = sub3(load3(sources.position, i), splat3(sources.position.get(block)));
    const V scale = ninth.inverse_cube_of<false>(i / width);
    const V3 sum = fused_minus3(splat(sources.mass[block]) * scale, d, within[i / width]);
    store3(fused3(load(sources.mass + i) * scale, d, splat3({})), partials.columns(), i);
    store3(sum, out, i);
    watch.see(sum.x);
  }
  store3(add3(splat3({}), fold(partials, 0, 1)), out, block);
  return watch.all_finite();
}

// Returns whether every sum is finite.
template <bool any_range>
HWY_INLINE bool pull_rows(const Sources& given, Range rows, const Columns3<double>& given_out) {
  // Copies, which the stores to `out` cannot be thought to change.
  const Sources sources{{given.position.x, given.position.y, given.position.z},
                        given.mass,
                        given.count,
                        given.softening2};
  const Columns3<double> out{given_out.x, given_out.y, given_out.z};
  for (std::size_t i = 0; i < rows.begin; i += width) store3(splat3({}), out, i);
  pull_within<any_range>(sources, rows, out);
  const std::size_t unlike = rows.end > short_row ? blocks_unlike(sources.mass, rows.end) : 0;
  for (std::size_t first = HWY_MAX(rows.begin, block); first < rows.end; first += block) {
    pull_across<any_range>(sources, {first, HWY_MIN(first + block, rows.end)},
                           HWY_MIN(unlike, first / block), out);
  }
  // A pair out of range spoils all three sums of both its bodies, so x of the rows is enough.
  FiniteWatch watch;
  for (std::size_t i = rows.begin; i < rows.end; i += width) watch.see(load(out.x + i));
  return watch.all_finite();
}

HWY_NOINLINE bool pull_rows_in_range(const Sources& sources, Range rows,
                                     const Columns3<double>& out) {
  return pull_rows<false>(sources, rows, out);
}

HWY_NOINLINE void pull_rows_any_range(const Sources& sources, Range rows,
                                      const Columns3<double>& out) {
  pull_rows<true>(sources, rows, out);
}

}  // namespace

void pull_pairs(const Sources& sources, Range rows, const Columns3<double>& out) {
  const bool nine = width > 1 && rows.begin == 0 && rows.end == block + 1;
  if (!(nine ? pull_nine(sources, out) : pull_rows_in_range(sources, rows, out))) {
    pull_rows_any_range(sources, rows, out);
  }
}

void add_vectors(const Columns3<double>& sum, const Columns3<double>& part, Range range) {
  for (std::size_t i = range.begin; i < range.end; i += width) {
    store3(add3(load3(sum, i), load3(part, i)), sum, i);
  }
}

}  // namespace orrery::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery {

void pull_pairs(Simd simd, const Sources& sources, Range rows, const Columns3<double>& out) {
  ORRERY_PER_TARGET(pull_pairs)[simd](sources, rows, out);
}

void add_vectors(Simd simd, const Columns3<double>& sum, const Columns3<double>& part,
                 Range range) {
  ORRERY_PER_TARGET(add_vectors)[simd](sum, part, range);
}

}  // namespace orrery
#endif
