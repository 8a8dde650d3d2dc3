#include "scene/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "orrery/internal/helpers.hpp"
#include "orrery/quantity.hpp"
#include "orrery/units.hpp"
#include "scene/csv_rows.hpp"
#include "scene/decimal_marks.hpp"
#include "scene/table_header.hpp"
#include "scene/traits.hpp"
#include "text/cell.hpp"
#include "text/words.hpp"
#include "time/wide_time.hpp"

namespace orrery {
namespace {

using enum Quantity;

// As a spreadsheet adds below a table.
bool names_a_summary(std::string_view title) {
  constexpr std::array words{"total", "totals", "grand total", "sum", "average", "mean"};
  if (title.ends_with(':')) title.remove_suffix(1);
  return std::ranges::find(words, text::lower(title)) != words.end();
}

class TableReader {
 public:
  TableReader(TableHeader header, Where where, Assembly& assembly)
      : header_(std::move(header)),
        rows_(header_.body, header_.separator, header_.line + 1),
        marks_(header_.separator),
        where_(std::move(where)),
        assembly_(assembly) {}

  void read() {
    const std::size_t before = assembly_.drafts.size();
    try {
      while (rows_.next()) assembly_.drafts.push_back(read_row());
    } catch (const InputError& error) {
      here().fail(error.what());
    }
    if (const auto doubt = marks_.doubt()) Where{where_.file, doubt->line}.fail(doubt->cause);
    if (assembly_.drafts.size() == before) {
      Where{where_.file, header_.line}.fail("the table has a header but no bodies");
    }
    if (const Draft& last = assembly_.drafts.back(); names_a_summary(last.name)) {
      last.where.fail(fmt::format("the last row, {}, looks like a summary; remove or rename it",
                                  text::quote(last.name)));
    }
  }

 private:
  [[nodiscard]] Where here() const { return {where_.file, rows_.line()}; }

  [[nodiscard]] std::string_view cell(Quantity quantity) const {
    const auto& column = header_[quantity];
    if (!column || column->index >= rows_.cells().size()) return {};
    return rows_.cells()[column->index];
  }

  [[noreturn]] void fail(Quantity quantity, std::string_view cause) const {
    const Column& column = header_[quantity].value();
    throw InputError(fmt::format("column {} ({}): {}", column.index + 1, column.title, cause));
  }

  std::optional<double> number(Quantity quantity) {
    if (cell(quantity).empty()) return std::nullopt;
    try {
      return marks_.parse(cell(quantity), rows_.line()) / header_[quantity].value().per_unit;
    } catch (const InputError& error) {
      fail(quantity, error.what());
    }
  }

  double amount(Quantity quantity) {
    const double value = number(quantity).value_or(0);
    if (value < 0) fail(quantity, fmt::format("must not be negative, got {}", cell(quantity)));
    return value;
  }

  [[nodiscard]] bool flag(Quantity quantity) const {
    const std::string word = text::lower(cell(quantity));
    if (word == "true" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "no" || word == "0" || word.empty()) return false;
    fail(quantity, "expected true or false, got " + text::quote(word));
  }

  [[nodiscard]] std::optional<Colour> read_colour() const {
    if (cell(colour).empty()) return std::nullopt;
    try {
      return parse_colour(cell(colour));
    } catch (const InputError& error) {
      fail(colour, error.what());
    }
  }

  void check_width(bool may_be_short) const {
    const auto& cells = rows_.cells();
    const auto last =
        std::find_if_not(cells.rbegin(), cells.rend(), std::mem_fn(&std::string::empty));
    const bool too_long = static_cast<std::size_t>(cells.rend() - last) > header_.width;
    if (too_long || (cells.size() < header_.width && !may_be_short)) {
      throw InputError(fmt::format(
          "the row has {} cells and the header {}{}", cells.size(), header_.width,
          too_long && header_.separator == ',' ? "; quote any cell that holds a comma" : ""));
    }
  }

  // Output has a row for each body and sample, but a table is one moment.
  void read_moment() {
    const std::array now{number(step), number(t), number(jd)};
    if (moment_ && *moment_ != now) {
      throw InputError("this row is of another time than the first; keep the rows of one sample");
    }
    if (moment_) return;
    moment_ = now;
    if (const auto julian = now[2]) {
      assembly_.require_epoch(as_date(as_typed(*julian)));
    } else if (const auto time = now[1]; time && !assembly_.epoch) {
      assembly_.epoch = default_epoch + Duration{*time};
    }
  }

