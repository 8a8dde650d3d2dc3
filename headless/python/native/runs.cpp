// Runs, with or without an archive, and reading archives.
#include "bindings.hpp"
#include "common/slices.hpp"
#include "common/terminal.hpp"
#include "orrery/archive.hpp"
#include "orrery/internal/helpers.hpp"

namespace orrery::python {
namespace {

struct Runner {
  std::variant<Run, ArchivedRun> run;
  cli::Slices slices{};
  std::optional<Stamp> sampled{};  // The latest sample,
  std::optional<Stamp> given{};    // and the one before it that Python got.

  [[nodiscard]] const Run& plain() const {
    const auto* archived = std::get_if<ArchivedRun>(&run);
    return archived != nullptr ? archived->run() : std::get<Run>(run);
  }

  // Returns whether it stands at the end or, if they are wanted, at any sample.
  bool advance(bool to_sample) {
    for (const cli::Stopwatch watch; watch.seconds() < longest_call;) {
      const cli::Stopwatch slice;
      const World* sample = std::visit([&](auto& own) { return own.advance(slices.steps()); }, run);
      slices.took(slice.seconds(), sample == nullptr);
      if (sample != nullptr) sampled = sample->now();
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
  Run run = cli::in_scene(name, [&] { return Run(std::move(scene), every, execution); });
  keep_whole_steps(run);
  return HeldRun(std::make_unique<Runner>(Runner{std::move(run)}));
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

// Events inside the sample's own step come with the sample.
py::list events_of(HeldRun& held) {
  Runner& runner = runner_of(held);
  const World& world = runner.plain().world();
  std::vector<Event> events = std::visit([](auto& own) { return own.take_events(); }, runner.run);
  std::erase_if(events, [&](const Event& event) {
    return event.stamp <= runner.given || event.stamp > world.now();
  });
  return event_rows(events, world.settings().epoch);
}

py::tuple sample_of(World whole, const Stamp& stamp, std::vector<Event> events,
                    const std::function<std::optional<Stamp>()>& earlier) {
  const Date epoch = whole.settings().epoch;
  whole.take_events();
  Moment moment(std::move(whole), stamp.fraction);
  std::ranges::move(moment.take_events(), std::back_inserter(events));
  if (const auto seen = events.empty() ? std::nullopt : earlier())
    std::erase_if(events, [&](const Event& event) { return event.stamp <= *seen; });
  return py::make_tuple(HeldWorld(std::move(moment)), event_rows(events, epoch));
}

py::tuple latest_of(HeldRun& held) {
  Runner& runner = runner_of(held);
  const auto earlier = std::exchange(runner.given, runner.sampled);
  return sample_of(runner.plain().world(), runner.sampled.value_or(Stamp{}), {},
                   [&] { return earlier; });
}

py::tuple record_of(const Archive& archive, std::size_t index) {
  Record record = archive.record(index);
  return sample_of(std::move(record.world), record.stamp, std::move(record.events), [&] {
    try {
      return index > 0 ? std::optional(archive.record(index - 1).stamp) : std::nullopt;
    } catch (const InputError&) {  // Its damage leaves this one readable.
      return std::optional<Stamp>();
    }
  });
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
      .def("latest", latest_of)
      .def("take_events", events_of)
      .def("take_warnings",
           [](HeldRun& held) {
             return std::visit([](auto& own) { return own.take_warnings(); }, runner_of(held).run);
           })
      .def("note",
           [](HeldRun& held) {
             return py::bytes(std::get<ArchivedRun>(runner_of(held).run).note().text);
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
