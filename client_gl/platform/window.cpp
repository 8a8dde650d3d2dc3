#include "platform/window.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <map>
#include <utility>

#include "gl/loader.hpp"
#include "orrery/error.hpp"

namespace orrery::client {
namespace {

constexpr double idle_seconds = 0.05;

[[noreturn]] void give_up(const char* problem, const char* advice) {
  const char* detail = nullptr;
  glfwGetError(&detail);
  const std::string message = fmt::format(
      "{} ({}). {}, use --no-graphics for a terminal, or run the headless program, orrery.",
      problem, detail != nullptr ? detail : "no reason given", advice);
  glfwTerminate();
  throw InputError(message);
}

// Empty for a key that types a character, unless Ctrl or Alt is held.
std::string key_name(int key, int scancode, bool modified) {
  static const std::map<int, std::string> names{
      {GLFW_KEY_ESCAPE, "Escape"},  {GLFW_KEY_ENTER, "Enter"},         {GLFW_KEY_KP_ENTER, "Enter"},
      {GLFW_KEY_TAB, "Tab"},        {GLFW_KEY_BACKSPACE, "Backspace"}, {GLFW_KEY_DELETE, "Delete"},
      {GLFW_KEY_LEFT, "Left"},      {GLFW_KEY_RIGHT, "Right"},         {GLFW_KEY_UP, "Up"},
      {GLFW_KEY_DOWN, "Down"},      {GLFW_KEY_HOME, "Home"},           {GLFW_KEY_END, "End"},
      {GLFW_KEY_PAGE_UP, "PageUp"}, {GLFW_KEY_PAGE_DOWN, "PageDown"},  {GLFW_KEY_INSERT, "Insert"}};
  if (const auto name = names.find(key); name != names.end()) return name->second;
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return fmt::format("F{}", key - GLFW_KEY_F1 + 1);
  const char* letter = modified ? glfwGetKeyName(key, scancode) : nullptr;
  return letter != nullptr ? letter : "";
}

Viewport size_of(const Window::Shape& shape) {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  return shape.size.value_or(mode != nullptr ? Viewport{mode->width * 9 / 10, mode->height * 9 / 10}
                                             : Viewport{1280, 800});
}

// Of those that are connected.
std::vector<PadState> pad_states() {
  std::vector<PadState> states;
  for (int pad = GLFW_JOYSTICK_1; pad <= GLFW_JOYSTICK_LAST; ++pad) {
    GLFWgamepadstate read{};
    if (glfwGetGamepadState(pad, &read) == 0) continue;
    PadState& state = states.emplace_back();
    std::ranges::copy(read.buttons, state.buttons.begin());
    std::ranges::copy(read.axes, state.axes.begin());
  }
  return states;
}

Window& owner(GLFWwindow* window) {
  return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

}  // namespace

Window::Window(const Shape& shape) {
  if (glfwInit() == 0)
    give_up("there is no display to open a window on",
            "Draw into a file with --screenshot FILE.png");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_ALPHA_BITS, 0);
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "orrery-view");
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "orrery-view");
  glfwWindowHint(GLFW_MAXIMIZED, shape.maximised ? GLFW_TRUE : GLFW_FALSE);
  const Viewport wanted = size_of(shape);
  shape_ = {wanted, shape.maximised};
  window_ = glfwCreateWindow(wanted.width, wanted.height, "Orrery", nullptr, nullptr);
  if (window_ != nullptr) glfwMakeContextCurrent(window_);
  if (window_ == nullptr || !gl::load(glfwGetProcAddress)) {
    give_up("the window needs OpenGL 3.3, which this display lacks",
            "Try --screenshot FILE.png, which can draw in software");
  }
  glfwSwapInterval(1);
  listen();
}

Window::~Window() { glfwTerminate(); }

// With the cursor and the modifiers as they are now. The caller fills in the rest.
Input& Window::record(Input::Kind kind) {
  Input& input = inputs.emplace_back(pointer_);
  input.kind = kind;
  input.seconds = glfwGetTime();
  return input;
}

