// CSV output. Numbers read back to the same double, and one sample is a valid table of bodies.
#pragma once

#include <iosfwd>
#include <optional>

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

}  // namespace orrery
