#pragma once

#include <deque>
#include <optional>
#include <string>

#include "app/input.hpp"

struct GLFWwindow;

namespace orrery::client {

// A window with a current GL 3.3 context. Its callbacks only record what happened.
class Window {
 public:
  // By default it takes most of the screen. Throws an InputError that names the other ways to run.
  explicit Window(const std::optional<Viewport>& size);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  void poll();
  void present();
  void set_title(const std::string& title);

  [[nodiscard]] bool closing() const;
  [[nodiscard]] Viewport viewport() const;  // Empty while it is minimised.

  static const char* clipboard();
  static void set_clipboard(const char* text);

  std::deque<Input> inputs;

 private:
  void listen();
  void record(Input input);

  GLFWwindow* window_ = nullptr;
  std::string title_;
  Input pointer_;  // The cursor and the modifiers, as of the last event.
};

}  // namespace orrery::client
