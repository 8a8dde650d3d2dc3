// One walk of the tree for a whole group of nearby bodies (Barnes 1990). It sorts the tree into a
// list of bodies and a list of cells, which are then summed with the targets across the lanes, and
// a list of remote cells, which are summed for the whole group at once.
#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include "gravity/tree_view.hpp"
#include "math/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gravity/group_kernel.cpp"
#include <hwy/foreach_target.h>

#include "gravity/far_list_inl.hpp"
#include "gravity/local_expansion_inl.hpp"
#include "gravity/near_list_inl.hpp"
#include "gravity/rough_list_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {

void pull_pairs(const Sources& sources, Range rows,
                const Columns3<double>& out);  // Of pair_kernel.cpp.

namespace {

// The pulls of opposite images all but cancel, so their errors count for more.
constexpr double image_reach2 = 1.5;

constexpr std::size_t taken_at_once = 16;      // Cells, in the walk of a large tree,
constexpr std::size_t most_at_breadth = 1024;  // while no more than these are waiting.

// For each set of a cell's children, as bits, their places in order.
constexpr auto places_in_set = [] {
  std::array<std::array<std::uint32_t, 8>, 256> all{};
  for (std::size_t set = 0; set < all.size(); ++set) {
    std::size_t count = 0;
    for (std::uint32_t place = 0; place < 8; ++place) {
      if ((set >> place & 1) != 0) all[set][count++] = place;
    }
  }
  return all;
}();

template <std::size_t capacity>
struct CellNumbers {
  // Whether a cell is accepted is a coin toss to the branch predictor, so this writes eight
  // numbers, and only the count depends on the set.
  HWY_INLINE void add(std::uint32_t first_child, std::uint32_t set) {
    const hn::CappedTag<std::uint32_t, 8> tag;
    for (std::size_t k = 0; k < 8; k += hn::MaxLanes(tag))
      hn::StoreU(hn::LoadU(tag, &places_in_set[set][k]) + hn::Set(tag, first_child), tag,
                 &numbers[count + k]);
    count += static_cast<std::size_t>(std::popcount(set));
  }

  std::size_t count = 0;
  std::array<std::uint32_t, capacity> numbers;
};

struct Accepted : CellNumbers<CellList::capacity> {
  [[nodiscard]] bool nearly_full() const { return count + 8 > CellList::capacity; }

  V nearest2;  // The least in any lane is the nearest cell's.
};

template <bool any_range, bool with_potential>
class GroupWalk {
 public:
  // NOLINTNEXTLINE(*-member-init): the lists are written before they are read.
  GroupWalk(const TreeView& tree, Group group, std::size_t count, GroupField& out)
      : tree_(tree), group_(group), count_(count), out_(out) {
    Vec3 low = tree.bodies.position.get(group.begin);
    Vec3 high = low;
    for (std::size_t i = 0; i < round_up(count, 2 * block); ++i) {
      const Vec3 p = tree.bodies.position.get(group.begin + HWY_MIN(i, count - 1));
      Columns3<double>{x_.data(), y_.data(), z_.data()}.set(i, p);
      low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
      high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    }
    low_ = low;
    high_ = high;
    // Closer than this, a float could not tell a cell's place from the middle well enough.
    closest2_ = dot(high - low, high - low) * 0x1p-18;
    middle_ = low + 0.5 * (high - low);
    far_.nearest2 = remote_.nearest2 = splat(std::numeric_limits<double>::max());
    if (tree.remote) {
      remote2_ = tree.remote->radii2 * squared_radius();
      remote_reach2_ = tree.remote->reach2;
      point_reach2_ = HUGE_VAL;
    }
    out = {};
  }

  void run() {
    pull_among_own();
    for (std::size_t j = 0; j < tree_.dominant.count; ++j) {
      add_near(tree_.dominant.position.get(j), tree_.dominant.mass[j]);
    }
    walk();
    flush_far();
    if (tree_.remote) {
      flush_remote();
      expansion_.add_pull(middle_, targets(), count_, out_);
    }
    if (!tree_.images.empty()) add_images();
    flush_near<false>();
  }

 private:
  [[nodiscard]] Columns3<const double> targets() const { return {x_.data(), y_.data(), z_.data()}; }

  // In a large tree each pair is evaluated once.
  void pull_among_own() {
    if (tree_.remote && !with_potential) {
      alignas(64) std::array<double, Group::max_size> mass{};
      std::copy_n(tree_.bodies.mass + group_.begin, count_, mass.begin());
      return pull_pairs({targets(), mass.data(), count_, tree_.bodies.softening2}, {0, count_},
                        {out_.x.data(), out_.y.data(), out_.z.data()});
    }
    for (std::size_t first = 0; first < count_; first += block)
      near_.add(tree_.bodies, group_.begin + first, HWY_MIN(block, count_ - first));
    flush_near<true>();
  }

