#include "text/cell.hpp"

#include <csv.h>

namespace orrery::text {
namespace {

bool is_formula_after_apostrophes(std::string_view text) {
  const std::size_t first = text.find_first_not_of('\'');
  return first != std::string_view::npos && first == text.find_first_of("=+-@\t\r");
}

}  // namespace

std::string to_cell(std::string_view text) {
  std::string plain = is_formula_after_apostrophes(text) ? "'" : "";
  plain += text;
  if (plain.find_first_of(",;\t\"\r\n") == std::string::npos) return plain;
  std::string quoted(2 * plain.size() + 2, '\0');
  quoted.resize(csv_write(quoted.data(), quoted.size(), plain.data(), plain.size()));
  return quoted;
}

std::string_view from_cell(std::string_view cell) {
  return cell.starts_with('\'') && is_formula_after_apostrophes(cell) ? cell.substr(1) : cell;
}

}  // namespace orrery::text
