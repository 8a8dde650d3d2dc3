#include <unistd.h>

#include <future>
#include <iostream>
#include <sstream>

#include "app/verbs.hpp"
#include "common/interrupt.hpp"
#include "launch.hpp"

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
std::optional<std::string> next_line(App& app) {
  auto reading = std::async(std::launch::async, [] {
    std::string line;
    return std::getline(std::cin, line) ? std::optional(line) : std::nullopt;
  });
  for (cli::Stopwatch watch;
       !app.visit().player.paused && reading.wait_for(tick) != std::future_status::ready;) {
    app.update(std::exchange(watch, {}).seconds());
    print_messages(app);
  }
  return reading.get();
}

}  // namespace

void run_in_terminal(const cli::Arguments& arguments) {
  Scene scene = read_scene(arguments);
  Itinerary itinerary = read_itinerary(arguments, scene, true);
  itinerary.play = false;
  const auto app = launch(arguments, std::move(scene), itinerary);
  Results results(arguments);
  cli::resume_signals();  // Reading could not be interrupted otherwise.
  std::cin.tie(nullptr);  // It is read on another thread.
  settle(*app);
  app->tell(Message::Kind::answer, status_line(*app));
  if (isatty(STDIN_FILENO) != 0) app->tell(Message::Kind::answer, "Type help for the commands.");
  print_messages(*app);
  while (!app->quitting) {
    const auto line = next_line(*app);
    if (!line) break;
    const std::string before = status_line(*app);
    attempt(*app, [&] { perform(*app, *line); });
    settle(*app);
    if (const std::string after = status_line(*app); after != before)
      app->tell(Message::Kind::answer, after);
    print_messages(*app);
  }
  results.write(*app);
}

}  // namespace orrery::client
