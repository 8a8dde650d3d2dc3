#include "orrery/world.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <mutex>
#include <utility>

#include "math/float_modes.hpp"
#include "math/simd.hpp"
#include "text/words.hpp"
#include "world/access.hpp"
#include "world/actions.hpp"
#include "world/fleet.hpp"
#include "world/mapping.hpp"
#include "world/methods.hpp"
#include "world/span.hpp"
#include "world/step.hpp"
#include "world/totals.hpp"
#include "world/validate.hpp"

namespace orrery {

struct World::Impl : Simulation {
  using Simulation::Simulation;
  explicit Impl(const Simulation& other) : Simulation(other) {}

  // In real coordinates, for reading. A state that has failed is never shown.
  [[nodiscard]] const Simulation& shown() const {
    if (!failure.empty()) throw SimulationError(failure);
    if (state.mapped_step == 0) return *this;
    const std::scoped_lock lock(showing);
    if (!real) {
      require_default_float_modes();
      real = synchronised(*this);
    }
    return *real;
  }
  [[nodiscard]] const State& sound() const { return shown().state; }

  void prepare_to_compute() const {
    if (!failure.empty()) throw SimulationError(failure);
    require_default_float_modes();
  }

  void prepare_to_change() {
    prepare_to_compute();
    real.reset();
  }

  [[nodiscard]] Slot slot_of(BodyId id) const {
    const auto slot = state.find(id);
    if (!slot) throw InputError(fmt::format("there is no body {}", id));
    return *slot;
  }

