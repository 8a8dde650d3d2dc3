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

#include "gravity/pair_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {
namespace {

// How many rows share one pass over the earlier bodies: as many as the registers hold.
constexpr std::size_t rows_at_once = HWY_TARGET == HWY_AVX2 ? 2 : 4;

// Eight partial sums for each body of a block, for each axis.
struct alignas(64) Partials {
  std::array<double, block * block> x, y, z;
  Columns3<double> columns() { return {x.data(), y.data(), z.data()}; }
};

// The pull between bodies j ... j + rows - 1 and every `block`th vector of the bodies before them.
template <bool any_range, std::size_t rows>
HWY_INLINE void sweep_rows(const Sources& sources, std::size_t j, std::size_t lane,
                           const Columns3<double>& out, Partials& partials) {
  const V softening2 = splat(sources.softening2);
  std::array<V3, rows> sums;
  std::array<V3, rows> others;
  HWY_UNROLL(4)
  for (std::size_t row = 0; row < rows; ++row) {
    sums[row] = splat3({});
    others[row] = splat3(sources.position.get(j + row));
  }
  const auto separation = [&](std::size_t i, std::size_t row) ORRERY_LAMBDA {
    return sub3(load3(sources.position, i), others[row]);
  };
  const auto measure = [&](std::size_t i) ORRERY_LAMBDA {
    return Distances<rows>([&](std::size_t row) ORRERY_LAMBDA {
      return squared_distance(separation(i, row), softening2);
    });
  };
  const auto pull = [&](std::size_t i, const Distances<rows>& distances) ORRERY_LAMBDA {
    const V mass = load(sources.mass + i);
    V3 reaction = load3(out, i);
    HWY_UNROLL(4)
    for (std::size_t row = 0; row < rows; ++row) {
      const V3 d = separation(i, row);
      const V scale = distances.template inverse_cube_of<any_range>(row);
      sums[row] = fused3(mass * scale, d, sums[row]);
      reaction = fused_minus3(splat(sources.mass[j + row]) * scale, d, reaction);
    }
    store3(reaction, out, i);
  };
  const std::size_t last = j / block * block - block + lane;
  Distances<rows> ahead = measure(lane);
  for (std::size_t i = lane; i < last; i += block) {
    const Distances<rows> now = ahead;
    ahead = measure(i + block);
    pull(i, now);
  }
  pull(last, ahead);
  HWY_UNROLL(4)
  for (std::size_t row = 0; row < rows; ++row) {
    store3(sums[row], partials.columns(), (j + row) % block * block + lane);
  }
}

// Folds the partial sums of `width` bodies, of which the first `live` exist, into one vector.
HWY_INLINE V fold(const double* partials, std::size_t live) {
  const auto part = [&](std::size_t k) ORRERY_LAMBDA {
    return k * width < live * block ? load(partials + k * width) : splat(0);
  };
  const auto half = [&](std::size_t k) ORRERY_LAMBDA {
    if (k * width >= live * block) return splat(0);
    return add_neighbours(add_neighbours(part(k), part(k + 1)),
                          add_neighbours(part(k + 2), part(k + 3)));
  };
  return add_neighbours(half(0), half(4));
}

// The first stage for a full block in one vector, with each pair going through the divider once.
// That halves what limits a small system, and gives the same bits as `Distances`.
#if HWY_TARGET <= HWY_AVX3
class BlockDistances {
 public:
  template <class Separation>
  HWY_INLINE BlockDistances(const V3& position, V softening2, const Separation& separation) {
    const auto to_later = [&](std::size_t by) ORRERY_LAMBDA {
      const auto later = hn::SetTableIndices(Doubles(), &twice[by]);
      const V3 others{hn::TableLookupLanes(position.x, later),
                      hn::TableLookupLanes(position.y, later),
                      hn::TableLookupLanes(position.z, later)};
      return squared_distance(sub3(others, position), softening2);
    };
    const F low = inverse_root(narrow(to_later(1), to_later(2)));
    const F high = inverse_root(
        narrow(to_later(3), hn::IfThenElse(lanes_before(4, 0), to_later(4), splat(1))));
    HWY_UNROLL(4)
    for (std::size_t k = 0; k < block; k += 2) {
      r2_[k] = squared_distance(separation(k), softening2);
      r2_[k + 1] = squared_distance(separation(k + 1), softening2);
      y_[k / 2] =
          F{_mm512_permutex2var_ps(low.raw, _mm512_loadu_si512(&places[k * block]), high.raw)};
    }
  }

  template <bool any_range>
  [[nodiscard]] HWY_INLINE V inverse_cube_of(std::size_t k) const {
    return inverse_cube<any_range>(r2_[k], widen(y_[k / 2], k % 2));
  }

 private:
  static constexpr std::array<std::int64_t, 12> twice{0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3};

  // Where the pair of a source and a lane is among the 32 floats. The last is a body and itself.
  static constexpr std::array<std::int32_t, 64> places = [] {
    std::array<std::int32_t, 64> all{};
    all.fill(31);
    for (std::size_t place = 0; place < 28; ++place) {
      const std::size_t one = place % 8;
      const std::size_t other = (one + place / 8 + 1) % 8;
      all[8 * one + other] = all[8 * other + one] = static_cast<std::int32_t>(place);
    }
    return all;
  }();

