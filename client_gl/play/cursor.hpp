// A world at one step of a visit, with what has been recorded up to there.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "play/trails.hpp"

namespace orrery::client {

// One of the user's commands.
struct Entry {
  std::uint64_t serial = 0;  // Tells where two branches part.
  Stamp stamp;
  Action action;
};

using Log = std::vector<Entry>;  // In order of stamp.

// A stretch of the run with one step length.
struct Leg {
  std::int64_t step = 0;
  Duration time;
  double dt = 0;
};

// What is noted about a run as it goes.
struct Records {
  Trails trails;
  std::deque<Event> events;    // The latest.
  std::deque<Event> messages;  // A script's latest, and its cues, however many events follow.
  std::vector<Leg> legs;
  std::vector<Message> warnings;
};

// A world that is fed from a log as it steps. A copy is a checkpoint.
struct Cursor {
  Cursor(World initial, BodyId first_spawned_id);

  // Submits the log's commands that are stamped before `limit`, or at it.
  void submit(const Log& log, const Stamp& limit);

  // Takes whole steps, unless the world halts.
  void step(const Log& log, std::int64_t count);

  // The same for one step. Returns its events.
  std::vector<Event> step_once(const Log& log);

  // Brings the roster and the set of trails up to date.
  void refresh(const Tracking& wanted);

  void remember(const std::vector<Event>& events);  // For the list of the latest.

  World world;
  BodyId first_spawned;
  std::size_t submitted = 0;
  std::shared_ptr<const Roster> roster;  // Null after an event.
  Tracking tracking;
  Records records;

 private:
  std::vector<Event> take(const Log& log, std::int64_t count);
  void note(const std::vector<Event>& events);
};

// The first word of a script's cue. Empty for any other event.
std::string_view cue_verb(const Event& event);

// Whether it is a cue `draw` or `ask`, which holds until the next of its verb.
inline bool is_standing(const Event& event) {
  return cue_verb(event) == "draw" || cue_verb(event) == "ask";
}

// The last moment of a step.
Stamp end_of(std::int64_t step);

// Stamps as numbers of steps.
Stamp advanced(const Stamp& stamp, double steps);
double steps_between(const Stamp& a, const Stamp& b);

}  // namespace orrery::client
