#include <set>

#include "collide/axis_order.hpp"
#include "collide/contact.hpp"
#include "state/path.hpp"
#include "support.hpp"

namespace orrery::test {
namespace {

std::vector<Body> swarm(std::uint64_t seed, int count) {
  Random random(seed);
  std::vector<Body> bodies;
  bodies.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i) {
    bodies.push_back({"", i % 4 == 3 ? 0 : random.uniform(1e-5, 1e-4), random.uniform(0.01, 0.06),
                      Motion{random_vector(random, 0.6), random_vector(random, 0.3)}});
  }
  return bodies;
}

bool any_overlap(const World& world) {
  std::vector<Body> bodies;
  for (const BodyId id : world.ids()) bodies.push_back(world.body(id));
  for (const Body& a : bodies) {
    for (const Body* b = bodies.data(); b != &a; ++b) {
      const double gap = norm(a.motion.position - b->motion.position) - a.radius - b->radius;
      if (gap < -1e-15 && a.mass + b->mass > 0) return true;
    }
  }
  return false;
}

}  // namespace

TEST_CASE("bodies that would pass through each other within a step collide") {
  const double direction = GENERATE(1.0, -1.0);
  World world =
      world_of({ball("left", 1e-30, 0.01, {-0.5, 0, 0}, {direction, 0, 0}),
                ball("right", GENERATE(1e-30, 0.0), 0.01, {0.5, 0, 0}, {-direction, 0, 0})},
               direction);
  CHECK(world.ahead(0.48).size() == 2);
  CHECK(world.ahead(0.5).size() == 1);
  world.step();
  const Event event = world.take_events().at(0);
  CHECK_THAT(event.time.tu, WithinAbs(0.49 * direction, 1e-15));
  CHECK(event.body == 0);  // The lower id wins a tie.
  CHECK(event.other == 1);
  CHECK(event.speed == 2);
}

TEST_CASE("a dropped body lands at the free-fall time as the step shrinks") {
  const auto error = [](double dt) {
    World world = world_of({ball("star", 1, 0.01, {}), point("stone", 0, {1, 0, 0})}, dt);
    world.step(std::llround(1.2 / dt));
    return std::abs(world.take_events().at(0).time.tu - 1.110247908179635);
  };
  CHECK(error(1e-5) < error(1e-4) / 50);
  CHECK(error(1e-5) < 1e-7);
}

TEST_CASE("six bodies that reach a seventh together leave one at rest") {
  const double radius = GENERATE(0.1, 0.01);  // Small ones would miss a centre that had moved.
  std::vector bodies{ball("centre", 1e-3, 0.1, {})};
  for (const Vec3& axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    for (const double side : {1.0, -1.0})
      bodies.push_back(ball("", 1e-3, radius, side * axis, -side * axis));
  }
  World world = world_of(bodies, 0.95);
  world.step();
  REQUIRE(world.ids() == std::vector<BodyId>{0});
  const Body all = world.body(0);
  CHECK_THAT(all.mass, WithinRel(7e-3, 1e-15));
  CHECK_THAT(std::pow(all.radius, 3), WithinRel(1e-3 + 6 * std::pow(radius, 3), 1e-14));
  CHECK(norm(all.motion.position) < 1e-15);
  CHECK(norm(all.motion.velocity) < 1e-15);
}

TEST_CASE("the heavier body keeps its id and name, and inherits the satellites") {
  World world = world_of({point("star", 1, {100, 0, 0}), child_of(0, ball("light", 1, 1, {})),
                          child_of(1, point("between", 1, {0, 9, 0})),
                          child_of(2, ball("heavy", 3, 1, {1, 0, 0}, {4, 0, 0}))},
                         1);
  REQUIRE(world.ids() == std::vector<BodyId>{0, 2, 3});
  CHECK(world.body(3).name == "heavy");
  CHECK(world.body(3).motion == Motion{{0.75, 0, 0}, {3, 0, 0}});
  CHECK(world.body(3).parent == 0);
  CHECK(world.body(2).parent == 3);
}

TEST_CASE("a merged body hits what lies on its new path in the same step") {
  World world = world_of({ball("a", 1e-30, 0.01, {-0.2, -0.2, 0}, {1, 1, 0}),
                          ball("b", 1e-30, 0.01, {0.2, -0.2, 0}, {-1, 1, 0}),
                          ball("on the new path", 1e-31, 0.01, {0, 0.6, 0}),
                          ball("on the old path", 1e-31, 0.01, {0.4, 0.4, 0}),
                          point("dust on the new path", 0, {0, 0.3, 0}),
                          point("dust on the old path", 0, {-0.3, 0.3, 0})},
                         1);
  world.step();
  CHECK(world.ids() == std::vector<BodyId>{0, 3, 5});
  std::vector<std::optional<BodyId>> gone;
  for (const Event& event : world.take_events()) gone.push_back(event.other);
  CHECK(gone == std::vector<std::optional<BodyId>>{1, 4, 2});
}