  // Made by the first reader, since it costs about ten steps.
  mutable std::unique_ptr<const Simulation> real;
  mutable std::mutex showing;
};

namespace {

// Takes the bodies by value, so that their memory is free before the tree needs its own.
State initial_state(const Settings& settings, std::vector<Body> bodies) {
  require_default_float_modes();
  validate(settings);
  validate(bodies);
  State state;
  state.settings = settings;
  state.clock.epoch = settings.epoch;
  state.clock.dt = settings.dt;
  const auto massive = static_cast<std::size_t>(
      std::ranges::count_if(bodies, [](const Body& body) { return body.mass > 0; }));
  state.massive.reserve(massive);
  state.massless.reserve(bodies.size() - massive);
  for (const Body& body : bodies) {
    (body.mass > 0 ? state.massive : state.massless).insert(state.next_id++, body);
  }
  bodies = std::vector<Body>();
  return state;
}

}  // namespace

World::World(const Settings& settings, std::vector<Body> bodies, const Execution& execution)
    : impl_(std::make_unique<Impl>(initial_state(settings, std::move(bodies)),
                                   choose_simd(execution.simd), Workers(execution.threads))) {
  merge_overlaps(*impl_, Among::all);
  impl_->state.ledger = {};  // The totals start from here.
  restart_method(*impl_);
  impl_->accelerate(impl_->state.massive, impl_->state.massless, 0);
  validate_accelerations(impl_->state);
}

World::World(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}

World WorldAccess::restore(State state, const Execution& execution) {
  require_default_float_modes();
  validate_stored(state);
  return World(std::make_unique<World::Impl>(std::move(state), choose_simd(execution.simd),
                                             Workers(execution.threads)));
}

const State& WorldAccess::own_state(const World& world) {
  world.impl_->prepare_to_compute();
  return world.impl_->state;
}

World::World(const World& other)
    : impl_(std::make_unique<Impl>(static_cast<const Simulation&>(*other.impl_))) {}

World& World::operator=(const World& other) {
  if (this != &other) *this = World(other);
  return *this;
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

void World::step(std::int64_t count) {
  impl_->prepare_to_change();
  if (count < 0 || count >= last_step - now().step) {
    throw InputError(fmt::format("cannot take {} steps; a negative dt runs backward", count));
  }
  for (; count > 0 && !halted(); --count) advance(*impl_, {now().step + 1});
}

World World::ahead(double fraction) const& {
  World copy(*this);
  copy.impl_->events.clear();
  return std::move(copy).ahead(fraction);
}

World World::ahead(double fraction) && {
  impl_->prepare_to_change();
  if (!(fraction >= now().fraction && fraction < 1)) {
    throw InputError(fmt::format("{} is not a fraction of what is left of the step", fraction));
  }
  advance(*impl_, {now().step, fraction});
  return std::move(*this);
}

bool World::halted() const { return impl_->state.halted; }

std::optional<BodyId> World::submit(const Command& command) {
  impl_->prepare_to_change();
  const std::optional<BodyId> id = enqueue(impl_->state, command, false);
  if (impl_->state.commands.next_stamp() <= now()) run_due_commands(*impl_);
  return id;
}

std::vector<Event> World::take_events() { return std::exchange(impl_->events, {}); }
std::vector<std::string> World::take_warnings() { return std::exchange(impl_->warnings, {}); }

Stamp World::now() const { return impl_->state.clock.now; }
Duration World::time() const { return impl_->state.clock.time_at(now()); }
Date World::date() const { return impl_->state.clock.epoch + time(); }

std::optional<Stamp> World::stamp_at(const Duration& time) const {
  return impl_->state.clock.stamp_at(time);
}

std::optional<Stamp> World::next_command() const {
  const Stamp next = impl_->state.commands.next_stamp();
  return next.step < last_step ? std::optional(next) : std::nullopt;
}

std::size_t World::size() const {
  return impl_->state.massive.size() + impl_->state.massless.size();
}

std::vector<BodyId> World::ids() const {
  std::vector<BodyId> all;
  all.reserve(size());
  std::ranges::merge(impl_->state.massive.ids(), impl_->state.massless.ids(),
                     std::back_inserter(all));
  return all;
}

bool World::contains(BodyId id) const { return impl_->state.find(id).has_value(); }

Body World::body(BodyId id) const {
  const Slot slot = impl_->slot_of(id);
  return impl_->sound().group(slot).body(slot.index);
}

Motion World::motion(BodyId id) const {
  const Slot slot = impl_->slot_of(id);
  return impl_->sound().group(slot).motion(slot.index);
}

std::vector<Motion> World::motions() const {
  const Bodies& massive = impl_->sound().massive;
  const Bodies& massless = impl_->sound().massless;
  std::vector<Motion> all;
  all.reserve(size());
  std::size_t j = 0;
  for (std::size_t i = 0; i < massive.size(); ++i) {
    for (; j < massless.size() && massless.ids()[j] < massive.ids()[i]; ++j) {
      all.push_back(massless.motion(j));
    }
    all.push_back(massive.motion(i));
  }
  for (; j < massless.size(); ++j) all.push_back(massless.motion(j));
  return all;
}

Vec3 World::acceleration(BodyId id) const {
  const Slot slot = impl_->slot_of(id);
  return impl_->sound().group(slot).vectors(Bodies::acceleration).get(slot.index);
}

std::vector<BodyId> World::craft_ids() const {
  std::vector<BodyId> all;
  for (const CraftState& craft : impl_->state.fleet) all.push_back(craft.id);
  return all;
}

CraftStatus World::craft(BodyId id) const {
  const CraftState* found = find_craft(impl_->state.fleet, id);
  if (found == nullptr) throw InputError(fmt::format("{} is no craft", text::quote(body(id).name)));
  return status_of(impl_->state, *found);
}

BodyId World::id_of(std::string_view name) const {
  const std::vector<BodyId> all = ids();
  std::vector<std::string_view> names;
  for (const BodyId id : all) {
    const Slot slot = impl_->slot_of(id);
    names.emplace_back(impl_->state.group(slot).names()[slot.index]);
  }
  return all[text::index_of_name(name, names)];
}

std::optional<BodyId> World::first_off_plane() const {
  BodyId first = no_body;
  for (const Bodies* bodies : {&impl_->sound().massive, &impl_->sound().massless}) {
    const double* z = bodies->vectors(Bodies::position).z;
    const double* off = std::find_if(z, z + bodies->size(), [](double at) { return at != 0; });
    const auto i = static_cast<std::size_t>(off - z);
    if (i < bodies->size()) first = std::min(first, bodies->ids()[i]);
  }
  return first == no_body ? std::nullopt : std::optional(first);
}

Totals World::totals() const {
  impl_->prepare_to_compute();
  return measure_totals(impl_->shown());
}

Totals World::booked() const {
  const Ledger& ledger = impl_->state.ledger;
  return {ledger.energy, ledger.momentum, ledger.angular_momentum};
}

Gravity World::gravity() const {
  return impl_->gravity.uses_tree(impl_->state.massive) ? Gravity::tree : Gravity::direct;
}

Settings World::settings() const {
  Settings settings = impl_->state.settings;
  settings.dt = impl_->state.clock.dt;
  return settings;
}

Execution World::execution() const { return {impl_->workers.threads(), impl_->simd}; }

const State& WorldAccess::state(const World& world) { return world.impl_->sound(); }

}  // namespace orrery
