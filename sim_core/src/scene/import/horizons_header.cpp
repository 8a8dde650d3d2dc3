#include "scene/import/horizons_header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "orrery/units.hpp"
#include "scene/import/fields.hpp"
#include "scene/import/jpl_forces.hpp"
#include "text/designation.hpp"
#include "text/number.hpp"
#include "text/words.hpp"

namespace orrery::listing {
namespace {

bool mentions(std::string_view text, std::string_view word) {
  return text::lower(text).find(word) != none;
}

// Of a line such as "Target body name: Moon (301) {source: DE441}".
std::string_view value_in(std::string_view line) {
  const std::string_view rest = line.substr(line.find(':') + 1);
  return text::trim(rest.substr(0, rest.find('{')));
}

// "Moon (301)", as planets, moons and spacecraft are named.
std::pair<std::string, std::optional<int>> split_id(std::string_view text) {
  const std::size_t open = text.rfind('(');
  int id = 0;
  if (open != none && open > 0 && text.ends_with(')') &&
      std::from_chars(&text[open + 1], &text.back(), id).ptr == &text.back()) {
    return {std::string(text::trim(text.substr(0, text.find(" (")))), id};
  }
  return {usual_name(text), {}};
}

}  // namespace

HorizonsHeader::Part HorizonsHeader::part_opened_by(std::string_view line) const {
  constexpr std::array complaints{
      "No ephemeris for",       "No matches found",        "Multiple major-bodies",
      "Matching small-bodies",  "No such record",          "Cannot ",
      "Insufficient ephemeris", "Projected output length", "Bad dates"};
  if (line.starts_with("API VERSION")) return Part::api;
  if (line.starts_with("JPL/HORIZONS") || line.starts_with("JPL/DASTCOM") ||
      (after_rule_ && line.starts_with("Revised")))
    return Part::object;
  if (line.starts_with("Ephemeris / ")) return Part::ephemeris;
  if (line.starts_with("Target body name")) return Part::target;
  const auto opens = [&](const char* words) { return line.starts_with(words); };
  return std::ranges::any_of(complaints, opens) ? Part::complaint : Part::nothing;
}

bool HorizonsHeader::starts_another(std::string_view line) const {
  const Part part = part_opened_by(line);
  return part != Part::nothing && part != Part::complaint && part <= part_;
}

// A reply may have been cut off after its object's data, before one that was asked for none.
bool HorizonsHeader::describes_another(std::string_view line) const {
  if (title_.empty() || part_opened_by(line) != Part::target) return false;
  const std::string_view written = value_in(line);
  const auto [name, id] = split_id(written);
  const std::string title = text::lower(title_) + ' ';
  const auto has = [&](std::string_view words) { return title.find(text::lower(words)) != none; };
  return !has(written.substr(0, 24)) && !(id && (has(fmt::format(" {} ", *id)) || has(name)));
}

std::optional<std::string> HorizonsHeader::failure() const {
  if (part_ == Part::nothing) return std::nullopt;
  const std::string_view said = !complaint_.empty() ? complaint_
                                : !title_.empty()   ? title_
                                                    : value("target body name");
  return fmt::format("a reply of Horizons has no table{}{}", said.empty() ? "" : ": ",
                     said.empty() ? "" : text::quote(said));
}

void HorizonsHeader::take(std::string_view line) {
  const Part part = part_opened_by(line);
  part_ = std::max(part_, part);
  if (part == Part::object) title_ = line;
  if (part == Part::complaint) complaint_ = line;
  if (line.starts_with("*****")) {
    after_rule_ = true;
    return;
  }
  if (std::exchange(after_rule_, false)) legend_.clear();
  legend_.emplace_back(line);
  (prose_ += ' ') += line;
  const std::size_t colon = line.find(':');
  if (colon > 18) return;
  values_[text::lower(text::trim(line.substr(0, colon)))] = value_in(line);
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
        "the ephemeris type Vector Table");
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
  const std::string_view system = value("coordinate systm");
  const std::string_view frame =
      mentions(system, "date") ? value("reference frame") : need("reference frame");
  const std::string_view plane = system.empty() ? frame : system;
  const bool j2000 =
      (mentions(frame, "j2000") || mentions(frame, "icrf")) && !mentions(plane, "date");
  if (j2000 && mentions(plane, "ecliptic")) return false;
  if (j2000 && (text::lower(plane) == "icrf" || mentions(plane, "earth mean equator"))) return true;
  throw InputError(
      fmt::format("the frame is {}, which cannot be turned into Orrery's; in Horizons, choose the "
                  "ICRF with the ecliptic or its own x-y plane as the reference plane",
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
  entry.alias = alias_in(need("target body name"));
  entry.body.parameters = jpl_forces(
      [&](std::string_view label) { return parameter(fmt::format(" {}", label)); }, name);
  if (parameter(" AJ1").value_or(0) != 0 && sink.wants(name))
    sink.notice(text::quote(name) + " has jets in JPL's solution, which are left out");
  return entry;
}

}  // namespace orrery::listing
