#include "support.hpp"

namespace orrery::test {
namespace {

std::vector<Body> cloud(std::size_t massive, std::size_t massless) {
  Random random(massive);
  std::vector<Body> bodies;
  for (std::size_t i = 0; i < massive + massless; ++i) {
    const double mass = i < massive ? random.uniform(0.1, 1) : 0;
    bodies.push_back(point("", mass, random_vector(random, 1)));
  }
  bodies.back().motion.position = {};  // Where the kernels' padding lies.
  return bodies;
}

// The error against a sum in extended precision, relative to the sum of the terms' sizes.
double pull_error(const std::vector<Body>& bodies, const World& world, BodyId id) {
  const auto softening = static_cast<long double>(world.settings().softening);
  const Vec3 at = bodies[id].motion.position;
  std::array<long double, 3> sum{};
  long double size = 0;
  for (const Body& other : bodies) {
    if (&other == &bodies[id] || other.mass == 0) continue;
    const auto [x, y, z] = other.motion.position;
    const std::array<long double, 3> d{x - 1.0L * at.x, y - 1.0L * at.y, z - 1.0L * at.z};
    const long double r2 = d[0] * d[0] + d[1] * d[1] + d[2] * d[2] + softening * softening;
    for (std::size_t k = 0; k < 3; ++k) sum[k] += other.mass * d[k] / (r2 * std::sqrt(r2));
    size += other.mass / r2;
  }
  const Vec3 got = world.acceleration(id);
  const long double error = std::hypot(got.x - sum[0], got.y - sum[1], got.z - sum[2]);
  return static_cast<double>(error == 0 ? 0 : error / size);
}

}  // namespace

TEST_CASE("gravity is exact to rounding and has the same bits on every path") {
  const std::size_t massive = GENERATE(range(1U, 27U), 64U, 491U, 1030U);
  const std::vector<Body> bodies = cloud(massive, massive % 11);
  const Settings settings{.softening = massive % 3 == 0 ? 0.01 : 0};
  const World reference(settings, bodies, {1, Simd::scalar});
  CAPTURE(massive);
  for (BodyId id = 0; id < bodies.size(); ++id)
    REQUIRE(pull_error(bodies, reference, id) < 1.5e-15);
  for (const Simd simd : available_simd()) {
    for (const int threads : {1, 3}) {
      const World world(settings, bodies, {threads, simd});
      REQUIRE(hash(world) == hash(reference));
      REQUIRE(world.totals().energy == reference.totals().energy);
    }
  }
}

TEST_CASE("gravity is exact at distances whose squares do not fit a float") {
  const BodyId others = GENERATE(7U, 8U, 9U);  // In a block, just after it, and in a second one.
  Random random(5);
  for (int power = -300; power <= 300; ++power) {
    const Vec3 offset = std::ldexp(1.0, power) * random_vector(random, 1);
    std::vector<Body> bodies = cloud(others, 0);
    bodies.push_back(point("massive", std::ldexp(1.0, power), offset));
    bodies.push_back(point("massless", 0, -1 * offset));
    const World reference = world_of(bodies, 1, {1, Simd::scalar});
    CAPTURE(power);
    for (BodyId id = others - 1; id < others + 2; ++id)
      REQUIRE(pull_error(bodies, reference, id) < 1.5e-15);
    for (const Simd simd : available_simd()) {
      REQUIRE(hash(world_of(bodies, 1, {1, simd})) == hash(reference));
    }
  }
}

TEST_CASE("softening lets masses coincide, and a far body changes nothing visible") {
  std::vector bodies{point("a", 1, {}), point("b", 1, {}), point("probe", 0, {1, 0, 0})};
  const Vec3 pull = World({.softening = 0.1}, bodies).acceleration(2);
  CHECK_THAT(pull.x, WithinAbs(-1.97037067, 5e-9));
  bodies.push_back(point("far", 1, {1e15, 0, 0}));
  CHECK(World({.softening = 0.1}, bodies).acceleration(2) == pull);
}

TEST_CASE("the totals of a circular binary are those of the two-body problem") {
  const World world = world_of(
      {point("a", 3, {-0.25, 0, 0}, {0, -0.5, 0}), point("b", 1, {0.75, 0, 0}, {0, 1.5, 0})}, 1);
  CHECK(world.totals().energy == -1.5);
  CHECK(world.totals().momentum == Vec3{});
  CHECK(world.totals().angular_momentum == Vec3{0, 0, 1.5});
}

}  // namespace orrery::test
