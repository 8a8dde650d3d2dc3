#include <cmath>

#include "bindings.hpp"
#include "common/slices.hpp"
#include "common/terminal.hpp"
#include "orrery/archive.hpp"
#include "orrery/elements.hpp"

namespace orrery::python {
namespace {

// Takes slices toward a step that `target` gives anew after each command, and returns whether it is
// there.
template <class Target>
bool advance(HeldWorld& held, const Target& target) {
  return held.without_gil([&](World& world) {
    cli::Slices slices;
    for (const cli::Stopwatch watch; watch.seconds() < longest_call;) {
      const std::int64_t now = world.now().step;
      const std::int64_t left = target(world) - now;
      if (left <= 0 || world.halted()) return true;
      const auto command = world.next_command();
      const std::int64_t free = command ? std::max<std::int64_t>(command->step - now, 1) : left;
      const cli::Stopwatch slice;
      world.step(std::min({slices.steps(), left, free}));
      slices.took(slice.seconds(), slices.steps() <= std::min(left, free));
    }
    return false;
  });
}

Stamp stamp_of(const World& world, const std::string& when, bool is_date) {
  const auto stamp =
      world.stamp_at(is_date ? parse_date(when) - world.settings().epoch : parse_duration(when));
  if (!stamp)
    throw InputError(
        when + " lies behind this world; the command set_step with a negative dt turns it around");
  return *stamp;
}

void fill_states(HeldWorld& held, const py::buffer& out) {
  Numbers numbers(out, 6 * held.get().size(), true);
  for (const auto& [r, v] : held.get().motions()) numbers.put({r.x, r.y, r.z, v.x, v.y, v.z});
}

void fill_properties(HeldWorld& held, const py::buffer& out) {
  const World& world = held.get();
  Numbers numbers(out, 4 * world.size(), true);
  for (const BodyId id : world.ids()) {
    const Body body = world.body(id);
    numbers.put({static_cast<double>(id), body.parent ? static_cast<double>(*body.parent) : -1.0,
                 body.mass, body.radius});
  }
}

// As the CSV has them.
void fill_elements(HeldWorld& held, const py::buffer& out, const std::optional<BodyId>& center) {
  const World& world = held.get();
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
  for (const BodyId id : held.get().ids()) names.append(held.get().body(id).name);
  return names;
}

py::tuple clock_of(HeldWorld& held) {
  const World& world = held.get();
  return py::make_tuple(world.now().step, world.time().tu, world.date().jd, world.settings().dt);
}

py::tuple craft_of(HeldWorld& held, BodyId id) {
  const CraftStatus status = held.get().craft(id);
  return py::make_tuple(status.craft.engine.fuel_kg, status.spent, status.reserve, status.phase,
                        status.reason);
}

double energy_error(HeldWorld& held, const std::pair<double, double>& energies) {
  cli::Budget first;
  std::tie(first.totals.energy, first.kinetic) = energies;
  return first.drift_to(cli::Budget(held.get())).energy;
}

}  // namespace

void bind_world(py::module_& module) {
  py::class_<HeldWorld>(module, "World")
      .def(py::init([](const py::bytes& bytes) {
        return HeldWorld(world_from_bytes(std::string_view(bytes)));
      }))
      .def("to_bytes", [](HeldWorld& held) { return py::bytes(to_bytes(held.get())); })
      .def("copy", [](HeldWorld& held) { return HeldWorld(held.get()); })
      .def("step_to",
           [](HeldWorld& held, std::int64_t step) {
             return advance(held, [&](const World&) { return step; });
           })
      .def("approach",
           [](HeldWorld& held, const std::string& when, bool is_date) {
             return advance(
                 held, [&](const World& world) { return stamp_of(world, when, is_date).step; });
           })
      .def("ahead",
           [](HeldWorld& held, const std::string& when, bool is_date) {
             return held.without_gil([&](const World& world) {
               return HeldWorld(
                   world.halted() ? world : world.ahead(stamp_of(world, when, is_date).fraction));
             });
           })
      .def("command",
           [](HeldWorld& held, const std::string& keys) {
             return held.get().submit(parse_command(keys, held.get()));
           })
      .def("take_events",
           [](HeldWorld& held) {
             return event_rows(held.get().take_events(), held.get().settings().epoch);
           })
      .def("take_warnings", [](HeldWorld& held) { return held.get().take_warnings(); })
      .def("size", [](HeldWorld& held) { return held.get().size(); })
      .def("id_of", [](HeldWorld& held, const std::string& name) { return held.get().id_of(name); })
      .def("names", names_of)
      .def("fill_states", fill_states)
      .def("fill_properties", fill_properties)
      .def("fill_elements", fill_elements)
      .def("clock", clock_of)
      .def("date", [](HeldWorld& held) { return to_string(held.get().date()); })
      .def("hash", [](HeldWorld& held) { return hash(held.get()); })
      .def("halted", [](HeldWorld& held) { return held.get().halted(); })
      .def("craft", craft_of)
      .def("energy", [](HeldWorld& held) { return held.get().totals().energy; })
      .def("energy_error", energy_error)
      .def("energies", [](HeldWorld& held) {
        const cli::Budget budget(held.get());
        return std::pair(budget.totals.energy, budget.kinetic);
      });
}

}  // namespace orrery::python
