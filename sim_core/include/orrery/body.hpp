#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "orrery/vec3.hpp"

namespace orrery {

/// Counts from zero in order of input, and is never used twice.
using BodyId = std::uint32_t;

/// In sRGB.
struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  friend bool operator==(const Colour&, const Colour&) = default;
};

struct Body {
  std::string name{};
  double mass = 0;    ///< Solar masses. A massless body feels gravity and changes no other body.
  double radius = 0;  ///< au
  Motion motion{};
  std::optional<BodyId> parent{};  ///< The massive body that it is said to orbit.
  std::optional<Colour> colour{};  ///< For drawing. Like the name, it is not in the hash.
};

}  // namespace orrery
