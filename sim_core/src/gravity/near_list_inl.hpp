// Bodies that pull on a group one by one. Highway compiles this once for each target.
#if defined(ORRERY_GRAVITY_NEAR_LIST_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ORRERY_GRAVITY_NEAR_LIST_INL
#undef ORRERY_GRAVITY_NEAR_LIST_INL
#else
#define ORRERY_GRAVITY_NEAR_LIST_INL
#endif

#include <cstring>

#include "gravity/pair_inl.hpp"
#include "gravity/tree_view.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {

// These terms have the full precision of direct summation, so that a tight binary is as good in a
// tree as out of one.
class NearList {
 public:
  [[nodiscard]] HWY_INLINE bool nearly_full() const { return count_ + 2 * block > capacity; }

  HWY_INLINE void add(const Vec3& position, double mass) {
    columns().set(count_, position);
    mass_[count_++] = mass;
  }

  // Adds up to a block of bodies. Copies a whole one, so the arrays must have that much slack.
  HWY_INLINE void add(const Sources& bodies, std::size_t first, std::size_t count) {
    constexpr std::size_t bytes = block * sizeof(double);
    std::memcpy(&x_[count_], bodies.position.x + first, bytes);
    std::memcpy(&y_[count_], bodies.position.y + first, bytes);
    std::memcpy(&z_[count_], bodies.position.z + first, bytes);
    std::memcpy(&mass_[count_], bodies.mass + first, bytes);
    count_ += count;
  }

  // Adds the list's pull to `out`, and empties the list. With `own`, the list is the targets
  // themselves, in order.
  template <bool any_range, bool with_potential, bool own>
  HWY_INLINE void flush(const Columns3<const double>& targets, std::size_t count, double softening2,
                        GroupField& out) {
    const std::size_t live = count_;
    if (live == 0) return;
    while (count_ % at_once != 0) add(columns().get(live - 1), 0);
    const Columns3<double> sums{out.x.data(), out.y.data(), out.z.data()};
    for (std::size_t i = 0; i < count; i += width) {
      const V3 at = load3(targets, i);
      const V lanes = lane_numbers(i);
      V3 sum = load3(sums, i);
      V potential = load(&out.potential[i]);
      const auto toward = [&](std::size_t j)
                              ORRERY_LAMBDA { return sub3(splat3(columns().get(j)), at); };
      const auto itself = [&](std::size_t j) ORRERY_LAMBDA {
        return lanes == splat(static_cast<double>(static_cast<int>(HWY_MIN(j, live - 1))));
      };
      const auto measure = [&](std::size_t j) ORRERY_LAMBDA {
        return Distances<at_once>([&](std::size_t k) ORRERY_LAMBDA {
          const V r2 = squared_distance(toward(j + k), splat(softening2));
          return own ? hn::IfThenElse(itself(j + k), splat(1), r2) : r2;
        });
      };
      const auto pull = [&](std::size_t j, const Distances<at_once>& distances) ORRERY_LAMBDA {
        HWY_UNROLL(4)
        for (std::size_t k = 0; k < at_once; ++k) {
          V scale = splat(mass_[j + k]) * distances.template inverse_cube_of<any_range>(k);
          sum = fused3(scale, toward(j + k), sum);
          if constexpr (with_potential) {
            if constexpr (own) scale = hn::IfThenZeroElse(itself(j + k), scale);
            potential = fused_minus(scale, distances.squared(k), potential);
          }
        }
      };
      Distances<at_once> ahead = measure(0);
      for (std::size_t j = 0; j + at_once < count_; j += at_once) {
        const Distances<at_once> now = ahead;
        ahead = measure(j + at_once);
        pull(j, now);
      }
      pull(count_ - at_once, ahead);
      store3(sum, sums, i);
      store(potential, &out.potential[i]);
    }
    count_ = 0;
  }

 private:
  static constexpr std::size_t capacity = 256;
  static constexpr std::size_t at_once = 4;

  HWY_INLINE Columns3<double> columns() { return {x_.data(), y_.data(), z_.data()}; }

  std::size_t count_ = 0;
  std::array<double, capacity> x_, y_, z_, mass_;
};

}  // namespace orrery::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
