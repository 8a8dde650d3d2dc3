#include "bindings.hpp"
#include "orrery/internal/event_details.hpp"
#include "orrery/version.hpp"

namespace orrery::python {
namespace {

template <class Error>
void bind_error(py::module_& module, const char* name, PyObject* base, const char* about) {
  static const py::handle type = py::exception<Error>(module, name, base).release();
  type.attr("__module__") = "orrery";
  type.attr("__doc__") = about;
  py::register_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const Error& error) {
      PyErr_SetObject(type.ptr(), file_text(error.what()).ptr());
    }
  });
}

// For each, the name of its value, which is empty for a flag.
std::map<std::string, std::string> option_forms() {
  std::map<std::string, std::string> forms;
  for (const cli::Option& option : cli::scene_options().options)
    forms[option.name] = option.value != nullptr ? option.value : "";
  return forms;
}

}  // namespace

py::str file_text(const std::string& text) {
  return py::reinterpret_steal<py::str>(
      PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

py::list event_rows(const std::vector<Event>& events, const Date& epoch) {
  py::list rows;
  for (const Event& event : events) {
    py::dict details;
    for (const auto& [name, value] : details_of(event, epoch)) details[name] = value;
    rows.append(py::make_tuple(name_of(event.kind), event.stamp.step, event.stamp.fraction,
                               event.time.tu, (epoch + event.time).jd, event.body, event.other,
                               event.speed, event.distance, file_text(event.text), event.duration,
                               details));
  }
  return rows;
}

}  // namespace orrery::python

PYBIND11_MODULE(_core, module) {
  using namespace orrery;
  using namespace orrery::python;
  bind_error<InputError>(module, "InputError", PyExc_ValueError, "Bad input.");
  bind_error<SimulationError>(module, "SimulationError", PyExc_RuntimeError,
                              "The physics or a script cannot go on.");
  module.attr("version") = version();
  module.attr("numerics_version") = numerics_version;
  module.attr("option_forms") = option_forms();

  module.def("builtin_scenes", builtin_scenes);
  bind_world(module);
  bind_scene(module);
  bind_bodies(module);
  bind_runs(module);
  bind_batch(module);
  bind_sky(module);
}
