#include "assets/stars.hpp"

#include <boost/algorithm/string/split.hpp>
#include <sstream>

#include "assets/embedded.hpp"
#include "assets/looks.hpp"
#include "orrery/internal/helpers.hpp"

namespace orrery::client {
namespace {

using Row = std::vector<std::string>;

// Those below the header. No cell is quoted.
std::vector<Row> rows_of(const std::string& path) {
  std::istringstream table(embedded(path));
  std::vector<Row> rows;
  for (std::string line; std::getline(table, line);) {
    if (!line.starts_with('#'))
      boost::split(rows.emplace_back(), line, [](char letter) { return letter == ','; });
  }
  return {rows.begin() + 1, rows.end()};
}

Vec3 direction_in(const Row& row, std::size_t column) {
  return from_catalogue(std::stod(row[column]), std::stod(row[column + 1]));
}

// Kelvin, from the colour index B-V (Ballesteros 2012).
double temperature_of(double index) {
  return 4600 * (1 / (0.92 * index + 1.7) + 1 / (0.92 * index + 0.62));
}

}  // namespace

Vec3 from_catalogue(double ra_deg, double dec_deg) {
  return equatorial_to_ecliptic(toward(ra_deg * degree, dec_deg * degree));
}

const std::vector<Star>& bright_stars() {
  static const std::vector<Star> all = [] {
    std::vector<Star> stars;
    for (const Row& row : rows_of("assets/bright_stars.csv")) {
      const Colour colour =
          row[3].empty() ? Colour{255, 255, 255} : glow_at(temperature_of(std::stod(row[3])));
      stars.push_back({direction_in(row, 0), std::stod(row[2]), colour});
    }
    return stars;
  }();
  return all;
}

const Constellations& constellations() {
  static const Constellations all = [] {
    Constellations found;
    for (const Row& row : rows_of("assets/constellation_lines.csv"))
      found.lines.emplace_back(direction_in(row, 0), direction_in(row, 2));
    for (const Row& row : rows_of("assets/constellation_names.csv"))
      found.names.push_back({row[0], std::stoi(row[1]), direction_in(row, 2)});
    return found;
  }();
  return all;
}

Basis galactic_axes() {
  const Vec3 centre = from_catalogue(266.405, -28.936);
  const Vec3 pole = from_catalogue(192.859, 27.128);
  return {centre, cross(pole, centre), pole};
}

}  // namespace orrery::client