TEST_CASE("a burn inside a step can dodge an impact or cause one") {
  const auto survives = [](double aim, double fraction, double swerve) {
    World world =
        world_of({ball("rock", 1e-30, 0.1, {}), point("probe", 0, {-1, aim, 0}, {2, 0, 0})}, 1);
    world.submit({Stamp{0, fraction}, Burn{1, {0, swerve, 0}}});
    world.step();
    return world.contains(1);
  };
  CHECK(survives(0, 0.25, 2));
  CHECK_FALSE(survives(0, 0.75, 2));
  CHECK_FALSE(survives(0.5, 0.25, -2));
  CHECK(survives(0.5, 0.75, 2));  // Though the new arc, run backward, passes through the rock.
}

TEST_CASE("massless bodies pass through each other, and all do with collisions off") {
  std::vector bodies{ball("a", 0, 1, {}), ball("b", 0, 1, {})};
  World dust = world_of(bodies, 1);
  dust.step();
  CHECK(dust.size() == 2);
  bodies = {ball("a", 1e-9, 1, {}), ball("b", 1e-9, 1, {0.5, 0, 0})};
  World ghosts({.collisions = Collisions::off}, bodies);
  ghosts.step();
  CHECK(ghosts.size() == 2);
}

TEST_CASE("a merging swarm never overlaps, and keeps its mass, momentum and booked energy") {
  const std::vector<Body> bodies = swarm(GENERATE(1U, 2U, 3U), 150);
  World world = world_of(bodies, 0.002);
  const auto mass = [&] {
    double sum = 0;
    for (const BodyId id : world.ids()) sum += world.body(id).mass;
    return sum;
  };
  const double first_mass = mass();
  const Totals first = world.totals();
  const std::size_t first_size = world.size();
  for (int step = 0; step < 300; ++step) {
    REQUIRE_FALSE(any_overlap(world));
    world.step();
  }
  CHECK(world.size() + 5 < first_size);
  CHECK_THAT(mass(), WithinRel(first_mass, 1e-14));
  CHECK(norm(world.totals().momentum - first.momentum) < 1e-18);
  CHECK(world.booked().energy < -1e-3 * first.energy);
  CHECK_THAT(world.totals().energy - world.booked().energy, WithinRel(first.energy, 1e-6));
  CHECK(std::ranges::is_sorted(world.take_events(), {}, &Event::stamp));
}

TEST_CASE("the first contact is the one that dense sampling finds") {
  Random random(11);
  int contacts = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const Arc arc{random_vector(random, 1), random_vector(random, 3), random_vector(random, 8)};
    const double span = random.uniform(-1, 1);
    const auto when = first_contact(arc, 0.5, span, 0, 1);
    for (int k = 0; k < 500 && k / 500.0 < when.value_or(1); ++k) {
      if (norm(arc.at(span * k / 500).position) <= 0.5) FAIL("a contact is missed in " << trial);
    }
    if (when.value_or(0) == 0) continue;
    ++contacts;
    REQUIRE_THAT(norm(arc.at(span * when.value_or(0)).position), WithinAbs(0.5, 1e-14));
  }
  CHECK(contacts > 100);
}

TEST_CASE("the broad phase passes on every pair that touches") {
  const Simd simd = GENERATE(from_range(available_simd()));
  Boxes boxes(simd);
  AxisOrder order;
  int touching = 0;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Random random(seed);
    Bodies bodies;
    for (const Body& body : swarm(seed, 60 + static_cast<int>(seed / 4))) {
      const std::size_t i = bodies.insert(static_cast<BodyId>(bodies.size()), body);
      bodies.vectors(Bodies::acceleration).set(i, random_vector(random, 3));
    }
    const Path path = path_of(bodies);
    const double* radius = bodies.column(Bodies::radius);
    const double span = random.uniform(-1, 1);
    boxes.fill(path, radius, bodies.size(), span);
    std::set<std::pair<std::size_t, std::size_t>> within, across;
    order.find_overlaps(boxes, [&](std::size_t i, std::size_t j) { within.emplace(i, j); });
    boxes.overlaps_with(boxes, [&](std::size_t i, std::size_t j) {
      if (i < j) across.emplace(i, j);
    });
    REQUIRE(within == across);
    for (std::size_t j = 0; j < bodies.size(); ++j) {
      for (std::size_t i = 0; i < j; ++i) {
        if (!first_contact(path.arc(j) - path.arc(i), radius[i] + radius[j], span, 0, 1)) continue;
        ++touching;
        REQUIRE(within.contains({i, j}));
      }
    }
  }
  CHECK(touching > 50);
}

}  // namespace orrery::test
