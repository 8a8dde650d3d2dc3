#include <cmath>

#include "bindings.hpp"
#include "common/slices.hpp"
#include "common/terminal.hpp"
#include "orrery/archive.hpp"
#include "orrery/elements.hpp"

namespace orrery::python {
namespace {

const World& shown(HeldWorld& held) { return held.get().shown(); }

// Takes slices toward a moment that `target` gives anew after each command, and returns whether it
// is there.
template <class Target>
bool advance(HeldWorld& held, const Target& target) {
  return held.without_gil([&](Moment& moment) {
    cli::Slices slices;
    for (const cli::Stopwatch watch; watch.seconds() < longest_call;) {
      const World& world = moment.whole();
      if (world.halted()) return true;
      const Stamp goal = target(moment.shown());
      const std::int64_t left = goal.step - world.now().step;
      if (left <= 0 && moment.look_at(goal.fraction)) return true;
      if (left <= 0) continue;
      const auto command = world.next_command();
      const std::int64_t free =
          command ? std::max<std::int64_t>(command->step - world.now().step, 1) : left;
      const cli::Stopwatch slice;
      moment.step(std::min({slices.steps(), left, free}));
      slices.took(slice.seconds(), slices.steps() <= std::min(left, free));
    }
    return false;
  });
}

bool step_to(HeldWorld& held, std::int64_t step) {
  return advance(held, [&](const World&) { return Stamp{step}; });
}

bool run_to(HeldWorld& held, const std::string& when, bool is_date) {
  const Duration time =
      is_date ? parse_date(when) - shown(held).settings().epoch : parse_duration(when);
  return advance(held, [&](const World& world) {
    if (const auto stamp = world.stamp_at(time)) return *stamp;
    throw InputError(
        when + " lies behind this world; the command set_step with a negative dt turns it around");
  });
}

HeldWorld restored(const py::bytes& bytes, double fraction) {
  Moment moment(world_from_bytes(std::string_view(bytes)), fraction);
  moment.take_events();
  return HeldWorld(std::move(moment));
}

void fill_states(HeldWorld& held, const py::buffer& out) {
  Numbers numbers(out, 6 * shown(held).size(), true);
  for (const auto& [r, v] : shown(held).motions()) numbers.put({r.x, r.y, r.z, v.x, v.y, v.z});
}

void fill_properties(HeldWorld& held, const py::buffer& out) {
  const World& world = shown(held);
  Numbers numbers(out, 4 * world.size(), true);
  for (const BodyId id : world.ids()) {
    const Body body = world.body(id);
    numbers.put({static_cast<double>(id), body.parent ? static_cast<double>(*body.parent) : -1.0,
                 body.mass, body.radius});
  }
}

// As the CSV has them.
void fill_elements(HeldWorld& held, const py::buffer& out, const std::optional<BodyId>& center) {
  const World& world = shown(held);
  Numbers numbers(out, 8 * world.size(), true);
  for (const BodyId id : world.ids()) {
    const Body body = world.body(id);
    const auto about = center ? center : body.parent;
    const Body middle = about ? world.body(*about) : Body{};
    const double mu = about ? middle.mass + body.mass : 0;
    const auto orbit = to_elements(body.motion - middle.motion, mu);
    if (!orbit) {
      numbers.put({NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN});
      continue;
    }
    const double anomaly = 0 - orbit->tp * mean_motion_deg(*orbit, mu);
    numbers.put({semi_major_axis(*orbit), orbit->q, orbit->e, orbit->i_deg, orbit->node_deg,
                 orbit->argp_deg,
                 orbit->e < 1 && anomaly < 0 ? std::fmod(anomaly + 360, 360) : anomaly, orbit->tp});
  }
}

py::list names_of(HeldWorld& held) {
  py::list names;
  for (const BodyId id : shown(held).ids()) names.append(shown(held).body(id).name);
  return names;
}

py::tuple clock_of(HeldWorld& held) {
  const World& world = shown(held);
  return py::make_tuple(world.now().step, world.time().tu, world.date().jd, world.settings().dt);
}

py::tuple craft_of(HeldWorld& held, BodyId id) {
  const CraftStatus status = shown(held).craft(id);
  return py::make_tuple(status.craft.engine.fuel_kg, status.spent, status.reserve, status.phase,
                        status.reason);
}

double energy_error(HeldWorld& held, const std::pair<double, double>& energies) {
  cli::Budget first;
  std::tie(first.totals.energy, first.kinetic) = energies;
  return first.drift_to(cli::Budget(shown(held))).energy;
}

}  // namespace

void bind_world(py::module_& module) {
  py::class_<HeldWorld>(module, "World")
      .def(py::init(&restored))
      .def("stored",
           [](HeldWorld& held) {
             return py::make_tuple(py::bytes(to_bytes(held.get().whole())),
                                   shown(held).now().fraction);
           })
      .def("copy", [](HeldWorld& held) { return HeldWorld(held.get()); })
      .def("step_to", step_to)
      .def("run_to", run_to)
      .def("command",
           [](HeldWorld& held, const std::string& keys) {
             return held.get().submit(parse_command(keys, shown(held)));
           })
      .def("take_events",
           [](HeldWorld& held) {
             return event_rows(held.get().take_events(), shown(held).settings().epoch);
           })
      .def("take_warnings", [](HeldWorld& held) { return held.get().take_warnings(); })
      .def("size", [](HeldWorld& held) { return shown(held).size(); })
      .def("id_of",
           [](HeldWorld& held, const std::string& name) { return shown(held).id_of(name); })
      .def("names", names_of)
      .def("fill_states", fill_states)
      .def("fill_properties", fill_properties)
      .def("fill_elements", fill_elements)
      .def("clock", clock_of)
      .def("date", [](HeldWorld& held) { return to_string(shown(held).date()); })
      .def("hash", [](HeldWorld& held) { return hash(shown(held)); })
      .def("halted", [](HeldWorld& held) { return shown(held).halted(); })
      .def("craft", craft_of)
      .def("energy", [](HeldWorld& held) { return shown(held).totals().energy; })
      .def("energy_error", energy_error)
      .def("energies", [](HeldWorld& held) {
        const cli::Budget budget(shown(held));
        return std::pair(budget.totals.energy, budget.kinetic);
      });
}

}  // namespace orrery::python
