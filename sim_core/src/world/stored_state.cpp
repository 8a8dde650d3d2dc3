// A state that comes from a file must keep every promise that the step relies on.
#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "integrate/multistep.hpp"
#include "integrate/wisdom_holman.hpp"
#include "orrery/error.hpp"
#include "world/validate.hpp"

namespace orrery {
namespace {

void require(bool sound, std::string_view what) {
  if (!sound) throw InputError("the state is unsound in " + std::string(what));
}

bool is_issued(const State& state, BodyId id) {
  return id < (id < first_scripted_id ? state.next_id : state.script.next_id);
}

void check_bodies(const State& state, const Bodies& bodies) {
  const auto ids = bodies.ids();
  require(std::adjacent_find(ids.begin(), ids.end(), std::greater_equal()) == ids.end(), "its ids");
  const bool massive = &bodies == &state.massive;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const Body body = bodies.body(i);
    validate(body);
    require(is_issued(state, ids[i]) && (massive || !state.massive.index_of(ids[i])), "its ids");
    require((body.mass > 0) == massive, "its masses");
    require(!body.parent || state.massive.index_of(*body.parent), "its parents");
  }
}

void check_ancestry(const Bodies& massive) {
  const std::size_t none = massive.size();
  std::vector<std::size_t> trail(massive.size(), none);
  for (std::size_t first = 0; first < massive.size(); ++first) {
    std::size_t at = first;
    for (; at != none && trail[at] == none;
         at = massive.index_of(massive.parents()[at]).value_or(none)) {
      trail[at] = first;
    }
    require(at == none || trail[at] != first, "its parents");
  }
}

void check_commands(const State& state) {
  std::unordered_set<BodyId> spawned;
  Stamp earliest = state.clock.now;
  const auto& waiting = state.commands.waiting;
  for (auto command = waiting.rbegin(); command != waiting.rend(); ++command) {
    validate(command->action);
    const Stamp stamp = command->stamp;
    require(
        stamp >= earliest && stamp > state.clock.now && stamp.fraction >= 0 && stamp.fraction < 1,
        "its commands");
    earliest = stamp;
    if (!std::holds_alternative<Spawn>(command->action)) continue;
    const BodyId id = command->spawn_id;
    require(is_issued(state, id) && !state.find(id) && spawned.insert(id).second, "its spawns");
  }
}

void check_fleet(const State& state) {
  const CraftState* before = nullptr;
  for (const CraftState& craft : state.fleet) {
    const Rocket& rocket = craft.rocket;
    validate(Craft{rocket.engine, craft.orders});
    require((before == nullptr || before->id < craft.id) && state.massless.index_of(craft.id),
            "its craft");
    require(!craft.order || *craft.order < craft.orders.size(), "its orders");
    require(!rocket.cutoff_kg || (!rocket.burns.empty() && *rocket.cutoff_kg >= 0 &&
                                  *rocket.cutoff_kg <= rocket.engine.fuel_kg),
            "its burns");
    before = &craft;
  }
}

void check_script(const ScriptState& script) {
  require(script.next_id >= first_scripted_id &&
              std::ranges::is_sorted(script.timers, {}, &Timer::time) &&
              script.timers.size() <= ScriptState::most_timers,
          "its script");
  std::vector<std::size_t> owed;  // Entries, to each table that is open.
  for (const Kept& entry : script.kept) {
    if (!owed.empty()) --owed.back();
    if (const auto* table = std::get_if<Kept::Table>(&entry.value)) owed.push_back(table->size);
    require(!std::holds_alternative<Kept::Table>(entry.key) && owed.size() <= ScriptState::deepest,
            "its script");
    while (!owed.empty() && owed.back() == 0) owed.pop_back();
  }
  require(owed.empty(), "its script");
}

void check_mapping(const State& state) {
  const Bodies& massive = state.massive;
  std::vector<double> ranked(massive.column(wh::body), massive.column(wh::body) + massive.size());
  std::ranges::sort(ranked);
  for (std::size_t i = 0; i < ranked.size(); ++i)
    require(ranked[i] == static_cast<double>(i), "its mapping");
}

}  // namespace

void validate_stored(State& state) {
  validate(state.settings);
  const Clock& clock = state.clock;
  require(
      clock.dt != 0 && clock.now.fraction >= 0 && clock.now.fraction < 1 &&
          clock.origin_step <= clock.now.step &&
          std::isfinite(clock.time_at(clock.now).tu + (clock.epoch + clock.time_at(clock.now)).jd),
      "its clock");
  check_bodies(state, state.massive);
  check_bodies(state, state.massless);
  check_ancestry(state.massive);
  check_commands(state);
  check_fleet(state);
  check_script(state.script);
  require(state.next_id <= first_scripted_id, "its ids");

  const bool mapped = state.mapped_step != 0;
  const Integrator integrator = state.settings.integrator;
  require(!mapped || (integrator == Integrator::wh && !state.massive.empty()), "its mapping");
  const std::size_t columns = mapped                                ? wh::memory_columns
                              : integrator == Integrator::multistep ? multistep::memory_columns
                                                                    : 0;
  for (Bodies* bodies : {&state.massive, &state.massless}) {
    if (bodies->empty()) bodies->reset_memory(columns);
    require(bodies->memory_columns() == columns, "its integrator's memory");
  }
  if (mapped) check_mapping(state);
}

}  // namespace orrery
