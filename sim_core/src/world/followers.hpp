// Massless bodies that take substeps of their own, along the courses of the massive ones.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "collide/impacts.hpp"
#include "state/command_queue.hpp"
#include "state/course.hpp"
#include "state/nodes.hpp"
#include "world/watcher.hpp"

namespace orrery {

struct Simulation;
struct NodeField;
class Span;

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
};

// What a follower needs to know of the span.
struct Surroundings {
  const NodeField& field;
  std::span<const Course> courses;
  std::span<const NodeBody> whole;  // The massive bodies at the nodes of the whole span.
  const double* radii;              // Null if nothing collides.
  double length;
};

// Takes a body to a moment of the span, or to its impact. `scratch` is this thread's.
void follow(Follower& body, double until, const Surroundings& around,
            std::vector<NodeBody>& scratch);

class Followers {
 public:
  // Before the span is taken, for the bodies that are marked as near. The integrator may then move
  // them anywhere. With `from_nodes`, the massive bodies will take an adaptive substep.
  void begin(Simulation& sim, bool from_nodes);

  // Afterwards: moves them, carries out the massless bodies' commands, and emits the events.
  void finish(Simulation& sim, const Span& span);

 private:
  void lay_courses(Simulation& sim, double length);
  void run_command(Simulation& sim, const Queued& command, double when, const Surroundings& around);
  void hand_back(Simulation& sim, const Span& span);

  std::vector<Follower> all_;  // In order of id.
  bool from_nodes_ = false;
  std::vector<Arc> starts_;
  std::vector<Course> courses_;
  std::vector<NodeBody> whole_;
  std::array<std::vector<NodeBody>, 16> scratch_;
  std::vector<std::size_t> indices_;
};

}  // namespace orrery
