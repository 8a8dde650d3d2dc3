#include "text/number.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "text/words.hpp"

namespace orrery::text {
namespace {

std::string plain_signs(std::string_view text) {
  constexpr std::string_view typeset_minus = "\u2212";
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool minus = text.substr(i).starts_with(typeset_minus);
    plain += minus ? '-' : text[i];
    if (minus) i += typeset_minus.size() - 1;
  }
  if (plain.starts_with('+') && !plain.starts_with("+-")) plain.erase(0, 1);
  return plain;
}

// Reads the number that `plain` starts with, and returns the rest.
std::string_view read_number(std::string_view plain, std::string_view typed, double& value) {
  const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
  if (error == std::errc::result_out_of_range) {
    throw InputError(fmt::format("{} is outside the range of a double", quote(typed)));
  }
  if (error != std::errc() || !std::isfinite(value)) {
    throw InputError(fmt::format("expected a finite number, got {}", quote(typed)));
  }
  return plain.substr(static_cast<std::size_t>(end - plain.data()));
}

}  // namespace

double parse_number(std::string_view text) {
  std::string plain = plain_signs(trim(text));
  if (const auto d = plain.find_first_of("dD"); d != std::string::npos) plain[d] = 'e';
  double value = 0;
  if (!read_number(plain, text, value).empty()) {
    throw InputError(fmt::format("expected a plain number, got {}", quote(text)));
  }
  return value;
}

Measure parse_measure(std::string_view text) {
  const std::string plain = plain_signs(trim(text));
  double value = 0;
  const std::string_view unit = trim(read_number(plain, text, value));
  if (unit.starts_with(',')) {
    throw InputError(fmt::format("write {} with a decimal point and no comma", quote(text)));
  }
  return {value, lower(unit)};
}

}  // namespace orrery::text
