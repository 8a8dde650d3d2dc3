#include "orrery/internal/tree_check.hpp"

#include <algorithm>
#include <iterator>

#include "collide/broad_phase.hpp"
#include "collide/contact.hpp"
#include "gravity/tree.hpp"
#include "world/access.hpp"

namespace orrery {
namespace {

constexpr std::size_t force_samples = 1000;
constexpr std::size_t most_box_tests = 20'000'000'000;  // A second or two.

// The plainest sum there is, so that it shares nothing with what it checks.
Vec3 exact_pull(const State& state, BodyId id, const Vec3& at) {
  Vec3 sum;
  for (std::size_t j = 0; j < state.massive.size(); ++j) {
    if (state.massive.ids()[j] == id) continue;
    const Vec3 d = state.massive.vectors(Bodies::position).get(j) - at;
    const double r2 = dot(d, d) + state.softening2();
    sum = sum + (state.massive.column(Bodies::mass)[j] / (r2 * std::sqrt(r2))) * d;
  }
  return sum;
}

void check_forces(const State& state, const Workers& workers, TreeCheck& check) {
  const std::size_t count = state.massive.size() + state.massless.size();
  std::vector<double> errors(std::min(count, force_samples));
  workers.run(errors.size(), [&](std::size_t k) {
    std::size_t i = k * count / errors.size();
    const Bodies& bodies = i < state.massive.size() ? state.massive : state.massless;
    if (i >= state.massive.size()) i -= state.massive.size();
    const Vec3 exact = exact_pull(state, bodies.ids()[i], bodies.motion(i).position);
    const Vec3 found = bodies.vectors(Bodies::acceleration).get(i);
    errors[k] = found == exact ? 0 : norm(found - exact) / norm(norm(exact) > 0 ? exact : found);
  });
  if (errors.empty()) return;
  std::ranges::sort(errors);
  check.sampled = errors.size();
  check.median_error = errors[errors.size() / 2];
  check.p99_error = errors[errors.size() * 99 / 100];
  check.max_error = errors.back();
}

void check_contacts(const State& state, Simd simd, std::span<const std::uint32_t> order,
                    const Workers& workers, TreeCheck& check) {
  using Pairs = std::vector<std::pair<std::size_t, std::size_t>>;
  const Bodies& bodies = state.massive;
  const Path path = path_of(bodies);
  const double* radius = bodies.column(Bodies::radius);
  const std::size_t stride = 1 + bodies.size() * bodies.size() / most_box_tests;
  check.searched = (bodies.size() + stride - 1) / stride;
  Boxes boxes(simd);
  if (!boxes.fill(path, radius, bodies.size(), state.clock.dt)) return;
  const auto try_pair = [&](std::size_t i, std::size_t j, Pairs& found) {
    if (i % stride == 0 && i < j &&
        first_contact(path.arc(j) - path.arc(i), radius[i] + radius[j], state.clock.dt, 0, 1)) {
      found.emplace_back(i, j);
    }
  };
  std::array<Pairs, BroadPhase::parts> by_force;
  std::array<Pairs, BroadPhase::parts> by_tree;
  workers.run(BroadPhase::parts, [&](std::size_t part) {
    for (std::size_t i = part * stride; i < bodies.size(); i += BroadPhase::parts * stride) {
      boxes.overlaps_with(boxes.box(i), [&](std::size_t j) { try_pair(i, j, by_force[part]); });
    }
  });
  BroadPhase broad(simd, workers);
  broad.use_tree(bodies, path, state.clock.dt, order);
  broad.overlapping_pairs(
      [&](std::size_t part, std::size_t i, std::size_t j) { try_pair(i, j, by_tree[part]); });

  const auto joined = [](const std::array<Pairs, BroadPhase::parts>& parts) {
    Pairs all;
    for (const Pairs& part : parts) all.insert(all.end(), part.begin(), part.end());
    std::ranges::sort(all);
    return all;
  };
  const Pairs expected = joined(by_force);
  Pairs differing;
  std::ranges::set_symmetric_difference(expected, joined(by_tree), std::back_inserter(differing));
  check.contacts = expected.size();
  check.mismatches = differing.size();
}

}  // namespace

TreeCheck check_tree(const World& world) {
  State state = WorldAccess::state(world);
  const int threads = world.execution().threads;
  const Simd simd = world.execution().simd;
  const Workers workers(threads);
  TreeGravity tree(simd, workers, state.settings.softening, state.settings.theta);
  tree.build(state.massive);
  TreeCheck check;
  check_contacts(state, simd, tree.order(), workers, check);
  if (state.settings.theta > 0) {
    tree.accelerate_massive(state.massive);
    tree.accelerate_massless(state.massless);
  }
  check_forces(state, workers, check);
  return check;
}

}  // namespace orrery
