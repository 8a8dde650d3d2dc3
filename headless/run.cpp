#include "orrery/run.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "common/output_files.hpp"
#include "common/scene_arguments.hpp"
#include "orrery/csv.hpp"
#include "orrery/dump.hpp"
#include "pacer.hpp"
#include "summary.hpp"

namespace orrery::cli {
namespace {

constexpr std::size_t most_events_listed = 20;
constexpr double tolerable_energy_error = 0.01;

Usage usage() {
  return {
      "run",
      "SCENE [OPTIONS]",
      1,
      1,
      "Simulates SCENE: a built-in name (see orrery scenes), a .toml scene or a .csv table.\n"
      "A DURATION has a unit: s, min, h, d, yr or tu. A DATE is ISO 8601 (UTC unless it ends\n"
      "in TDB or TT), a Julian date such as JD2461041.5, or now.",
      {{"The end (by default the scene's own)",
        {{"steps", "N", "Take this many steps; 0 reports the start"},
         {"for", "DURATION", "Run this long; a negative time runs backward"},
         {"until", "DATE", "Run forward or backward to this date"}}},
       scene_options(),
       {"Output (a FILE of - is standard output)",
        {{"every", "DURATION|Nsteps", "Sample this often, from the start; by default only the end"},
         {"csv", "FILE", "Write the bodies' states"},
         {"units", "km|au|sim", "The units of the CSV; by default km"},
         {"center", "NAME", "Give the CSV relative to this body"},
         {"elements", nullptr, "Write orbital elements in place of states"},
         {"dump", "FILE", "Write the exact bits, for orrery diff"},
         {"events", "FILE", "Write the events as JSON Lines"},
         {"json", nullptr, "Print the summary as one JSON object"},
         {"validate-tree", nullptr,
          "At the end, check the tree's forces and contacts against brute force"},
         {"assert-planar", nullptr, "Fail unless every z stays exactly zero"}}},
       speed_options()},
      "  orrery run sol --until 2028-01-01 --center Earth --csv -\n"
      "  orrery run planets --for 1000yr --every 1yr --elements --units au --csv orbits.csv\n"
      "  orrery run bodies.csv --dt 1h --steps 10000 --every 100steps --dump run.dump\n"
      "  orrery run sol --incl-scale 0 --assert-planar --json\n"};
}

// The files that a run writes as it goes.
class Recorder {
 public:
  Recorder(const Arguments& arguments, const World& world)
      : files_(input_files(arguments)),
        format_{
            arguments.get("units", parse_choice<Units>).value_or(Units::km),
            arguments.has("elements"),
            arguments.get("center", [&](const std::string& name) { return world.id_of(name); })},
        center_name_(arguments.text("center").value_or("")) {
    for (const char* option : {"units", "center", "elements"}) {
      if (arguments.has(option) && !arguments.has("csv")) {
        warn(fmt::format("--{} has no effect without --csv", option));
      }
    }
    if (const auto path = arguments.text("csv")) csv_ = &files_.open(*path);
    if (const auto path = arguments.text("dump")) dump_ = &files_.open(*path);
    if (const auto path = arguments.text("events")) events_ = &files_.open(*path);
    if (files_.uses_standard_output() && arguments.has("json")) {
      throw InputError("--json and a file cannot both go to standard output");
    }
    if (csv_ != nullptr) write_csv_header(*csv_, format_);
    if (dump_ != nullptr) write_dump_header(*dump_);
    files_.flush();
  }

  void record(const World& sample) {
    if (format_.center && !sample.contains(*format_.center)) {
      warn(fmt::format("{} is gone by step {}, so later rows have their default centre",
                       center_name_, sample.now().step));
      format_.center.reset();
    }
    if (csv_ != nullptr) write_csv_sample(*csv_, sample, format_);
    if (dump_ != nullptr) write_dump_sample(*dump_, sample);
    files_.check();
  }

  void record(const Event& event, const Date& epoch) {
    if (event.kind == Event::Kind::rejection)
      warn(fmt::format("step {}: {}", event.stamp.step, event.text));
    if (events_ != nullptr) *events_ << event_json(event, epoch);
    files_.check();
  }

  OutputFiles& files() { return files_; }

 private:
  OutputFiles files_;
  CsvFormat format_;
  std::string center_name_;
  std::ostream* csv_ = nullptr;
  std::ostream* dump_ = nullptr;
  std::ostream* events_ = nullptr;
};

void count(const Event& event, Summary& summary) {
  ++summary.event_count;
  if (event.kind == Event::Kind::merge) ++summary.merge_count;
  if (event.kind == Event::Kind::halt) {
    summary.halt = fmt::format("halted in step {}: {}", event.stamp.step + 1, event.text);
  }
  if (summary.first_events.size() < most_events_listed) summary.first_events.push_back(event);
}

void assert_planar(const World& world) {
  if (const auto id = world.first_off_plane()) {
    const Body body = world.body(*id);
    throw FailedAssertion(fmt::format("--assert-planar: \"{}\" has z = {} au at step {}", body.name,
                                      body.motion.position.z, world.now().step));
  }
}

// Returns the last sample.
const World& run_to_end(Run& run, bool planar, Recorder& recorder, Summary& summary) {
  const Date epoch = run.world().settings().epoch;
  Pacer pacer(run, !(recorder.files().uses_standard_output() && isatty(STDOUT_FILENO) != 0));
  if (planar) assert_planar(run.world());
  for (;;) {
    const World* sample = pacer.advance(planar);
    if (planar) assert_planar(sample != nullptr ? *sample : run.world());
    std::ranges::for_each(run.take_warnings(), warn);
    for (const Event& event : run.take_events()) {
      recorder.record(event, epoch);
      count(event, summary);
    }
    if (sample == nullptr) continue;
    recorder.record(*sample);
    if (run.done()) {
      summary.steps = run.steps();
      summary.step_seconds = pacer.seconds();
      return *sample;
    }
  }
}

}  // namespace

int run_command(const Words& words) {
  const auto arguments = Arguments::parse(usage(), words);
  if (!arguments) return exit_status::fine;
  const std::string& name = arguments->operands()[0];
  const Execution execution = read_execution(*arguments);
  const auto every = arguments->get("every", read_interval);
  Scene scene = read_scene(name, *arguments);
  read_end(*arguments, scene);

  Run run = in_scene(name, [&] { return Run(take_bodies(scene), every, execution); });
  Recorder recorder(*arguments, run.world());
  const Budget first(run.world());
  Summary summary;
  const World& end = run_to_end(run, arguments->has("assert-planar"), recorder, summary);
  recorder.files().commit();
  summary.drift = first.drift_to(Budget(end));
  if (summary.drift.energy > tolerable_energy_error) {
    warn(fmt::format("the relative energy error is {:.2g}: the step is too long for this scene",
                     summary.drift.energy));
  }
  if (arguments->has("validate-tree")) summary.tree_check = check_tree(end);
  if (recorder.files().uses_standard_output()) {
    if (summary.tree_check) std::cerr << report_tree(*summary.tree_check);
  } else {
    std::cout << (arguments->has("json") ? report_json : report_text)(scene, end, summary);
  }
  if (summary.tree_check && summary.tree_check->mismatches > 0) {
    throw FailedAssertion("--validate-tree: the tree and brute force find different contacts");
  }
  if (end.halted()) throw SimulationError(summary.halt);
  return exit_status::fine;
}

}  // namespace orrery::cli
