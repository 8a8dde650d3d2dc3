#include "orrery/elements.hpp"
#include "orrery/internal/helpers.hpp"
#include "support.hpp"

namespace orrery::test {
namespace {

double round_trip_error(const Motion& motion, double mu) {
  const Motion back = to_motion(to_elements(motion, mu).value(), mu);
  return std::max(norm(back.position - motion.position) / norm(motion.position),
                  norm(back.velocity - motion.velocity) / norm(motion.velocity));
}

}  // namespace

TEST_CASE("a parabola reaches the end of its latus rectum when Barker's equation says") {
  const Motion motion = to_motion({.q = 1, .e = 1, .tp = -1.885618083164127}, 1);
  CHECK(norm(motion.position - Vec3{0, 2, 0}) < 1e-15);
  CHECK(norm(motion.velocity - Vec3{-1, 1, 0} / std::sqrt(2.0)) < 1e-15);
}

TEST_CASE("orbits pass smoothly through e = 1") {
  const auto at = [](double e) {
    return to_motion({.e = e, .tp = -1.885618083164127}, 1).position;
  };
  CHECK(norm(at(1 - 1e-9) - Vec3{-2.0e-10, 1.9999999992, 0}) < 1e-13);
  CHECK(norm(at(1 + 1e-9) - Vec3{2.0e-10, 2.0000000008, 0}) < 1e-13);
}

TEST_CASE("a hyperbola is right before pericentre and long after") {
  const Vec3 before{-4.346683681107575, -10.85546780401985, 0};
  const Vec3 after{-500004.9077631867, 866037.3683795126, 0};
  CHECK(norm(to_motion({.e = 2, .tp = 10}, 1).position - before) < 1e-14 * norm(before));
  CHECK(norm(to_motion({.e = 2, .tp = -1e6}, 1).position - after) < 1e-14 * norm(after));
}

TEST_CASE("a clockwise orbit in the plane has an inclination of 180 degrees") {
  const Elements elements = to_elements({{0, 1, 0}, {1.2, 0, 0}}, 1).value();
  CHECK(elements.i_deg == 180);
  CHECK_THAT(elements.e, WithinAbs(0.44, 1e-15));
  CHECK_THAT(semi_major_axis(elements), WithinAbs(25.0 / 14, 2e-15));
  CHECK(to_motion(elements, 1).position.z == 0);
}

TEST_CASE("states survive a trip through elements where the angles are degenerate") {
  const double e = GENERATE(0.0, 1e-12, 0.3, 0.9, 1.0, 1.5);
  const double i = GENERATE(0.0, 1e-9 * 180 / pi, 90.0, 180 - 1e-9 * 180 / pi, 180.0);
  const double tp = GENERATE(0.0, -0.7, 3.0);
  CAPTURE(e, i, tp);
  CHECK(round_trip_error(to_motion({1, e, i, 40, 250, tp}, 1), 1) < 1e-14);
}

TEST_CASE("exact circles along the axes survive a trip through elements") {
  for (const Motion& motion : {Motion{{1, 0, 0}, {0, 1, 0}}, Motion{{0, -1, 0}, {-1, 0, 0}},
                               Motion{{0, 0, 1}, {1, 0, 0}}, Motion{{-1, 0, 0}, {0, 0, -1}}}) {
    CHECK(round_trip_error(motion, 1) < 1e-15);
  }
}

TEST_CASE("a radial orbit has no elements and gives no NaN") {
  CHECK_FALSE(to_elements({{1, 0, 0}, {0, 0, 0}}, 1));
  CHECK_FALSE(to_elements({{0.1, 0.2, 0.3}, {0.3, 0.6, 0.9}}, 1));
  CHECK_FALSE(to_elements({{0, 0, 0}, {0, 1, 0}}, 1));
  CHECK_FALSE(to_elements({{1, 0, 0}, {0, 1, 0}}, 0));
}

TEST_CASE("any conic obeys Kepler's equation and keeps its energy and angular momentum") {
  Random random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const double mu = std::exp(random.uniform(-20, 3));
    const double q = std::exp(random.uniform(-8, 4));
    const double e =
        trial % 2 == 0 ? random.uniform(0, 0.99) : 1.01 + std::exp(random.uniform(-3, 6));
    const double anomaly = random.uniform(-3, 3);
    const double a = q / std::abs(1 - e);
    const double mean = e < 1 ? anomaly - e * std::sin(anomaly) : e * std::sinh(anomaly) - anomaly;
    const double x = a * (e < 1 ? std::cos(anomaly) - e : e - std::cosh(anomaly));
    const auto [r, v] = to_motion({.q = q, .e = e, .tp = -mean * std::sqrt(a * a * a / mu)}, mu);
    CAPTURE(trial, e, anomaly);
    REQUIRE_THAT(r.x, WithinAbs(x, 1e-12 * norm(r)));
    REQUIRE_THAT(dot(v, v) / 2 - mu / norm(r), WithinRel(mu * (e - 1) / (2 * q), 1e-12));
    REQUIRE_THAT(cross(r, v).z, WithinRel(std::sqrt(mu * q * (1 + e)), 1e-12));
  }
}

TEST_CASE("Mercury's state gives the elements that JPL's state has") {
  // From DE440 at JD 2461041.5, in km and km/s, where mu is the sum of the two GMs.
  const double mu = 132712440041.27942 + 22031.868551400003;
  const Motion motion{{-32193656.906761672, -61216587.982984595, -2049979.9525798378},
                      {33.29912211950884, -20.323193266176915, -4.715026944319221}};
  const Elements elements = to_elements(motion, mu).value();
  CHECK_THAT(semi_major_axis(elements), WithinRel(57909051.279424176, 1e-13));
  CHECK_THAT(elements.e, WithinRel(0.20564261609562, 1e-13));
  CHECK_THAT(elements.i_deg, WithinRel(7.003422810415504, 1e-13));
  CHECK_THAT(elements.node_deg, WithinRel(48.29881667444637, 1e-13));
  CHECK_THAT(elements.argp_deg, WithinRel(29.198812723288498, 1e-13));
  CHECK_THAT(-elements.tp * mean_motion_deg(elements, mu), WithinRel(157.65115834245427, 1e-13));
}

TEST_CASE("impossible elements are refused") {
  CHECK_THROWS_AS(to_motion({.q = 0}, 1), InputError);
  CHECK_THROWS_AS(to_motion({.e = -0.1}, 1), InputError);
  CHECK_THROWS_AS(to_motion({}, 0), InputError);
  CHECK_THROWS_AS(to_motion({.tp = std::nan("")}, 1), InputError);
  CHECK_THROWS_AS(to_motion({.e = 2, .tp = HUGE_VAL}, 1), InputError);
}

TEST_CASE("the ecliptic is the equator turned by the obliquity") {
  const Vec3 equatorial{0, 0.9174820620691818, 0.3977771559319137};
  CHECK(norm(equatorial_to_ecliptic(equatorial) - Vec3{0, 1, 0}) < 3e-16);
}

}  // namespace orrery::test
