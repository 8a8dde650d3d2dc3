#include "soak.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "common/interrupt.hpp"
#include "energy_guard.hpp"
#include "orrery/units.hpp"
#include "pacer.hpp"
#include "summary.hpp"

namespace orrery::cli {
namespace {

constexpr std::size_t most_events_listed = 20;
constexpr std::size_t most_messages_listed = 1000;
constexpr double default_checkpoint_seconds = 300;

double read_seconds(const std::string& text) {
  const double seconds = parse_duration(text).tu * units::tu_s;
  if (!(seconds > 0)) throw InputError("must be above zero");
  return seconds;
}

void count(const Event& event, Summary& summary) {
  ++summary.event_count;
  if (event.kind == Event::Kind::merge) ++summary.merge_count;
  if (event.kind == Event::Kind::halt) summary.halt = event.text;
  if (event.kind == Event::Kind::rejection || event.kind == Event::Kind::impossible)
    warn(fmt::format("step {}: {}", event.stamp.step, event.text));
  using enum Event::Kind;
  if (event.kind == ignition || event.kind == cutoff || event.kind == cue) return;
  if (summary.first_events.size() <
      (event.kind == message ? most_messages_listed : most_events_listed))
    summary.first_events.push_back(event);
}

// Returns the last sample. `pause` is called whenever the outputs are level with the run.
template <class Runner>
const World& run_to_end(const Soak& soak, Runner& runner, const Run& run, Summary& summary,
                        const std::function<void()>& pause) {
  Recorder& recorder = soak.recorder;
  const bool planar = soak.arguments.has("assert-planar");
  const Date epoch = soak.scene.settings.epoch;
  const std::int64_t first_step = run.world().now().step;
  EnergyGuard guard(soak.first, soak.limits.max_energy_error);
  Pacer pacer(
      run, [&](std::int64_t steps) { return runner.advance(steps); },
      !(recorder.files().uses_standard_output() && isatty(STDOUT_FILENO) != 0));
  if (planar) assert_planar(run.world());
  for (;; pause()) {
    const World* sample = pacer.advance(guard.steps_to_check(run.world()), planar);
    if (planar) assert_planar(sample != nullptr ? *sample : run.world());
    std::ranges::for_each(runner.take_warnings(), warn);
    for (const Event& event : runner.take_events()) {
      recorder.record(event, epoch);
      count(event, summary);
    }
    if (sample != nullptr) recorder.record(*sample);
    if (const auto diagnosis = guard.check(run.world(), run.done())) {
      recorder.files().commit();
      throw SimulationError(*diagnosis);
    }
    if (sample != nullptr && run.done()) {
      summary.step_seconds = pacer.seconds();
      summary.timed_steps = run.world().now().step - first_step;
      return *sample;
    }
  }
}

int report(const Soak& soak, const Run& run, const World& end, Summary summary) {
  summary.steps = run.steps();
  summary.drift = soak.first.drift_to(Budget(end));
  if (const auto warning = energy_warning(summary.drift.energy)) warn(*warning);
  if (soak.arguments.has("validate-tree")) summary.tree_check = check_tree(end);
  if (soak.recorder.files().uses_standard_output()) {
    if (summary.tree_check) std::cerr << report_tree(*summary.tree_check);
  } else {
    std::cout << (soak.arguments.has("json") ? report_json : report_text)(soak.scene, end, summary);
  }
  if (summary.tree_check && summary.tree_check->mismatches > 0) {
    throw FailedAssertion("--validate-tree: the tree and brute force find different contacts");
  }
  if (!end.halted()) return exit_status::fine;
  throw SimulationError(fmt::format("halted in step {}: {}",
                                    end.now().step + (end.now().fraction > 0 ? 1 : 0),
                                    summary.halt.empty() ? "two bodies touch" : summary.halt));
}

}  // namespace

std::vector<Option> report_options() {
  std::vector<Option> all = output_options();
  all.insert(all.end(), {{"json", nullptr, "Print the summary as one JSON object"},
                         {"validate-tree", nullptr,
                          "At the end, check the tree's forces and contacts against brute force"},
                         {"assert-planar", nullptr, "Fail unless every z stays exactly zero"}});
  return all;
}

std::vector<Option> guard_options() {
  return {
      {"wall-limit", "DURATION", "Write a checkpoint and exit after this long on the clock"},
      {"checkpoint-every", "DURATION",
       "The time on the clock between checkpoints; by default 5min"},
      {"max-energy-error", "X", "Stop with a diagnosis if the relative energy error passes this"}};
}

Limits::Limits(const Arguments& arguments)
    : wall_seconds(arguments.get("wall-limit", read_seconds)),
      checkpoint_seconds(
          arguments.get("checkpoint-every", read_seconds).value_or(default_checkpoint_seconds)),
      max_energy_error(arguments.number("max-energy-error")) {
  if (max_energy_error.value_or(1) <= 0) throw InputError("--max-energy-error: must be above zero");
}

int Limits::stop_signal() const {
  const bool late = wall_seconds && since_launch.seconds() >= *wall_seconds;
  return interruption() != 0 ? interruption() : late ? SIGALRM : 0;
}

void assert_planar(const World& world) {
  if (const auto id = world.first_off_plane()) {
    const Body body = world.body(*id);
    throw FailedAssertion(fmt::format("--assert-planar: \"{}\" has z = {} au at step {}", body.name,
                                      body.motion.position.z, world.now().step));
  }
}

void check_standard_output(const Arguments& arguments, Recorder& recorder) {
  if (recorder.files().uses_standard_output() && arguments.has("json")) {
    throw InputError("--json and a file cannot both go to standard output");
  }
}

int Soak::finish(Run& run) const {
  Summary summary;
  const World& end = run_to_end(*this, run, run, summary, throw_if_interrupted);
  recorder.files().commit();
  return report(*this, run, end, summary);
}

int Soak::finish(ArchivedRun& run, const std::string& path) const {
  Summary summary;
  for (const Event::Kind kind : choices<Event::Kind>()) summary.event_count += run.recorded(kind);
  summary.merge_count = run.recorded(Event::Kind::merge);
  Stopwatch since_checkpoint;
  const auto pause = [&] {
    const int signal = limits.stop_signal();
    if (signal == 0 && since_checkpoint.seconds() < limits.checkpoint_seconds) return;
    run.checkpoint(write_note({recorder.progress(), limits.max_energy_error}, path));
    since_checkpoint = {};
    if (signal == 0) return;
    throw Interrupted(signal, fmt::format("{} at step {}; orrery resume {} goes on from there",
                                          signal == SIGALRM ? "out of time" : "interrupted",
                                          run.run().world().now().step, path));
  };

  std::optional<World> stored;
  if (run.run().done()) {
    const Execution execution = run.run().world().execution();
    stored = Archive(path, execution).record(run.records() - 1).sample();
    for (const Event& event : stored->take_events()) count(event, summary);
  }
  const World& end = stored ? *stored : run_to_end(*this, run, run.run(), summary, pause);
  forget_interruption();
  recorder.files().commit();
  run.finish();
  return report(*this, run.run(), end, summary);
}

}  // namespace orrery::cli
