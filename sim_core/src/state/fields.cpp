#include "state/fields.hpp"

#include <array>
#include <string>

namespace orrery {
namespace {

using Axes = std::array<std::string_view, 3>;

// In the order of Bodies::Field.
constexpr std::array<std::string_view, Bodies::memory> body_columns{
    "m",  "radius", "x",     "y",     "z",     "vx",     "vy",     "vz",    "ax",
    "ay", "az",     "x_res", "y_res", "z_res", "vx_res", "vy_res", "vz_res"};

void vector(FieldVisitor& visitor, const Axes& fields, const Vec3& value) {
  visitor.number(fields[0], value.x);
  visitor.number(fields[1], value.y);
  visitor.number(fields[2], value.z);
}

void parent(FieldVisitor& visitor, BodyId id) {
  visitor.integer("parent", id == no_body ? -1 : std::int64_t{id});
}

void visit_clock(const Clock& clock, FieldVisitor& visitor) {
  visitor.row("clock");
  visitor.integer("step", clock.now.step);
  visitor.number("fraction", clock.now.fraction);
  visitor.number("dt", clock.dt);
  visitor.integer("origin_step", clock.origin_step);
  visitor.number("origin", clock.origin.tu);
  visitor.number("origin_res", clock.origin.residue);
  visitor.number("epoch", clock.epoch.jd);
  visitor.number("epoch_res", clock.epoch.residue);
}

void visit_bodies(std::string_view section, const Bodies& bodies, FieldVisitor& visitor) {
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    visitor.row(section);
    visitor.integer("id", bodies.ids()[i]);
    visitor.label("name", bodies.names()[i]);
    parent(visitor, bodies.parents()[i]);
    for (std::size_t c = 0; c < body_columns.size(); ++c) {
      visitor.number(body_columns[c], bodies.column(c)[i]);
    }
  }
}

void visit_traits(const Traits& traits, FieldVisitor& visitor) {
  constexpr std::array zonal{"j2", "j3", "j4", "j5", "j6"};
  vector(visitor, {"pole_x", "pole_y", "pole_z"}, traits.pole);
  for (std::size_t n = 0; n < zonal.size(); ++n) visitor.number(zonal[n], traits.zonal[n]);
  visitor.number("j_radius", traits.zonal_radius);
  visitor.number("beta", traits.beta);
  vector(visitor, {"a1", "a2", "a3"}, traits.push);
  visitor.integer("comet", traits.comet ? 1 : 0);
}

void visit_traits(const Bodies& bodies, FieldVisitor& visitor) {
  for (const auto& [index, traits] : bodies.specials()) {
    visitor.row("traits");
    visitor.integer("id", bodies.ids()[index]);
    visit_traits(*traits, visitor);
  }
}

void visit_memory(std::string_view section, const Bodies& bodies, FieldVisitor& visitor) {
  std::vector<std::string> fields(bodies.memory_columns());
  for (std::size_t c = 0; c < fields.size(); ++c) fields[c] = 'k' + std::to_string(c);
  for (std::size_t i = 0; i < bodies.size() && !fields.empty(); ++i) {
    visitor.row(section);
    visitor.integer("id", bodies.ids()[i]);
    for (std::size_t c = 0; c < fields.size(); ++c) {
      visitor.number(fields[c], bodies.column(Bodies::memory + c)[i]);
    }
  }
}

struct ActionFields {
  FieldVisitor& visitor;
  BodyId spawn_id;

  void operator()(const Spawn& spawn) const {
    visitor.integer("body", spawn_id);
    visitor.label("name", spawn.body.name);
    parent(visitor, spawn.body.parent.value_or(no_body));
    visitor.integer("relative", spawn.relative ? 1 : 0);
    visitor.number("m", spawn.body.mass);
    visitor.number("radius", spawn.body.radius);
    vector(visitor, {"x", "y", "z"}, spawn.body.motion.position);
    vector(visitor, {"vx", "vy", "vz"}, spawn.body.motion.velocity);
    if (spawn.body.traits) visit_traits(*spawn.body.traits, visitor);
  }
  void operator()(const Delete& removal) const { visitor.integer("body", removal.body); }
  void operator()(const SetMass& change) const {
    visitor.integer("body", change.body);
    visitor.number("m", change.mass);
  }
  void operator()(const Burn& burn) const {
    visitor.integer("body", burn.body);
    visitor.integer("frame", static_cast<int>(burn.frame));
    vector(visitor, {"dvx", "dvy", "dvz"}, burn.delta_v);
  }
  void operator()(const SetStep& change) const { visitor.number("dt", change.dt); }
  void operator()(const SetMethod& change) const {
    visitor.integer("integrator", change.integrator ? static_cast<int>(*change.integrator) : -1);
    visitor.integer("forces", change.forces ? static_cast<int>(*change.forces) : -1);
  }
};

// Rows are numbered by their place in the queue. Serial numbers stay out, so that it makes no
// difference when a command was submitted.
void visit_commands(const CommandQueue& queue, FieldVisitor& visitor) {
  for (auto command = queue.waiting.rbegin(); command != queue.waiting.rend(); ++command) {
    visitor.row("command");
    visitor.integer("id", command - queue.waiting.rbegin());
    visitor.integer("action", static_cast<std::int64_t>(command->action.index()));
    visitor.integer("step", command->stamp.step == last_step ? -1 : command->stamp.step);
    visitor.number("fraction", command->stamp.fraction);
    visitor.integer("timed", command->time ? 1 : 0);
    visitor.number("time", command->time.value_or(Duration{}).tu);
    visitor.number("time_res", command->time.value_or(Duration{}).residue);
    std::visit(ActionFields{visitor, command->spawn_id}, command->action);
  }
}

void visit_ledger(const Ledger& ledger, FieldVisitor& visitor) {
  if (ledger == Ledger{}) return;
  visitor.row("ledger");
  visitor.number("energy", ledger.energy);
  vector(visitor, {"px", "py", "pz"}, ledger.momentum);
  vector(visitor, {"lx", "ly", "lz"}, ledger.angular_momentum);
}

}  // namespace

void visit_fields(const State& state, FieldVisitor& visitor) {
  visit_clock(state.clock, visitor);
  visit_bodies("massive", state.massive, visitor);
  visit_bodies("massless", state.massless, visitor);
  if (state.settings.forces != Forces::newton) {
    visit_traits(state.massive, visitor);
    visit_traits(state.massless, visitor);
  }
  visit_memory("massive_memory", state.massive, visitor);
  visit_memory("massless_memory", state.massless, visitor);
  if (state.mapped_step != 0) {
    visitor.row("mapping");
    visitor.number("dt", state.mapped_step);
  }
  visitor.row("counter");
  visitor.integer("next_id", state.next_id);
  visit_commands(state.commands, visitor);
  visit_ledger(state.ledger, visitor);
  if (state.halted) {
    visitor.row("halt");
    visitor.integer("halted", 1);
  }
}

}  // namespace orrery
