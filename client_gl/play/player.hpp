// Play, pause, rewind and seek.
#pragma once

#include <map>
#include <optional>

#include "cli/terminal.hpp"
#include "play/branches.hpp"
#include "play/pace.hpp"
#include "play/physics_thread.hpp"

namespace orrery::client {

struct PlayerOptions {
  Execution execution{};
  PaceLimits limits{};
  std::size_t rewind_memory = std::size_t{256} << 20;  // Bytes.
  std::string archive{};                               // One that holds records of this very scene.
};

// A journey to a time, to arrive with the clock running in a given direction.
struct Trip {
  Duration time;
  bool backward = false;
};

// Moves the moment on screen along a scene's timeline, and records the commands given there.
// The clock only chooses which moment to show, so it can never change the state.
class Player {
 public:
  // Starts paused, at the epoch. Throws InputError.
  Player(Scene scene, const PlayerOptions& options);

  // Steps the world and settles the clock. It waits for the physics no longer than the budget.
  void update(double frame_seconds);

  [[nodiscard]] Moment moment() const { return {segment_, shown_.fraction, roster_}; }
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const Branches& branches() const { return branches_; }
  [[nodiscard]] double dt() const;

  // Acts at the moment shown. Returns the id that a Spawn gets. Throws InputError.
  std::optional<BodyId> act(const Action& action);

  // A colour is no command, which would split the step, so it holds at every moment.
  void paint(BodyId body, Colour colour);

  // All that the user has changed, and the moment, to come back to.
  struct Version {
    Branches branches;
    std::map<BodyId, Colour> paints;
    Stamp at;
  };
  [[nodiscard]] Version version() const { return {branches_, paints_, goal_.value_or(shown_)}; }
  void restore(const Version& version);
  [[nodiscard]] bool is_changed() const;  // In more than time's direction and a lesson's answers.

  void seek(const Stamp& stamp);
  void travel(const Trip& trip);
  void step_by(std::int64_t count);  // Later dates are positive, whichever way time runs.
  void choose_branch(std::size_t index);
  void undo_from(const Stamp& stamp);  // On a new branch.
  void track(const Tracking& tracking);

  // True until a command has acted, or a seek or a trip has arrived.
  [[nodiscard]] bool busy() const { return goal_ || trip_; }
  [[nodiscard]] const std::optional<Trip>& trip() const { return trip_; }
  [[nodiscard]] double progress() const { return physics_.progress(); }
  [[nodiscard]] double seconds_busy() const { return busy() ? since_post_.seconds() : 0; }
  void stop_here();

  // Waits until it is not busy, or for this long. Returns whether it is done.
  bool settle(double seconds);

  // The world at the moment shown, and the scene whose run ends in it. It must not be busy.
  [[nodiscard]] World exact_world() const;
  [[nodiscard]] Scene recording() const;

  bool paused = true;
  Pace pace;

 private:
  enum class Job { goal, play, prefetch, unwanted };

  void play(double frame_seconds);
  void show_in_play(std::shared_ptr<const Segment> segment, const Stamp& at);
  void repaint();
  void pursue();
  void post(Job job, const Stamp& goal);
  void collect(double wait_seconds);
  void show(std::shared_ptr<const Segment> segment, const Stamp& at);
  void show_up_to(const Stamp& wish);
  void set_goal(const Stamp& goal);
  void record(const Action& action);

  Scene scene_;
  Branches branches_;
  std::map<BodyId, Colour> paints_;
  Tracking tracking_;
  std::shared_ptr<const Segment> segment_;
  std::shared_ptr<const Roster> roster_;      // The segment's, painted.
  std::shared_ptr<const Segment> following_;  // Computed ahead, when steps are slow.
  Stamp shown_;
  std::optional<Stamp> goal_;
  std::optional<Trip> trip_;
  Job job_ = Job::unwanted;
  Stopwatch since_post_;
  PhysicsThread physics_;
};

}  // namespace orrery::client
