#include "craft/forecast.hpp"

#include <algorithm>
#include <map>

#include "craft/spheres.hpp"
#include "gravity/nearness.hpp"
#include "integrate/radau/collocation.hpp"
#include "integrate/radau/radau.hpp"
#include "math/finite.hpp"
#include "substep/test_particle.hpp"

namespace orrery {
namespace {

constexpr std::size_t most_stretches = 20'000;
constexpr std::size_t most_knots = 100'000;

constexpr std::size_t most_others = 10;
constexpr double most_substeps_for_moon = 4000;
constexpr double most_substeps_for_pebble = 200;  // Under a millionth of its planet's mass.

// The craft's and the target's hosts, and theirs.
std::vector<bool> involved_bodies(const State& state, BodyId craft, std::optional<BodyId> target) {
  const Bodies& massive = state.massive;
  std::vector<bool> involved(massive.size());
  for (const BodyId id : {craft, target.value_or(craft)}) {
    const Slot slot = state.find(id).value();
    const BodyId first =
        slot.massive
            ? id
            : ruler_at(massive, state.massless.motion(slot.index).position).value_or(no_body);
    for (auto i = massive.index_of(first); i; i = massive.index_of(massive.parents()[*i]))
      involved[*i] = true;
  }
  return involved;
}

bool is_affordable(const Bodies& massive, std::size_t i, std::size_t parent, double length) {
  const double* mass = massive.column(Bodies::mass);
  const double rate = std::sqrt(
      squared_rate(massive.motion(i) - massive.motion(parent), mass[i] + mass[parent], 0));
  return length * rate / radau::share_of_time_scale <
         (mass[i] < 1e-6 * mass[parent] && massive.parents()[parent] != no_body
              ? most_substeps_for_pebble
              : most_substeps_for_moon);
}

// At its nearest, were both to go straight on.
double greatest_pull(const Bodies& massive, std::size_t i, const Motion& craft, double length) {
  const auto [r, v] = massive.motion(i) - craft;
  const double time = dot(v, v) > 0 ? std::clamp(-dot(r, v) / dot(v, v), 0.0, length) : 0;
  const double distance =
      std::max(norm(r + time * v) - massive.column(Bodies::radius)[i], 1e-9 * norm(r));
  return massive.column(Bodies::mass)[i] / (distance * distance);
}

std::vector<bool> kept_bodies(const State& state, BodyId craft, std::optional<BodyId> target,
                              double length) {
  const Bodies& massive = state.massive;
  std::vector<bool> kept = involved_bodies(state, craft, target);
  const Motion own = state.massless.motion(state.massless.index_of(craft).value());
  std::vector<std::pair<double, std::size_t>> ranked;
  for (std::size_t i = 0; i < massive.size(); ++i) {
    const auto parent = massive.index_of(massive.parents()[i]);
    if (kept[i] || (parent && !(kept[*parent] && is_affordable(massive, i, *parent, length))))
      continue;
    ranked.emplace_back(-greatest_pull(massive, i, own, length), i);
  }
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), most_others));
  for (const auto& [pull, i] : ranked) kept[i] = true;
  return kept;
}

// A copy of the massive bodies that matter to one flight, which needs a hundredth of the steps
// of a world with Phobos in it. Moons that are far from the flight, or too fast for its
// length, join their planets. Of the rest, those that pull hardest are kept.
struct ReducedSystem {
  ReducedSystem(const State& state, BodyId craft_id, std::optional<BodyId> target_id,
                double length);

  Bodies massive;
  Body craft;
  std::optional<Body> target;  // If it is massless.
};

ReducedSystem::ReducedSystem(const State& state, BodyId craft_id, std::optional<BodyId> target_id,
                             double length)
    : craft(state.massless.body(state.massless.index_of(craft_id).value())) {
  if (const auto i = state.massless.index_of(target_id.value_or(no_body)))
    target = state.massless.body(*i);
  const Bodies& all = state.massive;
  const std::vector<bool> kept = kept_bodies(state, craft_id, target_id, length);
  std::map<std::size_t, Body> bodies;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (kept[i]) bodies[i] = all.body(i);
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    std::optional<std::size_t> above = i;
    while (above && !kept[*above]) above = all.index_of(all.parents()[*above]);
    if (!above || above == i) continue;
    Body& host = bodies[*above];
    const Motion apart = all.motion(i) - host.motion;
    const auto is_inside = [&](const Body& probe) {
      return norm(probe.motion.position - host.motion.position) < norm(apart.position);
    };
    if (!host.parent && is_inside(craft)) continue;  // A minor planet further out is left out.

    // Whatever lies inside the moon's orbit moves with the planet, and feels no more mass for it.
    const double mass = all.column(Bodies::mass)[i];
    const Motion shift = (mass / (host.mass + mass)) * apart;
    if (is_inside(craft)) {
      craft.motion = craft.motion + shift;
    } else {
      host.mass += mass;
    }
    if (target && is_inside(*target)) target->motion = target->motion + shift;
    host.motion = host.motion + shift;
  }
  for (const auto& [i, body] : bodies) massive.insert(all.ids()[i], body);
}

[[noreturn]] void give_up() { throw InputError("that lies too many orbits ahead to predict"); }

