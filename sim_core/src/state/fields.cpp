#include "state/fields.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <string>

#include "state/craft_fields.hpp"

namespace orrery {
namespace {

using Axes = std::array<std::string_view, 3>;

// In the order of Bodies::Field.
constexpr std::array<std::string_view, Bodies::memory> body_columns{
    "m",  "radius", "x",     "y",     "z",     "vx",     "vy",     "vz",    "ax",
    "ay", "az",     "x_res", "y_res", "z_res", "vx_res", "vy_res", "vz_res"};

const std::array<std::string, 128>& memory_columns() {
  static const auto all = [] {
    std::array<std::string, 128> names;
    for (std::size_t c = 0; c < names.size(); ++c) names[c] = 'k' + std::to_string(c);
    return names;
  }();
  return all;
}

// Each takes a part of the state that is constant, unless it is being loaded.
template <class Io>
struct FieldList {
  Io io;
  CraftFields<Io> craft{io};

  void vector(const Axes& fields, auto& value) const {
    io.number(fields[0], value.x);
    io.number(fields[1], value.y);
    io.number(fields[2], value.z);
  }

  void colour(auto& value) const {
    if (!io.whole) return;
    std::optional<int> rgb;
    if (value) rgb = value->red << 16 | value->green << 8 | value->blue;
    io.integer("colour", rgb, 0xffffff);
    if constexpr (Io::loads) {
      const auto part = [&](int shift) { return static_cast<std::uint8_t>(*rgb >> shift); };
      if (rgb) value = Colour{part(16), part(8), part(0)};
    }
  }

  void settings(auto& all) const {
    io.row("settings");
    io.number("dt", all.dt);
    io.choice("integrator", all.integrator);
    io.choice("forces", all.forces);
    io.choice("substeps", all.substeps);
    io.choice("gravity", all.gravity);
    io.choice("collisions", all.collisions);
    io.number("softening", all.softening);
    io.number("theta", all.theta);
    io.integer("tree_threshold", all.tree_threshold);
    io.number("restitution", all.restitution);
    io.number("escape_radius", all.escape_radius);
    if constexpr (Io::loads) all.watches.resize(io.rows("watch", 0));
    for (auto& watch : all.watches) {
      io.row("watch");
      io.choice("kind", watch.kind);
      io.integer("body", watch.body);
      io.integer("other", watch.other);
      io.number("within", watch.within);
    }
  }

  void clock(auto& value) const {
    io.row("clock");
    io.integer("step", value.now.step, last_step - 1);
    io.number("fraction", value.now.fraction);
    io.number("dt", value.dt);
    io.integer("origin_step", value.origin_step, last_step - 1);
    duration_fields(io, "origin", "origin_res", value.origin);
    date_fields(io, "epoch", "epoch_res", value.epoch);
  }

  void bodies(std::string_view section, auto& group) const {
    if constexpr (Io::loads) group.resize(io.rows(section, 0, body_columns.size()));
    for (std::size_t i = 0; i < group.size(); ++i) {
      io.row(section);
      io.integer("id", group.ids()[i]);
      io.label("name", group.names()[i]);
      std::optional<BodyId> parent;
      if (group.parents()[i] != no_body) parent = group.parents()[i];
      io.integer("parent", parent);
      if constexpr (Io::loads) group.parents()[i] = parent.value_or(no_body);
      for (std::size_t c = 0; c < body_columns.size(); ++c) {
        io.number(body_columns[c], group.column(c)[i]);
      }
      colour(group.colours()[i]);
    }
  }

  void traits(auto& pointer) const {
    constexpr std::array zonal{"j2", "j3", "j4", "j5", "j6"};
    Traits value = pointer ? *pointer : Traits{};
    vector({"pole_x", "pole_y", "pole_z"}, value.pole);
    for (std::size_t n = 0; n < zonal.size(); ++n) io.number(zonal[n], value.zonal[n]);
    io.number("j_radius", value.zonal_radius);
    io.number("beta", value.beta);
    vector({"a1", "a2", "a3"}, value.push);
    io.integer("comet", value.comet);
    if constexpr (Io::loads) pointer = std::make_shared<const Traits>(value);
  }

  void all_traits(auto& state) const {
    std::vector<std::pair<BodyId, std::shared_ptr<const Traits>>> all;
    for (const Bodies* group : {&state.massive, &state.massless}) {
      for (const auto& [index, own] : group->specials()) all.emplace_back(group->ids()[index], own);
    }
    all.resize(io.rows("traits", all.size(), 10));
    for (auto& [id, own] : all) {
      io.row("traits");
      io.integer("id", id);
      traits(own);
      if constexpr (Io::loads) {
        const auto slot = state.find(id);
        if (!slot || !state.group(*slot).append_traits(slot->index, own)) {
          throw InputError("the traits are not those of the bodies, in their order");
        }
      }
    }
  }

  void memory(std::string_view section, auto& group) const {
    const auto& names = memory_columns();
    if (io.rows(section, group.memory_columns()) == 0) return;
    for (std::size_t i = 0; i < group.size(); ++i) {
      io.row(section);
      if constexpr (Io::loads) {
        const auto stored = [&](const std::string& name) { return io.has(name, true); };
        if (i == 0)
          group.reset_memory(static_cast<std::size_t>(std::ranges::count_if(names, stored)));
      }
      BodyId id = group.ids()[i];
      io.integer("id", id);
      for (std::size_t c = 0; c < group.memory_columns(); ++c) {
        io.number(names.at(c), group.column(Bodies::memory + c)[i]);
      }
    }
  }

