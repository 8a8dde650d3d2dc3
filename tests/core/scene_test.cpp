#include "orrery/elements.hpp"
#include "support.hpp"

namespace orrery::test {
namespace {

constexpr std::string_view nested = R"(
units = "sim"
body = [
  {name = "moon", parent = "planet", mass = 0.01, a = 0.1, e = 0.2, i = 50, mean_anom = 80},
  {name = "star", mass = 2},
  {name = "planet", parent = "star", mass = 0.03, a = 3, e = 0.1, i = 10, node = 20, argp = 30, barycentre = true},
  {name = "dust", parent = "moon", a = 0.001},
])";

Elements elements_of(const Scene& scene, BodyId id) {
  const Body& body = scene.bodies[id];
  const Body& parent = scene.bodies[body.parent.value()];
  return to_elements(body.motion - parent.motion, body.mass + parent.mass).value();
}

SceneOptions scaled(double scale) {
  SceneOptions options;
  options.incl_scale = scale;
  return options;
}

}  // namespace

TEST_CASE("nested systems are composed about their barycentres, with no momentum") {
  const Scene scene = toml(nested);
  const auto& bodies = scene.bodies;
  CHECK_THAT(semi_major_axis(elements_of(scene, 0)), WithinRel(0.1, 1e-13));
  CHECK_THAT(semi_major_axis(elements_of(scene, 3)), WithinRel(0.001, 1e-11));
  const Motion pair = 0.25 * bodies[0].motion + 0.75 * bodies[2].motion;
  const Elements outer = to_elements(pair - bodies[1].motion, 2.04).value();
  CHECK_THAT(semi_major_axis(outer), WithinRel(3, 1e-14));
  CHECK_THAT(outer.e, WithinRel(0.1, 1e-13));
  const Motion moment = 0.04 * pair + 2 * bodies[1].motion;
  CHECK(norm(moment.position) < 1e-16);
  CHECK(norm(moment.velocity) < 1e-16);
}

TEST_CASE("a central body with a state of its own stays where it is") {
  const Scene scene = toml(R"(body = [
    {name = "star", mass = "1 msun", position = ["1 au", 0, 0], velocity = [0, 0, "1 au/tu"]},
    {name = "twin", mass = "3 msun", a = "149597870.7 km"}])");
  CHECK(scene.bodies[0].motion == Motion{{1, 0, 0}, {0, 0, 1}});
  CHECK(scene.bodies[1].motion == Motion{{2, 0, 0}, {0, 2, 1}});
}

TEST_CASE("a chain of satellites may be very deep") {
  std::string text = "name,parent,m,a\n0,,1,\n";
  for (int i = 1; i <= 100000; ++i)
    text += std::to_string(i) + "," + std::to_string(i - 1) + ",1,1\n";
  const Scene scene = table(text);
  CHECK(scene.bodies.back().motion.position.x - scene.bodies[0].motion.position.x == 100000);
}

TEST_CASE("the inclination scale turns the three plane angles and nothing else") {
  const Elements before = elements_of(load_scene("sol"), 9);  // Io
  const Elements after = elements_of(load_scene("sol", scaled(0.5)), 9);
  CHECK_THAT(after.i_deg, WithinRel(before.i_deg / 2, 1e-9));
  CHECK_THAT(after.node_deg, WithinRel(before.node_deg / 2, 1e-9));
  CHECK_THAT(after.argp_deg, WithinRel(before.argp_deg / 2, 1e-9));
  CHECK_THAT(after.q, WithinRel(before.q, 1e-9));
  CHECK_THAT(after.tp, WithinRel(before.tp, 1e-9));
  CHECK_THAT(elements_of(toml(nested, scaled(2)), 0).i_deg, WithinRel(100, 1e-13));
  CHECK(hash(make_world(load_scene("sol", scaled(1)))) == hash(make_world(load_scene("sol"))));
}

TEST_CASE("the planets scene has each system at its barycentre") {
  const Scene sol = load_scene("sol");
  const Scene planets = load_scene("planets");
  REQUIRE(planets.bodies.size() == 9);
  const Body& earth = sol.bodies[3];
  const Body& moon = sol.bodies[4];
  // DE440's GM of the Earth-Moon barycentre.
  CHECK_THAT(planets.bodies[3].mass * units::gm_sun_km3_s2, WithinRel(403503.235625, 1e-11));
  const Vec3 moment = earth.mass * earth.motion.position + moon.mass * moon.motion.position;
  CHECK(norm(planets.bodies[3].motion.position - moment / planets.bodies[3].mass) < 1e-15);
  CHECK(planets.bodies[0].motion == sol.bodies[0].motion);
}

TEST_CASE("generated bodies follow the count and the seed") {
  SceneOptions options;
  options.count = 50;
  const Scene scene = load_scene("measure", options);
  REQUIRE(scene.bodies.size() == 87);
  for (BodyId id = 37; id < 87; ++id) {
    const Elements orbit = elements_of(scene, id);
    REQUIRE((orbit.e < 1e-14 && orbit.q >= 0.5 && orbit.q <= 5));
  }
  CHECK(load_scene("measure").bodies[86].motion == scene.bodies[86].motion);
  options.seed = 2;
  CHECK(load_scene("measure", options).bodies[86].motion != scene.bodies[86].motion);
  CHECK_THROWS_WITH(load_scene("sol", options), Contains("generator"));
  options.count = 1'000'000'000'000;
  CHECK_THROWS_WITH(load_scene("measure", options), Contains("memory"));
}