  std::array<V, block> r2_;
  std::array<F, block / 2> y_;
};
#endif

// The pull of the n bodies from `first` on the vector of their own block that starts at i.
template <bool any_range, std::size_t n>
HWY_INLINE V3 pull_within(const Sources& sources, std::size_t first, std::size_t i) {
  const V3 position = load3(sources.position, i);
  const auto separation = [&](std::size_t k) ORRERY_LAMBDA {
    return sub3(splat3(sources.position.get(first + k)), position);
  };
  const V softening2 = splat(sources.softening2);
  const auto distances = [&]() ORRERY_LAMBDA {
#if HWY_TARGET <= HWY_AVX3
    if constexpr (n == block) {
      return BlockDistances(position, softening2, separation);
    } else
#endif
    {
      // A body is softened against itself, so that the term is finite and vanishes with d.
      return Distances<n>([&](std::size_t k) ORRERY_LAMBDA {
        const auto itself = lane_numbers(i - first) == splat(static_cast<double>(k));
        return squared_distance(separation(k), hn::IfThenElse(itself, splat(1), softening2));
      });
    }
  }();
  std::array<V3, 2> sums{splat3({}), splat3({})};
  HWY_UNROLL(8)
  for (std::size_t k = 0; k < n; ++k) {
    const V scale =
        splat(sources.mass[first + k]) * distances.template inverse_cube_of<any_range>(k);
    sums[k % 2] = fused3(scale, separation(k), sums[k % 2]);
  }
  return add3(sums[0], sums[1]);
}

template <bool any_range>
HWY_INLINE V3 pull_within(const Sources& sources, Range bodies, std::size_t i) {
  switch (bodies.end - bodies.begin) {
    case 1:
      return splat3({});
    case 2:
      return pull_within<any_range, 2>(sources, bodies.begin, i);
    case 3:
      return pull_within<any_range, 3>(sources, bodies.begin, i);
    case 4:
      return pull_within<any_range, 4>(sources, bodies.begin, i);
    case 5:
      return pull_within<any_range, 5>(sources, bodies.begin, i);
    case 6:
      return pull_within<any_range, 6>(sources, bodies.begin, i);
    case 7:
      return pull_within<any_range, 7>(sources, bodies.begin, i);
    default:
      return pull_within<any_range, 8>(sources, bodies.begin, i);
  }
}

template <bool any_range>
HWY_INLINE void pull_block(const Sources& sources, Range bodies, const Columns3<double>& out) {
  Partials partials;  // NOLINT(*-member-init): only what has been written is read.
  for (std::size_t lane = 0; bodies.begin > 0 && lane < block; lane += width) {
    std::size_t j = bodies.begin;
    for (; j + rows_at_once <= bodies.end; j += rows_at_once) {
      sweep_rows<any_range, rows_at_once>(sources, j, lane, out, partials);
    }
    for (; j < bodies.end; ++j) sweep_rows<any_range, 1>(sources, j, lane, out, partials);
  }
  for (std::size_t i = bodies.begin; i < bodies.begin + block; i += width) {
    if (i >= bodies.end) {
      store3(splat3({}), out, i);
      continue;
    }
    V3 sum = pull_within<any_range>(sources, bodies, i);
    if (bodies.begin > 0) {
      const std::size_t first = i % block * block;
      const std::size_t live = bodies.end - i;
      sum = add3(sum, {fold(&partials.x[first], live), fold(&partials.y[first], live),
                       fold(&partials.z[first], live)});
    }
    store3(i + width <= bodies.end ? sum : zero_unless(lanes_before(bodies.end, i), sum), out, i);
  }
}

// One block and one more body, such as the Sun and eight planets, where a vector holds a block.
// The sums are those of the general case, but the two parts overlap rather than wait in line.
HWY_INLINE bool pull_nine(const Sources& sources, const Columns3<double>& out) {
  const V3 d = sub3(load3(sources.position, 0), splat3(sources.position.get(block)));
  const V scale = inverse_cube<false>(squared_distance(d, splat(sources.softening2)));
  const V3 within = pull_within<false, block>(sources, 0, 0);
  const V3 parts = fused3(load(sources.mass) * scale, d, splat3({}));
  const V3 first = fused_minus3(splat(sources.mass[block]) * scale, d, within);
  const V zero = splat(0);
  const auto total = [&](V part) ORRERY_LAMBDA {
    return add_neighbours(add_neighbours(add_neighbours(part, zero), zero), zero);
  };
  store3(first, out, 0);
  store3({total(parts.x), total(parts.y), total(parts.z)}, out, block);
  return hn::AllTrue(Doubles(), hn::IsFinite(first.x));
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
  for (std::size_t first = rows.begin; first < rows.end; first += block) {
    pull_block<any_range>(sources, {first, HWY_MIN(first + block, rows.end)}, out);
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
  const bool nine = width == block && rows.begin == 0 && rows.end == block + 1;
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
