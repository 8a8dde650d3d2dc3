// Finds the events that the settings' watches ask for, on the bodies' courses through a span.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "orrery/settings.hpp"
#include "state/course.hpp"
#include "state/state.hpp"

namespace orrery {

struct Simulation;
class Span;

class Watcher {
 public:
  void begin(const State& state);  // Before the span is taken.

  // Where a body that takes substeps notes them, or null if it is not watched.
  [[nodiscard]] std::vector<Knot>* knots_of(BodyId id);

  void finish(Simulation& sim, const Span& span);

 private:
  struct Watched {
    std::optional<Arc> start;
    std::optional<Arc> end;
    std::vector<Knot> knots;
    double length = 0;
    double until = 0;           // Where the knots end.
    std::optional<Body> known;  // For its name and size, should it be gone.

    [[nodiscard]] Motion at(double when) const;
  };

  void scan(Simulation& sim, const Span& span, const Watch& watch);

  std::map<BodyId, Watched> bodies_;
  BodyId light_ = no_body;
  std::vector<double> moments_;
};

}  // namespace orrery