  template <class Kind>
  void action(Kind& value, auto& spawn_id) const {
    using Plain = std::remove_const_t<Kind>;
    if constexpr (std::is_same_v<Plain, Spawn>) {
      auto& body = value.body;
      io.integer("body", spawn_id);
      io.label("name", body.name);
      io.integer("parent", body.parent);
      io.integer("relative", value.relative);
      io.number("m", body.mass);
      io.number("radius", body.radius);
      vector({"x", "y", "z"}, body.motion.position);
      vector({"vx", "vy", "vz"}, body.motion.velocity);
      if (io.has("pole_x", body.traits != nullptr)) traits(body.traits);
      colour(body.colour);
      if (io.has("dry_kg", value.craft.has_value())) {
        auto& built = held(value.craft);
        craft.engine(built.engine);
        craft.length("orders", built.orders, most_orders);
      }
    } else if constexpr (std::is_same_v<Plain, SetOrders>) {
      io.integer("body", value.body);
      craft.length("orders", value.orders, most_orders);
    } else if constexpr (std::is_same_v<Plain, SetManual>) {
      io.integer("body", value.body);
      io.integer("manual", value.manual);
    } else if constexpr (std::is_same_v<Plain, Script>) {
      craft.source(value);
    } else if constexpr (std::is_same_v<Plain, Signal>) {
      io.text("text", value.text);
    } else if constexpr (std::is_same_v<Plain, Delete>) {
      io.integer("body", value.body);
    } else if constexpr (std::is_same_v<Plain, SetMass>) {
      io.integer("body", value.body);
      io.number("m", value.mass);
    } else if constexpr (std::is_same_v<Plain, Burn> || std::is_same_v<Plain, Thrust>) {
      io.integer("body", value.body);
      io.integer("frame", value.frame, static_cast<int>(Burn::Frame::orbit));
      vector({"dvx", "dvy", "dvz"}, value.delta_v);
    } else if constexpr (std::is_same_v<Plain, SetStep>) {
      io.number("dt", value.dt);
    } else {
      io.integer("integrator", value.integrator, static_cast<int>(Integrator::wh));
      io.integer("forces", value.forces, static_cast<int>(Forces::full));
    }
  }

  // Rows are numbered by their place in the queue. Serial numbers stay out, so that it makes no
  // difference when a command was submitted.
  void commands(auto& queue) const {
    if constexpr (Io::loads) queue.waiting.resize(queue.submitted = io.rows("command", 0, 7));
    for (std::size_t k = 0; k < queue.waiting.size(); ++k) {
      auto& command = queue.waiting[queue.waiting.size() - 1 - k];
      std::size_t id = k;
      std::optional<std::int64_t> step;
      if (command.stamp.step != last_step) step = command.stamp.step;
      bool timed = command.time.has_value();
      Duration time = command.time.value_or(Duration{});
      io.row("command");
      io.integer("id", id);
      alternative_field(io, "action", command.action);
      io.integer("step", step, last_step - 1);
      io.number("fraction", command.stamp.fraction);
      io.integer("timed", timed);
      duration_fields(io, "time", "time_res", time);
      std::visit([&](auto& kind) { action(kind, command.spawn_id); }, command.action);
      if (io.has("scripted", command.scripted)) io.integer("scripted", command.scripted);
      if constexpr (Io::loads) {
        command.serial = k;
        command.stamp.step = step.value_or(last_step);
        if (timed) command.time = time;
      }
    }
    for (std::size_t k = 0; k < queue.waiting.size(); ++k) {
      auto& action = queue.waiting[queue.waiting.size() - 1 - k].action;
      if (auto* change = std::get_if<SetOrders>(&action))
        craft.orders("command_order", k, change->orders);
      if (auto* spawn = std::get_if<Spawn>(&action); spawn && spawn->craft)
        craft.orders("command_order", k, spawn->craft->orders);
    }
  }

  void all(auto& state) const {
    if (io.whole) settings(state.settings);
    clock(state.clock);
    bodies("massive", state.massive);
    bodies("massless", state.massless);
    if (io.whole || state.settings.forces != Forces::newton) all_traits(state);
    memory("massive_memory", state.massive);
    memory("massless_memory", state.massless);
    if (io.row_if("mapping", state.mapped_step != 0)) io.number("dt", state.mapped_step);
    craft.fleet(state.fleet);
    craft.script(state.script);
    io.row("counter");
    io.integer("next_id", state.next_id);
    commands(state.commands);
    if (io.row_if("ledger", state.ledger != Ledger{})) {
      io.number("energy", state.ledger.energy);
      vector({"px", "py", "pz"}, state.ledger.momentum);
      vector({"lx", "ly", "lz"}, state.ledger.angular_momentum);
    }
    if (io.row_if("halt", state.halted)) io.integer("halted", state.halted);
  }
};

}  // namespace

std::int64_t digest_of(std::string_view text) {
  return static_cast<std::int64_t>(XXH3_64bits(text.data(), text.size()) >>
                                   16);  // Under 16 digits.
}

void visit_fields(const State& state, FieldVisitor& visitor) {
  FieldList<FieldsOut>{{visitor, false}}.all(state);
}

void save_fields(const State& state, FieldVisitor& visitor) {
  FieldList<FieldsOut>{{visitor}}.all(state);
}

State load_fields(FieldSource& source) {
  State state;
  FieldList<FieldsIn>{{source}}.all(state);
  state.settings.epoch = state.clock.epoch;
  return state;
}

}  // namespace orrery
