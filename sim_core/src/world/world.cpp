#include "orrery/world.hpp"

#include <algorithm>
#include <iterator>
#include <mutex>
#include <utility>

#include "craft/fleet.hpp"
#include "forces/added_forces.hpp"
#include "forces/force_list.hpp"
#include "math/float_modes.hpp"
#include "math/simd.hpp"
#include "observe/totals.hpp"
#include "orrery/internal/helpers.hpp"
#include "spk/ephemeris.hpp"
#include "state/followers.hpp"
#include "step/boundary.hpp"
#include "step/lumps.hpp"
#include "step/stepper.hpp"
#include "step/validate.hpp"
#include "text/words.hpp"
#include "world/access.hpp"
#include "world/name_cache.hpp"

namespace orrery {

struct World::Impl {
  Impl(State initial, const Execution& execution)
      : Impl(std::move(initial), execution, has_callable(initial.settings)) {}
  // A callable then need not be safe for threads.
  Impl(State&& initial, const Execution& execution, bool serial)
      : stepper(std::move(initial), choose_simd(execution.simd),
                Workers(serial ? 1 : execution.threads)) {}
  Impl(const Impl& other) : stepper(other.stepper), failure(other.failure) {}

  // In real coordinates, for reading. A state that has failed is never shown.
  [[nodiscard]] const State& sound() const {
    if (failure) throw SimulationError(*failure);
    if (state.coordinate_step == 0) return state;
    const std::scoped_lock lock(showing);
    if (!real) {
      require_default_float_modes();
      real = synchronised(state, stepper.forces());
    }
    return *real;
  }

  void prepare_to_compute() const {
    if (failure) throw SimulationError(*failure);
    require_default_float_modes();
  }

  // An error inside a step leaves the state half changed, so the world has then failed for good.
  template <class Work>
  void change(const Work& work) {
    prepare_to_compute();
    real.reset();
    try {
      work();
    } catch (const Error& error) {
      failure = error.message();
      throw;
    } catch (...) {
      failure = say("an earlier step was broken off by an exception");
      throw;
    }
  }

  void run_due_commands() {
    if (state.commands.next_stamp() <= state.clock.now) change([&] { stepper.run_due_commands(); });
  }

  std::optional<BodyId> enqueue(const Command& command) {
    prepare_to_compute();
    real.reset();
    return stepper.enqueue(command);
  }

