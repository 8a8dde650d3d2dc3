#include "app/controls.hpp"
#include "app/verbs.hpp"
#include "orrery/internal/interrupt.hpp"
#include "platform/line_input.hpp"
#include "session.hpp"
#include "studio.hpp"

namespace orrery::client {
namespace {

constexpr auto tick = std::chrono::milliseconds(20);
constexpr double seconds_between_reports = 10;

// Time goes on while it waits. Empty at the end of the input.
std::optional<std::string> next_line(Session& session, LineInput& input) {
  for (Stopwatch watch; !input.ended();) {
    throw_if_interrupted();
    if (auto line = input.next(tick)) return line;
    const double seconds = std::exchange(watch, {}).seconds();
    App& app = session.app();
    app.update(app.capture.pass(seconds));
    if (app.capture.wants_frame()) attempt(app, [&] { app.film_now(); });
    session.express(seconds);
  }
  return std::nullopt;
}

// A screen reader would read a progress bar anew each time that it is drawn.
void arrive(Session& session) {
  App& app = session.app();
  Stopwatch watch;
  settle(app, [&](double progress) {
    if (!LineInput::is_terminal() || watch.seconds() < seconds_between_reports) return;
    app.tell(Announcement::Kind::focus, tr("{:.0f} percent", 100 * progress));
    session.express(std::exchange(watch, {}).seconds());
  });
  app.arrive();
  attempt(app, [&] { app.film_now(); });
  session.express(0);
}

}  // namespace

void run_in_terminal(const cli::Arguments& arguments) {
  Session session(arguments, Session::Front::terminal);
  App& app = session.app();
  std::optional<Studio> studio;  // GL is needed only once a picture is asked for.
  app.shoot = [&] {
    return (studio ? *studio : studio.emplace(arguments, app.preferences)).shoot(app, false);
  };
  app.then([&] {
    if (LineInput::is_terminal())
      app.answer(tr("Type menu for the menu, or help for the commands."));
  });
  session.run([&] {
    arrive(session);
    for (LineInput input; !app.quitting;) {
      const auto line = next_line(session, input);
      if (!line) break;
      if (LineInput::is_terminal()) session.hush();
      attempt(app, [&] { take_line(app, *line); });
      arrive(session);
    }
    arrive(session);
  });
}

}  // namespace orrery::client
