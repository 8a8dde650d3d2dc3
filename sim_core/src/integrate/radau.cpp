#include "integrate/radau.hpp"

#include "integrate/radau_weights.hpp"
#include "math/simd.hpp"
#include "math/wide.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "integrate/radau.cpp"
#include <hwy/foreach_target.h>

#include "math/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {
namespace {

// A round gains three digits or more, so after one that changes this little the rest is rounding.
constexpr double settled = 1e-14;
constexpr int most_rounds = 12;  // Reached only where the pulls on a body cancel.

// The weighted sum of the accelerations at the nodes, each less the first.
HWY_INLINE V3 weighted(const std::array<Nodes, block>& weights, const Nodes3& gains,
                       std::size_t lane) {
  V3 sum = scale3(load(&weights[1][lane]), splat3(gains.at(1)));
  HWY_UNROLL(6)
  for (std::size_t k = 2; k < block; ++k) {
    sum = fused3(load(&weights[k][lane]), splat3(gains.at(k)), sum);
  }
  return sum;
}

template <bool first_round>
HWY_INLINE void move(NodeBody& body, const radau::Weights& weights, double span,
                     bool with_velocities) {
  const V3 first = splat3(first_round ? body.guess : body.acceleration.at(0));
  const V3 speed = splat3(body.start.velocity);
  Nodes3 gains;  // NOLINT(*-member-init)
  for (std::size_t lane = 0; !first_round && lane < block; lane += width) {
    store3(sub3(load3(body.acceleration.columns(), lane), first), gains.columns(), lane);
  }
  for (std::size_t lane = 0; lane < block; lane += width) {
    const V time = load(&weights.nodes[lane]) * splat(span);
    V3 offset = fused3(time * time * splat(0.5), first, splat3(body.residue.position));
    if (!first_round)
      offset = fused3(splat(span * span), weighted(weights.offset, gains, lane), offset);
    store3(fused3(time, speed, offset), body.offset.columns(), lane);
    if (!with_velocities) continue;
    V3 velocity = fused3(time, first, speed);
    if (!first_round)
      velocity = fused3(splat(span), weighted(weights.velocity, gains, lane), velocity);
    store3(velocity, body.velocity.columns(), lane);
  }
}

// start + residue + span * rate + rest
HWY_INLINE math::Wide advanced(double start, double residue, double span, double rate,
                               double rest) {
  const double leap = span * rate;
  const math::Wide rough = math::exact_sum(start, leap);
  return math::exact_sum(rough.high, ((std::fma(span, rate, -leap) + residue) + rough.low) + rest);
}

}  // namespace

void solve_nodes(std::span<NodeBody> bodies, double span, bool with_velocities,
                 FunctionRef<void()> pull) {
  const radau::Weights& weights = radau::weights();
  for (NodeBody& body : bodies) move<true>(body, weights, span, with_velocities);
  for (int round = 1;; ++round) {
    pull();
    bool done = round > 1;
    for (NodeBody& body : bodies) {
      const Vec3 first = body.acceleration.at(0);
      const Vec3 last = body.acceleration.at(block - 1);
      const Vec3 change = last - body.guess;
      done =
          done && dot(change, change) <= settled * settled * (dot(first, first) + dot(last, last));
      body.guess = last;
    }
    if (done || round == most_rounds) return;
    for (NodeBody& body : bodies) move<false>(body, weights, span, with_velocities);
  }
}

radau::End end_of_nodes(const NodeBody& body, double span) {
  const radau::Weights& weights = radau::weights();
  const Vec3 first = body.acceleration.at(0);
  Vec3 offset;
  Vec3 gain;
  for (std::size_t k = block - 1; k > 0; --k) {
    const Vec3 more = body.acceleration.at(k) - first;
    offset = offset + weights.end_offset[k] * more;
    gain = gain + weights.end_velocity[k] * more;
  }
  offset = span * (body.residue.velocity + span * (0.5 * first + offset));
  radau::End end;
  for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const math::Wide position = advanced(body.start.position.*axis, body.residue.position.*axis,
                                         span, body.start.velocity.*axis, offset.*axis);
    const math::Wide velocity = advanced(body.start.velocity.*axis, body.residue.velocity.*axis,
                                         span, first.*axis, span * gain.*axis);
    end.motion.position.*axis = position.high;
    end.residue.position.*axis = position.low;
    end.motion.velocity.*axis = velocity.high;
    end.residue.velocity.*axis = velocity.low;
  }
  return end;
}

void place_nodes(std::span<const Course> courses, double from, double to,
                 std::span<NodeBody> bodies) {
  for (std::size_t lane = 0; lane < block; lane += width) {
    const V when = fused(load(&radau::weights().nodes[lane]), splat(to - from), splat(from));
    for (std::size_t i = 0; i < courses.size(); ++i) {
      const Course& course = courses[i];
      V3 value = splat3(course.terms[course.degree]);
      V3 slope = splat3({});
      V3 bend = slope;
      for (std::size_t k = course.degree; k-- > 0;) {
        bend = fused3(when, bend, slope);
        slope = fused3(when, slope, value);
        value = fused3(when, value, splat3(course.terms[k]));
      }
      const double rate = 1 / course.span;
      bodies[i].start.position = course.origin;
      store3(value, bodies[i].offset.columns(), lane);
      store3(scale3(splat(rate), slope), bodies[i].velocity.columns(), lane);
      store3(scale3(splat(2 * rate * rate), bend), bodies[i].acceleration.columns(), lane);
    }
  }
}

}  // namespace orrery::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery::radau {

void solve(Simd simd, std::span<NodeBody> bodies, double span, bool with_velocities,
           FunctionRef<void()> pull) {
  ORRERY_PER_TARGET(solve_nodes)[simd](bodies, span, with_velocities, pull);
}

End end_of(Simd simd, const NodeBody& body, double span) {
  return ORRERY_PER_TARGET(end_of_nodes)[simd](body, span);
}

Course course_of(const NodeBody& body, double span) {
  const Vec3 first = (span * span) * body.acceleration.at(0);
  Course course{body.start.position,
                {body.residue.position, span * body.start.velocity, 0.5 * first},
                9,
                span};
  for (std::size_t k = 1; k < block; ++k) {
    const Vec3 more = (span * span) * (body.acceleration.at(k) - body.acceleration.at(0));
    for (std::size_t n = 3; n <= course.degree; ++n) {
      course.terms[n] = course.terms[n] + weights().course[k][n] * more;
    }
  }
  return course;
}

void place(Simd simd, std::span<const Course> courses, double from, double to,
           std::span<NodeBody> bodies) {
  ORRERY_PER_TARGET(place_nodes)[simd](courses, from, to, bodies);
}

}  // namespace orrery::radau
#endif
