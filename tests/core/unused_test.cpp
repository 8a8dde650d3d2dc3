// Every column and key is used or refused.
#include <cmath>
#include <sstream>

#include "files.hpp"
#include "orrery/elements.hpp"
#include "orrery/quantity.hpp"
#include "support.hpp"

namespace orrery::test {
namespace {

constexpr double km = 1 / units::au_km;
const std::string km_state = "x_km,y_km,z_km,vx_km_s,vy_km_s,vz_km_s\n";

Scene sky_with(const std::string& text) {
  const Folder folder;
  folder.write("added.csv", text);
  return load_scene("sky", {.add = {folder / "added.csv"}});
}

Motion about(const Scene& scene, std::string_view body, std::string_view centre) {
  return scene.bodies[id_of(scene, body)].motion - scene.bodies[id_of(scene, centre)].motion;
}

}  // namespace

TEST_CASE("a state is about the center, or the parent, that stands beside it") {
  const std::string column = GENERATE("center", "centre", "parent");
  const Scene scene =
      sky_with("name," + column + ',' + km_state + "relay,Earth,42164.17,0,0,0,3.07466,0\n");
  CHECK(norm(about(scene, "relay", "Earth").position - Vec3{42164.17 * km, 0, 0}) < 1e-6 * km);
  CHECK_THAT(about(scene, "relay", "Earth").velocity.y * units::speed_km_s,
             WithinAbs(3.07466, 1e-12));
  CHECK(scene.bodies.back().parent == id_of(scene, "Earth"));
}

TEST_CASE("centres may differ by row, come later, and have elements") {
  const Scene chain = table(
      "name,center,m,x,y,z,vx,vy,vz\nmoon,planet,0,0.01,0,0,0,0.3,0\n"
      "planet,star,1e-3,1,0,0,0,1,0\nstar,,1,5,0,0,0,0,2\n");
  CHECK(chain.bodies[0].motion == Motion{{6.01, 0, 0}, {0, 1.3, 2}});
  const Scene mixed = table(
      "name,center,m,a,x,y,z,vx,vy,vz\nstar,,1,,,,,,,\nplanet,,1e-3,1,,,,,,\n"
      "moon,planet,1e-6,,0,0.01,0,-0.3,0,0\n");
  CHECK(norm(about(mixed, "moon", "planet").position - Vec3{0, 0.01, 0}) < 1e-15);
  CHECK_THROWS_WITH(table("name,center,m,x,y,z,vx,vy,vz\na,b,1,1,0,0,0,0,0\nb,a,1,2,0,0,0,0,0\n"),
                    Contains("itself"));
  CHECK_THROWS_WITH(sky_with("name,center," + km_state + "relay,Eart,42164,0,0,0,3,0\n"),
                    Contains("Earth"));
}

TEST_CASE("a state beside a parent is read in the only way that fits, or refused") {
  const std::string system =
      "name,parent,m,x,y,z,vx,vy,vz\nstar,,1,0,0,0,0,0,0\nplanet,star,1e-3,1,0,0,0,1,0\n";
  CHECK(table(system + "moon,planet,0,0.01,0,0,0,0.3,0\n").bodies[2].motion ==
        Motion{{1.01, 0, 0}, {0, 1.3, 0}});
  CHECK(table(system + "moon,planet,0,1.01,0,0,0,1.3,0\n").bodies[2].motion ==
        Motion{{1.01, 0, 0}, {0, 1.3, 0}});
  // The Sun is a million km from the origin, and an asteroid orbits either.
  CHECK_THROWS_WITH(sky_with("name,parent," + km_state + "rock,Sun,4e8,0,0,0,18,0\n"),
                    Contains("about the origin or about its parent") && Contains("center"));

  const std::string relay =
      "[catalogue]\n[[body]]\nname = 'relay'\nparent = 'Earth'\nposition = ['42164 km', 0, 0]\n";
  CHECK_THAT(norm(about(toml(relay), "relay", "Earth").position) / km, WithinAbs(42164, 1e-6));
  CHECK(toml(relay + "relative = false").bodies.back().motion.position ==
        Vec3{42164 / units::au_km, 0, 0});
  const Scene absolute = toml(relay + "relative = false");
  std::ostringstream saved;
  write_scene(saved, absolute);
  CHECK(toml(saved.str()).bodies.back().motion == absolute.bodies.back().motion);
}

TEST_CASE("a bare column beside one with a unit is refused, with the title to use") {
  CHECK_THROWS_WITH(table("name,mass_kg,x_km,y_km,z_km,vx,vy,vz\nEarth,5.972e24,0,0,0,0,0,0\n"),
                    Contains("vy_km_s"));
  CHECK_THROWS_WITH(table("name,m," + km_state + "Earth,5.972e24,0,0,0,0,0,0\n"),
                    Contains("mass_kg"));
  CHECK_THROWS_WITH(table("name,mass_msun,radius,a_au\nSun,1,695700,\n"), Contains("radius_km"));
  CHECK_THROWS_WITH(table("name,m,x_au,y_au,z_au,vx,vy,vz\nSun,1,0,0,0,0,0,0\n"),
                    Contains("vx_au_d"));
  CHECK_NOTHROW(table("name,m,a_au\nSun,1,\nP,0,1\n"));
}

TEST_CASE("an orbit that encloses a second star is about the pair") {
  const std::string rows = GENERATE("B,0.2,0.224,0.16\nplanet,3e-4,0.705,0.007\n",
                                    "planet,0,0.705,0.007\nB,0.2,0.224,0.16\n");
  Scene scene = table("name,mass_msun,a_au,e\nA,0.69,,\n" + rows);
  scene.end = parse_duration("20 yr");
  for (const World& world : samples_of(scene, parse_duration("50 d"))) {
    const Motion pair =
        (1 / 0.89) * (0.69 * world.motion(0) + 0.2 * world.motion(world.id_of("B")));
    CHECK_THAT(norm((world.motion(world.id_of("planet")) - pair).position), WithinAbs(0.7, 0.08));
  }
  const Scene named = table("name,parent,m,a\nA,,0.69,\nB,,0.2,0.224\nplanet,A,0,0.705\n");
  CHECK_THAT(about(named, "planet", "A").velocity.y, WithinRel(std::sqrt(0.69 / 0.705), 1e-14));
  const Scene inside = table("name,m,a\nA,0.69,\nB,0.2,20\nplanet,0,0.705\n");
  CHECK_THAT(about(inside, "planet", "A").velocity.y, WithinRel(std::sqrt(0.69 / 0.705), 1e-14));
  CHECK_THROWS_WITH(parse_command("action = 'spawn'\nname = 'late'\na = 2", named),
                    Contains("second star"));
}

TEST_CASE("values that contradict the ones that count are refused") {
  const std::string both = "name,m,a,x,y,z,vx,vy,vz\nstar,1,,0,0,0,0,0,0\n";
  CHECK_NOTHROW(table(both + "planet,0,1,1,0,0,0,1,0\n"));
  CHECK_THROWS_WITH(table(both + "planet,0,2,1,0,0,0,1,0\n"), Contains("only one of the two"));
  CHECK_THROWS_WITH(sky_with("name,t,a\nrock,0,2\nstone,5,2\n"), Contains("another time"));
  CHECK_THROWS_WITH(sky_with("name,parent,center,a\nrock,Sun,Earth,2\n"), Contains("another body"));
}

TEST_CASE("a key that the other settings leave without effect is refused") {
  const std::string keys =
      GENERATE("restitution = 0.5", "stride = '1 h'", "theta = 0.5\ngravity = 'direct'",
               "tree_threshold = 5\nintegrator = 'adaptive'");
  CHECK_THROWS_WITH(toml("[settings]\n" + keys + "\n[catalogue]"), Contains("no effect"));
  CHECK_THROWS_WITH(load_scene("planets", {.max_gap = Duration{1}}), Contains("need a file"));
}

}  // namespace orrery::test
