#include "scene/import/horizons_header.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <utility>

#include "orrery/units.hpp"
#include "scene/import/designation.hpp"
#include "text/number.hpp"
#include "text/words.hpp"

namespace orrery::listing {
namespace {

constexpr std::size_t none = std::string_view::npos;

bool mentions(std::string_view text, std::string_view word) {
  return text::lower(text).find(word) != none;
}

// "Moon (301)", as planets, moons and spacecraft are named.
struct Numbered {
  std::string name;
  std::optional<int> id;
};

Numbered split_id(std::string_view text) {
  const std::size_t open = text.rfind('(');
  int id = 0;
  if (open != none && open > 0 && text.ends_with(')') &&
      std::from_chars(&text[open + 1], &text.back(), id).ptr == &text.back()) {
    return {std::string(text::trim(text.substr(0, text.find(" (")))), id};
  }
  return {usual_name(text), {}};
}

}  // namespace

void HorizonsHeader::take(std::string_view line) {
  if (line.starts_with("*****")) {
    after_rule_ = true;
    return;
  }
  if (std::exchange(after_rule_, false)) legend_.clear();
  legend_.emplace_back(line);
  (prose_ += ' ') += line;
  const std::size_t colon = line.find(':');
  if (colon > 18) return;
  const std::string_view rest = line.substr(colon + 1);
  values_[text::lower(text::trim(line.substr(0, colon)))] =
      text::trim(rest.substr(0, rest.find('{')));
}

std::string_view HorizonsHeader::value(const std::string& key) const {
  const auto found = values_.find(key);
  return found == values_.end() ? std::string_view() : found->second;
}

std::string_view HorizonsHeader::need(const std::string& key) const {
  if (value(key).empty()) {
    throw InputError(fmt::format(
        "the line \"{}\" is missing above the table; save Horizons' whole output", key));
  }
  return value(key);
}

std::optional<double> HorizonsHeader::parameter(std::string_view label) const {
  for (auto at = prose_.find(label); at != none; at = prose_.find(label, at + 1)) {
    std::string_view rest = text::trim(std::string_view(prose_).substr(at + label.size(), 80));
    if (!rest.starts_with('=')) continue;
    rest = text::trim(rest.substr(1));
    double number = 0;
    if (std::from_chars(rest.data(), rest.data() + rest.size(), number).ec == std::errc() &&
        std::isfinite(number))
      return number;
  }
  return std::nullopt;
}

void HorizonsHeader::require_geometric_states() const {
  if (!legend_.empty() && legend_[0].starts_with("Date_")) {
    throw InputError(
        "this is an observer table, which has places in the sky but no states; in Horizons, choose "
        "the "
        "ephemeris type Vector Table");
  }
  if (!mentions(need("output type"), "geometric")) {
    throw InputError(
        "the states are corrected for light time; in Horizons, choose geometric states");
  }
  const std::string_view site = value("center-site name");
  if (!site.empty() && !mentions(site, "body center") && !mentions(site, "geocentric")) {
    throw InputError(
        fmt::format("the centre is the site {}; in Horizons, choose a body's centre, such as @sun",
                    text::quote(site)));
  }
}

// Before 2021 the frame was always called the ICRF, and a second line gave the plane.
bool HorizonsHeader::equatorial() const {
  const bool of_date = mentions(value("coordinate systm"), "date");
  const std::string_view frame = of_date ? value("reference frame") : need("reference frame");
  const std::string_view plane =
      value("coordinate systm").empty() ? frame : value("coordinate systm");
  const bool j2000 =
      (mentions(frame, "j2000") || mentions(frame, "icrf")) && !mentions(plane, "date");
  if (j2000 && mentions(plane, "ecliptic")) return false;
  if (j2000 && (text::lower(plane) == "icrf" || mentions(plane, "earth mean equator"))) return true;
  throw InputError(
      fmt::format("the frame is {}, which cannot be turned into Orrery's; in Horizons, choose the "
                  "ICRF with the ecliptic "
                  "or its own x-y plane as the reference plane",
                  text::quote(j2000 || mentions(plane, "date") ? plane : frame)));
}

double HorizonsHeader::length_unit() const {
  const std::string unit = text::lower(need("output units").substr(0, 4));
  if (unit != "km-s" && unit != "km-d" && unit != "au-d") {
    throw InputError("expected the units KM-S, KM-D or AU-D, got " +
                     text::quote(need("output units")));
  }
  return unit == "au-d" ? 1 : 1 / units::au_km;
}

double HorizonsHeader::time_unit() const {
  return (text::lower(need("output units")).starts_with("km-s") ? 1 : units::day_s) / units::tu_s;
}

double HorizonsHeader::mu() const {
  const auto [gm, unit] =
      text::parse_measure(value("system gm").empty() ? need("keplerian gm") : value("system gm"));
  const double length = unit.starts_with("au") ? 1 : 1 / units::au_km;
  const double time = (unit.find("/s") != none ? 1 : units::day_s) / units::tu_s;
  if (!unit.starts_with("au^3/") && !unit.starts_with("km^3/"))
    throw InputError("the GM has an unknown unit");
  return gm * length * length * length / (time * time);
}

Centre HorizonsHeader::centre() const {
  const auto [name, id] = split_id(need("center body name"));
  if (id == 0) return {Centre::Kind::origin};
  if (id && *id > 0 && *id < 10)
    return {Centre::Kind::system, name.substr(0, name.find_first_of(" -"))};
  return {Centre::Kind::body, name};
}

Entry HorizonsHeader::target(Sink& sink) const {
  const auto [name, id] = split_id(need("target body name"));
  Entry entry{{name}, {}, 0, !id, centre()};
  for (const char* label : {" GM", " GM, km^3/s^2", " GM (km^3/s^2)"}) {
    if (const auto gm = parameter(label)) entry.listed_mass = *gm / units::gm_sun_km3_s2;
  }
  for (const char* label : {" RAD", "ean radius (km)", "ean Radius (km)", "ean radius, km"}) {
    if (const auto radius = parameter(label)) entry.body.radius = *radius / units::au_km;
  }
  Traits traits;
  traits.push = Vec3{parameter(" A1").value_or(0), parameter(" A2").value_or(0),
                     parameter(" A3").value_or(0)} /
                (units::speed_au_d * units::speed_au_d);
  if (traits.push == Vec3{}) return entry;
  const std::array law{parameter(" NK"), parameter(" NM"), parameter(" R0")};
  traits.comet = law == decltype(law){} ? designation_of(name).comet
                                        : law == decltype(law){4.6142, 2.15, 2.808};
  if (traits.comet || law == decltype(law){} ||
      (law == decltype(law){0, 2, 1} && parameter(" ALN") == 1)) {
    entry.body.traits = std::make_shared<const Traits>(traits);
  } else {
    sink.notice(text::quote(name) + " has a non-gravitational law of its own, which is left out");
  }
  return entry;
}

}  // namespace orrery::listing
