#pragma once

#include <string>

#include "view/viewport.hpp"

namespace orrery::client {

// One thing that the user did, as the window reported it.
struct Input {
  enum class Kind { move, press, release, wheel, key, text, drop };
  enum Button { left, right, middle };

  Kind kind = Kind::move;
  WindowPoint at{};
  int button = left;
  double notches = 0;  // Of the wheel, away from the user.
  std::string key{};   // A name such as "Ctrl+S", the character typed, or a file's path.
  bool shift = false;
  bool control = false;
  double seconds = 0;  // When it happened.
};

}  // namespace orrery::client
