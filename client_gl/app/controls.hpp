// What keys, the mouse and typed lines do.
#pragma once

#include "app/app.hpp"
#include "app/input.hpp"

namespace orrery::client {

// A line in the terminal: for the menu, or a command, an action or a key. Throws InputError.
void take_line(App& app, const std::string& line);

// Turns the input that no panel has taken into moves of the camera and commands.
class Controls {
 public:
  // Against the picture that was last composed. Throws InputError.
  void handle(App& app, const Input& input);

 private:
  void press(App& app, const Input& input);
  void move(App& app, const Input& input);
  void release(App& app, const Input& input);
  void click(App& app, const Input& input);

  std::optional<Input> held_;  // The press that began the drag.
  bool dragged_ = false;
  bool holds_knob_ = false;  // A lesson's.
  WindowPoint last_;
  std::optional<std::pair<BodyId, double>> last_click_;  // What was hit, and when.
};

}  // namespace orrery::client
