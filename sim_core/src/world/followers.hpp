// Massless bodies that take substeps of their own, along the courses of the massive ones.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "collide/impacts.hpp"
#include "state/command_queue.hpp"
#include "state/course.hpp"
#include "state/nodes.hpp"
#include "state/state.hpp"
#include "world/watcher.hpp"

namespace orrery {

struct Simulation;
struct NodeField;
class Span;

// An engine that is running.
struct Firing {
  Vec3 direction;
  std::optional<std::size_t> about;  // The massive body in whose orbit's frame that is.
  double mass = 0;                   // kg, where the follower is.
  double flow = 0;
  double exhaust = 0;
};

// What a craft's engine has done.
struct Report {
  Event::Kind kind;
  double when;
  double speed;
};

struct Follower {
  BodyId id = 0;
  Motion motion;
  Motion residue;
  Vec3 acceleration;
  double radius = 0;
  std::shared_ptr<const Traits> traits;
  std::vector<Knot>* knots = nullptr;  // If it is watched.

  double at = 0;  // The fraction of the span that it has covered.
  std::optional<Impact> impact{};
  std::optional<std::size_t> stuck_at{};  // The massive body beside which its substeps collapsed.
  Firing* firing = nullptr;
  std::vector<Report> reports{};
};

// What a follower needs to know of the span.
struct Surroundings {
  const NodeField& field;
  std::span<const Course> courses;
  std::span<const NodeBody> whole;  // The massive bodies at the nodes of the whole span.
  const double* radii;              // Null if nothing collides.
  double length;
  double start;  // tu from the epoch.
  std::span<const BodyId> ids;
  std::int64_t most_substeps;  // Of one body.
};

// Takes a body to a moment of the span, or to its impact. `rocket` is null unless it is a craft.
// `scratch` is this thread's.
void follow(Follower& body, Rocket* rocket, double until, const Surroundings& around,
            std::vector<NodeBody>& scratch);

// The part of that which has burns in it.
void fire_burns(Follower& body, Rocket& rocket, double until, const Surroundings& around,
                std::vector<NodeBody>& scratch);

class Followers {
 public:
  // Before the span is taken, for the bodies that are marked as near. The integrator may then move
  // them anywhere. With `from_nodes`, the massive bodies will take an adaptive substep.
  void begin(Simulation& sim, bool from_nodes);

  // Afterwards: moves them, carries out the massless bodies' commands, and emits the events.
  void finish(Simulation& sim, const Span& span);

  // Craft have substeps even where other bodies have none. Takes such a command, if it is a
  // craft's.
  bool claim(const State& state, const Queued& command);
  [[nodiscard]] bool has_claims() const { return !claimed_.empty(); }

 private:
  void lay_courses(Simulation& sim, double length);
  void run_command(Simulation& sim, const Queued& command, const Span& span,
                   const Surroundings& around);
  void hand_back(Simulation& sim, const Span& span);

  std::vector<Follower> all_;  // In order of id.
  std::vector<Queued> claimed_;
  bool from_nodes_ = false;
  std::vector<Arc> starts_;
  std::vector<Course> courses_;
  std::vector<NodeBody> whole_;
  std::array<std::vector<NodeBody>, 16> scratch_;
  std::vector<std::size_t> indices_;
};

}  // namespace orrery