  [[nodiscard]] HWY_INLINE double distance2_to_box(const Vec3& p) const {
    const auto gap = [](double x, double low, double high) {
      return x - std::min(std::max(x, low), high);
    };
    const Vec3 d{gap(p.x, low_.x, high_.x), gap(p.y, low_.y, high_.y), gap(p.z, low_.z, high_.z)};
    return dot(d, d);
  }

  [[nodiscard]] HWY_INLINE double squared_radius() const {
    V most = splat(0);
    for (std::size_t i = 0; i < count_; i += width) {
      const V3 offset = sub3(load3(targets(), i), splat3(middle_));
      most = hn::Max(most, dot3(offset, offset));
    }
    return hn::GetLane(hn::MaxOfLanes(Doubles(), most));
  }

  // Each cell that is opened waits for the last one's test, unless several are taken at once.
  void walk() {
    for (pending_.add(0, 1); pending_.count > 0;) {
      const bool at_once = tree_.remote && pending_.count < most_at_breadth;
      const std::size_t count = at_once ? HWY_MIN(pending_.count, taken_at_once) : 1;
      pending_.count -= count;
      std::array<std::uint32_t, taken_at_once> taken;  // NOLINT(*-member-init)
      std::memcpy(taken.data(), &pending_.numbers[pending_.count], sizeof taken);
      for (std::size_t k = 0; k < count; ++k) open(taken[k]);
    }
  }

  HWY_INLINE void open(std::uint32_t number) {
    const Octree::Cell cell = tree_.cells[number];
    if (cell.begin >= group_.begin && cell.end <= group_.end) return;
    if (cell.children == 0) return open_leaf(number, cell);
    if (far_.nearly_full()) flush_far();
    if (remote_.nearly_full()) flush_remote();
    sort_children(cell);
  }

  // With the children across the lanes.
  HWY_INLINE void sort_children(const Octree::Cell& cell) {
    std::uint32_t accepted_set = 0;
    std::uint32_t remote_set = 0;
    HWY_UNROLL(2)
    for (std::size_t k = 0; k < (width == 1 ? cell.children : 8); k += width) {
      V3 centre;  // NOLINT(*-member-init)
      V reach2;
      hn::LoadInterleaved4(Doubles(), &tree_.reach[cell.first_child + k].centre.x, centre.x,
                           centre.y, centre.z, reach2);
      const V3 d = gap_to_box(centre, low_, high_);
      const V d2 = d.x * d.x + d.y * d.y + d.z * d.z;
      const V3 offset = sub3(centre, splat3(middle_));
      const Mask is_remote = dot3(offset, offset) > splat(remote2_);
      reach2 = choose(is_remote, splat(remote_reach2_) * reach2,
                      choose(reach2 == splat(0), splat(point_reach2_), reach2));
      const Mask accepted =
          both(lanes_before(cell.children, k), d2 > hn::Max(reach2, splat(closest2_)));
      const Mask remote = both(accepted, is_remote);
      far_.nearest2 =
          choose(hn::AndNot(remote, accepted), hn::Min(far_.nearest2, d2), far_.nearest2);
      remote_.nearest2 = choose(remote, hn::Min(remote_.nearest2, d2), remote_.nearest2);
      accepted_set |= bits_of(accepted) << k;
      remote_set |= bits_of(remote) << k;
    }
    pending_.add(cell.first_child, ~accepted_set & ((1U << cell.children) - 1));
    far_.add(cell.first_child, accepted_set & ~remote_set);
    remote_.add(cell.first_child, remote_set);
  }

  // Most images are far, and are a few cells each, so all share one list.
  HWY_NOINLINE void add_images() {
    std::array<CellReach, CellList::capacity> shifted;
    const auto flush = [&]() HWY_ATTR {
      flush_far([&](std::size_t k) -> const CellReach& { return shifted[k]; });
    };
    for (const Vec3& shift : tree_.images) {
      const auto add_bodies = [&](const Sources& bodies, std::size_t begin, std::size_t end)
                                  HWY_ATTR {
                                    for (std::size_t j = begin; j < end; ++j)
                                      add_near(bodies.position.get(j) + shift, bodies.mass[j]);
                                  };
      add_bodies(tree_.dominant, 0, tree_.dominant.count);
      for (pending_.add(0, 1); pending_.count > 0;) {
        const std::uint32_t number = pending_.numbers[--pending_.count];
        const Vec3 centre = tree_.reach[number].centre + shift;
        const double d2 = distance2_to_box(centre);
        if (d2 > std::max(image_reach2 * remote_reach2_ * tree_.reach[number].reach2, closest2_)) {
          if (far_.count == CellList::capacity) flush();
          shifted[far_.count] = {centre, 0};
          far_.numbers[far_.count++] = number;
          far_.nearest2 = hn::Min(far_.nearest2, splat(d2));
          continue;
        }
        const Octree::Cell cell = tree_.cells[number];
        if (cell.children == 0) add_bodies(tree_.bodies, cell.begin, cell.end);
        pending_.add(cell.first_child, (1U << cell.children) - 1);
      }
    }
    flush();
  }

