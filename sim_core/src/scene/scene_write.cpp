// Writes scenes in simulation units, so that no conversion can round.
#include <fmt/ostream.h>
#include <toml++/toml.h>

#include <algorithm>
#include <ostream>
#include <sstream>

#include "craft/orders.hpp"
#include "orrery/error.hpp"
#include "scene/scene_file.hpp"
#include "scene/traits.hpp"
#include "text/cell.hpp"
#include "time/wide_time.hpp"

namespace orrery {
namespace {

// Always as a float: TOML's integers have no negative zero, and stop at 2^63.
std::string number(double value) {
  const std::string digits = fmt::to_string(value);
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

std::string triple(const Vec3& v) {
  return fmt::format("[{}, {}, {}]", number(v.x), number(v.y), number(v.z));
}

std::string in_quotes(const std::string& words) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value(words), toml::format_flags::allow_unicode_strings);
  return out.str();
}

std::string pair(double high, double low) {
  return fmt::format("[{}, {}]", number(high), number(low));
}

std::string exact(const Duration& time) {
  return pair(time.tu, time.residue) + "  # " + to_string(time);
}

std::string exact(const Date& date) {
  return pair(date.jd, date.residue) + "  # " + to_string(date);
}

std::string step_length(double dt) {
  return as_typed(dt).high == dt ? number(dt) + "  # " + to_string(Duration{dt})
                                 : exact(Duration{dt});
}

std::string hex(const Colour& colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

class SceneWriter {
 public:
  SceneWriter(std::ostream& out, const Scene& scene) : out_(out), scene_(scene) {
    for (const Command& command : scene.commands) {
      if (const auto* spawn = std::get_if<Spawn>(&command.action)) spawned_.push_back(&spawn->body);
    }
  }

  void write(const std::string& table_file) {
    key("format", scene_format);
    key("name", in_quotes(scene_.name));
    key("description", in_quotes(scene_.description));
    key("units", "\"sim\"");
    key("epoch", exact(scene_.settings.epoch));
    write_settings();
    out_ << "\n[view]\n";
    fmt::print(out_, "opens_at = \"{}\"\n",
               opening_names.at(static_cast<std::size_t>(scene_.view.opens_at)));
    if (!scene_.view.follow.empty()) key("follow", in_quotes(scene_.view.follow));
    if (scene_.view.distance > 0) key("distance", number(scene_.view.distance));
    if (const auto& pair = scene_.view.frame; pair.size() == 2)
      key("frame", fmt::format("[{}, {}]", in_quotes(pair[0]), in_quotes(pair[1])));
    if (table_file.empty()) {
      for (const Body& body : scene_.bodies) {
        out_ << "\n[[body]]\n";
        write_body(body);
        if (!body.parent) key("parent", in_quotes(body.name) + "  # None.");
      }
    } else {
      out_ << "\n[[table]]\n";
      key("file", in_quotes(table_file));
    }
    for (const Command& command : scene_.commands) write_command(command);
    for (const Watch& watch : scene_.settings.watches) {
      out_ << "\n[[watch]]\n";
      choice("kind", watch.kind);
      key("body", name(watch.body));
      key("other", name(watch.other));
      if (watch.within > 0) key("within", number(watch.within));
    }
  }

  void operator()(const Spawn& spawn) {
    key("action", "\"spawn\"");
    write_body(spawn.body);
    if (spawn.body.parent && !spawn.relative) key("relative", false);
    if (!spawn.craft) return;
    const Engine& engine = spawn.craft->engine;
    key("dry_mass", number(engine.dry_kg));
    key("fuel", number(engine.fuel_kg));
    key("thrust", number(engine.thrust_n));
    key("isp", number(engine.isp_s));
    write_orders(spawn.craft->orders);
  }
  void operator()(const Delete& removal) { act("delete", removal.body); }
  void operator()(const SetMass& change) {
    act("set_mass", change.body);
    key("mass", number(change.mass));
  }
  void operator()(const Burn& burn) { write_push("burn", burn); }
  void operator()(const Thrust& thrust) { write_push("thrust", thrust); }
  void operator()(const SetOrders& change) {
    act("set_orders", change.body);
    write_orders(change.orders);
  }
  void operator()(const SetManual& change) {
    act(change.manual ? "take_over" : "hand_back", change.body);
  }
  void operator()(const Script& script) {
    key("action", "\"script\"");
    key("name", in_quotes(script.name));
    key("source", in_quotes(script.source));
  }
  void operator()(const Signal& signal) {
    key("action", "\"signal\"");
    key("text", in_quotes(signal.text));
  }
  void operator()(const SetStep& change) {
    key("action", "\"set_step\"");
    key("dt", step_length(change.dt));
  }
  void operator()(const SetMethod& change) {
    key("action", "\"set_method\"");
    if (change.integrator) choice("integrator", *change.integrator);
    if (change.forces) choice("forces", *change.forces);
  }

 private:
  template <class Value>
  void key(std::string_view name, const Value& value) {
    fmt::print(out_, "{} = {}\n", name, value);
  }

  template <class Choice>
  void choice(std::string_view name, Choice value) {
    fmt::print(out_, "{} = \"{}\"\n", name, name_of(value));
  }

  [[nodiscard]] std::string bare_name(BodyId id) const {
    if (id < scene_.bodies.size()) return scene_.bodies[id].name;
    if (id - scene_.bodies.size() < spawned_.size())
      return spawned_[id - scene_.bodies.size()]->name;
    if (id >= first_scripted_id) return fmt::format("#{}", id);
    throw InputError(fmt::format("there is no body {}", id));
  }
  [[nodiscard]] std::string name(BodyId id) const { return in_quotes(bare_name(id)); }

  template <class Push>
  void write_push(std::string_view action, const Push& push) {
    act(action, push.body);
    if (push.frame == Burn::Frame::inertial) return key("delta_v", triple(push.delta_v));
    key("prograde", number(push.delta_v.x));
    key("normal", number(push.delta_v.y));
    key("outward", number(push.delta_v.z));
  }

  void write_orders(const std::vector<Order>& orders) {
    out_ << "orders = [\n";
    for (const Order& order : orders) {
      const auto name_of = [&](BodyId id) { return bare_name(id); };
      out_ << "  " << in_quotes(order_text(order, scene_.settings.epoch, name_of)) << ",\n";
    }
    out_ << "]\n";
  }

  void act(std::string_view action, BodyId id) {
    fmt::print(out_, "action = \"{}\"\nbody = {}\n", action, name(id));
  }

  void write_settings() {
    const Settings& settings = scene_.settings;
    out_ << "\n[settings]\n";
    key("dt", step_length(settings.dt));
    choice("integrator", settings.integrator);
    choice("forces", settings.forces);
    choice("substeps", settings.substeps);
    choice("gravity", settings.gravity);
    choice("collisions", settings.collisions);
    key("softening", number(settings.softening));
    key("theta", number(settings.theta));
    key("tree_threshold", settings.tree_threshold);
    key("restitution", number(settings.restitution));
    key("escape_radius", number(settings.escape_radius));
    if (scene_.start) key("start", exact(*scene_.start));
    if (const auto* steps = std::get_if<Steps>(&scene_.end)) key("steps", steps->count);
    if (const auto* span = std::get_if<Duration>(&scene_.end)) key("for", exact(*span));
    if (const auto* date = std::get_if<Date>(&scene_.end)) key("until", exact(*date));
    if (const auto* stamp = std::get_if<Stamp>(&scene_.end)) {
      key("steps", stamp->step);
      key("fraction", number(stamp->fraction));
    }
  }

  void write_body(const Body& body) {
    key("name", in_quotes(body.name));
    key("mass", number(body.mass));
    key("radius", number(body.radius));
    key("position", triple(body.motion.position));
    key("velocity", triple(body.motion.velocity));
    if (body.colour) key("colour", in_quotes(hex(*body.colour)));
    if (body.parent) key("parent", name(*body.parent));
    if (body.traits) write_traits(*body.traits);
  }

  void write_traits(const Traits& traits) {
    key("pole", triple(traits.pole));
    key("j_radius", number(traits.zonal_radius));
    const std::array<double, 9> values = numbers_of(traits);
    for (std::size_t k = 0; k < values.size(); ++k) {
      if (values[k] != 0) key(trait_numbers[k], number(values[k]));
    }
    if (traits.comet) key("comet", true);
  }

  void write_command(const Command& command) {
    out_ << "\n[[command]]\n";
    if (const auto* stamp = std::get_if<Stamp>(&command.when)) {
      key("step", stamp->step);
      key("fraction", number(stamp->fraction));
    } else {
      key("at", exact(std::get<Duration>(command.when)));
    }
    std::visit(*this, command.action);
  }

  std::ostream& out_;
  const Scene& scene_;
  std::vector<const Body*> spawned_;
};

}  // namespace

void write_scene(std::ostream& out, const Scene& scene, const std::string& table_file) {
  SceneWriter(out, scene).write(table_file);
}

void write_table(std::ostream& out, const std::vector<Body>& bodies) {
  // A name first could look like a comment.
  const bool special =
      std::ranges::any_of(bodies, [](const Body& body) { return body.traits != nullptr; });
  out << "m,radius,x,y,z,vx,vy,vz,name,parent,colour";
  if (special)
    out << ",j2,j3,j4,j5,j6,beta,a1_au_tu2,a2_au_tu2,a3_au_tu2,j_radius,pole_x,pole_y,pole_z,comet";
  for (const Body& body : bodies) {
    const auto& [p, v] = body.motion;
    const Body& parent = body.parent ? bodies.at(*body.parent) : body;
    fmt::print(out, "\n{},{},{},{},{},{},{},{},{},{},{}", body.mass, body.radius, p.x, p.y, p.z,
               v.x, v.y, v.z, text::to_cell(body.name), text::to_cell(parent.name),
               body.colour ? hex(*body.colour) : "");
    if (const Traits* traits = body.traits.get()) {
      fmt::print(out, ",{},{},{},{},{},{}", fmt::join(numbers_of(*traits), ","),
                 traits->zonal_radius, traits->pole.x, traits->pole.y, traits->pole.z,
                 traits->comet);
    } else if (special) {
      out << std::string(trait_numbers.size() + 5, ',');
    }
  }
  out << '\n';
}

}  // namespace orrery
