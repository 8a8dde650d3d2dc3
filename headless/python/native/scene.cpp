#include <fmt/core.h>

#include <sstream>

#include "bindings.hpp"
#include "orrery/elements.hpp"
#include "orrery/quantity.hpp"

namespace orrery::python {
namespace {

// Carrying a catalogue to the epoch can take minutes.
Scene built(const cli::SceneSource& source, const Options& options) {
  const py::gil_scoped_release release;
  return cli::build_scene(source, cli::Arguments(options), [](double) {
    const py::gil_scoped_acquire acquire;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  });
}

Scene configured(const Scene& scene, const Options& options) {
  return cli::build_scene([&](const SceneOptions& given) { return cli::adjusted(scene, given); },
                          cli::Arguments(options));
}

Scene empty_scene(const std::optional<std::string>& epoch) {
  Scene scene;
  scene.name = "scene";
  scene.end = parse_duration("1 yr");
  if (epoch) scene.settings.epoch = cli::in_scene("epoch", [&] { return cli::read_date(*epoch); });
  return scene;
}

OrbitInput take_orbit(Numbers& numbers, const std::vector<bool>& given) {
  OrbitInput orbit;
  std::size_t k = 0;
  for (std::optional<double>* field : {&orbit.a, &orbit.q, &orbit.e, &orbit.i_deg, &orbit.node_deg,
                                       &orbit.argp_deg, &orbit.mean_anom_deg, &orbit.tp}) {
    const double value = numbers.take();
    if (!std::isfinite(value)) throw InputError("the elements must be finite");
    if (given.at(k++)) *field = value;
  }
  return orbit;
}

// A row has the mass, the radius, and either a state or the eight elements, some of them `given`.
void add(Scene& scene, std::vector<std::string> names,
         const std::optional<std::string>& parent_name, const py::buffer& rows,
         const std::vector<bool>& given) {
  std::optional<BodyId> parent;
  if (parent_name) {
    parent = cli::in_scene("parent", [&] { return id_of(scene, *parent_name); });
    if (scene.bodies[*parent].mass == 0) throw InputError("parent: it must be a body with mass");
  } else if (!scene.bodies.empty() && scene.bodies[0].mass > 0) {
    parent = 0;
  }
  if (!given.empty() && !parent)
    throw InputError("elements need a parent; add a body with mass first");
  Numbers numbers(rows, names.size() * (given.empty() ? 8 : 10), false);
  std::vector<Body> bodies;
  bodies.reserve(names.size());
  for (std::string& name : names) {
    Body& body =
        bodies.emplace_back(Body{std::move(name), numbers.take(), numbers.take(), {}, parent});
    if (given.empty() || !parent) {
      body.motion = {numbers.take_vector(), numbers.take_vector()};
      continue;
    }
    if (body.mass < 0)
      throw InputError(fmt::format("\"{}\": the mass must not be negative", body.name));
    const Body& centre = scene.bodies[*parent];
    body.motion = centre.motion + cli::in_scene('"' + body.name + '"', [&] {
                    return motion_on(take_orbit(numbers, given), centre.mass + body.mass);
                  });
  }
  add_bodies(scene, std::move(bodies));
}

void recenter(Scene& scene) {
  double mass = 0;
  Motion moment;
  for (const Body& body : scene.bodies) {
    if (body.mass == 0) continue;
    mass += body.mass;
    moment = moment + body.mass * body.motion;
  }
  if (mass == 0) throw InputError("the scene has no mass, and so no barycentre");
  for (Body& body : scene.bodies)
    body.motion = body.motion - Motion{moment.position / mass, moment.velocity / mass};
}

py::str text_of(const Scene& scene) {
  std::ostringstream out;
  write_scene(out, scene);
  return file_text(out.str());
}

double quantity(const std::string& text, const std::string& kind) {
  const std::map<std::string, Dimension> kinds{{"length", Dimension::length},
                                               {"mass", Dimension::mass},
                                               {"speed", Dimension::speed},
                                               {"angle", Dimension::angle},
                                               {"number", Dimension::none}};
  return kind == "time" ? parse_duration(text).tu : parse_quantity(text, kinds.at(kind));
}

}  // namespace

void bind_scene(py::module_& module) {
  module.def("quantity", quantity);
  module.def("load", [](const std::string& name, const Options& options) {
    return built(cli::source_named(name), options);
  });
  module.def("loads", [](const std::string& text, const Options& options) {
    return built([&](const SceneOptions& given) { return parse_scene(text, given); }, options);
  });
  py::class_<Scene>(module, "Scene")
      .def(py::init(&empty_scene))
      .def("configured", configured)
      .def("add", add)
      .def("recenter", recenter)
      .def("command",
           [](Scene& scene, const std::string& keys) {
             scene.commands.push_back(parse_command(keys, scene));
           })
      .def("text", text_of)
      .def("name", [](const Scene& scene) { return file_text(scene.name); })
      .def("size", [](const Scene& scene) { return scene.bodies.size(); })
      .def("take_warnings",
           [](Scene& scene) {
             py::list all;
             for (const std::string& warning : std::exchange(scene.warnings, {}))
               all.append(file_text(warning));
             return all;
           })
      .def("world", [](Scene scene, const Options& options) {
        const py::gil_scoped_release release;
        return HeldWorld(
            Moment(make_world(std::move(scene), cli::read_execution(cli::Arguments(options)))));
      });
}

}  // namespace orrery::python
