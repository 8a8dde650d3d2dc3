// One walk of the tree for a whole group of nearby bodies (Barnes 1990). It sorts the tree into a
// list of cells and a list of bodies, which are then summed with the targets across the lanes.
#include <algorithm>
#include <limits>

#include "gravity/tree_view.hpp"
#include "math/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gravity/group_kernel.cpp"
#include <hwy/foreach_target.h>

#include "gravity/far_list_inl.hpp"
#include "gravity/near_list_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {
namespace {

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
    out = {};
  }

  void run() {
    for (std::size_t first = 0; first < count_; first += block) {
      near_.add(tree_.bodies, group_.begin + first, HWY_MIN(block, count_ - first));
    }
    flush_near<true>();
    for (std::size_t j = 0; j < tree_.dominant.count; ++j) {
      add_near(tree_.dominant.position.get(j), tree_.dominant.mass[j]);
    }
    walk();
    flush_far();
    flush_near<false>();
  }

 private:
  [[nodiscard]] Columns3<const double> targets() const { return {x_.data(), y_.data(), z_.data()}; }

  [[nodiscard]] HWY_INLINE double distance2_to_box(const Vec3& p) const {
    const auto gap = [](double x, double low, double high) {
      return x - std::min(std::max(x, low), high);
    };
    const Vec3 d{gap(p.x, low_.x, high_.x), gap(p.y, low_.y, high_.y), gap(p.z, low_.z, high_.z)};
    return dot(d, d);
  }

  // Whether a cell is accepted is a coin toss to the branch predictor, so each is written to both
  // lists and only the counts depend on the answer.
  void walk() {
    std::size_t pending = 1;
    stack_[0] = 0;
    while (pending > 0) {
      const std::uint32_t number = stack_[--pending];
      const Octree::Cell cell = tree_.cells[number];
      if (cell.begin >= group_.begin && cell.end <= group_.end) continue;
      if (cell.children == 0) {
        open_leaf(number, cell);
        continue;
      }
      if (accepted_count_ + 8 > FarList::capacity) flush_far();
      std::size_t accepted = accepted_count_;
      for (std::uint32_t child = cell.first_child; child < cell.first_child + cell.children;
           ++child) {
        const CellReach& reach = tree_.reach[child];
        const double d2 = distance2_to_box(reach.centre);
        const std::size_t far = d2 > std::max(reach.reach2, closest2_) ? 1 : 0;
        accepted_[accepted] = child;
        distances2_[accepted] = d2;
        stack_[pending] = child;
        accepted += far;
        pending += 1 - far;
      }
      accepted_count_ = accepted;
    }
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
    near_.template flush<any_range, with_potential, own>(targets(), count_, tree_.bodies.softening2,
                                                         out_);
  }

  HWY_NOINLINE void flush_far() {
    double nearest2 = std::numeric_limits<double>::max();
    for (std::size_t k = 0; k < accepted_count_; ++k) nearest2 = std::min(nearest2, distances2_[k]);
    FarList far(tree_, low_ + 0.5 * (high_ - low_), nearest2);
    for (std::size_t k = 0; k < accepted_count_; ++k) {
      const Vec3& centre = tree_.reach[accepted_[k]].centre;
      const CellMoments& moments = tree_.moments[accepted_[k]];
      if (!far.add(centre, moments)) add_near(centre, moments.mass);
    }
    far.add_pull<with_potential>(targets(), count_, out_);
    accepted_count_ = 0;
  }

  alignas(64) std::array<double, Group::max_size> x_, y_, z_;
  const TreeView& tree_;
  Group group_;
  std::size_t count_;
  GroupField& out_;
  Vec3 low_;
  Vec3 high_;
  double closest2_;
  NearList near_;
  std::size_t accepted_count_ = 0;
  std::array<std::uint32_t, FarList::capacity> accepted_;
  std::array<double, FarList::capacity> distances2_;
  std::array<std::uint32_t, 7 * Octree::max_depth + 8> stack_;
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
