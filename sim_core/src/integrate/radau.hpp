// Gauss-Radau collocation of order 15 (Everhart 1985; Rein and Spiegel 2015, as IAS15).
//
// The accelerations at all eight nodes are iterated together, from a constant. That takes more
// rounds than going node by node from a prediction, but a round is one vector pass, and nothing has
// to be remembered from step to step.
#pragma once

#include <span>

#include "math/function_ref.hpp"
#include "orrery/settings.hpp"
#include "state/course.hpp"
#include "state/nodes.hpp"

namespace orrery::radau {

// A step errs by less than rounding if it lasts this share of the quickest pair's time scale.
inline constexpr double share_of_time_scale = 0.2;

// Finds the accelerations at the nodes of a step of the signed length `span`. `pull` writes them
// from the offsets and, if they are asked for, the velocities.
void solve(Simd simd, std::span<NodeBody> bodies, double span, bool with_velocities,
           FunctionRef<void()> pull);

struct End {
  Motion motion;
  Motion residue;
};

// Of a body that has been solved.
End end_of(Simd simd, const NodeBody& body, double span);
Course course_of(const NodeBody& body, double span);

// Puts bodies on their courses, at the nodes of a step that covers the fractions `from` to `to`.
void place(Simd simd, std::span<const Course> courses, double from, double to,
           std::span<NodeBody> bodies);

}  // namespace orrery::radau
