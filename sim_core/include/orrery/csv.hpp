// CSV output. Numbers read back to the same double, and one sample is a valid table of bodies.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

#include "orrery/world.hpp"

namespace orrery {

struct CsvFormat {
  Units units = Units::km;
  bool elements = false;  ///< In place of position and velocity.

  /// By default states are about the origin, and elements about each body's parent. That also
  /// holds in samples that lack this body; the `center` column always tells.
  std::optional<BodyId> center;
};

void write_csv_header(std::ostream& out, const CsvFormat& format);
void write_csv_sample(std::ostream& out, const World& world, const CsvFormat& format);

/// Quoted if need be, and with an apostrophe before what a spreadsheet would run as a formula.
std::string csv_cell(std::string_view text);

/// A whole file of `id,name,ax,ay,az`, in simulation units.
void write_csv_accelerations(std::ostream& out, const World& world);

}  // namespace orrery
