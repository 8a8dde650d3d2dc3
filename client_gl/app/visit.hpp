// One session with one scene.
#pragma once

#include <boost/circular_buffer.hpp>
#include <functional>

#include "app/viewpoint.hpp"
#include "view/sparks.hpp"

namespace orrery::client {

// What has been on screen: it tells new events from old, and keeps the energy error for its plot.
class History {
 public:
  struct Sample {
    Stamp stamp;
    double energy_error = 0;
  };

  // Returns the events since the last moment that it saw. Going back in time brings none.
  std::vector<Event> observe(const Moment& moment);

  [[nodiscard]] const boost::circular_buffer<Sample>& samples() const { return samples_; }

 private:
  Stamp seen_;
  std::size_t events_at_seen_ = 0;
  boost::circular_buffer<Sample> samples_{1200};  // The latest.
};

// One scene being looked at: its time, its viewpoints, and the user's changes.
class Visit {
 public:
  static constexpr std::size_t most_views = 4;

  Visit(Scene scene, const PlayerOptions& options);

  // Moves time and then the cameras. Returns the events that have just come about.
  std::vector<Event> update(double seconds);
  void track();  // Has the trails recorded that the viewpoints need.

  void split(std::size_t count);  // New viewpoints are copies of the present one.
  void take_views(const Visit& other);
  void rewind_to(const Event& event);

  // A change to the world, as opposed to one of time's direction. Throws InputError.
  std::optional<BodyId> edit(const Action& action);
  void change(
      const std::function<void()>& work);  // Whatever it asks of the player is undone as one.

  // Both pause, at the moment that goes with the version. They throw InputError if there is none.
  void undo();
  void redo();

  [[nodiscard]] const Roster& roster() const { return player.moment().roster(); }  // As shown now.
  [[nodiscard]] Viewpoint& view() { return views[current_view]; }
  [[nodiscard]] const Viewpoint& view() const { return views[current_view]; }
  [[nodiscard]] bool is_piloted(std::optional<BodyId> craft) const;  // From some viewpoint.

  Player player;
  std::vector<Viewpoint> views;
  std::size_t current_view = 0;  // The one that takes commands.
  Bursts bursts;
  History history;
  Stamp opening;  // Where the timeline begins.
  double seconds_played = 0;
  bool calm = false;  // The camera cuts from view to view, and no sparks fly.
  bool unsaved = false;
  bool as_built_in = false;  // No option or setting has changed the scene.
  std::string saved_as;

 private:
  using Versions = boost::circular_buffer<Player::Version>;
  static constexpr std::size_t most_undone = 200;

  void move_version(Versions& from, Versions& to);

  Versions earlier_{most_undone};
  Versions later_{most_undone};
};

}  // namespace orrery::client
