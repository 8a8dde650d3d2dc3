#include "support.hpp"

namespace orrery::test {

TEST_CASE("coincident points are refused by name") {
  const double mass = GENERATE(1.0, 0.0);
  CHECK_THROWS_WITH(world_of({point("Castor", 1, {1, 2, 3}), point("Pollux", mass, {1, 2, 3})}, 1),
                    Contains("Castor") && Contains("Pollux") && Contains("same position"));
}

TEST_CASE("coincident bodies with a size merge before the first step") {
  World world = world_of({ball("a", 1, 1, {}), ball("b", 1, 1, {}), point("c", 0, {})}, 1);
  CHECK(world.size() == 1);
  world.submit({world.now(), Spawn{ball("d", 1, 1, {})}});
  world.step();
  CHECK(world.body(0).mass == 3);
  CHECK(world.booked().energy == 0);
}

TEST_CASE("impossible bodies and settings are refused") {
  CHECK_THROWS_WITH(world_of({point("Vulcan", -1, {})}, 1), Contains("Vulcan") && Contains("mass"));
  CHECK_THROWS_WITH(world_of({point("Vulcan", 1, {std::nan(""), 0, 0})}, 1), Contains("Vulcan"));
  CHECK_THROWS_WITH(world_of({ball("Vulcan", 1, HUGE_VAL, {})}, 1), Contains("radius"));
  CHECK_THROWS_WITH(world_of({child_of(5, point("Vulcan", 1, {}))}, 1), Contains("parent"));
  CHECK_THROWS_WITH(
      world_of({child_of(1, point("a", 1, {})), child_of(0, point("b", 1, {1, 0, 0}))}, 1),
      Contains("ancestor"));
  CHECK_THROWS_WITH(world_of({}, 0), Contains("dt"));
  CHECK_THROWS_WITH(world_of({}, 1, {-1}), Contains("threads"));
}

TEST_CASE("an instruction set that the CPU lacks is refused") {
  const bool arm = available_simd().front() == Simd::neon;
  CHECK_THROWS_WITH(world_of({}, 1, {1, arm ? Simd::avx2 : Simd::neon}), Contains("cannot run"));
}

TEST_CASE("a state that turns non-finite stops the world, and is never shown") {
  World world =
      world_of({point("left", 1e-300, {-2, 0, 0}, {1, 0, 0}), point("bystander", 0, {0, 9, 0}),
                point("right", 1e-300, {2, 0, 0}, {-1, 0, 0})},
               1, {1, GENERATE(from_range(available_simd()))});
  CHECK_THROWS_WITH(world.step(10), Contains("\"left\", \"right\"") && Contains("step 2"));
  CHECK_THROWS_AS(world.body(0), SimulationError);
  CHECK_THROWS_AS(hash(world), SimulationError);
  CHECK_THROWS_AS(world.step(), SimulationError);
}

TEST_CASE("a position that overflows names only that body") {
  World world =
      world_of({ball("calm", 1, 1, {}), ball("wild", 1, 1, {9, 0, 0}, {1e300, 0, 0})}, 1e10);
  CHECK_THROWS_WITH(world.step(), Contains("of \"wild\" turned"));
}

TEST_CASE("a world with no bodies, or none with mass, still keeps time") {
  World empty = world_of({}, 0.5);
  empty.step(4);
  CHECK(empty.time().tu == 2);
  World dust = world_of({ball("dust", 0, 1, {}, {1, 0, 0})}, 0.5);
  dust.step(4);
  CHECK(dust.body(0).motion.position == Vec3{2, 0, 0});
}

}  // namespace orrery::test
