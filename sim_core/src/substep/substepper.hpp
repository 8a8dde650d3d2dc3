// The test particles that take substeps of their own in an interval, and their commands.
#pragma once

#include <array>
#include <vector>

#include "integrate/method.hpp"
#include "state/event_log.hpp"
#include "substep/test_particle.hpp"

namespace orrery {

// Carries out a massless body's command. The massive bodies at its moment are given by index.
using CommandRunner = FunctionRef<void(const Queued&, FunctionRef<Motion(std::size_t)>)>;
// Where a test particle notes its path, or null if nothing watches it.
using KnotsOf = FunctionRef<std::vector<Knot>*(BodyId)>;

class Substepper {
 public:
  Substepper(State& state, ForceModel& forces, EventLog& log)
      : state_(state), forces_(forces), log_(log) {}

  // Craft have substeps even where other bodies have none. Takes such a command, if it is a
  // craft's.
  bool claim(const Queued& command);

  // Whether there is no test particle, and none is to appear in the interval.
  [[nodiscard]] bool is_idle(const Interval& interval) const {
    return state_.massless.empty() && claimed_.empty() && !command_is_due(interval);
  }
  // Marks the craft, the followers and the bodies that have a command in the interval. A method may
  // mark more.
  Marks mark(const Interval& interval);
  // Before the method advances: notes how the marked bodies start. False if there is nothing to do.
  bool begin(const Interval& interval, KnotsOf knots_of);
  // Afterwards: moves them, carries out the massless bodies' commands, and emits the events.
  void finish(const Interval& interval, const Method& method, KnotsOf knots_of,
              CommandRunner carry_out);

 private:
  [[nodiscard]] bool command_is_due(const Interval& interval) const {
    return state_.commands.next_stamp() < interval.stop();
  }
  [[nodiscard]] TestParticle particle_at(std::size_t i, KnotsOf knots_of) const;
  void put_back(const TestParticle& body, std::size_t i);
  void emit_reports(const TestParticle& body, const Interval& interval);
  void run(const Queued& command, const Interval& interval, const Surroundings& around,
           KnotsOf knots_of, CommandRunner carry_out);
  void hand_back(const Interval& interval);

  State& state_;
  ForceModel& forces_;
  EventLog& log_;
  std::vector<std::uint8_t> marks_;
  std::vector<TestParticle> all_;  // In order of id.
  std::vector<Queued> claimed_;
  std::vector<Arc> starts_;
  std::vector<Arc> varied_starts_;
  std::vector<DenseOutput> varied_paths_;
  SourcePaths sources_;
  std::array<std::vector<NodeBody>, 16> scratch_;
  std::vector<std::size_t> indices_;
};

// The event for a craft's engine: an ignition, a cutoff, or its running dry.
Event engine_event(const State& state, BodyId craft, Event::Kind kind, double speed = 0);

}  // namespace orrery
