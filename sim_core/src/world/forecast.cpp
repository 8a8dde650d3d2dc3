#include "world/forecast.hpp"

#include <fmt/core.h>

#include "gravity/nearness.hpp"
#include "gravity/node_field.hpp"
#include "integrate/radau.hpp"
#include "math/finite.hpp"
#include "world/adaptive.hpp"
#include "world/followers.hpp"
#include "world/model.hpp"

namespace orrery {
namespace {

constexpr std::size_t most_stretches = 20'000;
constexpr std::size_t most_knots = 100'000;

[[noreturn]] void give_up() { throw InputError("that lies too many orbits ahead to predict"); }

// One adaptive substep of the model's massive bodies.
struct Stretch {
  double start;
  double length;
  std::vector<Course> courses;
};

class ModelForecast : public Forecast {
 public:
  ModelForecast(const State& state, Simd simd, BodyId craft, std::optional<BodyId> target,
                double until)
      : now_(state.clock.time_at(state.clock.now).tu),
        longest_(std::max(until - now_, std::abs(state.clock.dt))),
        model_(state, craft, target, until - now_),
        field_{simd, state.settings.softening * state.settings.softening, law_},
        end_(now_) {
    law_.prepare(state.settings.forces, state.settings.integrator == Integrator::wh,
                 model_.massive);
  }

  Motion at(BodyId body, double time) override {
    if (const auto i = model_.massive.index_of(body)) {
      const Stretch& stretch = stretches_[stretch_at(time)];
      return stretch.courses[*i].at((time - stretch.start) / stretch.length);
    }
    if (!model_.target) throw InputError(fmt::format("there is no body {}", body));
    if (!target_ || (time > target_->end && !target_->impact))
      target_ = follow_probe(*model_.target, nullptr,
                             std::max(now_ + longest_, now_ + 1.5 * (time - now_)));
    if (time > target_->end) throw InputError("the target will crash before it can be reached");
    return target_->at(time);
  }

  Motion system_at(BodyId body, double time) override {
    const Bodies& bodies = model_.massive;
    const Motion own = at(body, time);
    Motion moment;
    double mass = 0;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      if (bodies.ids()[i] != body && bodies.parents()[i] != body) continue;
      moment = moment + bodies.column(Bodies::mass)[i] * (at(bodies.ids()[i], time) - own);
      mass += bodies.column(Bodies::mass)[i];
    }
    return own + (1 / mass) * moment;
  }

  Flight fly(Rocket rocket, double until) override {
    return follow_probe(model_.craft, &rocket, until);
  }

 private:
  std::size_t stretch_at(double time) {
    while (stretches_.empty() || !(time < end_)) extend();
    const auto after = std::ranges::upper_bound(stretches_, time, {}, &Stretch::start);
    return after == stretches_.begin() ? 0
                                       : static_cast<std::size_t>(after - stretches_.begin()) - 1;
  }

  void extend() {
    Bodies& bodies = model_.massive;
    const double rate = std::sqrt(greatest_squared_rate(field_.simd, bodies, field_.softening2));
    const double wanted =
        std::min(radau::share_of_time_scale / rate, std::max(longest_, end_ - now_));
    const double length = (end_ + wanted) - end_;
    if (stretches_.size() == most_stretches || !(length > 0) ||
        !take_radau_step(field_, bodies, nodes_, length))
      give_up();
    Stretch& stretch = stretches_.emplace_back(Stretch{end_, length, {}});
    stretch.courses.reserve(nodes_.size());
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      stretch.courses.push_back(radau::course_of(nodes_[i], length));
      bodies.vectors(Bodies::acceleration).set(i, nodes_[i].guess);
    }
    if (stretches_.size() == 1) whole_ = scratch_ = nodes_;  // For their masses and potentials.
    end_ += length;
  }

  Flight follow_probe(const Body& body, Rocket* rocket, double until) {
    Flight flight{{}, now_, body.motion, {}};
    Follower probe{0, body.motion, {}, {}, body.radius, body.traits, &flight.knots};
    for (std::size_t k = 0; flight.end < until && !probe.impact; ++k) {
      if (k == stretches_.size()) extend();
      const Stretch& stretch = stretches_[k];
      radau::place(field_.simd, stretch.courses, 0, 1, whole_);
      const Surroundings around{field_,
                                stretch.courses,
                                whole_,
                                model_.massive.column(Bodies::radius),
                                stretch.length,
                                stretch.start,
                                model_.massive.ids(),
                                static_cast<std::int64_t>(most_knots)};
      const double share = (until - stretch.start) / stretch.length;
      const std::size_t first = flight.knots.size();
      probe.at = 0;
      follow(probe, rocket, std::min(share, 1.0), around, scratch_);
      if (flight.knots.size() > most_knots || !is_finite(probe.motion) ||
          (probe.stuck_at && whole_.empty()))
        give_up();
      if (probe.stuck_at) probe.impact = Impact{probe.at, *probe.stuck_at, 0};
      for (Knot& knot : std::span(flight.knots).subspan(first))
        knot.at = stretch.start + knot.at * stretch.length;
      flight.end = probe.impact || share > 1 ? stretch.start + probe.at * stretch.length : until;
    }
    flight.last = probe.motion;
    if (probe.impact) flight.impact = model_.massive.ids()[probe.impact->target];
    return flight;
  }

  double now_;
  double longest_;
  Model model_;  // Its massive bodies are at `end_`.
  ForceLaw law_;
  NodeField field_;
  double end_;
  std::vector<Stretch> stretches_;
  std::vector<NodeBody> nodes_;
  std::vector<NodeBody> whole_;
  std::vector<NodeBody> scratch_;
  std::optional<Flight> target_;
};

}  // namespace

std::unique_ptr<Forecast> ModelPredictor::forecast(BodyId craft, std::optional<BodyId> target,
                                                   double until) const {
  if (!std::isfinite(until)) give_up();
  return std::make_unique<ModelForecast>(state_, simd_, craft, target, until);
}

}  // namespace orrery
