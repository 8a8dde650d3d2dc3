// A state that comes from a file must keep every promise that the step relies on.
#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "orrery/error.hpp"
#include "orrery/internal/methods.hpp"
#include "step/validate.hpp"

namespace orrery {
namespace {

bool is_issued(const State& state, BodyId id) {
  if (id >= first_fragment_id) return id < state.next_fragment_id;
  return id < (id < first_scripted_id ? state.next_id : state.script.next_id);
}

void check_bodies(const State& state, const Bodies& bodies) {
  const auto ids = bodies.ids();
  require_sound(std::adjacent_find(ids.begin(), ids.end(), std::greater_equal()) == ids.end(),
                "its ids");
  const bool massive = &bodies == &state.massive;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const Body body = bodies.body(i);
    validate(body);
    require_sound(is_issued(state, ids[i]) && (massive || !state.massive.index_of(ids[i])),
                  "its ids");
    require_sound((body.mass > 0) == massive, "its masses");
    require_sound(!body.parent || state.massive.index_of(*body.parent), "its parents");
  }
}

void check_ancestry(const Bodies& massive) {
  const auto parent_of = [&](std::size_t i) { return massive.index_of(massive.parents()[i]); };
  require_sound(!own_ancestor(massive.size(), parent_of), "its parents");
}

void check_commands(const State& state) {
  std::unordered_set<BodyId> spawned;
  for (const Queued& command : state.commands.waiting) {
    validate(command.action);
    const Stamp stamp = command.stamp;
    require_sound(stamp > state.clock.now && stamp.fraction >= 0 && stamp.fraction < 1,
                  "its commands");
    if (!std::holds_alternative<Spawn>(command.action)) continue;
    const BodyId id = command.spawn_id;
    require_sound(is_issued(state, id) && !state.find(id) && spawned.insert(id).second,
                  "its spawns");
  }
}

void check_fleet(const State& state) {
  const CraftState* before = nullptr;
  for (const CraftState& craft : state.fleet) {
    const Rocket& rocket = craft.rocket;
    validate(Craft{rocket.engine, craft.orders});
    require_sound((before == nullptr || before->id < craft.id) && state.massless.index_of(craft.id),
                  "its craft");
    require_sound(!craft.order || *craft.order < craft.orders.size(), "its orders");
    require_sound(!rocket.cutoff_kg || (!rocket.burns.empty() && *rocket.cutoff_kg >= 0 &&
                                        *rocket.cutoff_kg <= rocket.engine.fuel_kg),
                  "its burns");
    before = &craft;
  }
}

void check_script(const ScriptState& script) {
  require_sound(script.next_id >= first_scripted_id && script.next_id <= first_fragment_id &&
                    std::ranges::is_sorted(script.timers, {}, &Timer::time) &&
                    script.timers.size() <= ScriptState::most_timers,
                "its script");
  std::vector<std::size_t> owed;  // Entries, to each table that is open.
  for (const Kept& entry : script.kept) {
    if (!owed.empty()) --owed.back();
    if (const auto* table = std::get_if<Kept::Table>(&entry.value)) owed.push_back(table->size);
    require_sound(
        !std::holds_alternative<Kept::Table>(entry.key) && owed.size() <= ScriptState::deepest,
        "its script");
    while (!owed.empty() && owed.back() == 0) owed.pop_back();
  }
  require_sound(owed.empty(), "its script");
}

}  // namespace

void validate_stored(const State& state) {
  validate(state.settings);
  const Clock& clock = state.clock;
  require_sound(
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
  require_sound(std::ranges::is_sorted(state.followers, {}, &Follower::id) &&
                    (state.followers.empty() || !state.settings.ephemeris.empty()),
                "its ephemeris");
  require_sound(state.next_id <= first_scripted_id && state.next_fragment_id >= first_fragment_id,
                "its ids");

  require_sound(state.massive.has_variation() ? method_info(state.settings.integrator).varies
                                              : !state.settings.megno,
                "its variations");
  require_sound(!is_left_open(state.settings.integrator), "its settings");
}

void require_sound(bool sound, std::string_view what) {
  if (!sound) throw InputError("the state is unsound in " + std::string(what));
}

}  // namespace orrery
