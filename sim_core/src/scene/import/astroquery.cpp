// The tables that astroquery makes of Horizons' vectors or elements, saved as CSV or ECSV. They
// have a row for each time, in au and days, and say nothing of their centre or plane.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <unordered_map>

#include "orrery/elements.hpp"
#include "orrery/internal/helpers.hpp"
#include "orrery/units.hpp"
#include "scene/ecsv.hpp"
#include "scene/import/fields.hpp"
#include "text/designation.hpp"
#include "text/words.hpp"

namespace orrery::listing {
namespace {

using namespace units;

HeaderLine astroquery_header(std::string_view text) {
  return header_with(text, {"targetname", "datetime_jd", "datetime_str", "x", "vx", "e", "incl",
                            "omega", "ra", "dec"});
}

bool is_astroquery(std::string_view text) {
  const TitledRows titles(astroquery_header(text));
  return titles.has("targetname") || titles.has("datetime_jd") || titles.has("datetime_str");
}

class Reader {
 public:
  Reader(TitledRows& rows, std::string_view text) : rows_(rows), units_(ecsv_units(text)) {}

  Entry entry(std::string name) {
    Entry found{{std::move(name)}, rows_.date("datetime_jd")};
    found.alias = alias_in(rows_.cell("targetname"));
    found.minor = !is_major(rows_.cell("targetname"));
    const std::string_view named = rows_.cell(rows_.has("center") ? "center" : "centre");
    const std::string word = text::lower(named);
    if (!named.empty()) found.centre.name = named;
    if (word == "ssb" || word == "barycentre" || word == "barycenter")
      found.centre = {Centre::Kind::origin};
    Motion& motion = found.body.motion =
        rows_.has("x") ? from_vectors() : from_elements(found.centre, !named.empty());
    if (named.empty() && norm(motion.position) < sun_radius_km / au_km)
      throw InputError(
          "it would be inside the Sun; add a column center that names the body that it is about");
    const std::string plane = text::lower(rows_.cell("refplane"));
    if (plane == "earth" || plane == "frame") {
      motion = {equatorial_to_ecliptic(motion.position), equatorial_to_ecliptic(motion.velocity)};
    } else if (!plane.empty() && plane != "ecliptic") {
      throw InputError("refplane: expected ecliptic or earth, got " + text::quote(plane));
    }
    assumes_centre = assumes_centre || (named.empty() && found.centre.kind == Centre::Kind::body);
    assumes_plane = assumes_plane || plane.empty();
    return found;
  }

  // "Mars (499)" is a planet, a moon or a spacecraft.
  static bool is_major(std::string_view target) {
    const std::size_t open = target.rfind(" (");
    return open != std::string_view::npos &&
           target.find_first_not_of("-0123456789)", open + 2) == std::string_view::npos;
  }

  bool assumes_centre = false;
  bool assumes_plane = false;

 private:
  // In au, days and degrees, unless an ECSV file names others.
  double measure(const std::string& title) {
    constexpr std::array<std::pair<std::string_view, double>, 9> sizes{
        {{"au", 1},
         {"km", 1 / au_km},
         {"m", 1e-3 / au_km},
         {"au_d", 1},
         {"km_s", day_s / au_km},
         {"m_s", 1e-3 * day_s / au_km},
         {"deg", 1},
         {"rad", 180 / std::numbers::pi},
         {"deg_d", 1}}};
    const auto unit = units_.find(title.substr(0, title.find('\'')));
    if (unit == units_.end()) return rows_.number(title);
    const auto* size =
        std::ranges::find(sizes, unit->second, [](const auto& entry) { return entry.first; });
    if (size == sizes.end())
      throw InputError(
          fmt::format("the column {} has the unknown unit {}", title, text::quote(unit->second)));
    return rows_.number(title) * size->second;
  }

  Motion from_vectors() {
    return {{measure("x"), measure("y"), measure("z")},
            Vec3{measure("vx"), measure("vy"), measure("vz")} / speed_au_d};
  }

