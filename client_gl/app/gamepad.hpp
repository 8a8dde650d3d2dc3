#pragma once

#include <array>
#include <vector>

#include "app/input.hpp"

namespace orrery::client {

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
