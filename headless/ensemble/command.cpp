#include <fmt/format.h>
#include <sched.h>

#include <iostream>

#include "commands.hpp"
#include "common/interrupt.hpp"
#include "dispatch.hpp"
#include "orrery/version.hpp"

namespace orrery::cli {
namespace {

constexpr int plan_format = 1;
constexpr std::size_t most_failures_listed = 20;

Usage usage() {
  OptionGroup output{
      "Output (a FILE is a plain name: each member gets one, and shards a merged one)",
      output_options()};
  output.options.insert(
      output.options.begin(),
      {{"out", "DIR", "The folder for the archives and summary.csv; required"},
       {"force", nullptr, "Start afresh, and remove the ensemble that is there"},
       {"every", "DURATION|Nsteps", "Sample this often, from the start; by default only the end"},
       {"json", nullptr, "Print the totals as one JSON object"}});
  OptionGroup guards{"Long runs", guard_options()};
  guards.options.push_back({"assert-planar", nullptr, "Fail unless every z stays exactly zero"});
  return {
      "ensemble",
      "SCENE --out DIR [OPTIONS]",
      1,
      1,
      "Runs many variants of a scene, each into an archive. It uses every core or, under mpirun,\n"
      "every rank with --threads each. Give the same command again to go on after an interruption.",
      {design_options(), end_options("The end (by default the scene's own)"), scene_options(),
       output, guards, speed_options()},
      "  orrery ensemble plummer --count 500 --seeds 1..100 --out clusters\n"
      "  orrery ensemble planets --vary Jupiter.mass=1mjup,3mjup --vary dt=1d,2d --out grid\n"
      "  orrery ensemble sky --clones 50 --perturb Apophis,2km,0.0001m/s --for 5yr --out clones\n"
      "  mpirun orrery ensemble belt --count 1e6 --shards 256 --csv end.csv --out belt\n"};
}

int own_cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

// All that decides the files. It throws for what would stop every member.
Json plan_of(const Arguments& arguments, const Design& design) {
  const Words fingerprints = design.fingerprints();
  Scene scene = *design.loaded(0);
  std::ranges::for_each(scene.warnings, warn);
  const auto every = arguments.get("every", read_interval);
  try {
    const Run run = in_scene(arguments.operands()[0], [&] {
      return Run(take_bodies(scene), every, read_execution(arguments));
    });
    const Outputs centre{.center = arguments.text("center").value_or("")};
    Recorder(centre, {}, Recorder::Writing::on_commit).find_center(run.world(), scene);
  } catch (const SimulationError&) {  // That is the first member's own failure.
  }

  Arguments::Values options = arguments.values();
  for (const char* free : {"out", "force", "json", "threads", "simd", "wall-limit",
                           "checkpoint-every", "add", "script"})
    options.erase(free);
  return Json::parse(json_line({{"format", plan_format},
                                {"numerics_version", numerics_version},
                                {"members", design.size()},
                                {"options", options},
                                {"scenes", fingerprints}}));
}

struct Tally {
  std::map<std::string, std::size_t> counts;
  int signal = 0;

  [[nodiscard]] std::size_t of(const char* status) const {
    return counts.contains(status) ? counts.at(status) : 0;
  }
};

Tally tally_of(const Design& design, const std::vector<Json>& outcomes) {
  Tally tally;
  std::size_t failures = 0;
  for (std::size_t member = 0; member < outcomes.size(); ++member) {
    const Json& found = outcomes[member];
    const std::string status = found["status"];
    ++tally.counts[status];
    if (status == outcome::unfinished) tally.signal = found.value("signal", tally.signal);
    if (status == outcome::done || status == outcome::unfinished ||
        ++failures > most_failures_listed)
      continue;
    warn(fmt::format("member {} ({} = {}) {}: {}", member, fmt::join(design.names(), ", "),
                     fmt::join(design.values(member), ", "),
                     status == outcome::error ? "could not run" : status,
                     found["message"].get<std::string>()));
  }
  return tally;
}

void print(const Arguments& arguments, const Json& totals) {
  if (arguments.has("json")) {
    std::cout << json_line(totals);
    return;
  }
  for (const auto& [name, value] : totals.items()) {
    if (value != 0 || name == outcome::done)
      std::cout << fmt::format(
          "{:<12}{}\n", name,
          value.is_string() ? printable(value.get<std::string>()) : value.dump());
  }
}

int conclude(const Arguments& arguments, const Design& design, const Folder& folder,
             const Members& members, std::vector<Json>& outcomes, std::size_t earlier) {
  const int own_signal = members.stop_signal();
  forget_interruption();
  std::ranges::replace(outcomes, Json(), Json{{"status", outcome::unfinished}});
  folder.write_summary(design, outcomes);
  const Tally tally = tally_of(design, outcomes);
  Json totals{{"members", design.size()}};
  for (const char* status :
       {outcome::done, outcome::halted, outcome::failed, outcome::error, outcome::unfinished})
    totals[status] = tally.of(status);
  totals["earlier"] = earlier;
  totals["summary"] = folder.file("summary.csv");
  if (design.has_shards() && tally.of(outcome::done) + tally.of(outcome::halted) == design.size())
    totals["hash"] = members.merge_shards();
  print(arguments, totals);
  if (tally.of(outcome::unfinished) > 0) {
    const int signal = own_signal != 0 ? own_signal : tally.signal != 0 ? tally.signal : SIGTERM;
    throw Interrupted(signal, fmt::format("{}; the same command goes on from here",
                                          signal == SIGALRM ? "out of time" : "interrupted"));
  }
  if (tally.of(outcome::error) > 0) return exit_status::bad_input;
  return tally.of(outcome::done) == design.size() ? exit_status::fine : exit_status::stopped;
}

}  // namespace

int ensemble_command(const Words& words) {
  const auto arguments = Arguments::parse(usage(), words);
  if (!arguments) return exit_status::fine;
  const Design design(*arguments);
  const auto out = arguments->text("out");
  if (!out) throw InputError("give --out, the folder for the results");
  Folder folder(*out);
  const Members members(*arguments, design, folder);
  Ranks ranks;
  const int threads = read_execution(*arguments).threads;
  const int cores = threads > 0 ? threads : ranks.launched() ? 1 : own_cores();
  std::vector<Json> outcomes;
  try {
    if (ranks.is_first()) folder.claim(plan_of(*arguments, design), arguments->has("force"));
  } catch (...) {
    dispatch(ranks, members, outcomes, 1);  // The others must hear that there is no work.
    throw;
  }
  for (std::size_t member = 0; ranks.is_first() && member < design.size(); ++member)
    outcomes.push_back(folder.outcome(member));
  const std::size_t earlier =
      outcomes.size() - static_cast<std::size_t>(std::ranges::count(outcomes, Json()));
  defer_signals();
  dispatch(ranks, members, outcomes, cores);
  return ranks.is_first() ? conclude(*arguments, design, folder, members, outcomes, earlier)
                          : exit_status::fine;
}

}  // namespace orrery::cli