  std::optional<Motion> read_motion() {
    const std::array parts{x, y, z, vx, vy, vz};
    if (std::ranges::all_of(parts, [&](Quantity part) { return cell(part).empty(); })) return {};
    const auto get = [&](Quantity part) {
      const auto value = number(part);
      if (!value) fail(part, "the cell is empty");
      return *value;
    };
    return Motion{{get(x), get(y), get(z)}, {get(vx), get(vy), get(vz)}};
  }

  // A central body's elements are often filled with zeros.
  std::optional<Orbit> read_orbit(bool may_be_central) {
    OrbitInput input{number(a),    number(q),    number(e),         number(i),
                     number(node), number(argp), number(mean_anom), number(tp)};
    const bool sizeless = input.a.value_or(0) == 0 && input.q.value_or(0) == 0;
    if (const auto julian = number(tp_jd)) {
      assembly_.require_epoch(assembly_.epoch.value_or(default_epoch));
      input.tp = (as_date(as_typed(*julian)) - assembly_.epoch.value()).tu;
    }
    if (input == OrbitInput{} || (sizeless && may_be_central)) return std::nullopt;
    if (header_[e] && !input.e) fail(e, "the cell is empty");
    return Orbit(input);
  }

  std::shared_ptr<const Traits> read_traits(double body_radius) {
    TraitsInput input{{number(j2), number(j3), number(j4), number(j5), number(j6), number(beta),
                       number(a1), number(a2), number(a3)},
                      number(j_radius),
                      number(pole_ra),
                      number(pole_dec)};
    if (const std::array parts{number(pole_x), number(pole_y), number(pole_z)};
        parts[0] || parts[1] || parts[2]) {
      input.pole = {parts[0].value_or(0), parts[1].value_or(0), parts[2].value_or(0)};
    }
    input.comet = flag(comet);
    return make_traits(input, body_radius);
  }

  Draft read_row() {
    Draft draft;
    draft.where = here();
    draft.name = text::from_cell(cell(name));
    if (draft.name.empty()) draft.name = fmt::format("body {}", assembly_.drafts.size());
    const std::string_view centre = text::from_cell(cell(center));
    const bool may_be_central = assembly_.drafts.empty() || centre == draft.name;
    check_width(may_be_central && !header_[x]);
    read_moment();
    draft.parent = text::from_cell(cell(parent));
    draft.mass = amount(mass);
    draft.radius = amount(radius);
    draft.barycentre = flag(barycentre);
    draft.colour = read_colour();
    draft.traits = read_traits(draft.radius);

    // A state is exact, so elements beside it are only a comment.
    if (const auto motion = read_motion()) {
      draft.place = *motion;
      if (state_centre_.value_or(std::string(centre)) != centre) {
        fail(center, "states are used as given, so all must be about one centre");
      }
      state_centre_ = centre;
      return draft;
    }
    if (draft.parent.empty()) draft.parent = centre;
    if (const auto orbit = read_orbit(may_be_central)) {
      draft.place = *orbit;
    } else if (!may_be_central || !(header_[a] || header_[q])) {
      throw InputError("the row has neither a position and velocity nor elements");
    }
    return draft;
  }

  TableHeader header_;
  CsvRows rows_;
  DecimalMarks marks_;
  Where where_;
  Assembly& assembly_;
  std::optional<std::array<std::optional<double>, 3>> moment_;
  std::optional<std::string> state_centre_;
};

}  // namespace

void Assembly::require_epoch(const Date& date) {
  constexpr double rounding_s = 1e-4;  // Of a Julian date in one double.
  if (!epoch) epoch = date;
  if (std::abs((date - *epoch).tu) * units::tu_s > rounding_s) {
    throw InputError(fmt::format("these bodies are given at {}, but the scene's epoch is {}",
                                 to_string(date), to_string(*epoch)));
  }
}

void read_table(std::string_view text, const std::string& file, Assembly& assembly) {
  const Where where{std::make_shared<const std::string>(file)};
  TableReader(find_header(text, where, assembly.warnings), where, assembly).read();
}

}  // namespace orrery
