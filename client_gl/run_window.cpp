#include "app/controls.hpp"
#include "orrery/internal/interrupt.hpp"
#include "platform/system.hpp"
#include "platform/window.hpp"
#include "render/renderer.hpp"
#include "session.hpp"
#include "ui/panels.hpp"

namespace orrery::client {
namespace {

Window::Shape shape_of(const std::string& preference) {
  if (preference == "auto" || preference == "maximised") return {{}, preference == "maximised"};
  return {parse_size(preference)};
}

// Its parts start in the order of its members, and stop in reverse.
class Screen {
 public:
  Screen(Session& session, const cli::Arguments& arguments)
      : session_(session),
        app_(session.app()),
        scale_(read_scale(arguments)),
        shape_(app_.preferences[Pref::window]),
        keeps_shape_(!arguments.has("size")),
        packs_(read_packs(arguments)),
        window_(keeps_shape_ ? shape_of(shape_) : Window::Shape{arguments.get("size", parse_size)}),
        renderer_(packs_, false),
        shell_(packs_.font()) {
    const bool has_wish =
        !arguments.operands().empty() ||
        std::ranges::any_of(
            std::array{"do", "follow", "distance", "start", "steps", "for", "until", "add"},
            [&](const char* name) { return arguments.has(name); });
    if (is_first_launch() && has_wish) panels_.show_hint();
    if (!has_wish) app_.then([this] { welcome(app_); });
    app_.then(
        [this] { app_.tell(Announcement::Kind::narration, keys_hint(app_.preferences.keys)); });
  }

  [[nodiscard]] bool closing() const { return window_.closing() || app_.quitting; }

  void frame(double seconds) {
    window_.poll();
    app_.update(app_.capture.pass(seconds));
    Viewport viewport = window_.viewport();
    viewport.scale = scale_.value_or(scaled_for_text(viewport.scale, app_.preferences));
    if (!viewport.empty()) take_input(viewport, seconds);
    pass_on_messages(seconds);
    if (viewport.empty()) return;
    const bool is_wanted = app_.capture.wants_frame();
    renderer_.draw(app_.compose_all(viewport, false), viewport, nullptr);
    panels_.draw(app_, seconds);
    Image image;
    shell_.end([&] {
      if (is_wanted) image = gl::read_pixels(viewport.width, viewport.height);
    });
    if (is_wanted && app_.capture.wants_frame())
      attempt(app_, [&] { app_.answer(app_.capture.take(image)); });
    window_.set_title("Orrery | " + cli::printable(status_line(app_)));
    window_.present();
    if (std::exchange(shape_, app_.preferences[Pref::window]) != shape_)
      window_.reshape(shape_of(shape_));
  }

  void remember_shape() {
    const auto shape = window_.changed_shape();
    if (!shape || !keeps_shape_) return;
    app_.preferences.set(Pref::window,
                         shape->size ? fmt::format("{}x{}", std::min(shape->size->width, 8192),
                                                   std::min(shape->size->height, 8192))
                                     : "maximised");
  }

 private:
  void take_input(const Viewport& viewport, double seconds) {
    for (Input input : shell_.begin(viewport, seconds, window_.inputs, app_.menu.is_open())) {
      if (input.is_keystroke()) session_.hush();
      if (input.is_keystroke() && app_.menu.is_open() && key_of(input) == "Ctrl+V") {
        const char* pasted = Window::clipboard();
        input = {.kind = Input::Kind::paste, .key = pasted != nullptr ? pasted : ""};
      }
      attempt(app_, [&] { controls_.handle(app_, input); });
    }
  }

  void pass_on_messages(double seconds) {
    for (const std::string& warning : packs_.take_warnings()) session_.warn(warning);
    for (const Announcement& message : session_.express(seconds)) panels_.notify(message);
  }

  Session& session_;
  App& app_;
  std::optional<double> scale_;
  std::string shape_;
  bool keeps_shape_;
  Packs packs_;
  Window window_;
  Renderer renderer_;
  ui::Shell shell_;
  ui::Panels panels_;
  Controls controls_;
};

}  // namespace

void run_window(const cli::Arguments& arguments) {
  Session session(arguments, Session::Front::window);
  App& app = session.app();
  Screen screen(session, arguments);
  session.run([&] {
    for (Stopwatch watch; !screen.closing();) {
      screen.frame(std::exchange(watch, {}).seconds());
      throw_if_interrupted();
    }
    screen.remember_shape();
    session.express(0);
    app.visit().player.paused = true;
    app.visit().player.stop_here();
    while (!app.visit().player.settle(1)) {
    }
  });
}

}  // namespace orrery::client
