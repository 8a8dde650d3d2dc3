#include "scene/decimal_marks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "text/number.hpp"
#include "text/words.hpp"

namespace orrery {
namespace {

// Like "12,345".
bool could_group_thousands(std::string_view cell, std::size_t mark) {
  const std::size_t first = cell.find_first_of("0123456789");
  return first < mark && mark - first <= 3 && cell[first] != '0' && cell.size() - mark == 4 &&
         cell.find_first_not_of("0123456789", mark + 1) == std::string_view::npos;
}

}  // namespace

double DecimalMarks::parse(std::string_view cell, std::uint32_t line) {
  const auto marks = std::ranges::count(cell, ',') + std::ranges::count(cell, '.');
  if (marks > 1) {
    throw InputError(fmt::format("expected a number with no thousands separators, got {}",
                                 text::quote(cell)));
  }
  const std::size_t comma = cell.find(',');
  if (comma == std::string_view::npos) {
    if (marks == 1 && !point_) point_ = {line, std::string(cell)};
    return text::parse_number(cell);
  }
  if (!comma_) comma_ = {line, std::string(cell)};
  comma_is_decimal_ = comma_is_decimal_ || !could_group_thousands(cell, comma);
  std::string pointed(cell);
  pointed[comma] = '.';
  return text::parse_number(pointed);
}

std::optional<DecimalMarks::Doubt> DecimalMarks::doubt() const {
  if (!comma_) return std::nullopt;
  if (point_) {
    return Doubt{std::max(comma_->line, point_->line),
                 fmt::format("the table has both {} (line {}) and {} (line {}); use one decimal "
                             "mark and no thousands separators",
                             text::quote(comma_->cell), comma_->line, text::quote(point_->cell),
                             point_->line)};
  }
  // Semicolons are what spreadsheets use where the comma is the decimal mark.
  if (comma_is_decimal_ || separator_ == ';') return std::nullopt;
  return Doubt{comma_->line,
               fmt::format("the comma in {} may mark decimals or thousands; use a point, or nothing",
                           text::quote(comma_->cell))};
}

}  // namespace orrery