void Window::listen() {
  using Kind = Input::Kind;
  glfwSetWindowUserPointer(window_, this);
  glfwGetCursorPos(window_, &pointer_.at.x, &pointer_.at.y);
  glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
    owner(window).pointer_.at = {x, y};
    owner(window).record(Kind::move);
  });
  glfwSetMouseButtonCallback(
      window_, [](GLFWwindow* window, int button, int action, int modifiers) {
        owner(window).pointer_.shift = (modifiers & GLFW_MOD_SHIFT) != 0;
        owner(window).pointer_.control = (modifiers & GLFW_MOD_CONTROL) != 0;
        if (button <= Input::middle)
          owner(window).record(action == GLFW_PRESS ? Kind::press : Kind::release).button = button;
      });
  glfwSetScrollCallback(window_, [](GLFWwindow* window, double, double notches) {
    owner(window).pointer_.shift =
        glfwGetKey(window, GLFW_KEY_LEFT_SHIFT) + glfwGetKey(window, GLFW_KEY_RIGHT_SHIFT) > 0;
    owner(window).record(Kind::wheel).notches = notches;
  });
  glfwSetKeyCallback(
      window_, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
        Window& self = owner(window);
        self.pointer_.shift = (modifiers & GLFW_MOD_SHIFT) != 0;
        self.pointer_.control = (modifiers & GLFW_MOD_CONTROL) != 0;
        self.pointer_.alt = (modifiers & GLFW_MOD_ALT) != 0;
        std::string name = key_name(key, scancode, self.pointer_.control || self.pointer_.alt);
        // A held key must not repeat faster than the frames take it.
        const bool wanted = action == GLFW_PRESS || (action == GLFW_REPEAT && self.inputs.empty());
        if (wanted && !name.empty()) self.record(Kind::key).key = std::move(name);
      });
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    if (count > 0) owner(window).record(Kind::drop).key = paths[0];
  });
  glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned int code) {
    owner(window).record(Kind::text).key =
        boost::locale::conv::utf_to_utf<char>(std::u32string(1, code));
  });
}

void Window::poll() {
  if (viewport().empty()) glfwWaitEventsTimeout(idle_seconds);
  glfwPollEvents();
  const bool focused = glfwGetWindowAttrib(window_, GLFW_FOCUSED) != 0;
  std::vector<PadState> states = focused ? pad_states() : std::vector<PadState>{};
  states.resize(gamepads_.size());
  for (std::size_t pad = 0; pad < states.size(); ++pad) {
    for (Input& press : gamepads_[pad].presses(states[pad], glfwGetTime())) {
      Input& input = record(press.kind);
      input.key = std::move(press.key);
      input.pad = pad;
    }
  }
}

void Window::reshape(const Shape& shape) {
  const Viewport wanted = size_of(shape);
  shape_ = {wanted, shape.maximised};
  if (shape.maximised) return glfwMaximizeWindow(window_);
  glfwRestoreWindow(window_);
  glfwSetWindowSize(window_, wanted.width, wanted.height);
}

std::optional<Window::Shape> Window::changed_shape() const {
  const Viewport now = viewport();
  if (glfwGetWindowAttrib(window_, GLFW_MAXIMIZED) != 0)
    return shape_.maximised ? std::nullopt : std::optional(Shape{{}, true});
  const Viewport asked = size_of(shape_);
  if (now.empty() || (now.window_width == asked.width && now.window_height == asked.height))
    return std::nullopt;
  return Shape{Viewport{now.window_width, now.window_height}};
}

void Window::present() { glfwSwapBuffers(window_); }

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

bool Window::closing() const { return glfwWindowShouldClose(window_) != 0; }

Viewport Window::viewport() const {
  Viewport viewport;
  if (glfwGetWindowAttrib(window_, GLFW_ICONIFIED) != 0) return viewport;
  glfwGetFramebufferSize(window_, &viewport.width, &viewport.height);
  glfwGetWindowSize(window_, &viewport.window_width, &viewport.window_height);
  float scale = 1;
  glfwGetWindowContentScale(window_, &scale, nullptr);
  viewport.scale = std::clamp(scale, 0.5F, 8.0F);
  return viewport;
}

const char* Window::clipboard() { return glfwGetClipboardString(nullptr); }

void Window::set_clipboard(const char* text) { glfwSetClipboardString(nullptr, text); }

}  // namespace orrery::client