  // The mean motion gives away the mass of the centre.
  Motion from_elements(Centre& centre, bool is_named) {
    constexpr double whole_system = 1.00134;  // In solar masses.
    OrbitInput orbit{};
    orbit.e = rows_.number("e");
    orbit.i_deg = measure("incl");
    orbit.node_deg = measure("omega");
    orbit.argp_deg = measure("w");
    // The apocentre Q has the same title but for its case.
    if (rows_.has("q'")) orbit.q = std::min(measure("q"), measure("q'"));
    if (!orbit.q && rows_.has("a") && *orbit.e < 0.9) orbit.q = measure("a") * (1 - *orbit.e);
    if (!orbit.q) orbit.q = measure("q");
    double mu = 1;
    if (rows_.has("n") && *orbit.e != 1) {
      const double a = std::abs(*orbit.q / (1 - *orbit.e));
      const double rate = measure("n") * (std::numbers::pi / 180) / speed_au_d;
      mu = rate * rate * a * a * a;
    } else if (is_named && text::lower(centre.name) != "sun") {
      throw InputError("elements about a planet need the column n");
    }
    if (!is_named && std::abs(mu - whole_system) < 5e-5) centre = {Centre::Kind::origin};
    if (!is_named && std::abs(mu - 1) > 2e-3)
      throw InputError(
          "its mean motion shows that it is not about the Sun; add a column center that names the "
          "body");
    if (std::abs(mu - 1) < 1e-9) mu = 1;
    if (rows_.has("nu")) {
      orbit.true_anom_deg = measure("nu");
    } else if (rows_.has("tp_jd")) {
      orbit.tp = (rows_.date("tp_jd") - rows_.date("datetime_jd")).tu;
    } else {
      orbit.mean_anom_deg = measure("m");
    }
    return motion_on(orbit, mu);
  }

  TitledRows& rows_;
  std::map<std::string, std::string, std::less<>> units_;
};

void read_astroquery(std::string_view text, Sink& sink, std::uint32_t& line) {
  const HeaderLine header = astroquery_header(text);
  line = header.line;
  TitledRows rows(header);
  if (!rows.has("x") && !rows.has("e"))
    throw InputError(
        "this table of astroquery has no states; save what vectors() or elements() returns");
  Reader reader(rows, text);
  std::vector<Entry> earliest;  // Of each target, in the order in which they first come.
  std::unordered_map<std::string, std::size_t> places;
  while (rows.next(line)) {
    const std::string_view target = rows.has("targetname") ? rows.cell("targetname") : "target";
    const std::string name = Reader::is_major(target)
                                 ? std::string(target.substr(0, target.find(" (")))
                                 : usual_name(target);
    if (names_a_summary(name)) throw InputError("this row looks like a summary; remove it");
    if (!sink.wants(name)) continue;
    const auto [place, is_new] = places.emplace(name, earliest.size());
    if (is_new) {
      earliest.push_back(reader.entry(name));
    } else if (const Date date = rows.date("datetime_jd"); date < earliest[place->second].epoch) {
      earliest[place->second] = reader.entry(name);
    } else if (date == earliest[place->second].epoch && !rows.has("targetname")) {
      throw InputError(
          "two rows have one time, and there is no column targetname to tell them apart");
    }
  }
  rows.close(line);
  line = 0;
  for (Entry& entry : earliest) {
    if (!sink.full()) sink.add(std::move(entry));
  }
  if (reader.assumes_centre)
    sink.notice(
        "it names no centre, so astroquery's default is taken, the Sun; a column center can name "
        "another");
  if (reader.assumes_plane)
    sink.notice(
        "it names no plane, so astroquery's default is taken, the ecliptic; a column refplane can "
        "say earth");
}

}  // namespace

const Format astroquery{"astroquery", is_astroquery, read_astroquery};

}  // namespace orrery::listing
