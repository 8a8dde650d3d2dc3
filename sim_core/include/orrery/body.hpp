#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "orrery/vec3.hpp"

namespace orrery {

/// Counts from zero in order of input, and is never used twice.
using BodyId = std::uint32_t;

struct Body {
  std::string name{};
  double mass = 0;    ///< Solar masses. A massless body feels gravity and changes no other body.
  double radius = 0;  ///< au
  Motion motion{};
  std::optional<BodyId> parent{};  ///< The massive body that it is said to orbit.
};

}  // namespace orrery
