#include <fmt/format.h>

#include <cmath>
#include <iterator>
#include <ostream>

#include "orrery/csv.hpp"
#include "orrery/elements.hpp"
#include "orrery/internal/helpers.hpp"
#include "orrery/units.hpp"
#include "text/cell.hpp"

namespace orrery {
namespace {

// Each factor turns simulation units into the column's.
struct Columns {
  std::string_view time, mass, radius, length_suffix, speed_suffix;
  double mass_factor, radius_factor, length_factor, speed_factor;
};

Columns columns_for(Units choice) {
  using namespace units;
  switch (choice) {
    case Units::km:
      return {"jd_tdb",      "gm_km3_s2", "radius_km", "_km",     "_km_s",
              gm_sun_km3_s2, au_km,       au_km,       speed_km_s};
    case Units::au:
      return {"jd_tdb", "mass_msun", "radius_km", "_au", "_au_d", 1, au_km, 1, speed_au_d};
    default:
      return {"t", "m", "radius", "", "", 1, 1, 1, 1};
  }
}

void append_motion(std::string& line, const Motion& motion, const Columns& columns) {
  const Vec3 r = columns.length_factor * motion.position;
  const Vec3 v = columns.speed_factor * motion.velocity;
  fmt::format_to(std::back_inserter(line), ",{},{},{},{},{},{}", r.x, r.y, r.z, v.x, v.y, v.z);
}

// Cells stay empty where a value does not exist.
void append_elements(std::string& line, const Motion& motion, double mu, const Columns& columns) {
  const auto elements = to_elements(motion, mu);
  if (!elements) {
    line += ",,,,,,,,";
    return;
  }
  const auto& [q, e, i_deg, node_deg, argp_deg, tp] = *elements;
  const double anomaly = 0 - tp * mean_motion_deg(*elements, mu);
  const auto unless_parabolic = [parabolic = e == 1](double value) {
    return parabolic ? "" : fmt::to_string(value);
  };
  fmt::format_to(std::back_inserter(line), ",{},{},{},{},{},{},{},{}",
                 unless_parabolic(columns.length_factor * semi_major_axis(*elements)),
                 columns.length_factor * q, e, i_deg, node_deg, argp_deg,
                 unless_parabolic(e < 1 && anomaly < 0 ? std::fmod(anomaly + 360, 360) : anomaly),
                 tp);
}

}  // namespace

void write_csv_header(std::ostream& out, const CsvFormat& format) {
  const Columns c = columns_for(format.units);
  out << fmt::format("step,{},id,name,center,{},{},", c.time, c.mass, c.radius)
      << (format.elements
              ? fmt::format("a{0},q{0},e,i_deg,node_deg,argp_deg,mean_anom_deg,tp\n",
                            c.length_suffix)
              : fmt::format("x{0},y{0},z{0},vx{1},vy{1},vz{1}\n", c.length_suffix, c.speed_suffix));
}

void write_csv_sample(std::ostream& out, const World& world, const CsvFormat& format) {
  const Columns columns = columns_for(format.units);
  const double time = format.units == Units::sim ? world.time().tu : world.date().jd;
  const bool centred = format.center && world.contains(*format.center);
  std::string line;
  for (const BodyId id : world.ids()) {
    const Body body = world.body(id);
    std::optional<BodyId> center_id = format.elements ? body.parent : std::nullopt;
    if (centred) center_id = format.center;
    const Body center = center_id ? world.body(*center_id) : Body{};
    line = fmt::format("{},{},{},{},{},{},{}", world.now().step, time, id, text::to_cell(body.name),
                       text::to_cell(center.name), columns.mass_factor * body.mass,
                       columns.radius_factor * body.radius);
    if (format.elements) {
      append_elements(line, body.motion - center.motion, center_id ? center.mass + body.mass : 0,
                      columns);
    } else {
      append_motion(line, body.motion - center.motion, columns);
    }
    out << line << '\n';
  }
}

std::string csv_cell(std::string_view text) { return text::to_cell(text); }

void write_csv_accelerations(std::ostream& out, const World& world) {
  out << "id,name,ax,ay,az\n";
  for (const BodyId id : world.ids()) {
    const Vec3 a = world.acceleration(id);
    out << fmt::format("{},{},{},{},{}\n", id, text::to_cell(world.body(id).name), a.x, a.y, a.z);
  }
}

}  // namespace orrery
