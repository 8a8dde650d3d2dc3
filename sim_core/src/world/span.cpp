#include "world/span.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "integrate/verlet.hpp"
#include "math/finite.hpp"
#include "orrery/units.hpp"
#include "text/words.hpp"
#include "world/actions.hpp"
#include "world/family.hpp"
#include "world/totals.hpp"

namespace orrery {
namespace {

// Moments are fractions of the span, as in Sweep.
class Span {
 public:
  Span(Simulation& sim, const Stamp& stop)
      : sim_(sim),
        state_(sim.state),
        start_(sim.state.clock.now),
        stop_(stop),
        share_((stop.step > start_.step ? 1 : stop.fraction) - start_.fraction),
        length_(share_ * sim.state.clock.dt),
        merging_(sim.state.settings.collisions == Collisions::merge) {}

  double prepare(Among among) {
    sim_.sweep.begin(state_.massive, verlet::path(state_.massive), length_);
    if (merging_) {
      sim_.sweep.bound_massive();
      if (among == Among::all) sim_.sweep.merge_massive();
      sim_.sweep.find_impacts(state_.massless, verlet::path(state_.massless),
                              [&](std::size_t i, const Impact& impact) {
                                impacts_[state_.massless.ids()[i]] = impact;
                              });
    }
    if (!sim_.sweep.merges().empty() || !impacts_.empty() || command_due()) act();
    return length_;
  }

 private:
  [[nodiscard]] bool command_due() const { return state_.commands.next_stamp() < stop_; }

  [[nodiscard]] Stamp stamp_at(double when) const {
    const double fraction = start_.fraction + when * share_;
    return when < 1 && fraction < 1 ? std::min(Stamp{start_.step, fraction}, stop_) : stop_;
  }

  void act() {
    const auto first_event = std::ssize(sim_.events);
    for (const Merge& merge : sim_.sweep.merges()) {
      report(merge.result.begin, merge.result.body, {true, merge.gone}, merge.speed);
    }
    while (command_due()) run_massless_command(state_.commands.pop());
    absorb_massless();
    if (!sim_.sweep.merges().empty()) apply_merges();
    std::stable_sort(sim_.events.begin() + first_event, sim_.events.end(),
                     [](const Event& a, const Event& b) { return a.stamp < b.stamp; });
  }

  void report(double when, std::size_t survivor, const Slot& gone, double speed) {
    const Bodies& losers = state_.group(gone);
    sim_.emit(stamp_at(when),
              {.kind = Event::Kind::merge,
               .body = state_.massive.ids()[survivor],
               .other = losers.ids()[gone.index],
               .speed = speed,
               .text = fmt::format(
                   "{} absorbs {} at {:.6g} km/s", text::quote(state_.massive.names()[survivor]),
                   text::quote(losers.names()[gone.index]), speed * units::speed_km_s)});
  }

  [[nodiscard]] Vec3 pull_at(const Vec3& point, double when) const {
    Vec3 sum;
    for (std::size_t i = 0; i < state_.massive.size(); ++i) {
      const Track track = sim_.sweep.track_at(i, when);
      if (track.body != i) continue;  // It has merged into another.
      sum = sum + sim_.gravity.pull(track.mass, track.arc.at(when * length_).position - point);
    }
    return sum;
  }

  // Moves the body to the command's moment, lets the command act there, and moves it back along
  // its new arc. No other body notices.
  void run_massless_command(const Queued& command) {
    const double when = (command.stamp.fraction - start_.fraction) / share_;
    const double time = when * length_;
    const BodyId id = subject_of(command).value_or(no_body);
    if (const auto hit = impacts_.find(id); hit != impacts_.end() && hit->second.when <= when) {
      reject(sim_, command, fmt::format("there is no body {}", id));
      return;
    }
    Bodies& bodies = state_.massless;
    const auto before = bodies.index_of(id);
    const Arc old_arc = before ? verlet::path(bodies).arc(*before) : Arc{};
    if (before) place(*before, old_arc.at(time));
    if (!carry_out(sim_, command,
                   [&](std::size_t i) { return sim_.sweep.track_at(i, when).arc.at(time); })) {
      if (before) place(*before, {old_arc.position, old_arc.velocity});
      return;
    }
    impacts_.erase(id);
    if (const auto after = bodies.index_of(id)) {
      const Motion motion = bodies.motion(*after);
      const Vec3 pull = before ? old_arc.acceleration : pull_at(motion.position, when);
      follow(*after, motion, pull, when);
    }
  }

  void place(std::size_t i, const Motion& motion) {
    state_.massless.vectors(Bodies::position).set(i, motion.position);
    state_.massless.vectors(Bodies::velocity).set(i, motion.velocity);
  }

  void follow(std::size_t i, const Motion& motion, const Vec3& pull, double when) {
    // At the very centre of a body the pull is not finite, but then the newcomer is absorbed.
    const Arc arc = Arc::through(motion, is_finite(pull) ? pull : Vec3{}, when * length_);
    verlet::redirect(state_.massless, i, arc);
    if (!merging_) return;
    const double radius = state_.massless.column(Bodies::radius)[i];
    if (const auto impact = sim_.sweep.first_impact(arc, radius, when)) {
      impacts_[state_.massless.ids()[i]] = *impact;
    }
  }

  void absorb_massless() {
    std::vector<std::size_t> gone;
    for (const auto& [id, impact] : impacts_) {
      gone.push_back(state_.massless.index_of(id).value());
      report(impact.when, impact.target, {false, gone.back()}, impact.speed);
    }
    state_.massless.erase(gone);
  }

  void apply_merges() {
    std::map<std::size_t, const Track*> outcomes;  // Null for a body that is gone.
    Succession succession(state_);
    for (const Merge& merge : sim_.sweep.merges()) {
      outcomes[merge.result.body] = &merge.result;
      outcomes[merge.gone] = nullptr;
      succession.merge(merge.gone, merge.result.body);
    }
    succession.apply();
    for (const auto& [index, track] : outcomes) book_out(sim_, index);
    std::vector<std::size_t> gone;
    for (const auto& [index, track] : outcomes) {
      if (track == nullptr) {
        gone.push_back(index);
        continue;
      }
      verlet::redirect(state_.massive, index, track->arc);
      state_.massive.column(Bodies::radius)[index] = track->radius;
      book_in(sim_, index, track->mass);
    }
    state_.massive.erase(gone);
  }

  Simulation& sim_;
  State& state_;
  Stamp start_;
  Stamp stop_;
  double share_;   // Of a step.
  double length_;  // tu
  bool merging_;
  std::map<BodyId, Impact> impacts_;  // Each massless body's first, on its present arc.
};

}  // namespace

double prepare_span(Simulation& sim, const Stamp& stop) {
  return Span(sim, stop).prepare(Among::all);
}

void merge_overlaps(Simulation& sim, Among among) { Span(sim, sim.state.clock.now).prepare(among); }

}  // namespace orrery
