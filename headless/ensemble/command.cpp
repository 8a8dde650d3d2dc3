#include <fmt/format.h>

#include <iostream>

#include "commands.hpp"
#include "dispatch.hpp"
#include "encounters.hpp"
#include "orrery/internal/helpers.hpp"
#include "orrery/internal/interrupt.hpp"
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
      "  orrery ensemble small-bodies --clones 1000 --covariance sbdb.json --until 2033 --out "
      "risk\n"
      "  mpirun orrery ensemble belt --count 1e6 --shards 256 --csv end.csv --out belt\n"};
}

// All that decides the files. It throws for what would stop every member.
Json plan_of(const Arguments& arguments, const Design& design, int numerics) {
  const Words fingerprints = design.fingerprints();
  Scene scene = *design.loaded(0);
  std::ranges::for_each(scene.warnings, warn);
  const auto every = arguments.get("every", read_interval);
  try {
    const Run run = in_context(arguments.operands()[0], [&] {
      return Run(take_bodies(scene), every, read_execution(arguments));
    });
    const Outputs centre{.center = arguments.text("center").value_or(""),
                         .resonances = arguments.all("resonance")};
    Recorder(centre, {}).find_center(run.world(), scene);
  } catch (const SimulationError&) {  // That is the first member's own failure.
  }

  Arguments::Values options = arguments.values();
  for (const char* free : {"out", "force", "json", "threads", "simd", "wall-limit",
                           "checkpoint-every", "add", "script"})
    options.erase(free);
  return Json::parse(json_line({{"format", plan_format},
                                {"numerics_version", numerics},
                                {"members", design.size()},
                                {"options", options},
                                {"scenes", fingerprints}}));
}

void warn_of_failures(const Design& design, const std::vector<Json>& outcomes) {
  std::size_t failures = 0;
  for (std::size_t member = 0; member < outcomes.size(); ++member) {
    const Json& found = outcomes[member];
    const std::string status = found["status"];
    if (status == outcome::done || status == outcome::unfinished ||
        ++failures > most_failures_listed)
      continue;
    warn(fmt::format("member {} ({} = {}) {}: {}", member, fmt::join(design.names(), ", "),
                     fmt::join(design.values(member), ", "),
                     status == outcome::error ? "could not run" : status,
                     found["message"].get<std::string>()));
  }
}

void print(const Arguments& arguments, const Json& totals) {
  if (arguments.has("json")) {
    std::cout << json_line(totals);
    return;
  }
  for (const auto& [name, value] : totals.items()) {
    if (value == 0 && name != outcome::done && !name.starts_with("hit")) continue;
    std::cout << fmt::format("{:<11} {}\n", name,
                             value.is_string()         ? printable(value.get<std::string>())
                             : value.is_number_float() ? fmt::format("{:.7g}", value.get<double>())
                                                       : value.dump());
  }
}

int conclude(const Arguments& arguments, const Design& design, const Folder& folder,
             const Members& members, Outcomes& kept, std::ptrdiff_t earlier) {
  const int own_signal = members.stop_signal();
  forget_interruption();
  kept.finish();
  std::vector<Json> outcomes = kept.all();
  std::ranges::replace(outcomes, Json(), Json{{"status", outcome::unfinished}});
  folder.write_summary(design, outcomes);
  warn_of_failures(design, outcomes);
  std::map<std::string, std::size_t> counts;
  int their_signal = 0;
  for (const Json& found : outcomes) {
    ++counts[found["status"].get<std::string>()];
    if (found["status"] == outcome::unfinished) their_signal = found.value("signal", their_signal);
  }
  Json totals{{"members", design.size()}};
  for (const char* status :
       {outcome::done, outcome::halted, outcome::failed, outcome::error, outcome::unfinished})
    totals[status] = counts[status];
  totals["earlier"] = earlier;
  totals.update(sum_up_encounters(outcomes));
  totals["summary"] = folder.file("summary.csv");
  if (design.has_shards() && counts[outcome::done] + counts[outcome::halted] == design.size())
    totals["hash"] = members.merge_shards();
  folder.flush();
  print(arguments, totals);
  if (counts[outcome::unfinished] > 0) {
    const int signal = own_signal != 0 ? own_signal : their_signal != 0 ? their_signal : SIGTERM;
    throw Interrupted(signal, fmt::format("{}; the same command goes on from here",
                                          signal == SIGALRM ? "out of time" : "interrupted"));
  }
  if (counts[outcome::error] > 0) return exit_status::bad_input;
  return counts[outcome::done] == design.size() ? exit_status::fine : exit_status::stopped;
}

}  // namespace

int ensemble_command(const Words& words) {
  const auto arguments = Arguments::parse(usage(), words);
  if (!arguments) return exit_status::fine;
  const auto out = arguments->text("out");
  Folder folder(out.value_or(""));
  const auto begun = out && !arguments->has("force") ? folder.method_of_numerics_1() : std::nullopt;
  const Design design(*arguments, begun);
  if (!out) throw InputError("give --out, the folder for the results");
  const Members members(*arguments, design, folder);
  Ranks ranks;
  const int threads = read_execution(*arguments).threads;
  const int cores = threads > 0 ? threads : ranks.launched() ? 1 : default_threads();
  std::optional<Outcomes> outcomes;
  try {
    if (ranks.is_first()) {
      folder.claim(plan_of(*arguments, design, begun ? 1 : numerics_version),
                   {design.loaded(0)->inputs, arguments->has("force")});
      outcomes.emplace(folder, design.size());
    }
  } catch (...) {
    dispatch(ranks, members, nullptr, 1);  // The others must hear that there is no work.
    throw;
  }
  const auto earlier = outcomes ? std::ranges::count_if(outcomes->all(), &Json::is_object) : 0;
  defer_signals();
  dispatch(ranks, members, outcomes ? &*outcomes : nullptr, cores);
  if (outcomes) return conclude(*arguments, design, folder, members, *outcomes, earlier);
  folder.flush();
  return exit_status::fine;
}

}  // namespace orrery::cli
