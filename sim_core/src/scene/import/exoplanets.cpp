// A planetary system from a table of NASA's Exoplanet Archive. The x-y plane is that of the sky,
// and the observer is at +z, so a planet transits when its argument plus its true anomaly is 90
// degrees.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "orrery/units.hpp"
#include "scene/import/fields.hpp"
#include "scene/import/systems.hpp"
#include "text/designation.hpp"
#include "text/words.hpp"

namespace orrery::listing {
namespace {

using namespace units;
using Number = std::optional<double>;

constexpr std::size_t most_planets = 100;  // Of one star.

struct Planet {
  std::string name;
  std::uint32_t line = 0;
  Number period{}, a{}, e{}, inclination{}, argp{}, mass{},
      radius{};  // In tu, au, degrees and msun.
  std::optional<Date> transit{}, pericentre{};
  Number star_mass{}, star_radius{};
  double stars = 1;
};

HeaderLine exoplanet_header(std::string_view text) {
  return header_with(text, {"pl_name", "hostname", "pl_orbper", "pl_orbsmax", "st_mass"});
}

std::string host_of(const Fields& row) {
  const std::string_view planet = row.cell("pl_name");
  return std::string(row.has("hostname") && !row.cell("hostname").empty()
                         ? row.cell("hostname")
                         : planet.substr(0, planet.rfind(' ')));
}

// A planet may bear another name of its star, as Kepler-90 i of KOI-351 does.
std::string choose_host(const HeaderLine& header, const std::vector<std::string>& match,
                        std::uint32_t& line) {
  const std::vector<NamePattern> patterns(match.begin(), match.end());
  std::set<std::string> all, chosen, exact;
  for (TitledRows rows(header); rows.next(line);) {
    const std::string host = host_of(rows);
    all.insert(host);
    const auto fits = [&](const NamePattern& pattern) {
      return pattern.matches(host) || pattern.matches(rows.cell("pl_name"));
    };
    if (patterns.empty() || std::ranges::any_of(patterns, fits)) chosen.insert(host);
    if (match.size() == 1 && text::lower(match[0]) == text::lower(host)) exact.insert(host);
  }
  line = 0;
  if (exact.size() == 1 || chosen.size() == 1) return *(exact.size() == 1 ? exact : chosen).begin();
  if (all.empty()) throw InputError("it lists no planet");
  Mention hosts;
  for (const std::string& host : chosen.empty() ? all : chosen) hosts.add(host);
  throw InputError(
      chosen.empty()
          ? fmt::format("no host matches {}; it has {}", fmt::join(match, " or "), hosts.text())
          : fmt::format("it has the planets of {} stars; choose one with --match: {}", hosts.count,
                        hosts.text()));
}

// What the table lacks, by the words that tell the user.
using Assumptions = std::map<std::string_view, Mention>;

Planet read_planet(Fields& row, std::uint32_t line, Assumptions& assumed) {
  Planet planet{std::string(row.cell("pl_name")), line};
  if (planet.name.empty()) throw InputError("the planet has no pl_name");
  const auto is_limit = [&](const std::string& title) {
    return row.number_if_any(title + "lim").value_or(0) != 0;
  };
  const auto scaled = [&](const std::string& title, double unit) -> Number {
    const Number value = row.number_if_any(title);
    if (value.value_or(0) < 0) throw InputError(title + " must not be negative");
    return value ? Number(*value * unit) : std::nullopt;
  };
  planet.period = scaled("pl_orbper", day_s / tu_s);
  planet.a = scaled("pl_orbsmax", 1);
  planet.e = is_limit("pl_orbeccen") ? std::nullopt : scaled("pl_orbeccen", 1);
  if (!planet.e) assumed["e is zero where it is missing, or only a limit"].add(planet.name);
  planet.inclination = row.number_if_any("pl_orbincl");
  planet.argp = row.number_if_any("pl_orblper");
  for (const std::string title :
       {"pl_bmasse", "pl_bmassj", "pl_masse", "pl_massj", "pl_msinie", "pl_msinij"}) {
    if (planet.mass) break;
    planet.mass =
        scaled(title, (title.back() == 'e' ? gm_earth_km3_s2 : gm_jupiter_km3_s2) / gm_sun_km3_s2);
    if (planet.mass && is_limit(title)) assumed["a limit is taken as the mass"].add(planet.name);
    if (planet.mass &&
        (text::lower(row.cell("pl_bmassprov")) == "msini" || title.starts_with("pl_msini")))
      assumed["the least mass, M sin i, is taken as the mass"].add(planet.name);
  }
  if (!planet.mass) assumed["massless, as no mass is given"].add(planet.name);
  planet.radius = scaled("pl_rade", earth_radius_km / au_km);
  if (!planet.radius) planet.radius = scaled("pl_radj", jupiter_radius_km / au_km);
  if (!row.cell("pl_tranmid").empty()) planet.transit = row.date("pl_tranmid");
  if (!row.cell("pl_orbtper").empty()) planet.pericentre = row.date("pl_orbtper");
  for (const auto& date : {planet.transit, planet.pericentre}) {
    if (date && date->jd < 2.4e6)
      throw InputError("pl_tranmid and pl_orbtper must be whole Julian dates, such as 2457322.5");
  }
  planet.star_mass = scaled("st_mass", 1);
  planet.star_radius = scaled("st_rad", sun_radius_km / au_km);
  planet.stars = row.number_if_any("sy_snum").value_or(1);
  return planet;
}

// Each row may quote another paper for the star.
Number median_of(const std::vector<Planet>& planets, Number Planet::*field) {
  std::vector<double> values;
  for (const Planet& planet : planets) {
    if (const Number value = planet.*field) values.push_back(*value);
  }
  std::ranges::sort(values);
  return values.empty() ? std::nullopt : Number(values[values.size() / 2]);
}

// The period is measured, while a follows from it and from a mass that the table has rounded.
Orbit orbit_of(const Planet& planet, double mu, Number usual_inclination, const Date& epoch,
               Assumptions& assumed) {
  if (!planet.period && !planet.a)
    throw InputError("the planet has neither pl_orbper nor pl_orbsmax");
  OrbitInput orbit{};
  orbit.period = planet.period;
  if (!planet.period) orbit.a = planet.a;
  orbit.e = planet.e;
  orbit.i_deg = planet.inclination ? planet.inclination : usual_inclination;
  orbit.argp_deg = planet.argp;
  if (planet.period && planet.a &&
      std::abs(Orbit(orbit).pericentre(mu) / (1 - planet.e.value_or(0)) / *planet.a - 1) > 0.1)
    assumed["pl_orbsmax is over 10% off what the period and the masses give, and the period counts"]
        .add(planet.name);
  if (!planet.inclination)
    assumed["no inclination is given, so they share one plane"].add(planet.name);
  if (!planet.argp && planet.e > 0.0)
    assumed["no direction of the pericentre is given, so it is at the node"].add(planet.name);
  if (planet.transit) {
    orbit.tp =
        (*planet.transit - epoch).tu - Orbit(orbit).time_to(90 - planet.argp.value_or(0), mu);
  } else if (planet.pericentre) {
    orbit.tp = (*planet.pericentre - epoch).tu;
  } else {
    assumed["no phase is given, so they start at pericentre"].add(planet.name);
  }
  return Orbit(orbit);
}

void add_system(const std::string& host, const std::vector<Planet>& planets, Where& where,
                Assumptions& assumed, Assembly& assembly) {
  Draft star{where, host};
  star.mass = median_of(planets, &Planet::star_mass).value_or(0);
  star.radius = median_of(planets, &Planet::star_radius).value_or(0);
  if (!(star.mass > 0))
    throw InputError(fmt::format("{} has no st_mass; fill that column", text::quote(host)));
  if (planets[0].stars > 1) assumed["the table has only one of this system's stars"].add(host);
  if (std::ranges::any_of(planets, [&](const Planet& planet) {
        return planet.star_mass.value_or(star.mass) != star.mass;
      }))
    assumed["the rows differ in the star's mass, so the median is taken"].add(host);
  assembly.drafts.push_back(star);
  assembly.require_epoch(assembly.epoch.value_or(default_epoch));
  const Number usual_inclination = median_of(planets, &Planet::inclination);
  for (const Planet& planet : planets) {
    where.line = planet.line;
    const double mass = planet.mass.value_or(0);
    const Orbit orbit =
        orbit_of(planet, star.mass + mass, usual_inclination, assembly.epoch.value(), assumed);
    assembly.drafts.push_back({where, planet.name, host, mass, planet.radius.value_or(0), orbit});
  }
}

}  // namespace

bool is_exoplanet_table(std::string_view text) {
  return TitledRows(exoplanet_header(text.substr(0, longest_preamble))).has("pl_name");
}

void read_exoplanets(std::string_view text, const std::string& path,
                     const std::vector<std::string>& match, Assembly& assembly) {
  Where where{std::make_shared<const std::string>(path)};
  blaming(where, [&] {
    const HeaderLine header = exoplanet_header(text);
    const std::string host = choose_host(header, match, where.line);
    std::vector<Planet> planets;
    Assumptions assumed;
    TitledRows rows(header);
    while (rows.next(where.line)) {
      // The table Planetary Systems has a row for each paper, and flags the archive's own choice.
      if (host_of(rows) != host || rows.number_if_any("default_flag") == 0.0) continue;
      if (std::ranges::count(planets, rows.cell("pl_name"), &Planet::name) > 0)
        throw InputError(
            "this planet has a row above; keep one of them, or export the column default_flag");
      if (planets.size() == most_planets)
        throw InputError(fmt::format("a star has at most {} planets", most_planets));
      planets.push_back(read_planet(rows, where.line, assumed));
    }
    rows.close(where.line);
    where.line = 0;
    if (planets.empty())
      throw InputError(fmt::format("no row of {} has the default_flag 1", text::quote(host)));
    add_system(host, planets, where, assumed, assembly);
    for (const auto& [words, bodies] : assumed)
      assembly.warnings.push_back(fmt::format("{}: {}: {}", path, words, bodies.text()));
  });
}

}  // namespace orrery::listing
