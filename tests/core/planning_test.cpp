#include "flights.hpp"
#include "orrery/elements.hpp"

namespace orrery::test {
namespace {

TEST_CASE("Lambert's arc over half a turn is the Hohmann ellipse, in the plane that is given") {
  const auto arc = lambert({1, 0, 0}, {-2, 0, 0}, 5.771474235728388, 1).value();
  CHECK(norm(arc.departure - Vec3{0, 1.154700538379252, 0}) < 1e-14);
  CHECK_THAT(arc.departure.y - 1, WithinAbs(0.15470054, 1e-8));
  CHECK_THAT(std::sqrt(0.5) + arc.arrival.y, WithinAbs(0.12975651, 1e-8));
  const auto polar = lambert({1, 0, 0}, {-2, 0, 0}, 5.771474235728388, 1, {{0, 1, 0}}).value();
  CHECK(norm(polar.departure - Vec3{0, 0, -1.154700538379252}) < 1e-14);
}

TEST_CASE("Lambert's solver finds again any conic, with any number of turns") {
  Random random(7);
  for (int k = 0; k < 3000; ++k) {
    const double e =
        k % 10 == 0 ? 1 + random.uniform(-1e-6, 1e-6) : random.uniform(0, k % 2 == 0 ? 0.95 : 4);
    Elements elements{random.uniform(0.3, 3), e,
                      random.uniform(0, 180), random.uniform(0, 360),
                      random.uniform(0, 360), random.uniform(-5, 5)};
    const double period = e < 0.999 ? 360 / mean_motion_deg(elements, 2) : 0;
    const int turns = period > 0 ? k % 7 : 0;
    const double time =
        period > 0 ? (turns + random.uniform(0.01, 0.99)) * period : random.uniform(0.1, 20);
    const Motion from = to_motion(elements, 2);
    elements.tp -= time;
    const Motion to = to_motion(elements, 2);
    double error = HUGE_VAL;
    std::vector<double> speeds;
    for (const bool high : {false, true}) {
      const auto arc = lambert(from.position, to.position, time, 2,
                               {cross(from.position, from.velocity), turns, high})
                           .value();
      error =
          std::min(error, norm(arc.departure - from.velocity) + norm(arc.arrival - to.velocity));
      speeds.push_back(norm(arc.departure));
    }
    INFO(k);
    REQUIRE(error < 1e-9);
    REQUIRE(speeds[0] <= speeds[1]);
  }
}

TEST_CASE("Lambert's solver says when there is no arc") {
  CHECK_FALSE(lambert({1, 0, 0}, {0, 1, 0}, 6, 1, {.revolutions = 1}));
  CHECK_FALSE(lambert({1, 0, 0}, {1, 0, 0}, 6, 1));
  CHECK_FALSE(lambert({1, 0, 0}, {0, 1, 0}, -1, 1));
  CHECK_FALSE(lambert({1, 0, 0}, {-1, 0, 0}, 3, 1, {{1, 0, 0}}));
}

TEST_CASE("the window to Mars of late 2026 is where DE421 has it") {
  const World world = make_world(load_scene("moon-transfer"));
  const Porkchop grid =
      porkchop(world, world.id_of("Selene"), parse_order("transfer to Mars at 400 km", world).goal,
               {280 * day, 330 * day, 270 * day, 340 * day, 51, 71});
  const auto check = [&](auto measure, double least, double tolerance, double leaving,
                         double flight) {
    const auto best = std::ranges::min_element(grid.cells, {}, measure);
    const auto cell = static_cast<std::size_t>(best - grid.cells.begin());
    CHECK_THAT(measure(*best), WithinAbs(least, tolerance));
    CHECK_THAT(grid.departure(cell / grid.flights) / day, WithinAbs(leaving, 1.01));
    CHECK_THAT(grid.flight(cell % grid.flights) / day, WithinAbs(flight, 1.01));
  };
  check([](const Porkchop::Cell& cell) { return cell.c3 / (km_s * km_s); }, 9.18, 0.01, 303, 294);
  check([](const Porkchop::Cell& cell) { return (cell.departure + cell.arrival) / km_s; }, 5.66,
        0.01, 304, 310);
}

TEST_CASE("an order reads back from its own words") {
  World world = make_world(load_scene("sol"));
  world.submit({Stamp{}, Spawn{point("Bob's \"at\", too", 0, {50, 0, 0})}});
  const std::string words =
      GENERATE("coast", "circularise", "orbit at 300 km by 35786 km inclination 28.5 deg",
               "if impact within 2 d, evade at 100 km", "if fuel below 50.5 kg, circularise",
               "if after 2027-03-01, transfer to Mars at 400 km",
               "if orbiting Mars, hold at Phobos behind 50 km within 500 m", "hold at L2 of Earth",
               "transfer to Venus leaving 2026-06-01 arriving 2026-12-01T12:00:00.000 TDB",
               "rendezvous with 'Bob''s \"at\", too'");
  CHECK(to_string(parse_order(words, world), world) == words);
}

TEST_CASE("orders may be typed as people say them") {
  const World world = make_world(load_scene("sol"));
  const auto [typed, meant] = GENERATE(Catch::Generators::table<std::string, std::string>(
      {{"If impact is predicted, evade", "if impact within 1 d, evade"},
       {"if fuel is below 0.05 t then PARK", "if fuel below 50 kg, circularise"},
       {"else  transfer to the moon, at 100km", "transfer to Moon at 100 km"},
       {"hold station at l4 of Jupiter", "hold at L4 of Jupiter"},
       {"orbit at 900 km by 200 km at inclination 90 deg",
        "orbit at 200 km by 900 km inclination 90 deg"}}));
  CHECK(to_string(parse_order(typed, world), world) == meant);
}

TEST_CASE("an order that could be misread is refused with its cause") {
  const World world = make_world(load_scene("sol"));
  const auto [typed, cause] = GENERATE(Catch::Generators::table<std::string, std::string>(
      {{"", "expected coast"},
       {"tranfser to Mars", "did you mean \"transfer\""},
       {"transfer to Marz", "did you mean \"Mars\""},
       {"transfer to Mars at 400", "unit"},
       {"orbit at 35,786 km", "35,786"},
       {"orbit at -5 km", "above zero"},
       {"orbit at 1 km at 2 km", "does not belong"},
       {"park within 3 km", "does not belong"},
       {"if fuel is low, park", "how low"},
       {"if impact evade", "comma"},
       {"hold at L2", "L2 of Earth"},
       {"transfer to 'Mars", "not closed"},
       {"orbit inclination 200 deg", "180"},
       {"transfer to Mars arriving 2027-01-01", "earlier leaving"}}));
  CHECK_THROWS_WITH(parse_order(typed, world), Contains(cause));
}

}  // namespace
}  // namespace orrery::test
