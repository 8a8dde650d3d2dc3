// The inside of a span, once it has been taken.
#pragma once

#include <array>
#include <cstddef>

#include "state/path.hpp"

namespace orrery {

// One body's position, as a polynomial in the fraction of the span.
struct Course {
  Vec3 origin;  // Kept apart, so that the separation of two close bodies keeps its digits.
  std::array<Vec3, 10> terms{};
  std::size_t degree = 0;
  double span = 0;

  // The quintic that has the position, velocity and acceleration of both ends.
  static Course between(const Arc& start, const Arc& end, double span) {
    const Vec3 chord = (end.position - start.position) - span * start.velocity;
    const Vec3 gain = span * (end.velocity - start.velocity);
    const Vec3 first = (span * span / 2) * start.acceleration;
    const Vec3 last = (span * span / 2) * end.acceleration;
    return {start.position,
            {Vec3{}, span * start.velocity, first, 10 * chord - 4 * gain - 3 * first + last,
             7 * gain - 15 * chord + 3 * first - 2 * last, 6 * chord - 3 * gain - first + last},
            5,
            span};
  }

  // About the origin.
  [[nodiscard]] Motion offset_at(double when) const {
    if (when == 0) return {terms[0], (1 / span) * terms[1]};
    Vec3 value = terms[degree];
    Vec3 slope;
    for (std::size_t k = degree; k-- > 0;) {
      slope = when * slope + value;
      value = when * value + terms[k];
    }
    return {value, (1 / span) * slope};
  }

  [[nodiscard]] Motion at(double when) const { return Motion{origin, {}} + offset_at(when); }
};

// A body's course from one moment up to its next knot.
struct Knot {
  double at = 0;
  Course course;
};

}  // namespace orrery
