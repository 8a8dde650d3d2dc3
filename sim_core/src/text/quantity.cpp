#include "orrery/quantity.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
#include <numbers>
#include <vector>

#include "orrery/internal/helpers.hpp"
#include "orrery/units.hpp"
#include "text/number.hpp"
#include "text/words.hpp"

namespace orrery {
namespace {

struct Unit {
  Dimension dimension;
  std::string_view symbol;
  double per_unit;  // How many make one simulation unit.
};

constexpr std::array<Unit, 23> known_units{{
    {Dimension::length, "au", 1},
    {Dimension::length, "km", units::au_km},
    {Dimension::length, "m", units::au_km * 1000},
    {Dimension::length, "pc", std::numbers::pi / 648000},
    {Dimension::mass, "msun", 1},
    {Dimension::mass, "kg", units::sun_kg},
    {Dimension::mass, "mearth", units::gm_sun_km3_s2 / 398600.4},  // IAU 2015 nominal values
    {Dimension::mass, "mjup", units::gm_sun_km3_s2 / 126686530},
    {Dimension::mass, "km3/s2", units::gm_sun_km3_s2},
    {Dimension::speed, "km/s", units::speed_km_s},
    {Dimension::speed, "m/s", units::speed_km_s * 1000},
    {Dimension::speed, "au/d", units::speed_au_d},
    {Dimension::speed, "au/tu", 1},
    {Dimension::angle, "deg", 1},
    {Dimension::angle, "rad", std::numbers::pi / 180},
    {Dimension::acceleration, "au/d2", units::speed_au_d* units::speed_au_d},
    {Dimension::acceleration, "m/s2", units::speed_km_s * 1000 / units::tu_s},
    {Dimension::acceleration, "au/tu2", 1},
    {Dimension::craft_mass, "kg", 1},
    {Dimension::craft_mass, "t", 1e-3},
    {Dimension::force, "N", 1},
    {Dimension::force, "kN", 1e-3},
    {Dimension::specific_impulse, "s", 1},
}};

}  // namespace

double parse_quantity(std::string_view text, Dimension dimension) {
  auto [value, symbol] = text::parse_measure(text);
  if (symbol.empty() && (value == 0 || dimension == Dimension::none)) return value;
  std::erase(symbol, '^');
  std::vector<std::string_view> symbols;
  for (const Unit& unit : known_units) {
    if (unit.dimension != dimension) continue;
    symbols.push_back(unit.symbol);
    if (symbol != text::lower(unit.symbol)) continue;
    if (std::isfinite(value / unit.per_unit)) return value / unit.per_unit;
    throw InputError(fmt::format("{} is too large", text::quote(text)));
  }
  if (symbols.empty())
    throw InputError(fmt::format("expected a number, got {}", text::quote(text)));
  throw InputError(fmt::format("expected a number with a unit ({}), such as \"1.5 {}\", got {}",
                               fmt::join(symbols, ", "), symbols.front(), text::quote(text)));
}

Colour parse_colour(std::string_view text) {
  text = text::trim(text);
  std::uint32_t bits = 0;
  if (text.size() != 7 || text[0] != '#' ||
      std::from_chars(text.data() + 1, text.data() + 7, bits, 16).ptr != text.data() + 7) {
    throw InputError(
        fmt::format("expected a colour such as \"#ff8800\", got {}", text::quote(text)));
  }
  return {static_cast<std::uint8_t>(bits >> 16), static_cast<std::uint8_t>(bits >> 8),
          static_cast<std::uint8_t>(bits)};
}

}  // namespace orrery
