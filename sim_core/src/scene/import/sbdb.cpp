// The CSV that JPL's Small-Body Database Query exports: heliocentric elements in the ecliptic of
// J2000.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "orrery/units.hpp"
#include "scene/csv_rows.hpp"
#include "scene/decimal_marks.hpp"
#include "scene/draft.hpp"
#include "scene/import/designation.hpp"
#include "scene/import/listing.hpp"
#include "text/words.hpp"

namespace orrery::listing {
namespace {

constexpr std::uint32_t most_title_lines = 100;
constexpr std::size_t full_precision = 9;  // Characters. By default the site rounds to four digits.

// These mark a table of Orrery's own.
constexpr std::array own_titles{"x", "x_km", "x_au", "a_au", "a_km", "q_au", "q_km", "i_deg"};

struct Header {
  std::map<std::string, std::size_t, std::less<>> columns;
  std::size_t width = 0;
  char separator = ',';
  std::uint32_t line = 0;
  std::string_view body{};

  [[nodiscard]] bool has(std::string_view title) const { return columns.contains(title); }
};

Header split_header(std::string_view line, char separator) {
  Header header{{}, 0, separator};
  try {
    CsvRows row(line, separator);
    if (!row.next()) return header;
    for (const std::string& cell : row.cells()) {
      std::string title = text::lower(cell);
      std::ranges::replace_if(
          title, [](char c) { return c == '.' || c == ' ' || c == '-'; }, '_');
      if (!title.empty()) header.columns.emplace(title, header.width);
      ++header.width;
    }
  } catch (const InputError&) {
    header.columns.clear();  // It is a title, or has another separator.
  }
  return header;
}

std::optional<Header> find_header(std::string_view text) {
  for (std::uint32_t line = 1; line <= most_title_lines && !text.empty(); ++line) {
    const std::string_view row = take_line(text);
    for (const char separator : {',', ';', '\t', '|'}) {
      Header header = split_header(row, separator);
      const bool named = header.has("full_name") || header.has("pdes") || header.has("spkid");
      const bool angles = header.has("om") && header.has("w");
      const bool ours =
          std::ranges::any_of(own_titles, [&](const char* title) { return header.has(title); });
      if (header.width < 2 || !(named || angles) || ours) continue;
      header.line = line;
      header.body = text;
      return header;
    }
  }
  return std::nullopt;
}

void require_columns(const Header& header) {
  std::vector<std::string_view> missing;
  for (const char* title : {"e", "i", "om", "w"}) {
    if (!header.has(title)) missing.emplace_back(title);
  }
  if (!header.has("a") && !header.has("q")) missing.emplace_back("a or q");
  if (!header.has("ma") && !header.has("tp")) missing.emplace_back("ma or tp");
  if (!header.has("epoch") && !header.has("epoch_mjd")) missing.emplace_back("epoch");
  if (missing.empty()) return;
  throw InputError(
      fmt::format("this SBDB export cannot place its bodies, since it lacks the columns {}; export "
                  "it again with "
                  "the fields epoch, e, q, i, om (node), w (peri) and tp, at full precision",
                  fmt::join(missing, ", ")));
}

class Rows {
 public:
  explicit Rows(Header header)
      : header_(std::move(header)),
        rows_(header_.body, header_.separator, header_.line + 1),
        marks_(header_.separator) {}

  void read(Sink& sink, std::uint32_t& line) {
    bool any = false;
    bool precise = false;
    while (!sink.full() && next(line)) {
      std::string body = name();
      if (!sink.wants(body)) continue;
      any = true;
      precise = precise || cell("om").size() >= full_precision;
      sink.add(entry(std::move(body)));
    }
    if (const auto doubt = marks_.doubt()) {
      line = doubt->line;
      throw InputError(doubt->cause);
    }
    if (any && !precise) sink.notice("its elements are rounded; export them at full precision");
  }

 private:
  bool next(std::uint32_t& line) {
    try {
      if (!rows_.next()) return false;
    } catch (const InputError&) {
      line = rows_.line();
      throw;
    }
    line = rows_.line();
    const auto& cells = rows_.cells();
    const auto extra =
        cells.begin() + static_cast<std::ptrdiff_t>(std::min(cells.size(), header_.width));
    if (cells.size() < header_.width ||
        !std::all_of(extra, cells.end(), [](auto& c) { return c.empty(); })) {
      throw InputError(
          fmt::format("the row has {} cells and the header {}", cells.size(), header_.width));
    }
    return true;
  }

