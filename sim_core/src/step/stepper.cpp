#include "step/stepper.hpp"

#include <algorithm>
#include <utility>

#include "craft/fleet.hpp"
#include "observe/chaos.hpp"
#include "state/followers.hpp"
#include "step/actions.hpp"
#include "step/boundary.hpp"
#include "step/contacts.hpp"
#include "step/escape.hpp"
#include "step/lumps.hpp"
#include "step/validate.hpp"

namespace orrery {
namespace {

// Only a command that changes the massive bodies' motion splits a step.
Stamp next_stop(const State& state, const Stamp& target) {
  for (const Queued& command : state.commands.waiting) {
    if (command.stamp >= target) break;
    if (splits_step(state, command)) return command.stamp;
  }
  return target;
}

}  // namespace

Stepper::Stepper(State state, Simd simd, const Workers& workers, EventLog log)
    : state_(std::move(state)),
      log_(std::move(log)),
      forces_(state_, simd, workers),
      method_(forces_.method().make(state_, forces_)),
      contacts_(state_, forces_.gravity, simd, workers) {}

void Stepper::start() {
  for (Bodies* group : {&state_.massive, &state_.massless}) place_followers(state_, *group);
  merge_overlaps(Among::all);
  state_.ledger = {};  // The totals start from here.
  if (state_.settings.megno) begin_chaos(state_);
  restart_method();
  forces_.accelerate(state_.massive, state_.massless);
  validate_accelerations(state_);
}

void Stepper::resume() {
  for (Bodies* bodies : {&state_.massive, &state_.massless}) {
    const std::size_t columns =
        bodies == &state_.massive ? method_->memory_columns() : method_->massless_memory_columns();
    if (bodies->empty()) bodies->reset_memory(columns);  // No rows were stored.
    require_sound(bodies->memory_columns() == columns, "its integrator's memory");
  }
  require_sound(method_->is_sound(), "its integrator's coordinates");
}

void Stepper::vary(FunctionRef<void(BodyId, Bodies&, std::size_t)> set) {
  method_->synchronise();
  for (Bodies* bodies : {&state_.massive, &state_.massless}) {
    bodies->reset_variation();
    for (std::size_t i = 0; i < bodies->size(); ++i) set(bodies->ids()[i], *bodies, i);
  }
}

void Stepper::restart_method() {
  state_.disturb_fleet();
  method_->restart();
}

void Stepper::advance(const Stamp& target) {
  while (state_.clock.now < target && !state_.halted) {
    if (accuracy_.is_due()) accuracy_.look_ahead(*method_);
    if (!state_.fleet.empty() && state_.clock.now.fraction == 0)
      steer_fleet(state_, log_, forces_.simd);

    const Stamp stop = integrate(next_stop(state_, target));
    state_.clock.now = stop;
    if (!state_.followers.empty()) place_followers(state_, state_.massless);
    if (state_.is_boxed()) wrap_into_box(state_);
    if (std::exchange(masses_changed_, false)) method_->masses_changed();
    if (!contacts_.debris.empty()) throw_off_debris();

    if (state_.settings.escape_radius > 0 && stop.fraction == 0) remove_escaped(context_, *method_);
    if (state_.script.script && (stop.fraction == 0 || state_.halted)) consult_script(false);
    if (state_.commands.next_stamp() <= stop) run_due_commands();
  }
}

// How many whole steps from now have nothing to plan or look for. Among a few bodies, looking would
// cost a fifth of the time.
std::int64_t Stepper::quiet_steps() const {
  const Settings& settings = state_.settings;
  const bool is_quiet = settings.collisions == Collisions::off && settings.watches.empty() &&
                        !(settings.escape_radius > 0) && !settings.megno && state_.fleet.empty() &&
                        !state_.script.script && !forces_.evolves() && !state_.is_boxed() &&
                        state_.clock.now.fraction == 0 && method_->needs_no_plan();
  return is_quiet ? state_.commands.next_stamp().step - 1 - state_.clock.now.step : 0;
}

void Stepper::take_steps(std::int64_t count) {
  Stamp& now = state_.clock.now;
  while (count > 0 && !state_.halted) {
    const std::int64_t quiet = std::min(count, quiet_steps());
    for (std::int64_t k = 0; k < quiet; ++k, ++now.step) {
      if (accuracy_.is_due()) accuracy_.look_ahead(*method_);
      if (!method_->advance(state_.clock.dt)) fail_not_finite(state_, {now.step + 1});
    }
    if (quiet <= 0) advance({now.step + 1});
    count -= std::max<std::int64_t>(quiet, 1);
  }
}

// As Method::advance, where the forces change masses or spins too.
bool Stepper::advance_evolving(Method& mover, double length) {
  masses_changed_ = forces_.begin_interval(state_.massive, length);
  if (mover.turns_spins()) return mover.advance(length);
  forces_.kick_spins(state_.massive, length / 2);
  const bool finite = mover.advance(length);
  forces_.kick_spins(state_.massive, length / 2);
  return finite;
}

// One interval. Returns where it ended, which a halt or the method may bring before `stop`.
Stamp Stepper::integrate(const Stamp& stop) {
  const auto first_event = std::ssize(log_.events);
  Interval interval(state_.clock, stop);
  contacts_.with_massless = !has_substeps(state_, forces_);
  Method& mover = method_->plan(interval, contacts_);
  const bool eventful = contacts_.has_found_any() || state_.commands.next_stamp() < interval.stop();
  if (eventful && resolve_contacts(context_, contacts_, substepper_, interval)) restart_method();

  if (const double length = interval.length(); length != 0) {  // Or it has halted at its start.
    const bool idle = substepper_.is_idle(interval);
    const Marks marks = idle ? Marks{} : substepper_.mark(interval);
    if (!marks.empty() && !contacts_.with_massless && !state_.settings.added_forces.empty() &&
        !forces_.method().controls_error)
      forces_.mark_stiff(length, marks);
    mover.prepare(length, marks, contacts_);
    if (forces_.method().resolves_encounters)
      refuse_passes_through_lumps(state_, marks, length, mover.resolves_passes());

    const bool watching = !state_.settings.watches.empty();
    const auto knots_of = [&](BodyId id) { return watcher_.knots_of(id); };
    if (watching) watcher_.begin(state_);
    const bool has_particles = !idle && substepper_.begin(interval, knots_of);
    const bool evolves = forces_.evolves();
    if (!(evolves ? advance_evolving(mover, length) : mover.advance(length)))
      fail_not_finite(state_, interval.stop());
    if (has_particles) {
      substepper_.finish(interval, mover, knots_of,
                         [&](const Queued& command, FunctionRef<Motion(std::size_t)> massive) {
                           carry_out(context_, command, massive);
                         });
    }
    if (evolves) forces_.end_interval();
    if (state_.settings.megno) sample_chaos(state_, mover, interval.stop(), length);
    if (watching) watcher_.finish(state_, interval, mover, log_);
  }

  if (std::ssize(log_.events) > first_event + 1)
    std::ranges::stable_sort(log_.events.begin() + first_event, log_.events.end(), {},
                             &Event::stamp);
  return interval.stop();
}

}  // namespace orrery
