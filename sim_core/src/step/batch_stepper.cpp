#include "step/batch_stepper.hpp"

#include <bit>

#include "forces/added_forces.hpp"
#include "observe/chaos.hpp"
#include "step/lumps.hpp"

namespace orrery {
namespace {

constexpr std::size_t pairs_in_a_run = 1 << 22;  // Over all lanes and intervals.

template <class Part>
auto parts_of(std::span<const BatchStepper::Member> members, const Part& part) {
  std::vector<decltype(part(*members[0].stepper))> all;
  all.reserve(members.size());
  for (const BatchStepper::Member& member : members) all.push_back(part(*member.stepper));
  return all;
}

template <class Visit>
void for_each_lane(LaneSet lanes, const Visit& visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<std::size_t>(std::countr_zero(lanes)));
}

}  // namespace

bool BatchStepper::suits(const Stepper& stepper) {
  const State& state = stepper.state_;
  const ForceModel& forces = stepper.forces_;
  return !state.massive.empty() && state.massive.size() <= most_in_batch &&
         state.massless.size() <= most_in_batch && !state.massive.has_semi_active() &&
         state.fleet.empty() && state.settings.ephemeris.empty() && !state.script.script &&
         !state.is_boxed() && !state.shares_variation() && !forces.evolves() &&
         !has_callable(state.settings) && !forces.gravity.uses_tree(state.massive) &&
         BatchAlarms::can_watch(state.settings) &&
         !(forces.method().resolves_encounters && has_lumps(state.massive) &&
           includes(state.settings.forces, Forces::oblateness)) &&
         stepper.method_->suits_batch();
}

// Fixed steps are checked for accuracy between rounds. A step that controls its error has many
// substeps, and is a round by itself.
std::int64_t BatchStepper::steps_in_round(const Stepper& stepper) {
  return stepper.forces_.method().controls_error ? 1 : AccuracyCheck::steps_between;
}

std::optional<BatchShape> BatchStepper::shape_of(const Stepper& stepper) {
  const State& state = stepper.state_;
  const ForceModel& forces = stepper.forces_;
  if (state.clock.now.fraction != 0 || state.clock.now.step % steps_in_round(stepper) != 0 ||
      state.halted || !suits(stepper))
    return std::nullopt;
  std::optional<BatchShape> shape = stepper.method_->batch_layout();
  if (!shape) return std::nullopt;
  const auto add = [&](auto... facts) { (shape->push_back(static_cast<double>(facts)), ...); };
  add(static_cast<int>(forces.method().id), static_cast<int>(forces.simd), state.massive.size(),
      state.massless.size(), state.massive.heaviest(), state.settings.megno,
      state.settings.collisions == Collisions::off,
      forces.is_newtonian(state.massive, state.massless),
      forces.pushes_any(state.massive) || forces.pushes_any(state.massless));
  for (const Watch& watch : state.settings.watches) {
    for (const auto& slot : {state.find(watch.body), state.find(watch.other)})
      add(slot.has_value(), slot.value_or(Slot{}).massive, slot.value_or(Slot{}).index);
  }
  return shape;
}

BatchStepper::BatchStepper(std::span<const Member> members)
    : members_(members),
      batch_(parts_of(members, [](Stepper& own) { return &own.state_; }),
             members[0].stepper->forces_.simd),
      forces_(batch_, parts_of(members, [](Stepper& own) { return &own.forces_; })),
      method_(members[0].stepper->method_->for_batch(forces_)),
      varied_memory_(members[0].stepper->method_->varied_memory()),
      round_(steps_in_round(*members[0].stepper)) {}

void BatchStepper::keep(LaneSet lanes) {
  const LaneSet copied = lanes == batch_.live ? ~LaneSet{0} : lanes;  // All at once is quicker.
  kept_.massive.copy_lanes(copied, batch_.massive);
  kept_.massless.copy_lanes(copied, batch_.massless);
  for_each_lane(lanes, [&](std::size_t lane) {
    kept_.steps[lane] = batch_.steps[lane];
    kept_.chaos[lane] = batch_.chaos[lane];
  });
}

void BatchStepper::hand_back(LaneSet lanes) {
  for_each_lane(lanes, [&](std::size_t lane) {
    State& state = batch_.state(lane);
    kept_.massive.store(lane, state.massive);
    kept_.massless.store(lane, state.massless);
    state.chaos = kept_.chaos[lane];
    state.clock.now = {kept_.steps[lane]};
  });
}

void BatchStepper::give_up(LaneSet lanes) {
  lanes &= batch_.live;
  hand_back(lanes);
  batch_.live &= ~lanes;
  given_up_ |= lanes;
}

// As a round begins. It only warns, and at most once for each body, so a second look does no harm.
void BatchStepper::look_ahead(LaneSet lanes) {
  lanes = members_[0].stepper->accuracy_.worth_a_look(batch_, lanes);
  hand_back(lanes);
  for_each_lane(lanes, [&](std::size_t lane) {
    Stepper& own = *members_[lane].stepper;
    own.accuracy_.look_ahead(*own.method_);
  });
}

// Returns the systems whose round it has ended.
LaneSet BatchStepper::take_interval() {
  const auto [troubled, stepped] = method_->advance();
  give_up(troubled | alarms_.after_interval(method_->lengths()));
  LaneSet ended = 0;
  for_each_lane(stepped & batch_.live, [&](std::size_t lane) {
    ended |= LaneSet{++batch_.steps[lane] == kept_.steps[lane] + round_ ? 1U : 0U} << lane;
  });
  if (batch_.massive.has_variation()) sample_chaos(batch_, varied_memory_);
  if (ended != 0) give_up(alarms_.not_finite());
  return ended & batch_.live;
}

LaneSet BatchStepper::run() {
  const std::size_t bodies = batch_.massive.size() + batch_.massless.size();
  const std::size_t intervals = pairs_in_a_run / (bodies * batch_.massive.size() * batch_.lanes());
  const int enough = std::max(std::popcount(batch_.live) * 7 / 8, 2);
  try {
    look_ahead(batch_.live);
    for (std::size_t taken = 1; batch_.live != 0 && taken < 4 * intervals; ++taken) {
      const LaneSet ended = take_interval();
      if (ended == 0) continue;
      keep(ended);
      for_each_lane(ended, [&](std::size_t lane) {
        if (batch_.steps[lane] + round_ <= members_[lane].goal) return;
        hand_back(LaneSet{1} << lane);
        batch_.live &= ~(LaneSet{1} << lane);
      });
      if (taken >= intervals || std::popcount(batch_.live) < enough) break;
      look_ahead(ended & batch_.live);
    }
  } catch (const Error&) {  // Of a force. The system that it belongs to will meet it again alone.
    give_up(batch_.live);
  }
  hand_back(batch_.live);
  return given_up_;
}

}  // namespace orrery