  [[nodiscard]] std::string_view cell(std::string_view title) const {
    const auto found = header_.columns.find(title);
    return found == header_.columns.end() ? std::string_view() : rows_.cells()[found->second];
  }

  double number(std::string_view title) {
    try {
      if (cell(title).empty()) throw InputError("the cell is empty");
      return marks_.parse(cell(title), rows_.line());
    } catch (const InputError& error) {
      throw InputError(fmt::format("column {} ({}): {}", header_.columns.find(title)->second + 1,
                                   title, error.what()));
    }
  }

  double number_or_zero(std::string_view title) { return cell(title).empty() ? 0 : number(title); }

  Date date(std::string_view title) {
    number(title);
    std::string digits(cell(title));
    std::ranges::replace(digits, ',', '.');
    return parse_julian(digits);
  }

  // Of two columns, the first unless only the second can serve.
  [[nodiscard]] std::string_view either(std::string_view first, std::string_view second) const {
    return !header_.has(first) || (cell(first).empty() && !cell(second).empty()) ? second : first;
  }

  [[nodiscard]] std::string name() const {
    if (!cell("full_name").empty()) return usual_name(cell("full_name"));
    std::string code(cell("pdes"));
    std::string word(cell("name"));
    const bool numbered_comet =
        code.find(' ') == std::string::npos && code.find_first_of("PDI") != std::string::npos;
    if (!cell("prefix").empty() && !numbered_comet) {
      return fmt::format("{}/{}{}", cell("prefix"), code, word.empty() ? "" : " (" + word + ")");
    }
    if (!code.empty()) return word.empty() ? code : code + (numbered_comet ? '/' : ' ') + word;
    if (!word.empty()) return word;
    return cell("spkid").empty() ? fmt::format("line {}", rows_.line())
                                 : fmt::format("SPK {}", cell("spkid"));
  }

  Motion motion(const Date& epoch) {
    if (!cell("equinox").empty() && text::lower(cell("equinox")) != "j2000") {
      throw InputError("the equinox must be J2000, not " + text::quote(cell("equinox")));
    }
    OrbitInput input{.a = {},
                     .q = {},
                     .e = number("e"),
                     .i_deg = number("i"),
                     .node_deg = number("om"),
                     .argp_deg = number("w"),
                     .mean_anom_deg = {},
                     .tp = {}};
    // Near a parabola, a and the mean anomaly lose their digits.
    const bool round = input.e < 0.9;
    const std::string_view size = round ? either("a", "q") : either("q", "a");
    (size == "a" ? input.a : input.q) = number(size);
    if ((round ? either("ma", "tp") : either("tp", "ma")) == "ma") {
      input.mean_anom_deg = number("ma");
    } else {
      input.tp = (date("tp") - epoch).tu;
    }
    return Orbit(input).motion(1);
  }

  Entry entry(std::string name) {
    const Date epoch = either("epoch", "epoch_mjd") == "epoch"
                           ? date("epoch")
                           : Date{number("epoch_mjd") + 2400000.5};
    const double mass = number_or_zero("mass_msun") + number_or_zero("mass_kg") / units::sun_kg +
                        number_or_zero("gm_km3_s2") / units::gm_sun_km3_s2;
    Entry found{
        {std::move(name), mass, number_or_zero("diameter") / 2 / units::au_km, motion(epoch)},
        epoch,
        number_or_zero("gm") / units::gm_sun_km3_s2};
    Traits traits;
    traits.push = Vec3{number_or_zero("a1"), number_or_zero("a2"), number_or_zero("a3")} /
                  (units::speed_au_d * units::speed_au_d);
    traits.comet = designation_of(found.body.name).comet;
    if (traits.push != Vec3{}) found.body.traits = std::make_shared<const Traits>(traits);
    return found;
  }

  Header header_;
  CsvRows rows_;
  DecimalMarks marks_;
};

void read_sbdb(std::string_view text, Sink& sink, std::uint32_t& line) {
  std::optional<Header> header = find_header(text);
  if (!header) throw InputError("the header is too long");
  line = header->line;
  require_columns(*header);
  Rows(std::move(*header)).read(sink, line);
}

}  // namespace

const Format sbdb{"SBDB", [](std::string_view text) { return find_header(text).has_value(); },
                  read_sbdb};

}  // namespace orrery::listing
