#include "catalogues.hpp"
#include "orrery/internal/helpers.hpp"
#include "text/designation.hpp"

namespace orrery::test {
namespace {

using listing::designation_of;
using listing::usual_name;

}  // namespace

TEST_CASE("the MPC's packed numbers and dates are unpacked") {
  const Folder folder;
  const std::string text = mpc_line("a0001", "", 2, "K25BL") + mpc_line("~000z", "", 3, "K25BL") +
                           mpc_line("~0010", "", 4, "K25BL");
  CHECK(describe_catalogue(folder.write("a", text))->earliest.jd == 2461000.5);
  const Scene scene = with("planets", text);
  CHECK(scene.bodies.at(9).name == "360001");
  CHECK(scene.bodies.at(10).name == "620061");
  CHECK(scene.bodies.at(11).name == "620062");
}

TEST_CASE("MPCORB, CometEls and SBDB give their elements") {
  const std::string asteroid = GENERATE(
      as<std::string>(), mpc_line("00433", "(433) Eros", 2),
      "full_name,epoch,e,a,i,om,w,ma\n\"   433 Eros (A898 PA)\",2461041.5,.1,2,10,30,20,90\n",
      "My "
      "asteroids\n\nPDES;name;epoch.mjd;e;q;i;om;w;ma\n433;Eros;61041;0,1;1,8;10;30;20;90\n;;;;;;;;"
      "\n");
  const Scene scene = with("planets", asteroid);
  const Elements orbit = orbit_of(scene, 9);
  CHECK(scene.bodies[9].name == "433 Eros");
  CHECK(scene.bodies[9].mass == 0);
  CHECK(norm(Vec3{orbit.i_deg, orbit.node_deg, orbit.argp_deg} - Vec3{10, 30, 20}) < 1e-11);
  CHECK(norm(Vec3{orbit.q, orbit.e, orbit.tp} - Vec3{1.8, 0.1, -std::sqrt(8.0) * pi / 2}) < 1e-12);

  const Elements comet =
      orbit_of(with("planets", comet_line("    CK26A010", "C/2026 A1 (Test)")), 9);
  CHECK(norm(Vec3{comet.q, comet.e, comet.tp} - Vec3{0.5, 1, 10.5 * day}) < 1e-12);
}

TEST_CASE("one body is one body in every source, and fragments and namesakes are not") {
  for (const auto& [a, b] :
       {std::pair("73P-B/Schwassmann-Wachmann", " 73P/Schwassmann-Wachmann 3-B"),
        {"C/2019 E3 (ATLAS)", "ATLAS (C/2019 E3)"},
        {"2014 AB1", " (2014 AB1)"}}) {
    CHECK(designation_of(usual_name(a)).code == designation_of(usual_name(b)).code);
  }
  const Scene comets = with(
      "sol", comet_line("0073P", "73P/Wachmann") + comet_line("0073P      b", "73P/Wachmann") +
                 comet_line("0073P      c", "73P-C/Wachmann") + comet_line("0001P", "1P/Halley"));
  CHECK(comets.bodies.size() == 40);
  CHECK_THAT(comets.warnings.at(0), Contains("already: \"1P/Halley\""));
  const Scene rocks =
      with("sol", mpc_line("00001", "(1) Ceres", 2) + mpc_line("00085", "(85) Io", 3) +
                      mpc_line("02688", "(2688) Halley", 4) + mpc_line("00085", "(85) Io", 3));
  REQUIRE(rocks.bodies.size() == 39);
  CHECK(rocks.bodies[38].name == "2688 Halley");
}

TEST_CASE("a limit and a match select, and change no bit of what is selected") {
  const std::string text = mpc_line("00433", "(433) Eros", 1.5, "K2511") +
                           mpc_line("01943", "(1943) Anteros", 2, "J9911") +
                           mpc_line("K14A01B", "2014 AB1", 3, "K2911");
  const Scene all = with("planets", text);
  const Scene first = with("planets", text, {.limit = 1});
  const Scene matched = with("planets", text, {.match = {"EROS", "2014 a*"}});
  REQUIRE(first.bodies.size() == 10);
  REQUIRE(matched.bodies.size() == 11);
  CHECK(same_bits(first.bodies[9].motion.position, all.bodies[9].motion.position));
  CHECK(same_bits(matched.bodies[10].motion.position, all.bodies[11].motion.position));
  CHECK_THROWS_WITH(with("planets", text, {.match = {"Vulcan"}}),
                    Contains("no added body matches"));
}

TEST_CASE("an added body is where its file puts it at its own epoch, about any centre") {
  const auto [centre, name] = GENERATE(Catch::Generators::table<std::string, std::string>(
      {{"Sun (10)", "Sun"}, {"Moon (301)", "Moon"}, {"99942 Apophis (2004 MN4)", "Apophis"}}));
  const double days = GENERATE(-40.25, 0.0, 3.0);
  const Motion given{{name == "Moon" ? 3e-5 : 0.3, 1e-6, 0},
                     {0, name == "Moon" ? 0.035 : 1.5, 0.001}};
  Scene scene =
      with("sky", horizons("Probe (spacecraft) (-99)", centre, default_epoch.jd + days, given));
  scene.end = Date{default_epoch.jd + days};
  const World end = end_of(scene);
  const Motion found = end.motion(end.id_of("Probe")) - end.motion(end.id_of(name));
  CHECK(norm(found.position - given.position) * units::au_km < 0.01);
}

TEST_CASE("past the gap a body moves along its conic, with a notice") {
  const Scene scene = with("planets", mpc_line("00433", "(433) Eros", 1, "K2511"),
                           {.max_gap = parse_duration("30d")});
  CHECK_THAT(scene.warnings.at(0), Contains("conics") && Contains("433 Eros"));
  CHECK_THAT(orbit_of(scene, 9).tp, WithinAbs(2 * pi - pi / 2 - 365 * day, 1e-12));
}

TEST_CASE("a listed GM counts only on request, and a mass column always") {
  const std::string text =
      "pdes,epoch,e,a,i,om,w,ma,GM,mass_msun\n7,2461031.5,.1,2,1,30.0000001,2,3,5,\n8,2461031.5,.1,"
      "3,1,2,3,4,,1e-12\n";
  const Scene plain = with("planets", text);
  CHECK(plain.bodies.at(9).mass == 0);
  CHECK(plain.bodies.at(10).mass == 1e-12);
  CHECK_THAT(plain.warnings.at(0), Contains("--masses"));
  CHECK(with("planets", text, {.masses = true}).bodies[9].mass == 5 / units::gm_sun_km3_s2);
}

TEST_CASE("a catalogue that cannot be read rightly is refused with its place and cause") {
  const std::string mpc = mpc_line("00433", "(433) Eros", 2);
  const std::string jpl =
      horizons("Probe (-99)", "Sun (10)", default_epoch.jd, {{1, 0, 0}, {0, 1, 0}});
  const std::string csv = "pdes,epoch,e,a,i,om,w,ma\n7,2461041.5,.1,2.5,10,30,20,90\n";
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {mpc + replaced(mpc, "30.00000", "3x.00000"), "added:2: columns 49-57 (node)"},
           {fmt::format("{0} {0}", mpc), "added:2: columns 27-35"},
           {mpc + mpc.substr(0, 99), "cut short"},
           {replaced(mpc, " 2.0000000", " 3.0000000"), "disagree"},
           {replaced(csv, "2.5,", "E2.5,"), "added:2: column 4 (a)"},
           {replaced(csv, "2.5,", "2.5x,"), "added:2: column 4 (a)"},
           {replaced(csv, ",30,", ",,"), "column 6 (om): the cell is empty"},
           {replaced(jpl, "149597870.7", ""), "added:11: column X"},
           {replaced(jpl, "GEOMETRIC", "LT CORRECTED"), "light time"},
           {replaced(jpl, "JDTDB", "JDUT"), "TDB"},
           {replaced(jpl, "J2000.0", "B1950.0"), "B1950"},
           {replaced(jpl, "Sun (10)", "Titan (606)"), "\"Titan\", which the scene lacks"},
           {replaced(jpl, "$$SOE", ""), "no table"}}) {
    CHECK_THROWS_WITH(with("planets", text), Contains(cause));
  }
}

}  // namespace orrery::test
