// Finds a table's header, and what its columns mean.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/draft.hpp"

namespace orrery {

enum class Quantity : std::size_t {
  // clang-format off
  name, parent, center, barycentre, colour, mass, radius,
  x, y, z, vx, vy, vz,
  a, q, e, i, node, argp, mean_anom, tp, tp_jd,
  j2, j3, j4, j5, j6, beta, a1, a2, a3, j_radius, pole_x, pole_y, pole_z, pole_ra, pole_dec, comet,
  step, id, t, jd,
  count
  // clang-format on
};

struct Column {
  std::size_t index = 0;
  std::string title;    // As written.
  double per_unit = 1;  // The column's units in one simulation unit.
};

struct TableHeader {
  char separator = ',';
  std::uint32_t line = 0;
  std::size_t width = 0;    // Up to the last column that has a title.
  std::string_view body{};  // The text after the header.
  std::array<std::optional<Column>, static_cast<std::size_t>(Quantity::count)> columns{};

  [[nodiscard]] const std::optional<Column>& operator[](Quantity quantity) const {
    return columns[static_cast<std::size_t>(quantity)];
  }
};

// Throws InputError. Adds a warning for whatever it skips.
TableHeader find_header(std::string_view text, Where where, std::vector<std::string>& warnings);

}  // namespace orrery
