#include <iostream>
#include <sstream>

#include "app/verbs.hpp"
#include "common/interrupt.hpp"
#include "launch.hpp"
#include "platform/line_input.hpp"

namespace orrery::client {
namespace {

constexpr auto tick = std::chrono::milliseconds(20);
constexpr std::size_t most_events_at_once = 10;

void print_messages(App& app) {
  std::size_t events = 0;
  for (const Message& message : app.take_messages()) {
    if (message.kind == Message::Kind::event && ++events > most_events_at_once) continue;
    if (message.kind == Message::Kind::problem) std::cout << "Problem: ";
    std::istringstream lines(message.text);
    for (std::string line; std::getline(lines, line);) std::cout << cli::printable(line) << '\n';
  }
  if (events > most_events_at_once) std::cout << "And more events\n";
  std::cout.flush();
}

// Time goes on while it waits. Empty at the end of the input.
std::optional<std::string> next_line(App& app, LineInput& input) {
  for (cli::Stopwatch watch; !input.ended();) {
    cli::throw_if_interrupted();
    if (auto line = input.next(tick)) return line;
    app.update(std::exchange(watch, {}).seconds());
    print_messages(app);
  }
  return std::nullopt;
}

}  // namespace

void run_in_terminal(const cli::Arguments& arguments) {
  Scene scene = read_scene(arguments);
  Itinerary itinerary = read_itinerary(arguments, scene, true);
  itinerary.play = false;
  const auto app = launch(arguments, std::move(scene), itinerary);
  Results results(arguments);
  cli::defer_signals();
  settle(*app);
  app->tell(Message::Kind::answer, status_line(*app));
  if (LineInput::is_terminal()) app->tell(Message::Kind::answer, "Type help for the commands.");
  print_messages(*app);
  for (LineInput input; !app->quitting;) {
    const auto line = next_line(*app, input);
    if (!line) break;
    const std::string before = status_line(*app);
    attempt(*app, [&] { perform(*app, *line); });
    settle(*app);
    if (const std::string after = status_line(*app); after != before)
      app->tell(Message::Kind::answer, after);
    print_messages(*app);
  }
  settle(*app);
  results.write(*app);
}

}  // namespace orrery::client
