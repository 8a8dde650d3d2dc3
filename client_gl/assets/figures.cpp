#include "assets/figures.hpp"

#include <array>

#include "assets/stars.hpp"
#include "orrery/internal/appearance.hpp"
#include "orrery/units.hpp"

namespace orrery::client {
namespace {

struct Figure {
  std::string_view name;
  Vec3 axes_km;
  double pole_ra;  // Degrees, in the ICRF.
  double pole_dec;
  double meridian;  // At the default epoch.
  double daily_turn;
};

// Credit: the IAU WGCCRE 2015 report. Bodies for which it has no rotation stand still and upright.
constexpr auto figures = std::to_array<Figure>({
    {"Sun", {695700.0, 695700.0, 695700.0}, 286.13, 63.87, 146.3306, 14.1844},
    {"Mercury", {2440.53, 2440.53, 2438.26}, 281.001772, 61.414226, 303.971379, 6.1385108},
    {"Venus", {6051.8, 6051.8, 6051.8}, 272.76, 67.16, 132.381191, -1.4813688},
    {"Earth", {6378.1366, 6378.1366, 6356.7519}, 359.83334, 89.85518, 10.120568, 360.9856235},
    {"Moon", {1737.4, 1737.4, 1737.4}, 271.260143, 67.996872, 246.440341, 13.17635815},
    {"Mars", {3396.19, 3396.19, 3376.2}, 317.653199, 52.870354, 262.342911, 350.891982443297},
    {"Phobos", {13.0, 11.4, 9.1}, 317.380041, 51.815242, 30.283517, 1128.84475928},
    {"Deimos", {7.8, 6.0, 5.1}, 313.921197, 54.309638, 201.562331, 285.16188899},
    {"Jupiter", {71492.0, 71492.0, 66854.0}, 268.057704, 64.49669, 290.074, 870.536},
    {"Io", {1829.4, 1819.4, 1815.7}, 268.118893, 64.496766, 153.175592, 203.4889538},
    {"Europa", {1562.6, 1560.3, 1559.5}, 267.163247, 64.753641, 101.909169, 101.3747235},
    {"Ganymede", {2631.2, 2631.2, 2631.2}, 268.083978, 64.361771, 165.332125, 50.3176081},
    {"Callisto", {2410.3, 2410.3, 2410.3}, 268.176553, 64.759551, 269.679359, 21.5710715},
    {"Saturn", {60268.0, 60268.0, 54364.0}, 40.57964, 83.53596, 63.194142, 810.7939024},
    {"Mimas", {207.8, 196.7, 190.6}, 50.399954, 82.455557, 170.235415, 381.994555},
    {"Enceladus", {256.6, 251.4, 248.3}, 40.65064, 83.51896, 239.804551, 262.7318996},
    {"Tethys", {538.4, 528.3, 526.3}, 34.279332, 84.338265, 180.19853, 190.6979085},
    {"Dione", {563.4, 561.3, 559.6}, 40.65064, 83.51896, 279.077939, 131.5349316},
    {"Rhea", {765.0, 763.1, 762.4}, 43.432152, 83.493979, 288.657173, 79.6900478},
    {"Titan", {2575.15, 2574.78, 2574.47}, 39.4827, 83.4279, 28.845681, 22.5769768},
    {"Hyperion", {180.1, 133.0, 102.7}, 270, 66.56, 0, 0},
    {"Iapetus", {745.7, 745.7, 712.1}, 317.13326, 74.73282, 249.91055, 4.5379572},
    {"Uranus", {25559.0, 25559.0, 24973.0}, 257.311, -15.175, 136.988725, -501.1600928},
    {"Miranda", {240.4, 234.2, 232.9}, 253.495516, -13.209054, 199.927055, -254.6906892},
    {"Ariel", {581.1, 577.9, 577.7}, 257.158375, -15.001916, 197.206712, -142.8356681},
    {"Umbriel", {584.7, 584.7, 584.7}, 257.226676, -15.049972, 277.585423, -86.8688923},
    {"Titania", {788.9, 788.9, 788.9}, 257.24843, -14.881673, 143.819722, -41.3514316},
    {"Oberon", {761.4, 761.4, 761.4}, 257.556272, -15.198262, 235.204394, -26.7394932},
    {"Neptune", {24764.0, 24764.0, 24341.0}, 299.498985, 42.960154, 183.762631, 541.1397757},
    {"Triton", {1352.6, 1352.6, 1352.6}, 304.173927, 20.639372, 324.32847, -61.2572637},
    {"Pluto", {1188.3, 1188.3, 1188.3}, 132.993, -6.163, 229.389921, 56.3625225},
    {"Charon", {606.0, 606.0, 606.0}, 132.993, -6.163, 49.389921, 56.3625225},
    {"Ceres", {487.3, 487.3, 446.0}, 291.418, 66.764, 173.5138, 952.1532},
    {"Pallas", {256.5, 256.5, 256.5}, 33.0, -3.0, 101.8874, 1105.8036},
    {"Vesta", {289.0, 280.0, 229.0}, 309.031, 42.235, 247.6813, 1617.3329428},
    {"Halley", {8.0, 4.0, 4.0}, 270, 66.56, 0, 0},
    {"Apophis", {0.17, 0.17, 0.17}, 270, 66.56, 0, 0},
});
constexpr double days_of_precession = 3e6;  // Beyond them the IAU's series for Earth runs wild.
constexpr Figure unknown{"", {1, 1, 1}, 270, 66.56, 0, 360};

}  // namespace

Pose pose_of(std::string_view name, const Date& date) {
  const auto* found = std::ranges::find(figures, name, &Figure::name);
  const Figure& figure = found != figures.end() ? *found : unknown;
  const double days = (date - default_epoch).tu * units::tu_s / units::day_s;
  const double angle = std::fmod(figure.meridian + figure.daily_turn * days, 360) * degree;
  const Vec3 pole = from_catalogue(figure.pole_ra, figure.pole_dec);
  const Vec3 node = from_catalogue(figure.pole_ra + 90, 0);
  const Vec3 meridian = std::cos(angle) * node + std::sin(angle) * cross(pole, node);
  const Vec3& axes = figure.axes_km;
  Pose pose{{meridian, cross(pole, meridian), pole}, axes / std::cbrt(axes.x * axes.y * axes.z)};
  if (name == "Earth" && std::abs(days) < days_of_precession) {
    const auto [x, y, z] = sky::earth_axes(date);
    pose.axes = {x, y, z};
  }
  return pose;
}

}  // namespace orrery::client