  HWY_INLINE void open_leaf(std::uint32_t number, const Octree::Cell& cell) {
    if (cell.coincident()) {
      add_near(tree_.reach[number].centre, tree_.moments[number].mass);
      return;
    }
    if (near_.nearly_full()) flush_near<false>();
    near_.add(tree_.bodies, cell.begin, cell.size());
  }

  void add_near(const Vec3& position, double mass) {
    if (near_.nearly_full()) flush_near<false>();
    near_.add(position, mass);
  }

  template <bool own>
  HWY_NOINLINE void flush_near() {
    if (!own && !any_range && !with_potential && tree_.remote && closest2_ > 0) {
      const RoughList rough(tree_, low_, high_, near_);
      add_float_pull<false>(
          rough, [&](const F3& at) ORRERY_LAMBDA { return rough.sum_at(at); }, targets(), count_,
          out_);
    }
    near_.template flush<any_range, with_potential, own>(targets(), count_, tree_.bodies.softening2,
                                                         out_);
  }

  [[nodiscard]] auto unshifted(const Accepted& list) const {
    return [reach = tree_.reach, &list](std::size_t k) -> const CellReach& {
      return reach[list.numbers[k]];
    };
  }

  // Empties the list, and gives its cells to `use`.
  template <class ReachOf, class Use>
  HWY_INLINE void flush_cells(Accepted& list, const ReachOf& reach_of, const Use& use) {
    CellList cells(tree_, middle_, hn::GetLane(hn::MinOfLanes(Doubles(), list.nearest2)));
    cells.fill(tree_, std::span(list.numbers).first(list.count), reach_of,
               [&](const Vec3& centre, double mass) HWY_ATTR { add_near(centre, mass); });
    use(cells);
    list.count = 0;
    list.nearest2 = splat(std::numeric_limits<double>::max());
  }

  template <class ReachOf>
  HWY_INLINE void flush_far(const ReachOf& reach_of) {
    flush_cells(far_, reach_of, [&](const CellList& cells) ORRERY_LAMBDA {
      add_far_pull<with_potential>(cells, targets(), count_, out_);
    });
  }

  HWY_NOINLINE void flush_far() { flush_far(unshifted(far_)); }

  HWY_NOINLINE void flush_remote() {
    flush_cells(remote_, unshifted(remote_), [&](const CellList& cells) ORRERY_LAMBDA {
      // The series has no potential, and its powers of the distance need a moderate range.
      if constexpr (with_potential || any_range) {
        add_far_pull<with_potential>(cells, targets(), count_, out_);
      } else {
        expansion_.add(cells);
      }
    });
  }

  alignas(64) std::array<double, Group::max_size> x_, y_, z_;
  const TreeView& tree_;
  Group group_;
  std::size_t count_;
  GroupField& out_;
  Vec3 low_;
  Vec3 high_;
  Vec3 middle_;
  double closest2_;
  double remote2_ = HUGE_VAL;  // From the middle.
  double remote_reach2_ = 1;
  double point_reach2_ = 0;  // Of a cell of one body, which a large tree sums sooner as a body.
  NearList near_;
  Accepted far_;
  Accepted remote_;
  LocalExpansion expansion_;
  CellNumbers<most_at_breadth + 9 * taken_at_once + 7 * Octree::max_depth> pending_;
};

template <bool with_potential>
void pull_in_any_range(const TreeView& tree, Group group, std::size_t count, GroupField& out) {
  GroupWalk<false, with_potential>(tree, group, count, out).run();
  const auto finite = [](double x) { return std::isfinite(x); };
  if (std::all_of(out.x.begin(), out.x.begin() + count, finite)) return;
  GroupWalk<true, with_potential>(tree, group, count, out).run();
}

}  // namespace

void pull_group(const TreeView& tree, Group group, std::uint32_t targets, bool with_potential,
                GroupField& out) {
  (with_potential ? pull_in_any_range<true> : pull_in_any_range<false>)(tree, group, targets, out);
}

}  // namespace orrery::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery {

void pull_group(Simd simd, const TreeView& tree, Group group, std::uint32_t targets,
                bool with_potential, GroupField& out) {
  ORRERY_PER_TARGET(pull_group)[simd](tree, group, targets, with_potential, out);
}

}  // namespace orrery
#endif
