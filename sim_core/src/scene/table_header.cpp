#include "scene/table_header.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "orrery/units.hpp"
#include "scene/csv_rows.hpp"
#include "text/words.hpp"

namespace orrery {
namespace {

using enum Quantity;
using namespace units;

struct Known {
  std::string_view title;
  Quantity quantity;
  double per_unit = 1;
};

// clang-format off
constexpr double au_d2 = speed_au_d * speed_au_d;
constexpr auto known_columns = std::to_array<Known>({
    {"name", name}, {"parent", parent}, {"center", center}, {"centre", center},
    {"barycentre", barycentre}, {"barycenter", barycentre}, {"colour", colour}, {"color", colour},
    {"gm_km3_s2", mass, gm_sun_km3_s2}, {"mass_kg", mass, sun_kg}, {"mass_msun", mass}, {"m", mass},
    {"radius_km", radius, au_km}, {"radius_au", radius}, {"radius", radius},
    {"x_km", x, au_km}, {"x_au", x}, {"x", x},
    {"y_km", y, au_km}, {"y_au", y}, {"y", y},
    {"z_km", z, au_km}, {"z_au", z}, {"z", z},
    {"vx_km_s", vx, speed_km_s}, {"vx_au_d", vx, speed_au_d}, {"vx", vx},
    {"vy_km_s", vy, speed_km_s}, {"vy_au_d", vy, speed_au_d}, {"vy", vy},
    {"vz_km_s", vz, speed_km_s}, {"vz_au_d", vz, speed_au_d}, {"vz", vz},
    {"a_km", a, au_km}, {"a_au", a}, {"a", a}, {"q_km", q, au_km}, {"q_au", q}, {"q", q}, {"e", e},
    {"i_deg", i}, {"node_deg", node}, {"argp_deg", argp}, {"mean_anom_deg", mean_anom},
    {"tp", tp}, {"tp_tu", tp}, {"tp_jd", tp_jd},
    {"j2", j2}, {"j3", j3}, {"j4", j4}, {"j5", j5}, {"j6", j6}, {"beta", beta}, {"comet", comet},
    {"j_radius_km", j_radius, au_km}, {"j_radius_au", j_radius}, {"j_radius", j_radius},
    {"pole_x", pole_x}, {"pole_y", pole_y}, {"pole_z", pole_z},
    {"pole_ra_deg", pole_ra}, {"pole_dec_deg", pole_dec},
    {"a1_au_d2", a1, au_d2}, {"a2_au_d2", a2, au_d2}, {"a3_au_d2", a3, au_d2},
    {"a1_au_tu2", a1}, {"a2_au_tu2", a2}, {"a3_au_tu2", a3},
    {"step", step}, {"id", id}, {"t", t}, {"jd_tdb", jd}, {"epoch_jd", jd}});

// The first word of a title that surely means something we read, though not in a way we know.
// To ignore such a column would be to misread the table.
struct Stem {
  std::string_view word;
  Quantity quantity;
};
constexpr std::array<Stem, 35> stems{{
    {"m", mass}, {"mass", mass}, {"gm", mass}, {"mu", mass}, {"r", radius}, {"radius", radius},
    {"diameter", radius}, {"x", x}, {"y", y}, {"z", z}, {"vx", vx}, {"vy", vy}, {"vz", vz},
    {"a", a}, {"q", q}, {"ecc", e}, {"eccentricity", e}, {"i", i}, {"inc", i}, {"incl", i},
    {"inclination", i}, {"node", node}, {"om", node}, {"raan", node}, {"omega", argp},
    {"argp", argp}, {"w", argp}, {"mean", mean_anom}, {"ma", mean_anom}, {"true", mean_anom},
    {"epoch", jd}, {"a1", a1}, {"a2", a2}, {"a3", a3}, {"pole", pole_ra}}};
// clang-format on

constexpr int most_lines_above = 100;

// "Vx (km/s)" becomes "vx_km_s", and "GM [km^3/s^2]" becomes "gm_km3_s2".
std::string plain_title(std::string_view title) {
  std::string plain;
  for (const char c : text::lower(title)) {
    if (std::string_view(" _-/()[]").find(c) == std::string_view::npos) {
      if (c != '^') plain += c;
    } else if (!plain.empty() && plain.back() != '_') {
      plain += '_';
    }
  }
  if (plain.ends_with('_')) plain.pop_back();
  return plain;
}

const Known* look_up(std::string_view title) {
  const auto* found = std::ranges::find(known_columns, plain_title(title), &Known::title);
  return found == known_columns.end() ? nullptr : found;
}

std::vector<std::string_view> titles_for(Quantity quantity) {
  std::vector<std::string_view> titles;
  for (const Known& known : known_columns) {
    if (known.quantity == quantity) titles.push_back(known.title);
  }
  return titles;
}

// What an unknown title was probably meant to be.
std::optional<Quantity> meaning_of(std::string_view title) {
  const std::string plain = plain_title(title);
  const std::string word = plain.substr(0, plain.find('_'));
  if (const auto* stem = std::ranges::find(stems, word, &Stem::word); stem != stems.end()) {
    return stem->quantity;
  }
  for (const Known& known : known_columns) {
    // No harm comes of ignoring a colour, and "comment" is no misspelling of "comet".
    if (known.quantity == colour || known.quantity == comet) continue;
    if (known.title.size() > 4 && text::edits(plain, known.title) <= 2) return known.quantity;
  }
  return std::nullopt;
}

std::vector<std::string> split(std::string_view line, char separator) {
  try {
    CsvRows rows(line, separator);
    if (rows.next()) return rows.cells();
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): then it is not the header.
  }
  return {};
}

struct Candidate {
  TableHeader header;
  std::vector<std::string> titles;
  std::ptrdiff_t known = 1;  // It takes two to make a header.
  int lines_above = 0;
};

// The header is the early line, split in whichever way, that has the most known titles.
Candidate best_candidate(std::string_view text) {
  Candidate best;
  int seen = 0;
  for (std::uint32_t number = 1; !text.empty() && seen < most_lines_above; ++number) {
    const std::string_view line = take_line(text);
    for (const char separator : {',', ';', '\t', '|', ' '}) {
      std::vector<std::string> titles = split(line, separator);
      const auto known = std::ranges::count_if(titles, look_up);
      if (known > best.known) best = {{separator, number, 0, text}, std::move(titles), known, seen};
    }
    const bool blank = line.find_first_not_of(",;\t| ") == std::string_view::npos;
    if (!blank && !is_comment(line) && !line.starts_with("sep=")) ++seen;
  }
  return best;
}

void read_titles(const std::vector<std::string>& titles, TableHeader& header) {
  for (std::size_t index = 0; index < titles.size(); ++index) {
    if (!titles[index].empty()) header.width = index + 1;
    const Known* known = look_up(titles[index]);
    if (known == nullptr) continue;
    auto& column = header.columns[static_cast<std::size_t>(known->quantity)];
    if (column) {
      throw InputError(fmt::format("the columns {} and {} give the same quantity",
                                   text::quote(column->title), text::quote(titles[index])));
    }
    column = Column{index, titles[index], known->per_unit};
  }
}

// Returns the titles that can safely be ignored.
std::vector<std::string> unknown_titles(const std::vector<std::string>& titles,
                                        const TableHeader& header) {
  std::vector<std::string> unknown;
  const bool has_orbits = header[a] || header[q];
  for (const std::string& title : titles) {
    if (title.empty() || look_up(title) != nullptr) continue;
    const auto meant = meaning_of(title);
    const bool is_element = meant >= e && meant <= tp_jd;
    const bool has_it = meant && (header[*meant] || (meant == mean_anom && header[tp]) ||
                                  (is_element && !has_orbits && header[x]));
    if (meant && !has_it) {
      throw InputError(fmt::format("unknown column {}; a title carries its unit: use {}",
                                   text::quote(title), fmt::join(titles_for(*meant), " or ")));
    }
    unknown.push_back(text::quote(title));
  }
  return unknown;
}

void require_complete(const TableHeader& header) {
  const std::array state{x, y, z, vx, vy, vz};
  const auto present = [&](Quantity quantity) { return header[quantity].has_value(); };
  const bool has_orbits = present(a) || present(q);
  for (const Quantity quantity : state) {
    if (present(quantity) || (has_orbits && std::ranges::none_of(state, present))) continue;
    throw InputError(fmt::format(
        "there is no column {}; a table needs x, y, z, vx, vy and vz, or elements with a or q",
        fmt::join(titles_for(quantity), " or ")));
  }
  const auto& masses = header[mass];
  const auto& eccentricities = header[e];
  if (masses && masses->title == "M" && eccentricities && eccentricities->title == "e" &&
      !present(mean_anom) && !present(tp) && !present(tp_jd)) {
    throw InputError(
        "the column M may be a mass or a mean anomaly; use mass_msun or mean_anom_deg");
  }
  if (present(tp) && present(tp_jd)) throw InputError("give only one of the columns tp and tp_jd");
}

}  // namespace

TableHeader find_header(std::string_view text, Where where, std::vector<std::string>& warnings) {
  Candidate found = best_candidate(text);
  where.line = std::max(found.header.line, 1U);
  if (found.titles.empty()) {
    where.fail("found no header; expected a line, not a comment, such as name,m,x,y,z,vx,vy,vz");
  }
  const auto unknown = text::in_context(where.text(), [&] {
    read_titles(found.titles, found.header);
    auto titles = unknown_titles(found.titles, found.header);
    require_complete(found.header);
    return titles;
  });
  if (found.lines_above > 0) {
    warnings.push_back(fmt::format("{}: skipping {} line(s) of text above the header", where.text(),
                                   found.lines_above));
  }
  if (!unknown.empty()) {
    warnings.push_back(
        fmt::format("{}: ignoring the column(s) {}", where.text(), fmt::join(unknown, ", ")));
  }
  return found.header;
}

}  // namespace orrery