  Stepper stepper;
  const State& state = stepper.state();
  std::optional<Message> failure;
  mutable std::optional<State> real;  // Made by the first reader, since it costs about ten steps.
  mutable std::mutex showing;
  mutable NameCache names;
};

namespace {

// Takes the bodies by value, so that their memory is free before the tree needs its own.
State initial_state(Settings settings, std::vector<Body> bodies, const Execution& execution) {
  require_default_float_modes();
  supply_callables(settings, execution);
  spk::supply(settings.ephemeris, execution.ephemeris);
  const Census census = census_of(bodies);
  const std::size_t massive = census.massive;
  choose_method(settings, census);
  validate(settings);
  validate(bodies);
  if (settings.collisions == Collisions::fragment && settings.min_fragment_mass == 0) {
    double lightest = census.heaviest;
    for (const Body& body : bodies)
      lightest = body.mass > 0 ? std::min(lightest, body.mass) : lightest;
    settings.min_fragment_mass = lightest / 10;
  }
  State state;
  state.settings = settings;
  state.clock.epoch = settings.epoch;
  state.clock.dt = settings.dt;
  state.massive.reserve(massive);
  state.massless.reserve(bodies.size() - massive);
  select_for_added_forces(settings, bodies);
  state.followers = find_followers(settings.ephemeris, bodies);
  for (const Body& body : bodies) {
    (body.mass > 0 ? state.massive : state.massless).insert(state.next_id++, body);
  }
  bodies = std::vector<Body>();
  require_points(settings, forces_for(state));
  if (state.is_boxed()) require_boxable(state);
  for (const Force& force : settings.added_forces) {
    if (force.about && !state.massive.index_of(*force.about))
      throw InputError("a force must be about a body with mass");
  }
  if (has_lumps(state.massive)) state.first_spawned = state.next_id;
  return state;
}

}  // namespace

World::World(const Settings& settings, std::vector<Body> bodies, const Execution& execution)
    : impl_(std::make_unique<Impl>(initial_state(settings, std::move(bodies), execution),
                                   execution)) {
  impl_->stepper.start();
}

World::World(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}

World WorldAccess::restore(State state, const Execution& execution) {
  require_default_float_modes();
  validate_stored(state);
  supply_callables(state.settings, execution);
  spk::supply(state.settings.ephemeris, execution.ephemeris);
  auto impl = std::make_unique<World::Impl>(std::move(state), execution);
  impl->stepper.resume();
  return World(std::move(impl));
}

const State& WorldAccess::own_state(const World& world) {
  world.impl_->prepare_to_compute();
  return world.impl_->state;
}

Stepper& WorldAccess::stepper(World& world) {
  world.impl_->change([] {});
  return world.impl_->stepper;
}

World::World(const World& other) : impl_(std::make_unique<Impl>(*other.impl_)) {}

World& World::operator=(const World& other) {
  if (this != &other) *this = World(other);
  return *this;
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

void World::step(std::int64_t count) {
  if (count < 0 || count >= last_step - now().step) {
    throw InputError(say("cannot take {} steps; a negative dt runs backward", count));
  }
  impl_->change([&] { impl_->stepper.take_steps(count); });
}

World World::ahead(double fraction) const& {
  World copy(*this);
  copy.impl_->stepper.log().events.clear();
  return std::move(copy).ahead(fraction);
}

World World::ahead(double fraction) && {
  if (!(fraction >= now().fraction && fraction < 1)) {
    throw InputError(say("{} is not a fraction of what is left of the step", fraction));
  }
  impl_->change([&] { impl_->stepper.advance({now().step, fraction}); });
  return std::move(*this);
}

bool World::halted() const { return impl_->state.halted; }

std::optional<BodyId> World::submit(const Command& command) {
  const std::optional<BodyId> id = impl_->enqueue(command);
  impl_->run_due_commands();
  return id;
}

void WorldAccess::submit_all(World& world, const std::vector<Command>& commands) {
  for (const Command& command : commands) world.impl_->enqueue(command);
  world.impl_->run_due_commands();
}

std::vector<Event> World::take_events() { return std::exchange(impl_->stepper.log().events, {}); }
std::vector<Message> World::take_warnings() {
  return std::exchange(impl_->stepper.log().warnings, {});
}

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
  const Slot slot = impl_->state.slot_of(id);
  return impl_->sound().group(slot).body(slot.index);
}

Motion World::motion(BodyId id) const {
  const Slot slot = impl_->state.slot_of(id);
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
  const Slot slot = impl_->state.slot_of(id);
  return impl_->sound().group(slot).vectors(Bodies::acceleration).get(slot.index);
}

std::vector<BodyId> World::craft_ids() const {
  std::vector<BodyId> all;
  for (const CraftState& craft : impl_->state.fleet) all.push_back(craft.id);
  return all;
}

CraftStatus World::craft(BodyId id) const {
  const CraftState* found = find_craft(impl_->state.fleet, id);
  if (found == nullptr) throw InputError(say("{} is no craft", named(body(id).name)));
  return status_of(impl_->state, *found);
}

std::size_t World::row(BodyId id) const {
  const Slot slot = impl_->state.slot_of(id);
  const auto& others = (slot.massive ? impl_->state.massless : impl_->state.massive).ids();
  return slot.index +
         static_cast<std::size_t>(std::ranges::lower_bound(others, id) - others.begin());
}

BodyId World::id_of(std::string_view name) const {
  if (const auto id = impl_->names.find(impl_->state, name)) return *id;
  const std::vector<BodyId> all = ids();
  std::vector<std::string_view> names;
  for (const BodyId id : all) {
    const Slot slot = impl_->state.slot_of(id);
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
  return measure_totals(impl_->sound(), impl_->stepper.forces());
}

Totals World::booked() const { return impl_->state.ledger; }
Conserved World::conserved() const { return impl_->stepper.forces().conserved(); }

Chaos World::chaos(std::optional<BodyId> id) const {
  const State& state = WorldAccess::own_state(*this);
  if (!state.settings.megno) throw InputError("the indicators of chaos need the setting megno");
  const auto of = [&](const Slot& slot) {
    const ChaosSums sums = slot.massive ? state.chaos : chaos_sums_of(state.massless, slot.index);
    return Chaos{sums.megno(), sums.lyapunov_time()};
  };
  if (id) return of(state.slot_of(*id));
  // A lone star has no orbit, and only hides a test particle's MEGNO below 2.
  Chaos most = of({state.massive.size() > 1 || state.massless.empty() ||
                       is_any_pushed(state.massive, state.settings.forces),
                   0});
  for (std::size_t i = 0; i < state.massless.size(); ++i)
    most = std::ranges::max(most, of({false, i}), {}, &Chaos::megno);
  return most;
}

void World::vary(const std::vector<Variation>& variations) {
  Settings varied = settings();
  if (std::exchange(varied.megno, true)) throw InputError("MEGNO has a variation of its own");
  validate(varied);
  if (variations.size() != size()) throw InputError("each body needs a variation");
  for (const BodyId id : impl_->state.massless.ids()) {
    if (variations[row(id)].mass != 0) throw InputError("a test particle's mass cannot be varied");
  }
  impl_->change([&] {
    impl_->stepper.vary([&](BodyId id, Bodies& bodies, std::size_t i) {
      const auto& [motion, mass] = variations[row(id)];
      set_variation(bodies, i, {motion.position, motion.velocity, {}});
      bodies.column(bodies.variation(Bodies::varied_mass))[i] = mass;
    });
  });
}

std::vector<Variation> World::variations() const {
  const State& state = impl_->sound();
  if (!state.shares_variation()) throw InputError("no variation has been started");
  std::vector<Variation> all;
  for (const BodyId id : ids()) {
    const Slot slot = state.slot_of(id);
    const Bodies& bodies = state.group(slot);
    all.push_back({varied_path_of(bodies).arc(slot.index).at(0),
                   bodies.column(bodies.variation(Bodies::varied_mass))[slot.index]});
  }
  return all;
}

Gravity World::gravity() const {
  return impl_->stepper.forces().gravity.uses_tree(impl_->state.massive) ? Gravity::tree
                                                                         : Gravity::direct;
}

Forces World::forces() const {
  const State& state = impl_->state;
  return state.settings.forces == Forces::automatic ? forces_for(state) : state.settings.forces;
}

Settings World::settings() const {
  Settings settings = impl_->state.settings;
  settings.dt = impl_->state.clock.dt;
  return settings;
}

Execution World::execution() const {
  Execution execution{impl_->stepper.forces().workers.threads(), impl_->stepper.forces().simd};
  for (const Force& force : impl_->state.settings.added_forces) {
    if (force.function) execution.callables[name_of_callable(force)] = force.function;
  }
  if (const Ephemeris& own = impl_->state.settings.ephemeris; own.kernel) execution.ephemeris = own;
  return execution;
}

const std::vector<Event>& WorldAccess::events(const World& world) {
  return world.impl_->stepper.log().events;
}

const State& WorldAccess::state(const World& world) { return world.impl_->sound(); }

}  // namespace orrery
