// The method `multistep`: when it may take an interval, and when Gauss-Radau substeps stand in.
#include "gravity/nearness.hpp"
#include "integrate/multistep/quinlan_tremaine.hpp"
#include "integrate/radau/radau.hpp"
#include "orrery/units.hpp"

namespace orrery {
namespace {

// Third differences of the acceleration, against its size. A circular orbit has the first at 37
// steps a turn, where the method becomes unstable. A massless body can afford more care, since its
// substeps hold up no other.
constexpr double massive_roughness = 5e-3;
constexpr double massless_roughness = 1e-4;

constexpr std::int64_t most_strides = std::int64_t{1} << 30;

// A multiple of the sizes of both rings, and of the strides between two looks ahead.
constexpr std::int64_t cycle = 120;

// One step of the multistep method: a whole step of the world, or an equal part of one.
struct Stride {
  std::int64_t index = 0;  // Rises by one with each stride, modulo the sizes of the method's rings.
  double length = 0;       // tu
  bool is_at_start = false;
  Stamp end;
};

// How many strides make a step. A power of two, so that their ends are exact fractions.
std::int64_t strides_per_step(const State& state) {
  constexpr double followed = 1.001 * longest_followed_days * units::day_s / units::tu_s;
  const double given = state.settings.stride;
  const double longest =
      state.followers.empty() || (given > 0 && given < followed) ? given : followed;
  std::int64_t count = 1;
  while (longest > 0 && count < most_strides &&
         std::abs(state.clock.dt) > static_cast<double>(count) * longest)
    count *= 2;
  return count;
}

Stride stride_at(const State& state) {
  const Stamp now = state.clock.now;
  const std::int64_t count = strides_per_step(state);
  const double place = now.fraction * static_cast<double>(count);
  const auto done = static_cast<std::int64_t>(place);
  const double share = 1 / static_cast<double>(count);
  return {now.step % cycle * count + done, share * state.clock.dt,
          place == static_cast<double>(done),
          done + 1 == count ? Stamp{now.step + 1}
                            : Stamp{now.step, static_cast<double>(done + 1) * share}};
}

class Multistep : public Method {
 public:
  using Method::Method;

  Method& plan(Interval& interval, ContactSearch& contacts) override {
    const Stride stride = stride_at(state);
    interval.end_at(std::min(interval.stop(), stride.end));
    if (is_ready(stride, interval.stop()) && contacts.rate_of_near_miss(interval.length()) == 0)
      return *this;
    for (Bodies* bodies : {&state.massive, &state.massless}) {
      for (std::size_t i = 0; i < bodies->size(); ++i) multistep::interrupt(*bodies, i);
    }
    return radau_.plan(interval, contacts);
  }

  // Starts the test particles that can join the stride, and marks the others.
  void prepare(double length, Marks marks, const ContactSearch& contacts) override {
    if (marks.empty()) return;
    Method::prepare(length, marks, contacts);
    const Stride stride = stride_at(state);
    Bodies& bodies = state.massless;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      if (marks[i] != 0 || !multistep::can_start(bodies, i)) {
        marks[i] = 1;
        multistep::interrupt(bodies, i);
      } else {
        multistep::start(bodies, i, stride.index, stride.length);
      }
    }
  }

  bool advance(double length) override {
    return multistep::advance(state.massive, state.massless, forces, stride_at(state).index,
                              length);
  }

  [[nodiscard]] DenseOutput path(std::size_t i, const Arc& start, double length) const override {
    if (const auto given = followed_path(state, i, length)) return *given;
    return Method::path(i, start, length);
  }

  [[nodiscard]] std::size_t memory_columns() const override { return multistep::memory_columns; }
  [[nodiscard]] double own_step() const override {
    return std::abs(state.clock.dt) / static_cast<double>(strides_per_step(state));
  }

 private:
  // Roughness shows only afterwards, and a quick flyby can fall between two strides. So the massive
  // bodies look for one, along straight lines through this many strides.
  bool has_flyby(const Stride& stride, std::int64_t strides) {
    constexpr double longest_share = 0.2;  // Of the flyby's time scale, that a stride may last.
    constexpr double least_deflection = 1e-10;  // Radians.
    const Bodies& massive = state.massive;
    encounters_.clear();
    find_encounters(forces.simd, massive, massive,
                    {static_cast<double>(strides) * stride.length, longest_share / stride.length,
                     least_deflection, state.softening2()},
                    encounters_);
    return std::ranges::any_of(encounters_, [&](const auto& pair) {
      return !is_placed(pair.first) || !is_placed(pair.second);
    });
  }

  // By the ephemeris alone.
  [[nodiscard]] bool is_placed(std::size_t i) const {
    const Follower* follower = follower_of(state, state.massive.ids()[i]);
    return follower != nullptr && !follower->with_moons;
  }

  // Such a body needs no memory, however rough its pulls. Returns whether all are then under way.
  bool excuse_placed() {
    double* age = state.massive.column(multistep::age);
    bool all = true;
    for (std::size_t i = 0; i < state.massive.size(); ++i) {
      if (is_placed(i)) age[i] = multistep::depth + 1;
      all = all && age[i] > multistep::depth;
    }
    return all;
  }

  // Notes the accelerations, and tells whether the massive bodies can go to `stop` in this stride.
  bool is_ready(const Stride& stride, const Stamp& stop) {
    if (!stride.is_at_start) return false;
    Bodies& massive = state.massive;
    bool under_way = multistep::record(forces, massive, stride.index, massive_roughness);
    if (!state.followers.empty()) under_way = excuse_placed();
    multistep::record(forces, state.massless, stride.index, massless_roughness);
    if (stop != stride.end) return false;
    for (std::size_t i = 0; i < massive.size() && !under_way; ++i) {
      if (!multistep::can_start(massive, i)) return false;
    }
    // A start also needs the strides that it remembers to be free of one.
    constexpr std::int64_t ahead = multistep::steps_to_recover;
    if (((!under_way || stride.index % ahead == 0) && has_flyby(stride, ahead)) ||
        (!under_way && has_flyby(stride, -std::int64_t{multistep::depth}))) {
      for (std::size_t i = 0; i < massive.size(); ++i) multistep::distrust(massive, i);
      return false;
    }
    for (std::size_t i = 0; i < massive.size() && !under_way; ++i)
      multistep::start(massive, i, stride.index, stride.length);
    return true;
  }

  Radau radau_{state, forces};
  IndexPairs encounters_;
};

}  // namespace

MethodInfo multistep_method() {
  return {.id = Integrator::multistep,
          .name = "multistep",
          .make = make_method<Multistep>,
          .resolves_encounters = true,
          .takes_stride = true,
          .is_smooth = true,
          .step_share = 0.06,
          .longest_step = 0.17,
          .longest_step_about_star = 0.17,
          .eccentricity_weight = 2.5};
}

}  // namespace orrery
