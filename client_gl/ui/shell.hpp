// Sets Dear ImGui up, and feeds it input.
#pragma once

#include <boost/core/noncopyable.hpp>
#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "app/input.hpp"

namespace orrery::client::ui {

// Dear ImGui's context, in framebuffer pixels. ImGui samples its input once a frame and would lose
// a tap that begins and ends between two, so the input is handed to it one change at a time.
class Shell : boost::noncopyable {
 public:
  explicit Shell(std::vector<unsigned char> font);
  ~Shell();

  // Takes what one frame can from the front of `inputs`, and returns what no panel wants of that.
  // Keystrokes pass the panels by, unless one of their fields is active.
  std::vector<Input> begin(const Viewport& viewport, double seconds, std::deque<Input>& inputs,
                           bool menu_is_open);

  // Draws into the bound framebuffer. `between` is called after the labels and before the panels.
  void end(std::function<void()> between = [] {});

 private:
  std::vector<Input> feed(const Viewport& viewport, std::deque<Input>& inputs);

  std::vector<unsigned char> font_;
  double scale_ = 0;
  std::optional<int> held_key_;  // For one frame.
};

}  // namespace orrery::client::ui
