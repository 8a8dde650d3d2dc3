// The Minor Planet Center's fixed columns: MPCORB.DAT and CometEls.txt. Columns count from 1, as in
// its pages on the two formats. Its epochs are TT, which is within 2 ms of TDB.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>

#include "math/elementary.hpp"
#include "orrery/elements.hpp"
#include "orrery/units.hpp"
#include "scene/csv_rows.hpp"
#include "scene/import/listing.hpp"
#include "text/designation.hpp"
#include "text/number.hpp"
#include "text/words.hpp"

namespace orrery::listing {
namespace {

constexpr double day = units::day_s / units::tu_s;
constexpr std::size_t most_header_lines = 200;

std::string_view columns(std::string_view line, std::size_t first, std::size_t last) {
  return text::trim(line.substr(std::min(first - 1, line.size()), last - first + 1));
}

// The blanks on both sides show that the columns have not shifted.
double number(std::string_view line, std::size_t first, std::size_t last, std::string_view what) {
  const std::string_view digits = columns(line, first, last);
  double value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value,
                                            std::chars_format::fixed);
  const bool framed =
      line.size() >= last && line[first - 2] == ' ' && (line.size() == last || line[last] == ' ');
  if (!framed || error != std::errc() || end != digits.data() + digits.size() ||
      !std::isfinite(value)) {
    throw InputError(fmt::format("columns {}-{} ({}): expected a number between blanks, got {}{}",
                                 first, last, what, text::quote(columns(line, first - 1, last + 1)),
                                 line.size() < last ? "; the line is cut short" : ""));
  }
  return value;
}

bool has_points(std::string_view line, std::initializer_list<std::size_t> places) {
  return std::ranges::count_if(places, [&](std::size_t at) {
           return at <= line.size() && line[at - 1] == '.';
         }) >= std::ssize(places) - 1;
}

bool is_asteroid(std::string_view line) {
  return has_points(line, {30, 41, 52, 63, 72}) && line.size() > 26 && line[19] == ' ' &&
         line[20] >= 'I' && line[20] <= 'L';
}

bool is_comet(std::string_view line) {
  return has_points(line, {25, 33, 43, 55, 65}) && line.size() > 22 && line[18] == ' ' &&
         line[21] == ' ' && std::string_view("CPDXIA").find(line[4]) != std::string_view::npos;
}

template <bool (*is_row)(std::string_view)>
bool has_row(std::string_view text) {
  for (std::size_t k = 0; k < most_header_lines && !text.empty(); ++k) {
    if (is_row(take_line(text))) return true;
  }
  return false;
}

struct Oddities {
  Mention placeholders;
  Mention without_a;
};

// A header ends with a rule. Without one, any line before the first row that has no room for
// elements is a title.
template <bool (*is_row)(std::string_view), void (*read_row)(std::string_view, Sink&, Oddities&)>
void read_rows(std::string_view text, Sink& sink, std::uint32_t& line) {
  std::string_view rest = text;
  for (std::uint32_t count = 1; !rest.empty(); ++count) {
    const std::string_view row = take_line(rest);
    if (is_row(row)) break;
    if (!row.starts_with("-----")) continue;
    text = rest;
    line = count;
  }
  Oddities odd;
  for (bool begun = line > 0; !text.empty() && !sink.full();) {
    const std::string_view row = take_line(text);
    ++line;
    if (text::trim(row).empty() || is_comment(row) || (!begun && std::ranges::count(row, '.') < 4))
      continue;
    begun = true;
    read_row(row, sink, odd);
  }
  sink.mention("left out, as their rows have no orbit: ", odd.placeholders);
  sink.mention("a is blank, so it is taken from the mean motion, which has few digits: ",
               odd.without_a);
}

Date unpack_epoch(std::string_view packed) {
  std::array<int, 5> digits{-1};
  if (packed.size() == digits.size()) std::ranges::transform(packed, digits.begin(), unpack_digit);
  const auto [century, decade, year, month, day_of_month] = digits;
  if (century < 18 || century > 21 || decade < 0 || decade > 9 || year < 0 || year > 9 ||
      day_of_month < 1 || day_of_month > 31) {
    throw InputError("columns 21-25 (epoch): expected a packed date such as K25BL, got " +
                     text::quote(packed));
  }
  return date_of(100 * century + 10 * decade + year, month, day_of_month);
}

// An editor may have trimmed the line's end, and older files stop before the name.
std::string asteroid_name(std::string_view row) {
  const std::string_view packed = columns(row, 1, 7);
  const std::string_view written = columns(row, 167, 194);
  const bool whole = std::ranges::count(written, '(') == std::ranges::count(written, ')');
  if (row.size() >= 194 && !written.empty()) return usual_name(written);
  if (const std::uint32_t number = unpack_number(packed))
    return whole && written.starts_with('(') ? usual_name(written) : std::to_string(number);
  if (std::string name = unpack_provisional(packed); !name.empty()) return name;
  if (packed.size() != 7)
    throw InputError("columns 1-7: expected a packed designation, got " + text::quote(packed));
  return std::string(written.empty() ? packed : written);
}

bool is_void(std::string_view cells) {
  return cells.find_first_not_of(" 0.*") == std::string_view::npos;
}

// The columns of a have room for less than 1,000 au. Beyond that the mean motion must do.
double semi_major_axis_of(std::string_view row, double daily_motion, Oddities& odd,
                          std::string_view name) {
  constexpr double widest = 1000;
  if (row.size() >= 103 && row[91] != ' ' && row[91] != '*')
    return text::parse_number(columns(row, 92, 103));
  if (row.size() >= 103 && is_void(columns(row, 92, 103)) && daily_motion > 0) {
    const double per_radian = day * (180 / std::numbers::pi) / daily_motion;
    if (const double a = math::cbrt(per_radian * per_radian); a > 0.99 * widest) {
      odd.without_a.add(name);
      return a;
    }
  }
  return number(row, 93, 103, "semi-major axis");
}

void read_asteroid(std::string_view row, Sink& sink, Oddities& odd) {
  // A designation whose orbit has been withdrawn, or is yet to come.
  if (row.size() >= 103 ? is_void(columns(row, 81, 103))
                        : columns(row, 21, 103).empty() && unpack_number(columns(row, 1, 7)) > 0) {
    const std::string_view written = columns(row, 167, 194);
    const std::string name = usual_name(written.empty() ? columns(row, 1, 7) : written);
    if (sink.wants(name)) odd.placeholders.add(name);
    return;
  }
  std::string name = asteroid_name(row);
  if (!sink.wants(name)) return;
  const double anomaly = number(row, 27, 35, "mean anomaly");
  Elements elements{0, 0, 0, 0, number(row, 38, 46, "argument of perihelion")};
  elements.node_deg = number(row, 49, 57, "node");
  elements.i_deg = number(row, 60, 68, "inclination");
  elements.e = number(row, 71, 79, "eccentricity");
  const double motion = number(row.substr(0, 91), 81, 91, "mean motion");
  const double a = semi_major_axis_of(row, motion, odd, name);
  if (!(a > 0 && elements.e >= 0 && elements.e < 1))
    throw InputError("the orbit is not an ellipse");
  elements.q = a * (1 - elements.e);
  const double rate = mean_motion_deg(elements, 1);
  if (std::abs(rate * day - motion) > 1e-3 * motion + 1e-8)
    throw InputError("the mean motion and the semi-major axis disagree");
  elements.tp = -std::remainder(anomaly, 360) / rate;
  Entry entry{{std::move(name), 0, 0, to_motion(elements, 1)}, unpack_epoch(columns(row, 21, 25))};
  const auto if_any = [&](std::size_t first, std::size_t last, const char* what) {
    return columns(row, first, last).empty() ? std::nullopt
                                             : std::optional(number(row, first, last, what));
  };
  if (sink.wants_brightness())
    entry.brightness = brightness_of(if_any(9, 13, "magnitude"), if_any(15, 19, "slope"));
  sink.add(std::move(entry));
}

void read_comet(std::string_view row, Sink& sink, Oddities& /*odd*/) {
  const std::string_view written = columns(row, 103, 158);
  if (written.empty())
    throw InputError("columns 103-158: the name is missing; is the line cut short?");
  std::string name(written);
  const char fragment = static_cast<char>(row[11] - 'a' + 'A');
  if (row[11] >= 'a' && row[11] <= 'z' &&
      designation_of(name).code.find('-') == std::string::npos) {
    name.insert(row[3] == ' ' ? std::min(name.find(" ("), name.size())
                              : std::min(name.find('/'), name.size()),
                {'-', fragment});
  }
  if (!sink.wants(name)) return;
  const double year = number(row, 15, 18, "year");
  const double month = number(row, 20, 21, "month");
  const Date perihelion = date_of(year, month, number(row, 23, 29, "day"));
  Elements elements{number(row, 31, 39, "perihelion distance"),
                    number(row, 42, 49, "eccentricity")};
  elements.argp_deg = number(row, 52, 59, "argument of perihelion");
  elements.node_deg = number(row, 62, 69, "node");
  elements.i_deg = number(row, 72, 79, "inclination");
  Date epoch = perihelion;  // An unperturbed solution has none of its own.
  if (!columns(row, 82, 89).empty()) {
    const double digits = number(row, 82, 89, "epoch");
    epoch = date_of(std::floor(digits / 10000), std::fmod(std::floor(digits / 100), 100),
                    std::fmod(digits, 100));
  }
  elements.tp = (perihelion - epoch).tu;
  sink.add({{std::move(name), 0, 0, to_motion(elements, 1)}, epoch});
}

}  // namespace

const Format mpcorb{"MPCORB", has_row<is_asteroid>, read_rows<is_asteroid, read_asteroid>};
const Format comet_els{"CometEls", has_row<is_comet>, read_rows<is_comet, read_comet>};

}  // namespace orrery::listing
