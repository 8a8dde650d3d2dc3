#include "support.hpp"

namespace orrery::test {
namespace {

// A star, and a planet on the unit circle.
World circle(double planet_mass, double dt) {
  return world_of(
      {ball("star", 1, 0.01, {}), child_of(0, point("planet", planet_mass, {1, 0, 0}, {0, 1, 0}))},
      dt);
}

std::vector<Event::Kind> kinds(const std::vector<Event>& events) {
  std::vector<Event::Kind> all;
  all.reserve(events.size());
  for (const Event& event : events) all.push_back(event.kind);
  return all;
}

}  // namespace

TEST_CASE("a burn acts at its moment inside the step") {
  World world =
      world_of({point("drifter", GENERATE(0.0, 1.0), {}, {1, 0, 0})}, GENERATE(2.0, -2.0));
  const double dt = world.settings().dt;
  world.submit({Stamp{1, 0.25}, Burn{0, {0, 4, 0}}});
  world.step();
  CHECK(world.ahead(0.125).body(0).motion.velocity == Vec3{1, 0, 0});
  CHECK(world.ahead(0.25).body(0).motion.velocity == Vec3{1, 4, 0});
  world.step();
  CHECK(world.body(0).motion == Motion{{2 * dt, 3 * dt, 0}, {1, 4, 0}});
  const Event event = world.take_events().at(0);
  CHECK(event.stamp == Stamp{1, 0.25});
  CHECK(event.time.tu == 1.25 * dt);
  CHECK(event.speed == 4);
}

TEST_CASE("a prograde burn inside a step gives Hohmann's ellipse, to second order") {
  const double mass = GENERATE(0.0, 1e-30);
  const auto miss = [&](std::int64_t steps) {
    // Half of the ellipse from r = 1 to r = 2, begun at t = 0.3 dt.
    const double half_period = pi * std::pow(1.5, 1.5);
    const double dt = half_period / static_cast<double>(steps);
    World world = circle(mass, dt);
    world.submit({Stamp{0, 0.3}, Burn{1, {std::sqrt(4.0 / 3) - 1, 0, 0}, Burn::Frame::orbit}});
    world.step(steps);
    const Vec3 apocentre = -2 * Vec3{std::cos(0.3 * dt), std::sin(0.3 * dt), 0};
    return norm(world.ahead(0.3).body(1).motion.position - apocentre);
  };
  CHECK(miss(4000) < 1e-5);
  CHECK_THAT(miss(2000) / miss(4000), WithinAbs(4, 0.05));
}

TEST_CASE("the orbit frame is prograde, normal and outward") {
  World world = circle(0, 0.1);
  world.submit({world.now(), Burn{1, {0.5, 0.25, 0.125}, Burn::Frame::orbit}});
  CHECK(world.body(1).motion.velocity == Vec3{0.125, 1.5, 0.25});
}

TEST_CASE("a body spawned about a moving parent appears where the parent is at that moment") {
  World world = world_of({point("parent", 1, {}, {10, 0, 0})}, 0.01);
  const Body moon = child_of(0, point("moon", GENERATE(0.0, 1e-30), {0, 1, 0}, {1, 0, 0}));
  CHECK(world.submit({Stamp{0, 0.5}, Spawn{moon, true}}) == 1);
  CHECK_FALSE(world.ahead(0.4).contains(1));
  CHECK(norm(world.ahead(0.5).body(1).motion.position - Vec3{0.05, 1, 0}) < 1e-16);
  world.step(100);
  const Vec3 relative = (world.body(1).motion - world.body(0).motion).position;
  CHECK(norm(relative - Vec3{std::sin(0.995), std::cos(0.995), 0}) < 1e-4);
}

TEST_CASE("accelerations are current after each change of mass") {
  World world = circle(0, 0.1);
  world.submit({world.now(), SetMass{0, 4}});
  CHECK(world.acceleration(1) == Vec3{-4, 0, 0});
  world.submit({world.now(), SetMass{1, 2}});
  CHECK(world.acceleration(0) == Vec3{2, 0, 0});
  world.submit({world.now(), SetMass{0, 0}});
  CHECK(world.acceleration(1) == Vec3{});
  CHECK_FALSE(world.body(1).parent);
  world.submit({world.now(), Delete{1}});
  CHECK(world.acceleration(0) == Vec3{});
  CHECK(world.ids() == std::vector<BodyId>{0});
}

TEST_CASE("a deleted body's satellites pass to its parent, and its id is never used again") {
  World world = make_world(load_scene("sol"));
  const BodyId earth = world.id_of("earth");
  world.submit({world.now(), Delete{earth}});
  CHECK(world.body(world.id_of("Moon")).parent == 0);
  CHECK(world.submit({world.now(), Spawn{point("new", 1e-9, {9, 9, 9})}}) == 37);
  CHECK_THROWS_AS(world.body(earth), InputError);
  CHECK_THROWS_WITH(world.id_of("Jupitr"), Contains("did you mean \"Jupiter\""));
}

TEST_CASE("what commands add is booked, so the totals still measure the integrator") {
  World world = circle(1e-3, 1e-4);
  const Totals first = world.totals();
  world.submit({Stamp{100, 0.5}, Spawn{point("guest", 0.2, {0, 3, 1}, {0.5, 0, 0})}});
  world.submit({Stamp{200, 0.5}, Burn{1, {0.1, 0, 0.2}}});
  world.submit({Stamp{300}, SetMass{0, 1.5}});
  world.submit({Stamp{400, 0.9}, Delete{1}});
  world.step(500);
  const Totals last = world.totals();
  CHECK(std::abs(last.energy - first.energy) > 0.01);
  CHECK_THAT(last.energy - world.booked().energy, WithinAbs(first.energy, 1e-11));
  CHECK(norm(last.momentum - world.booked().momentum - first.momentum) < 1e-15);
  CHECK(norm(last.angular_momentum - world.booked().angular_momentum - first.angular_momentum) <
        1e-15);
}

TEST_CASE("commands give the same world whether queued at the start or submitted on the way") {
  const std::vector<Command> commands{{Stamp{3}, Spawn{ball("rock", 1e-3, 0.1, {2, 0, 0})}},
                                      {Stamp{3}, Spawn{ball("twin", 1e-3, 0.1, {2.1, 0, 0})}},
                                      {Stamp{5, 0.5}, Burn{1, {0.1, 0, 0}}},
                                      {Stamp{8, 0.25}, SetStep{-0.02}},
                                      {Stamp{12}, SetMass{1, 1e-4}}};
  World queued = circle(0, 0.01);
  World live = queued;
  for (const Command& command : commands) {
    queued.submit(command);
    live.step(std::get<Stamp>(command.when).step - live.now().step);
    live.submit(command);
  }
  queued.step(20);
  live.step(8);
  CHECK(hash(live) == hash(queued));
  using enum Event::Kind;
  CHECK(kinds(queued.take_events()) ==
        std::vector{spawn, spawn, merge, burn, step_change, mass_change});
}

TEST_CASE("a change of step opens a segment, and timed commands keep their times") {
  World world = world_of({point("drifter", 1, {}, {1, 0, 0})}, 1);
  world.submit({Duration{-1.5}, Burn{0, {0, 1, 0}}});
  world.submit({Stamp{2, 0.5}, SetStep{-0.75}});
  world.step(3);
  CHECK(world.time().tu == 2.5);
  world.step(6);
  CHECK(world.now() == Stamp{9});
  CHECK(world.time().tu == -2);
  CHECK(norm(world.body(0).motion.position - Vec3{-2, -0.5, 0}) < 1e-15);
  CHECK(world.take_events().at(0).time.tu == 2.5);
}

TEST_CASE("a command that cannot be carried out is an event, and changes nothing") {
  const Action action = GENERATE(Action{Delete{7}}, Action{Burn{0, {1, 0, 0}, Burn::Frame::orbit}},
                                 Action{Spawn{child_of(1, point("orphan", 0, {5, 0, 0}))}},
                                 Action{Spawn{child_of(0, point("inside", 1, {})), true}});
  World world = world_of({point("star", 1, {}), point("dust", 0, {1, 0, 0})}, 0.01);
  World plain = world;
  world.submit({Stamp{1}, action});
  world.step(3);
  plain.step(3);
  CHECK(kinds(world.take_events()) == std::vector{Event::Kind::rejection});
  CHECK(world.size() == 2);
  CHECK(same_bits(world, 1, plain, 1));
}

TEST_CASE("malformed and past commands are refused at once") {
  World world = circle(0, 0.1);
  world.step(2);
  const std::string before = hash(world);
  CHECK_THROWS_AS(world.submit({Stamp{1}, Delete{1}}), InputError);
  CHECK_THROWS_AS(world.submit({Stamp{3, 1.0}, Delete{1}}), InputError);
  CHECK_THROWS_AS(world.submit({Stamp{3}, SetMass{1, -1}}), InputError);
  CHECK_THROWS_AS(world.submit({Stamp{3}, SetStep{0}}), InputError);
  CHECK_THROWS_AS(world.submit({Stamp{3}, Burn{1, {std::nan(""), 0, 0}}}), InputError);
  CHECK_THROWS_AS(world.submit({Stamp{3}, Spawn{point("", 0, {}), true}}), InputError);
  CHECK_THROWS_AS(world.step(-1), InputError);
  CHECK(hash(world) == before);
}

}  // namespace orrery::test
