#include "orrery/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "orrery/error.hpp"
#include "orrery/internal/helpers.hpp"
#include "scene/run_access.hpp"
#include "state/clock.hpp"
#include "state/followers.hpp"
#include "world/access.hpp"

namespace orrery {
namespace {

constexpr Stamp never{last_step};
constexpr double most_samples = 1e11;  // Of one body, these are 10 TB of text and days of work.

Duration start_of(const Scene& scene) {
  return scene.start ? *scene.start - scene.settings.epoch : Duration{};
}

// From the start, with a duration's sign giving the direction.
std::variant<Steps, Duration> span_of(const Scene& scene) {
  const bool negative_dt = scene.settings.dt < 0;
  if (const auto* steps = std::get_if<Steps>(&scene.end)) {
    if (steps->count < 0) throw InputError("the number of steps must not be negative");
    return *steps;
  }
  if (const auto* stamp = std::get_if<Stamp>(&scene.end)) {
    if (scene.start) throw InputError("the scene ends at a given step, so a start needs a new end");
    if (!(stamp->step >= 0 && stamp->fraction >= 0 && stamp->fraction < 1)) {
      throw InputError("the end is not a step and a fraction of the next");
    }
    return Steps{stamp->step};
  }
  if (const auto* duration = std::get_if<Duration>(&scene.end)) {
    return negative_dt && duration->tu > 0 ? -1 * *duration : *duration;
  }
  const Duration span = (std::get<Date>(scene.end) - scene.settings.epoch) - start_of(scene);
  if (negative_dt && span.tu > 0)
    throw InputError("dt is negative, but the end is after the start");
  return span;
}

// Whether the run goes backward from its start. One of no length keeps going as it came.
bool runs_backward(const Scene& scene) {
  const auto span = span_of(scene);
  const auto* duration = std::get_if<Duration>(&span);
  const bool no_length = duration != nullptr ? duration->tu == 0 : std::get<Steps>(span).count == 0;
  if (no_length && start_of(scene).tu != 0) return start_of(scene).tu < 0;
  return duration != nullptr && !no_length ? duration->tu < 0 : scene.settings.dt < 0;
}

RunPlan plan_of(const Scene& scene, const std::optional<Run::Interval>& every) {
  const auto span = span_of(scene);
  const auto* duration = std::get_if<Duration>(&span);
  return {start_of(scene),
          duration != nullptr ? *duration : scene.end,
          runs_backward(scene),
          every,
          {},
          0,
          false,
          {},
          scene.stop_on};
}

World first_world(Scene& scene, const Execution& execution) {
  const double start = start_of(scene).tu;
  const bool backward = start == 0 ? runs_backward(scene) : start < 0;
  scene.settings.dt = std::copysign(scene.settings.dt, backward ? -1 : 1);
  return make_world(std::move(scene), execution);
}

Stamp after(const Stamp& stamp, std::int64_t times, std::int64_t steps) {
  if (times > 0 && steps >= (last_step - stamp.step) / times) return never;
  return {stamp.step + times * steps, stamp.fraction};
}

// A last sample that misses the end only by how the two were typed, as four times pi/2 misses 2 pi,
// is the end.
bool nearly_at(const Stamp& sample, const Stamp& end) {
  const double short_by =
      static_cast<double>(end.step - sample.step) + (end.fraction - sample.fraction);
  return short_by <= std::min(1e-6, 1e-12 * (static_cast<double>(end.step) + end.fraction));
}

// Among the events that a world has not yet given up, since the start or the stop before.
std::optional<Stamp> first_stop(const World& world, const RunPlan& plan) {
  const Stamp since = plan.stopped.value_or(plan.start_stamp.value_or(never));
  for (const Event& event : WorldAccess::events(world)) {
    if (event.stamp > since && std::ranges::count(plan.stop_on, event.kind) > 0) return event.stamp;
  }
  return std::nullopt;
}

}  // namespace

Run::Run(Scene scene, std::optional<Interval> every, const Execution& execution)
    : plan_(std::make_unique<RunPlan>(plan_of(scene, every))),
      world_(first_world(scene, execution)) {
  check_plan();
}

Run::Run(const RunPlan& plan, World world)
    : plan_(std::make_unique<RunPlan>(plan)), world_(std::move(world)), keeps_step_(true) {
  check_plan();
}

Run::Run(Run&& other) noexcept = default;
Run& Run::operator=(Run&& other) noexcept = default;
Run::~Run() = default;

void Run::check_plan() {
  if (auto& every = plan_->every) {
    auto* duration = std::get_if<Duration>(&*every);
    if (duration != nullptr ? duration->tu == 0 : std::get<Steps>(*every).count < 1) {
      throw InputError("the interval between samples must be above zero");
    }
    if (duration != nullptr && (duration->tu < 0) != plan_->backward) *duration = -1 * *duration;
  }
  if (!(planned_steps() < static_cast<double>(last_step) / 2)) {
    throw InputError(fmt::format("the run would take {:.3g} steps of {}", planned_steps(),
                                 to_string(Duration{world_.settings().dt})));
  }
  if (const State& state = WorldAccess::own_state(world_);
      !state.followers.empty() && !plan_->done) {
    const auto whole = span();
    const double dt = std::copysign(state.clock.dt, plan_->backward ? -1 : 1);
    const auto* steps = std::get_if<Steps>(&whole);
    require_covered(state, plan_->start);
    require_covered(state, plan_->start + (steps != nullptr ? steps->count * Duration{dt}
                                                            : std::get<Duration>(whole)));
  }
  const auto* interval = plan_->every ? std::get_if<Duration>(&*plan_->every) : nullptr;
  if (interval == nullptr) return;
  const auto whole = span();
  const double length =
      std::holds_alternative<Steps>(whole)
          ? (static_cast<double>(std::get<Steps>(whole).count) + 1) * world_.settings().dt
          : std::get<Duration>(whole).tu;
  if (!(std::abs(length) <= most_samples * std::abs(interval->tu))) {
    throw InputError(fmt::format("a sample every {} would never end: a run has at most {:g}",
                                 to_string(Duration{std::abs(interval->tu)}), most_samples));
  }
}

bool Run::done() const { return plan_->done; }
bool Run::stopped() const { return plan_->stop && plan_->stop <= end_stamp(); }

std::variant<Steps, Duration> Run::span() const {
  if (const auto* stamp = std::get_if<Stamp>(&plan_->end)) return Steps{stamp->step};
  if (const auto* steps = std::get_if<Steps>(&plan_->end)) return *steps;
  return std::get<Duration>(plan_->end);
}

double Run::planned_steps() const {
  const double dt = std::abs(world_.settings().dt);
  const auto whole = span();
  const auto* steps = std::get_if<Steps>(&whole);
  const double length = steps != nullptr ? static_cast<double>(steps->count)
                                         : std::abs(std::get<Duration>(whole).tu) / dt;
  const double now = static_cast<double>(world_.now().step);
  if (!plan_->start_stamp) return now + std::abs((plan_->start - world_.time()).tu) / dt + length;
  if (steps != nullptr) return static_cast<double>(plan_->start_stamp->step) + length;
  return now + std::abs((plan_->start + std::get<Duration>(whole) - world_.time()).tu) / dt;
}

double Run::progress() const {
  return plan_->done ? 1 : static_cast<double>(world_.now().step) / std::max(planned_steps(), 1.0);
}

std::int64_t Run::steps() const {
  return plan_->start_stamp ? world_.now().step - plan_->start_stamp->step : 0;
}

// A time that lies behind may yet be reached, if a command turns the world around.
Stamp Run::reach(const Duration& time) const {
  const auto stamp = world_.stamp_at(time);
  if (!stamp && !world_.next_command()) {
    throw InputError(
        "the scene's commands turn time away from the end of the run; end it by steps");
  }
  return stamp.value_or(never);
}

Stamp Run::end_stamp() const {
  const auto whole = span();
  if (const auto* steps = std::get_if<Steps>(&whole)) {
    const Stamp end = after(plan_->start_stamp.value(), 1, steps->count);
    const auto* stamp = std::get_if<Stamp>(&plan_->end);
    return stamp != nullptr ? Stamp{end.step, stamp->fraction} : end;
  }
  return reach(plan_->start + std::get<Duration>(whole));
}

Stamp Run::sample_stamp() const {
  if (!plan_->every) return never;
  if (const auto* steps = std::get_if<Steps>(&*plan_->every)) {
    return after(plan_->start_stamp.value(), plan_->samples, steps->count);
  }
  return world_.stamp_at(plan_->start + plan_->samples * std::get<Duration>(*plan_->every))
      .value_or(never);
}

// A command may change dt and so move the target. Hence steps stop after each one, and
// after every step of a script, which may send one.
bool Run::step_toward(const Stamp& target, std::int64_t& budget) {
  const std::int64_t now = world_.now().step;
  if (target.step <= now) return true;
  const Stamp command = WorldAccess::own_state(world_).script.script
                            ? world_.now()
                            : world_.next_command().value_or(never);
  const std::int64_t count =
      std::min({budget, target.step - now, std::max<std::int64_t>(command.step - now, 1)});
  take_steps(count);
  budget -= count;
  return false;
}

// An event shows only once its step is taken. So the steps are taken from a copy, to which the run
// returns to stand before that step.
void Run::take_steps(std::int64_t count) {
  if (plan_->stop_on.empty() || !plan_->start_stamp || plan_->stop) return world_.step(count);
  constexpr std::int64_t most_at_once = 512;
  for (; count > 0 && !world_.halted(); count -= most_at_once) {
    World before = world_;
    world_.step(std::min(count, most_at_once));
    const auto stamp = first_stop(world_, *plan_);
    if (!stamp) continue;
    world_ = std::move(before);
    world_.step(
        std::max<std::int64_t>(stamp->step - (stamp->fraction > 0 ? 0 : 1) - world_.now().step, 0));
    find_stop();
    return;
  }
}

// In the coming step, and by that whole step, so that samples have no say in it. The last sample is
// a shorter step, which may see the event a little later, so the stop is put off until it does.
bool Run::find_stop() {
  World whole = world_;
  whole.step();
  plan_->stop = first_stop(whole, *plan_);
  if (!plan_->stop || plan_->stop->fraction == 0 || whole.halted()) return plan_->stop.has_value();
  const Stamp event = *plan_->stop;
  plan_->stop = Stamp{event.step + 1};
  for (double delay = 0x1p-40; event.fraction + delay < 1; delay *= 16) {
    if (!first_stop(world_.ahead(event.fraction + delay), *plan_)) continue;
    plan_->stop->fraction = event.fraction + delay;
    plan_->stop->step = event.step;
    break;
  }
  return true;
}

bool Run::approach_start(std::int64_t& budget) {
  const Stamp target = reach(plan_->start);
  if (!step_toward(target, budget)) return false;
  const double dt = world_.settings().dt;
  if (plan_->start.tu != 0 && (dt < 0) != plan_->backward) {
    // Turn around on a whole step, with the start ahead.
    if (target.fraction > 0) world_.step();
    if (world_.halted()) return false;
    world_.submit({world_.now(), SetStep{-dt}});
  }
  plan_->start_stamp = reach(plan_->start);
  return true;
}

const World* Run::advance(std::int64_t max_steps) {
  if (plan_->done) return nullptr;
  for (std::int64_t budget = std::max<std::int64_t>(max_steps, 1);;) {
    if (world_.halted() && on_halt) on_halt(world_);
    if (world_.halted()) {
      between_.reset();
      plan_->done = true;
      plan_->sampled = world_.now();
      return &world_;
    }
    if (plan_->start_stamp || approach_start(budget)) {
      const Stamp end = std::min(end_stamp(), plan_->stop.value_or(never));
      const Stamp sample = sample_stamp();
      const bool last = nearly_at(sample, end);
      const Stamp target = last ? end : sample;
      if (step_toward(target, budget)) {
        if (const World* found = take_sample(target, last)) {
          // An end that lies before the interval's next sample leaves that for a longer run.
          if (!last || nearly_at(end, sample)) ++plan_->samples;
          plan_->sampled = found->now();
          plan_->done = last;
          return found;
        }
      }
    }
    // `on_halt` comes first, while the world still has the event.
    if (budget <= 0 && !(on_halt && world_.halted())) return nullptr;
  }
}

const World* Run::take_sample(const Stamp& target, bool last) {
  between_.reset();
  if (target <= world_.now()) return &world_;
  const bool may_end_early = world_.next_command().value_or(never) <= target ||
                             world_.settings().collisions == Collisions::halt;
  const bool may_stop = !plan_->stop_on.empty() && !plan_->stop;
  if (last && !may_end_early && !keeps_step_ && !may_stop) {
    world_ = std::move(world_).ahead(target.fraction);  // A copy would double the memory.
    return &world_;
  }
  between_ = world_.ahead(target.fraction);
  if (may_stop && first_stop(*between_, *plan_) && find_stop() && *plan_->stop <= target) {
    between_.reset();
    return nullptr;
  }
  if (between_->now().step == target.step && !between_->halted()) return &*between_;
  world_.step();  // A halt or a change of dt cuts the step short of the sample.
  return nullptr;
}

std::vector<Event> Run::take_events() {
  std::vector<Event> events = world_.take_events();
  // Events inside a step come again when the step is taken, unless the run ends first.
  if (plan_->done && between_)
    std::ranges::move(between_->take_events(), std::back_inserter(events));
  return events;
}

Run RunAccess::begin(Scene scene, const std::optional<Run::Interval>& every,
                     const Execution& execution) {
  Run run(std::move(scene), every, execution);
  keep_whole_steps(run);
  return run;
}

void keep_whole_steps(Run& run) { RunAccess::keeps_step(run) = true; }

Run RunAccess::restore(const RunPlan& plan, World world) {
  if (std::holds_alternative<Date>(plan.end)) throw InputError("the run's end is unsound");
  return {plan, std::move(world)};
}

const RunPlan& RunAccess::plan(const Run& run) { return *run.plan_; }

std::int64_t RunAccess::free_steps(const Run& run) {
  const RunPlan& plan = *run.plan_;
  if (plan.done || run.world_.halted()) return 0;
  const Stamp target =
      plan.start_stamp ? std::min({run.end_stamp(), run.sample_stamp(), plan.stop.value_or(never)})
                       : run.reach(plan.start);
  // A command at a whole step acts as the step before it ends.
  return std::min(target.step, run.world_.next_command().value_or(never).step - 1) -
         run.world_.now().step;
}

void RunAccess::change_end(Run& run, End end) {
  RunPlan& plan = *run.plan_;
  const World& world = run.world_;
  const bool by_date = std::holds_alternative<Date>(end);
  if (by_date) end = (std::get<Date>(end) - world.settings().epoch) - plan.start;
  const auto passed = [&] {
    return InputError(fmt::format("the run is past that end already: it has reached step {}, {}",
                                  world.now().step, to_string(world.date())));
  };
  if (auto* span = std::get_if<Duration>(&end)) {
    if (plan.backward && !by_date && span->tu > 0) *span = -1 * *span;
    if (span->tu != 0 && (span->tu < 0) != plan.backward) throw passed();
  }
  if (world.halted()) return;
  plan.end = end;
  if (plan.done && plan.stop == plan.sampled) plan.stopped = std::exchange(plan.stop, {});
  run.check_plan();
  if (!plan.start_stamp) return;
  const auto* span = std::get_if<Duration>(&end);
  if (span != nullptr && !world.stamp_at(plan.start + *span) && !world.next_command())
    throw passed();
  const Stamp stamp = run.end_stamp();
  if (stamp < std::max(plan.sampled, world.now())) throw passed();
  const bool has_sample = plan.done || plan.samples > 0;
  plan.done = has_sample && stamp == plan.sampled;
}

}  // namespace orrery