// One adaptive substep of the massive bodies.
struct Stretch {
  double start;
  double length;
  std::vector<DenseOutput> paths;
};

class ReducedForecast : public Forecast {
 public:
  ReducedForecast(const State& state, Simd simd, BodyId craft, std::optional<BodyId> target,
                  double until)
      : now_(state.clock.time_at(state.clock.now).tu),
        longest_(std::max(until - now_, std::abs(state.clock.dt))),
        system_(state, craft, target, until - now_),
        model_forces_(state, simd, Workers(1)),
        end_(now_) {
    model_forces_.gravity.allow_tree(false);
    forces_ = model_forces_.at_nodes(system_.massive);
  }

  Motion at(BodyId body, double time) override {
    if (const auto i = system_.massive.index_of(body)) {
      while (stretches_.empty() || !(time < end_)) extend();
      const Stretch& stretch = piece_at(stretches_, time, &Stretch::start);
      return stretch.paths[*i].at((time - stretch.start) / stretch.length);
    }
    if (!system_.target) throw InputError(say("there is no body {}", body));
    if (!target_ || (time > target_->end && !target_->impact))
      target_ = follow_probe(*system_.target, nullptr,
                             std::max(now_ + longest_, now_ + 1.5 * (time - now_)));
    if (time > target_->end) throw InputError("the target will crash before it can be reached");
    return target_->at(time);
  }

  Motion system_at(BodyId body, double time) override {
    const Bodies& bodies = system_.massive;
    const Motion own = at(body, time);
    MassSum sum;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      if (bodies.ids()[i] == body || bodies.parents()[i] == body)
        sum.add(bodies.column(Bodies::mass)[i], at(bodies.ids()[i], time) - own);
    }
    return own + (1 / sum.mass) * sum.moment;
  }

  Flight fly(Rocket rocket, double until) override {
    return follow_probe(system_.craft, &rocket, until);
  }

 private:
  void extend() {
    Bodies& bodies = system_.massive;
    const double rate = std::sqrt(greatest_squared_rate(forces_.simd, bodies, forces_.softening2));
    const double wanted =
        std::min(radau::share_of_time_scale / rate, std::max(longest_, end_ - now_));
    const double length = (end_ + wanted) - end_;
    if (stretches_.size() == most_stretches || !(length > 0)) give_up();
    const RadauOutcome outcome = take_radau_step(forces_, bodies, nodes_, {end_, length});
    if (!outcome.finite || outcome.diverged) give_up();
    Stretch& stretch = stretches_.emplace_back(Stretch{end_, length, {}});
    stretch.paths.reserve(nodes_.size());
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      stretch.paths.push_back(radau::dense_output_of(nodes_[i], length));
      bodies.vectors(Bodies::acceleration).set(i, nodes_[i].guess);
    }
    if (stretches_.size() == 1) whole_ = scratch_ = nodes_;  // For their masses and potentials.
    end_ += length;
  }

  Flight follow_probe(const Body& body, Rocket* rocket, double until) {
    Flight flight{{}, now_, body.motion, {}};
    TestParticle probe{0,
                       body.motion,
                       {},
                       {},
                       body.radius,
                       body.parameters,
                       body.parent.value_or(no_body),
                       &flight.knots};
    for (std::size_t k = 0; flight.end < until && !probe.impact; ++k) {
      if (k == stretches_.size()) extend();
      const Stretch& stretch = stretches_[k];
      radau::place(forces_.simd, stretch.paths, 0, 1, whole_);
      const Surroundings around{forces_,
                                stretch.paths,
                                whole_,
                                system_.massive.column(Bodies::radius),
                                stretch.length,
                                stretch.start,
                                system_.massive.ids(),
                                static_cast<std::int64_t>(most_knots)};
      const double share = (until - stretch.start) / stretch.length;
      const std::size_t first = flight.knots.size();
      probe.at = 0;
      take_substeps(probe, rocket, std::min(share, 1.0), around, scratch_);
      if (flight.knots.size() > most_knots || !is_finite(probe.motion) || probe.diverged ||
          (probe.stuck_at && whole_.empty()))
        give_up();
      if (probe.stuck_at) probe.impact = Impact{probe.at, *probe.stuck_at};
      for (Knot& knot : std::span(flight.knots).subspan(first))
        knot.at = stretch.start + knot.at * stretch.length;
      flight.end = probe.impact || share > 1 ? stretch.start + probe.at * stretch.length : until;
    }
    flight.last = probe.motion;
    if (probe.impact) flight.impact = system_.massive.ids()[probe.impact->target];
    return flight;
  }

  double now_;
  double longest_;
  ReducedSystem system_;  // Its massive bodies are at `end_`.
  ForceModel model_forces_;
  NodeForces forces_{};
  double end_;
  std::vector<Stretch> stretches_;
  std::vector<NodeBody> nodes_;
  std::vector<NodeBody> whole_;
  std::vector<NodeBody> scratch_;
  std::optional<Flight> target_;
};

}  // namespace

std::unique_ptr<Forecast> make_forecast(const State& state, Simd simd, BodyId craft,
                                        std::optional<BodyId> target, double until) {
  if (!std::isfinite(until)) give_up();
  return std::make_unique<ReducedForecast>(state, simd, craft, target, until);
}

}  // namespace orrery
