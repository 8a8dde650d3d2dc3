#include "soak_options.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <iostream>

#include "cli/scene_arguments.hpp"
#include "orrery/units.hpp"
#include "summary.hpp"

namespace orrery::cli {
namespace {

constexpr std::size_t most_events_listed = 20;
constexpr std::size_t most_messages_listed = 1000;

double read_seconds(const std::string& text) {
  const double seconds = parse_duration(text).tu * units::tu_s;
  if (!(seconds > 0)) throw InputError("must be above zero");
  return seconds;
}

void count(const Event& event, Summary& summary) {
  ++summary.event_count;
  if (event.kind == Event::Kind::merge) ++summary.merge_count;
  if (event.kind == Event::Kind::halt) summary.halt = event.text;
  using enum Event::Kind;
  if (event.kind == ignition || event.kind == cutoff || event.kind == cue) return;
  if (summary.first_events.size() <
      (event.kind == message ? most_messages_listed : most_events_listed))
    summary.first_events.push_back(event);
}

int report(const Arguments& arguments, const Soak& soak, const World& end, Summary summary,
           bool prints) {
  summary.drift = soak.at_epoch().drift_to(Budget(end));
  if (const auto warning = energy_warning(summary.drift.energy, end)) warn(*warning);
  if (arguments.has("validate-tree")) summary.tree_check = check_tree(end);
  if (!prints) {
    if (summary.tree_check) std::cerr << report_tree(*summary.tree_check);
  } else {
    std::cout << (arguments.has("json") ? report_json : report_text)(soak, end, summary);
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

std::vector<Option> output_options() {
  return {{"csv", "FILE", "Write the bodies' states"},
          {"units", "km|au|sim", "The units of the CSV; by default km"},
          {"center", "NAME", "Give the CSV relative to this body; or barycentre, or jacobi"},
          {"elements", nullptr, "Write orbital elements in place of states"},
          {"rv", nullptr, "Add each body's radial velocity, as seen from +z"},
          {"resonance", "A,B,P:Q...",
           "Add the two resonant angles of an inner and an outer body; may be repeated"},
          {"dump", "FILE", "Write the exact bits, for orrery diff"},
          {"events", "FILE", "Write the events as JSON Lines"},
          {"spk", "FILE", "Write the bodies' paths as an SPK kernel, for SPICE or Skyfield"}};
}

Outputs read_outputs(const Arguments& arguments, const Outputs& before) {
  Outputs now = before;
  now.units = arguments.get("units", parse_choice<Units>).value_or(now.units);
  now.elements = now.elements || arguments.has("elements");
  now.center = arguments.text("center").value_or(now.center);
  now.radial_velocity = now.radial_velocity || arguments.has("rv");
  if (arguments.has("resonance")) now.resonances = arguments.all("resonance");
  now.spk = arguments.text("spk").value_or(now.spk);
  if (arguments.has("spk") && (now.spk.empty() || now.spk == "-"))
    throw InputError("--spk: a kernel must be an ordinary file");
  if (!now.has_format_of(before)) now.files[Outputs::csv] = {now.files[Outputs::csv].path};
  for (std::size_t k = 0; k < now.files.size(); ++k) {
    std::error_code ignored;
    const auto path = arguments.text(Outputs::names[k]);
    if (path && !std::filesystem::equivalent(*path, now.files[k].path, ignored))
      now.files[k] = {*path};
  }
  if (!now.files[Outputs::csv].written) now.further_elements = true;
  if (!now.files[Outputs::events].has_header()) now.further_events = 0;
  for (const char* option : {"units", "center", "elements", "rv", "resonance"}) {
    if (arguments.has(option) && now.files[Outputs::csv].path.empty()) {
      throw InputError(fmt::format("--{} has no effect without --csv", option));
    }
  }
  return now;
}

std::vector<Option> report_options() {
  std::vector<Option> all = output_options();
  all.insert(all.end(), {force_option(),
                         {"json", nullptr, "Print the summary as one JSON object"},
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

SoakOptions read_guards(const Arguments& arguments) {
  SoakOptions options{.force = arguments.has("force"),
                      .assert_planar = arguments.has("assert-planar"),
                      .max_energy_error = arguments.number("max-energy-error")};
  if (options.max_energy_error.value_or(1) <= 0)
    throw InputError("--max-energy-error: must be above zero");
  options.checkpoint_seconds =
      arguments.get("checkpoint-every", read_seconds).value_or(options.checkpoint_seconds);
  options.stop_signal = [limit = arguments.get("wall-limit", read_seconds),
                         since_launch = Stopwatch()] {
    return interruption() != 0                         ? interruption()
           : limit && since_launch.seconds() >= *limit ? SIGALRM
                                                       : 0;
  };
  return options;
}

SoakOptions showing(ProgressBar& bar) {
  return {.on_progress = [&bar](double share) { bar.show(share); }};
}

int soak_and_report(const Arguments& arguments, SoakOptions guards,
                    const std::function<Soak(SoakOptions)>& make) {
  Summary summary;
  std::optional<ProgressBar> bar;
  bool prints = true;
  guards.outputs = [&](const Outputs& before) { return read_outputs(arguments, before); };
  guards.names_outputs = std::ranges::any_of(
      output_options(), [&](const Option& option) { return arguments.has(option.name); });
  guards.on_opened = [&](Recorder& recorder) {
    prints = !recorder.files().uses_standard_output();
    if (!prints && arguments.has("json"))
      throw InputError("--json and a file cannot both go to standard output");
    bar.emplace(prints || isatty(STDOUT_FILENO) == 0);
  };
  guards.on_progress = [&](double share) {
    if (bar) bar->show(share);
  };
  guards.on_event = [&](const Event& event) { count(event, summary); };
  guards.on_warning = warn;
  guards.on_done = forget_interruption;
  Soak soak = make(std::move(guards));
  if (const ArchivedRun* earlier = soak.archived()) {
    for (const Event::Kind kind : choices<Event::Kind>())
      summary.event_count += earlier->recorded(kind);
    summary.merge_count += earlier->recorded(Event::Kind::merge);
  }
  const World& end = soak.finish();
  bar.reset();
  return report(arguments, soak, end, summary, prints);
}

}  // namespace orrery::cli
