// Runs, with or without an archive, and reading archives.
#include "bindings.hpp"
#include "common/slices.hpp"
#include "common/terminal.hpp"
#include "orrery/archive.hpp"

namespace orrery::python {
namespace {

struct Runner {
  std::variant<Run, ArchivedRun> run;
  cli::Slices slices{};
  const World* sample = nullptr;  // The latest, until the run goes on.

  [[nodiscard]] const Run& plain() const {
    const auto* archived = std::get_if<ArchivedRun>(&run);
    return archived != nullptr ? archived->run() : std::get<Run>(run);
  }

  // Returns whether it stands at the end or, if they are wanted, at any sample.
  bool advance(bool to_sample) {
    for (const cli::Stopwatch watch; watch.seconds() < longest_call;) {
      const cli::Stopwatch slice;
      sample = std::visit([&](auto& own) { return own.advance(slices.steps()); }, run);
      slices.took(slice.seconds(), sample == nullptr);
      if (plain().done() || (to_sample && sample != nullptr)) return true;
    }
    return false;
  }
};

using HeldRun = Guarded<std::unique_ptr<Runner>>;  // Null once it is closed.

Runner& runner_of(HeldRun& held) { return *held.get(); }

HeldRun start(Scene scene, const Options& options) {
  const py::gil_scoped_release release;
  const cli::Arguments arguments(options);
  cli::read_end(arguments, scene);
  const auto every = arguments.get("every", cli::read_interval);
  const Execution execution = cli::read_execution(arguments);
  if (const auto path = arguments.text("archive")) {
    return HeldRun(std::make_unique<Runner>(
        Runner{ArchivedRun(*path, std::move(scene), {every, execution, arguments.has("force")})}));
  }
  const std::string name = scene.name;
  return HeldRun(std::make_unique<Runner>(
      Runner{cli::in_scene(name, [&] { return Run(std::move(scene), every, execution); })}));
}

HeldRun resume(const std::string& path, const Options& options) {
  const py::gil_scoped_release release;
  const cli::Arguments arguments(options);
  return HeldRun(std::make_unique<Runner>(
      Runner{ArchivedRun::resume(path, cli::read_end(arguments), cli::read_execution(arguments))}));
}

void keep(HeldRun& held) {
  auto* archived = std::get_if<ArchivedRun>(&runner_of(held).run);
  if (archived != nullptr) archived->run().done() ? archived->finish() : archived->checkpoint();
}

py::tuple record_of(const Archive& archive, std::size_t index) {
  Record record = archive.record(index);
  std::vector<Event> events = std::move(record.events);
  const bool ends_run = record.last && index + 1 == archive.size();
  World sample = std::move(record).sample();
  for (Event& event : sample.take_events()) {
    if (ends_run) events.push_back(std::move(event));  // The next record has them otherwise.
  }
  py::list rows = event_rows(events, sample.settings().epoch);
  return py::make_tuple(HeldWorld(std::move(sample)), rows);
}

}  // namespace

void bind_runs(py::module_& module) {
  module.def("start", start);
  module.def("resume", resume);
  py::class_<HeldRun>(module, "Run")
      .def("advance",
           [](HeldRun& held, bool to_sample) {
             return held.without_gil([&](auto& runner) { return runner->advance(to_sample); });
           })
      .def("done", [](HeldRun& held) { return runner_of(held).plain().done(); })
      .def("world",
           [](HeldRun& held) {
             const Runner& runner = runner_of(held);
             HeldWorld copy(runner.sample != nullptr ? *runner.sample : runner.plain().world());
             copy.get().take_events();
             return copy;
           })
      .def("take_events",
           [](HeldRun& held) {
             Runner& runner = runner_of(held);
             return event_rows(std::visit([](auto& own) { return own.take_events(); }, runner.run),
                               runner.plain().world().settings().epoch);
           })
      .def("take_warnings",
           [](HeldRun& held) {
             return std::visit([](auto& own) { return own.take_warnings(); }, runner_of(held).run);
           })
      .def("keep", keep)
      .def("close", [](HeldRun& held) { held.get().reset(); });
  py::class_<Archive>(module, "Archive")
      .def(py::init<std::string>())
      .def("size", &Archive::size)
      .def("scene", &Archive::scene)
      .def("notices", &Archive::notices)
      .def("record", record_of)
      .def("nearest", [](const Archive& archive, const std::string& date) {
        return archive.nearest(cli::read_date(date));
      });
}

}  // namespace orrery::python
