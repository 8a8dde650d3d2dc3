// Runs, with or without an archive, and reading archives.
#include "bindings.hpp"
#include "orrery/internal/helpers.hpp"
#include "orrery/internal/safeguard.hpp"
#include "orrery/internal/soak.hpp"

namespace orrery::python {
namespace {

struct Runner {
  std::optional<Soak> soak;
  std::vector<Event> events;
  std::vector<std::string> warnings;
  std::optional<Stamp> sampled;  // The latest sample,
  std::optional<Stamp> given;    // and the one before it that Python got.

  SoakOptions options(const cli::Arguments& arguments, std::function<void(World&)> on_halt) {
    return {.outputs =
                [spk = arguments.text("spk")](Outputs outputs) {
                  outputs.spk = spk.value_or(outputs.spk);
                  return outputs;
                },
            .names_outputs = arguments.has("spk"),
            .force = arguments.has("force"),
            .on_halt = std::move(on_halt),
            .on_event = [this](const Event& event) { events.push_back(event); },
            .on_warning = [this](const std::string& warning) { warnings.push_back(warning); }};
  }
  [[nodiscard]] const Run& plain() const { return soak.value().run(); }

  // Returns whether it stands at the end or, if they are wanted, at any sample.
  bool advance(bool to_sample) {
    for (const Stopwatch watch; watch.seconds() < longest_call;) {
      const World* sample = soak.value().advance();
      if (sample != nullptr) sampled = sample->now();
      if (plain().done()) soak.value().finish();
      if (plain().done() || (to_sample && sample != nullptr)) return true;
    }
    return false;
  }
};

using HeldRun = Guarded<std::unique_ptr<Runner>>;  // Null once it is closed.

Runner& runner_of(HeldRun& held) { return *held.get(); }

// The rule gets a copy of the halted world and the ids of the two that touch. Its commands are then
// given to the run's own, which keeps the events.
std::function<void(World&)> resolver(const py::object& rule) {
  if (rule.is_none()) return {};
  return [rule = shared(rule)](World& world) {
    const py::gil_scoped_acquire acquire;
    for (bool goes_on = true; world.halted() && goes_on;) {
      World copy = world;
      const std::vector<Event> events = copy.take_events();
      const auto halt =
          std::ranges::find(events.rbegin(), events.rend(), Event::Kind::halt, &Event::kind);
      if (halt == events.rend()) return;
      Moment moment(std::move(copy));
      moment.submitted.emplace();
      const py::object held = py::cast(HeldWorld(std::move(moment)));
      goes_on = (*rule)(held, halt->body, halt->other).cast<bool>();
      const std::vector<Command>& commands = held.cast<HeldWorld&>().get().submitted.value();
      for (const Command& command : commands) world.submit(command);
    }
  };
}

HeldRun start(Scene scene, const Options& options, const py::object& rule) {
  auto on_halt = resolver(rule);
  const py::gil_scoped_release release;
  const cli::Arguments arguments(options);
  cli::read_end(arguments, scene);
  const auto every = arguments.get("every", cli::read_interval);
  const Execution execution = cli::read_execution(arguments);
  const auto path = arguments.text("archive");
  if (path)
    Safeguard{scene.inputs, arguments.has("force"), "force=True overwrites it"}.require_writable(
        *path, Output::original);
  auto runner = std::make_unique<Runner>();
  Soak& soak = runner->soak.emplace(std::move(scene), every, execution, path,
                                    runner->options(arguments, std::move(on_halt)));
  if (!path) keep_whole_steps(*soak.plain());
  return HeldRun(std::move(runner));
}

HeldRun resume(const std::string& path, const Options& options, const py::dict& adapters,
               const py::object& rule) {
  const cli::Arguments arguments(options);
  Execution execution = cli::read_stored_execution(arguments);
  execution.callables = functions_of(adapters);
  auto on_halt = resolver(rule);
  const py::gil_scoped_release release;
  auto runner = std::make_unique<Runner>();
  runner->soak.emplace(path, cli::read_end(arguments), execution,
                       runner->options(arguments, std::move(on_halt)));
  return HeldRun(std::move(runner));
}

// Events inside the sample's own step come with the sample.
py::list events_of(HeldRun& held) {
  Runner& runner = runner_of(held);
  const World& world = runner.plain().world();
  std::vector<Event> events = std::exchange(runner.events, {});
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
  module.def("require_writable",
             [](const std::string& path, const std::vector<std::string>& inputs, bool force) {
               Safeguard{inputs, force}.require_writable(path, Output::results);
             });
  py::class_<HeldRun>(module, "Run")
      .def("advance",
           [](HeldRun& held, bool to_sample) {
             return held.without_gil([&](auto& runner) { return runner->advance(to_sample); });
           })
      .def("done", [](HeldRun& held) { return runner_of(held).plain().done(); })
      .def("progress", [](HeldRun& held) { return runner_of(held).plain().progress(); })
      .def("world",
           [](HeldRun& held) { return HeldWorld(Moment(runner_of(held).plain().world())); })
      .def("latest", latest_of)
      .def("take_events", events_of)
      .def("take_warnings",
           [](HeldRun& held) { return std::exchange(runner_of(held).warnings, {}); })
      .def("checkpoint", [](HeldRun& held) { runner_of(held).soak.value().checkpoint(); })
      .def("close", [](HeldRun& held) { held.get().reset(); });
  py::class_<Archive>(module, "Archive")
      .def(py::init([](const std::string& path, const py::dict& adapters,
                       const std::vector<std::string>& kernels) {
        return Archive(path,
                       {.callables = functions_of(adapters), .ephemeris = open_ephemeris(kernels)});
      }))
      .def("size", &Archive::size)
      .def("scene", &Archive::scene)
      .def("notices", &Archive::notices)
      .def("record", record_of)
      .def("nearest", [](const Archive& archive, const std::string& date) {
        return archive.nearest(cli::read_date(date));
      });
}

}  // namespace orrery::python
