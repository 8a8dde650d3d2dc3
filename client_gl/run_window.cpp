#include "app/controls.hpp"
#include "common/interrupt.hpp"
#include "launch.hpp"
#include "platform/system.hpp"
#include "platform/window.hpp"
#include "render/renderer.hpp"
#include "ui/panels.hpp"

namespace orrery::client {
namespace {

// What needs the window's GL context, and so has to go before it.
class Screen {
 public:
  Screen(Window& window, Packs& packs, App& app)
      : window_(window), packs_(packs), app_(app), renderer_(packs, false), shell_(packs.font()) {
    ui::Shell::use_clipboard(Window::clipboard, Window::set_clipboard);
    if (is_first_launch()) panels_.show_hint();
  }

  void frame(double seconds, std::optional<double> scale) {
    window_.poll();
    app_.update(seconds);
    Viewport viewport = window_.viewport();
    viewport.scale = scale.value_or(viewport.scale);
    pass_on_messages();
    if (viewport.empty()) return;
    for (const Input& input : shell_.begin(viewport, seconds, window_.inputs)) {
      attempt(app_, [&] { controls_.handle(app_, input); });
    }
    renderer_.draw(app_.compose(viewport, false), nullptr);
    panels_.draw(app_, shell_, seconds);
    shell_.end();
    window_.set_title("Orrery | " + cli::printable(status_line(app_)));
    window_.present();
  }

 private:
  void pass_on_messages() {
    for (const std::string& warning : packs_.take_warnings()) {
      cli::warn(warning);
      panels_.notify({Message::Kind::problem, warning});
    }
    for (const Message& message : app_.take_messages()) panels_.notify(message);
  }

  Window& window_;
  Packs& packs_;
  App& app_;
  Renderer renderer_;
  ui::Shell shell_;
  ui::Panels panels_;
  Controls controls_;
};

void rescue(App& app) {
  app.take_messages();
  attempt(app, [&] { app.rescue(); });
  for (const Message& message : app.take_messages()) cli::warn(message.text);
}

void leave(App& app, Results& results) {
  app.visit().player.paused = true;
  app.visit().player.stop_here();
  while (!app.visit().player.settle(1)) {
  }
  try {
    results.write(app);
  } catch (const InputError&) {
    rescue(app);
    throw;
  }
  rescue(app);
}

}  // namespace

void run_window(const cli::Arguments& arguments) {
  const auto scale = read_scale(arguments);
  const auto size = read_size(arguments);
  Scene scene = read_scene(arguments);
  const Itinerary itinerary = read_itinerary(arguments, scene, true);
  const auto app = launch(arguments, std::move(scene), itinerary);
  app->live = true;
  app->rescue_file = state_file("unsaved-visit.toml");
  Results results(arguments);
  Packs packs = read_packs(arguments);
  Window window(size);
  Screen screen(window, packs, *app);
  cli::defer_signals();
  try {
    for (cli::Stopwatch watch; !window.closing() && !app->quitting;) {
      screen.frame(std::exchange(watch, {}).seconds(), scale);
      cli::throw_if_interrupted();
    }
  } catch (const cli::Interrupted&) {
    cli::forget_interruption();
    rescue(*app);
    throw;
  }
  leave(*app, results);
}

}  // namespace orrery::client
