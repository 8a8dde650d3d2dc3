#pragma once

#include <boost/circular_buffer.hpp>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <set>

#include "app/announcer.hpp"
#include "app/composer.hpp"
#include "app/menus/menu.hpp"
#include "app/narrator.hpp"
#include "app/preferences.hpp"
#include "app/windows.hpp"

namespace orrery::client {

enum class Chime { move, choose, back, problem };

// Where time is taken when a scene opens.
struct Itinerary {
  std::optional<Date> start{};  // By default the epoch.
  bool jump = false;            // Along conics, in place of integrating.
  bool to_end = false;          // On from the start to the scene's end.
  bool play = false;
  std::string archive{};  // Whose records shorten the way.
};

// A scene's own. "Now" gives way to the epoch unless `live`.
Itinerary itinerary_of(const Scene& scene, bool live);

// The client without its window: what the panels, the keys, the terminal and the files all drive.
class App {
 public:
  App(Scene scene, const Itinerary& itinerary, const PlayerOptions& options);

  // Replaces the visit. Throws InputError, and then the old one stays.
  void open(Scene scene, const Itinerary& itinerary);

  // Replaces it with the same view of the scene after a jump along conics.
  void jump_to(const Date& date);

  void then(std::function<void()> task);  // Once time has arrived, and in order.
  void update(double seconds);

  // Work that goes on beside the window, and then tells its result. `settle` waits for it.
  void in_background(std::function<std::string()> work);

  // Waits until time has arrived and the tasks are done. `waiting` is called ten times a second.
  void settle(const std::function<void()>& waiting = [] {});

  [[nodiscard]] Visit& visit() const { return *visit_; }
  const Picture& compose(const Viewport& viewport, bool wait);

  void tell(Message::Kind kind, std::string text);
  std::vector<Message> take_messages() { return announcer.take(); }

  // The latest things that make a sound, since it was last asked.
  struct Noise {
    std::optional<Chime> chime;
    Event event{};  // If it is no chime.
  };
  void chime(Chime which) { noises_.push_back({which}); }
  std::vector<Noise> take_noises();

  void apply_language() const;  // That of the preferences.

  // Saves changes that are about to be left behind, if there is a file for that. If that
  // fails it throws InputError, but only the first time.
  void rescue();

  Layers layers{Layer::trails, Layer::orbits, Layer::labels,
                Layer::stars,  Layer::panels, Layer::bodies};
  Preferences preferences;
  std::string system_language;  // For the preference "auto".
  Announcer announcer;
  Menu menu;
  Spawner spawner;
  Composer composer;
  Windows windows;
  std::string rescue_file;
  bool live = false;  // Whether a scene opens at the present and plays.
  bool quitting = false;

 private:
  void travel(const Itinerary& itinerary, bool backward);
  void take_frame();
  void take_view();
  [[nodiscard]] std::optional<BodyId> find(const std::string& name) const;
  void take_cues();
  void announce(const Event& event);
  void advance(double seconds);
  bool collect_background(double wait_seconds);  // Returns whether all is done.

  PlayerOptions options_;
  std::unique_ptr<Visit> visit_;
  std::deque<std::function<void()>> tasks_;
  std::deque<std::string> cues_;  // A script's. They wait for the scene's own view.
  bool has_view_ = false;
  bool in_task_ = false;  // Then the tasks behind it outlast a scene that it opens.
  Narrator narrator_;
  boost::circular_buffer<Noise> noises_{32};
  std::deque<std::future<std::string>> background_;
  std::string told_stop_;
  std::set<std::string> told_warnings_;
};

}  // namespace orrery::client
