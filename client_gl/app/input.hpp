// Input from any device, in one form.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "view/viewport.hpp"

namespace orrery::client {

// One thing that the user did, as the window reported it.
struct Input {
  enum class Kind { move, press, release, wheel, key, text, paste, pad, drop };
  enum Button { left, right, middle };

  Kind kind = Kind::move;
  WindowPoint at{};
  int button = left;
  double notches = 0;  // Of the wheel, away from the user.
  std::string key{};   // A name such as "Left", the characters, or a file's path.
  bool shift = false;
  bool control = false;
  bool alt = false;
  double seconds = 0;   // When it happened.
  std::size_t pad = 0;  // Which gamepad, in the order in which they are connected.

  [[nodiscard]] bool is_keystroke() const { return kind >= Kind::key && kind <= Kind::pad; }
};

// GLFW's buttons in its order, and then each half of the sticks' axes, and the triggers.
inline constexpr std::array pad_buttons{
    "A",       "B",       "X",        "Y",     "LB",      "RB",   "Back",    "Start",    "Guide",
    "LS",      "RS",      "Up",       "Right", "Down",    "Left", "LS-Left", "LS-Right", "LS-Up",
    "LS-Down", "RS-Left", "RS-Right", "RS-Up", "RS-Down", "LT",   "RT"};

struct PadState {
  std::array<bool, 15> buttons{};
  std::array<float, 6> axes{0, 0, 0, 0, -1, -1};  // Two sticks and two triggers, from -1 to 1.
};

// Turns a gamepad's states into presses. Directions and triggers repeat while they are held.
class Gamepad {
 public:
  std::vector<Input> presses(const PadState& state, double now);

 private:
  std::array<double, pad_buttons.size()> next_{};  // When each repeats; zero while it is up.
};

}  // namespace orrery::client
