// The window and its input.
#pragma once

#include <boost/core/noncopyable.hpp>
#include <deque>
#include <optional>
#include <string>

#include "app/input.hpp"

struct GLFWwindow;

namespace orrery::client {

// A window with a current GL 3.3 context. Its callbacks only record what happened.
class Window : boost::noncopyable {
 public:
  struct Shape {
    std::optional<Viewport> size;  // By default most of the screen.
    bool maximised = false;
  };

  explicit Window(const Shape& shape);  // Throws an InputError that names the other ways to run.
  ~Window();

  void poll();
  void present();
  void reshape(const Shape& shape);
  void set_title(const std::string& title);

  [[nodiscard]] bool closing() const;
  [[nodiscard]] std::optional<Shape> changed_shape() const;  // If the user has changed it.
  [[nodiscard]] Viewport viewport() const;                   // Empty while it is minimised.

  static const char* clipboard();
  static void set_clipboard(const char* text);

  std::deque<Input> inputs;

 private:
  void listen();
  Input& record(Input::Kind kind);

  GLFWwindow* window_ = nullptr;
  Shape shape_;  // As it was last asked for.
  std::array<Gamepad, 4> gamepads_;
  std::string title_;
  Input pointer_;  // The cursor and the modifiers, as of the last event.
};

}  // namespace orrery::client
