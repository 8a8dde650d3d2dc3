#include "session.hpp"

#include <iostream>
#include <sstream>

#include "app/verbs.hpp"
#include "orrery/internal/interrupt.hpp"
#include "platform/line_input.hpp"
#include "platform/system.hpp"

namespace orrery::client {
namespace {

std::string words_of(const Announcement& message) {
  return message.kind == Announcement::Kind::problem ? tr("Problem: {}", message.text)
                                                     : message.text;
}

std::vector<std::string> plain_lines(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(cli::printable(line));
  return lines;
}

void print(const std::string& text) {
  for (const std::string& line : plain_lines(text)) std::cout << line << '\n';
  std::cout.flush();
}

Preferences load(PreferenceFile& file, const cli::Arguments& arguments) {
  use_language(system_language());  // For what is wrong with the file.
  return read_preferences(arguments, file.load());
}

std::unique_ptr<App> start(const cli::Arguments& arguments, Session::Front front,
                           const Preferences& preferences) {
  Scene scene = read_scene(arguments);
  Itinerary itinerary = read_itinerary(arguments, scene, true);
  itinerary.play = itinerary.play && front == Session::Front::window;
  auto app = launch(arguments, std::move(scene), itinerary);
  app->preferences = preferences;
  app->system_language = system_language();
  app->apply_language();
  app->menu.by_lines = front == Session::Front::terminal;
  app->live = front == Session::Front::window;
  app->rescue_file = state_file("unsaved-visit.toml");
  return app;
}

// A script that is piped in makes no sound unless it is asked to.
bool is_audible(const cli::Arguments& arguments, Session::Front front) {
  return front == Session::Front::window || LineInput::is_terminal() ||
         std::ranges::count(arguments.all("prefer"), "sound=on") > 0;
}

}  // namespace

Session::Session(const cli::Arguments& arguments, Front front)
    : front_(front),
      audible_(is_audible(arguments, front)),
      file_(config_file("settings.toml")),
      saved_(load(file_, arguments)),
      app_(start(arguments, front, saved_)),
      results_(arguments, app_->visit().player.scene()),
      voice_(saved_[Pref::speech]) {}

void Session::rescue() {
  forget_interruption();
  app_->take_messages();
  attempt(*app_, [&] { app_->answer(app_->capture.stop_film()); });
  attempt(*app_, [&] { app_->rescue(); });
  for (const Announcement& message : app_->take_messages()) cli::warn(message.text);
}

void Session::run(const std::function<void()>& visit) {
  defer_signals();
  try {
    visit();
    results_.write(*app_);
  } catch (...) {
    rescue();
    throw;
  }
  rescue();
}

void Session::hush() {
  if (speech_) speech_->hush();
}

void Session::warn(const std::string& warning) {
  cli::warn(warning);
  if (front_ == Front::window) app_->tell(Announcement::Kind::problem, warning);
}

std::vector<Announcement> Session::express(double seconds) {
  save_preferences();
  play(seconds);
  std::vector<Announcement> messages = app_->take_messages();
  speak(messages);
  return messages;
}

void Session::save_preferences() {
  if (app_->preferences != saved_) {
    file_.save(app_->preferences, saved_.keys);
    app_->preferences.touched.clear();
    saved_ = app_->preferences;
  }
  for (const std::string& warning : file_.take_warnings()) warn(warning);
}

void Session::play(double seconds) {
  if (!device_ && audible_ && app_->preferences.on(Pref::sound) && device_.emplace().works())
    mixer_.emplace();
  if (mixer_) mixer_->play(hearing_.listen(*app_, seconds));
}

void Session::speak(const std::vector<Announcement>& messages) {
  // The voice that is switched off still says so.
  const std::string before = std::exchange(voice_, app_->preferences[Pref::speech]);
  const std::string& voice = voice_ == "off" ? before : voice_;
  if (voice_ == "on" && (!speech_ || (before != "on" && speech_->has_failed()))) {
    speech_.emplace();
    told_failure_ = false;
  }
  const int rate = 2 * app_->preferences.number(Pref::speech_rate) - 100;
  for (const Announcement& message : messages) {
    if (front_ == Front::terminal || voice == "console") print(words_of(message));
    if (voice != "on" || !speech_) continue;
    for (std::string& line : plain_lines(words_of(message)))
      speech_->say({std::move(line), language(), rate});
  }
  if (!speech_ || !speech_->has_failed()) return;
  if (!std::exchange(told_failure_, true))
    warn(tr("speech-dispatcher does not answer, so speech goes to the console"));
  for (const std::string& text : speech_->take_unspoken()) {
    if (front_ == Front::window) print(text);
  }
}

}  // namespace orrery::client
