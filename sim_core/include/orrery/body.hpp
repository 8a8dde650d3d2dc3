#pragma once

#include <array>
#include <cstdint>
#include <memory>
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

/// What the forces beyond Newton's know of a body. Few bodies have any of it.
struct Traits {
  Vec3 pole{0, 0, 1};             ///< A unit vector, fixed in space.
  std::array<double, 5> zonal{};  ///< J2 to J6, unnormalised.
  double zonal_radius = 0;        ///< au

  /// The light's push over the star's pull. The star is the heaviest body.
  double beta = 0;

  /// A1, A2 and A3 in au/tu^2: away from the star, along the orbit, and normal to it. They fall
  /// with the square of the distance from 1 au or, for a comet, as the sublimation of ice does.
  Vec3 push{};
  bool comet = false;

  friend bool operator==(const Traits&, const Traits&) = default;
};

struct Body {
  std::string name{};
  double mass = 0;    ///< Solar masses. A massless body feels gravity and changes no other body.
  double radius = 0;  ///< au
  Motion motion{};
  std::optional<BodyId> parent{};          ///< The massive body that it is said to orbit.
  std::optional<Colour> colour{};          ///< For drawing. Like the name, it is not in the hash.
  std::shared_ptr<const Traits> traits{};  ///< Null if it has none.
};

}  // namespace orrery