TEST_CASE("a scene of format 1 opens whole") {
  const Scene scene = load_scene(ORRERY_SAMPLES "/format-1.toml");
  CHECK(scene.name == "Sample");
  CHECK(scene.settings.dt == parse_duration("2 h").tu);
  CHECK(scene.settings.collisions == Collisions::off);
  CHECK(scene.settings.softening == 1000 / units::au_km);
  CHECK(scene.start == parse_date("2026-02-01T12:00:00"));
  CHECK(std::get<Date>(scene.end) == parse_date("2026-03-01 TDB"));
  std::string names;
  for (const Body& body : scene.bodies) names += body.name + ",";
  CHECK(names == "Sun,Earth,Comet,Stone,Pebble,grain 1,grain 2,");
  CHECK(scene.bodies[4].parent == 1);
  CHECK_THAT(elements_of(scene, 2).tp, WithinRel(parse_duration("10 d").tu, 1e-12));
  REQUIRE(scene.commands.size() == 5);
  const World end = end_of(scene);
  CHECK(end.body(end.id_of("Probe")).mass == 1000 / units::sun_kg);
  CHECK_FALSE(end.contains(3));
}

TEST_CASE("a faulty scene is refused with its file, line and cause") {
  const auto [text, expected] = GENERATE(Catch::Generators::table<std::string, std::string>({
      {"[settings]\nsoftning = 0",
       "test.toml:2: unknown key \"softning\"; did you mean \"softening\"?"},
      {"[[bodys]]", "test.toml:1: unknown key \"bodys\"; did you mean \"body\"?"},
      {"format = 2\nnovelty = 1", "test.toml:1: format: this Orrery reads format 1"},
      {"\n\nname = ", "test.toml:3: "},
      {"", "test.toml: the scene has no bodies"},
      {"[settings]\ndt = 1", "test.toml:2: dt: expected a duration with a unit"},
      {"[settings]\ncollisions = 'stick'", "test.toml:2: collisions: expected merge or"},
      {"[settings]\nsteps = 1\nfor = '1 d'", "only one of"},
      {"epoch = '2026-02-30'", "test.toml:1: epoch: \"2026-02-30\": month 2 of 2026 has no day 30"},
      {"[catalogue]\nmodel = 'n16'\nsystems = true", "systems: is not for the model n16"},
      {"[catalogue]\nbodies = ['Marz']",
       "test.toml:2: bodies: no body is named \"Marz\"; did you mean \"Mars\"?"},
      {"[[body]]\nname = 'a'\nradius = 6371", "test.toml:3: radius: expected a number with a unit"},
      {"[[body]]\nname = 'a'\nmass = '1 au'",
       "test.toml:3: mass: expected a number with a unit (msun"},
      {"[[body]]\nname = 'a'\nmass = '-1 kg'", "test.toml:3: mass: must not be negative"},
      {"[[body]]\nname = 'a'\ne = nan", "test.toml:3: e: expected a finite number"},
      {"[[body]]\nname = 'a'\nposition = [0, 0]",
       "test.toml:3: position: expected a list of three"},
      {"[[body]]\nmass = '1 kg'", "test.toml:1: name: this key is missing"},
      {"[catalogue]\n[[body]]\nname = 'a'", "test.toml:2: \"a\": it needs a position"},
      {"[[body]]\nname = 'a'\n[[body]]\nname = 'b'", "test.toml:3: \"b\": it needs a position"},
      {"[catalogue]\n[[body]]\nname = 'Io'\na = '1 au'",
       "test.toml:2: the name \"Io\" is already used"},
      {"[catalogue]\n[[body]]\nname = 'a'\na = '1 au'\ne = 1.5", "test.toml:2: a must be negative"},
      {"[catalogue]\n[[body]]\nname = 'a'\na = '1 au'\nparent = 'Halley'",
       "\"Halley\" has no mass"},
      {"units = 'sim'\nbody = [{name = 'a', parent = 'b', mass = 1, a = 1},\n{name = 'b', parent = "
       "'a', mass = 1, a = 1}]",
       "orbits itself"},
      {"[[table]]\nfile = 'missing.csv'", "test.toml:2: file: missing.csv: cannot be read"},
      {"[catalogue]\n[[command]]\naction = 'delete'\nbody = 'Io'",
       "test.toml:2: a command needs either at"},
      {"[catalogue]\n[[command]]\naction = 'delete'\nstep = 1\nbody = 'Eo'",
       "test.toml:5: body: no body"},
  }));
  const std::string& source = text;
  CHECK_THROWS_WITH(toml(source), Contains(expected));
}

TEST_CASE("absurd nesting in a scene is refused") {
  std::string dotted;
  for (int i = 0; i < 200000; ++i) dotted += "a.";
  CHECK_THROWS_AS(toml("[" + dotted + "a]"), InputError);
  CHECK_THROWS_AS(toml("a = " + std::string(200000, '[')), InputError);
}

}  // namespace orrery::test
