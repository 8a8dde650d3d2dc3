#include "orrery/run.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/scene_arguments.hpp"
#include "commands.hpp"
#include "orrery/internal/helpers.hpp"
#include "orrery/internal/interrupt.hpp"
#include "orrery/internal/setup.hpp"
#include "soak_options.hpp"

namespace orrery::cli {
namespace {

Usage run_usage() {
  OptionGroup output{"Output (a FILE of - is standard output)", report_options()};
  output.options.insert(
      output.options.begin(),
      {"every", "DURATION|Nsteps", "Sample this often, from the start; by default only the end"});
  OptionGroup soak{"Long runs", guard_options()};
  soak.options.insert(
      soak.options.begin(),
      {"archive", "FILE", "Record each sample in an archive, which orrery resume continues"});
  return {"run",
          "SCENE [OPTIONS]",
          1,
          1,
          "Simulates SCENE: a built-in name (see orrery scenes), a .toml scene, a .csv table,\n"
          "a catalogue, or the scene of an archive.\n"
          "A DURATION has a unit: s, min, h, d, yr or tu. A DATE is ISO 8601 (UTC unless it ends\n"
          "in TDB or TT), a Julian date such as JD2461041.5, or now.",
          {end_options("The end (by default the scene's own)"), scene_options(), output, soak,
           speed_options()},
          "  orrery run sky --until 2028-01-01 --center Earth --csv -\n"
          "  orrery run planets --for 1000yr --every 1yr --elements --units au --csv orbits.csv\n"
          "  orrery run bodies.csv --for 10yr --every 30d --dump run.dump\n"
          "  orrery run planets --integrator wh --add MPCORB.DAT.gz --limit 10000 \\\n"
          "      --for 1e5yr --every 100yr --archive soak.orrery --wall-limit 23h\n"
          "  orrery run sol --incl-scale 0 --assert-planar --json\n"};
}

void check_archive(const Arguments& arguments, const std::optional<std::string>& path) {
  for (const std::string option : {"wall-limit", "checkpoint-every"}) {
    if (arguments.has(option) && !path) throw InputError("--" + option + " needs --archive");
  }
  const auto given = [&](const char* option) { return arguments.has(option); };
  if (given("force") && !path && !given("spk") && std::ranges::none_of(Outputs::names, given))
    throw InputError("--force needs --archive, or a file to write");
  if (!path) return;
  if (*path == "-" || descriptor_named(*path))
    throw InputError("--archive: an archive must be an ordinary file");
  // Before the scene is read, which can take minutes.
  Safeguard{arguments.operands(), given("force")}.require_writable(*path, Output::original);
}

void advise_on_far_end(const Arguments& arguments, const Scene& scene) {
  const auto* end = std::get_if<Date>(&scene.end);
  const auto given = [&](const char* option) { return arguments.has(option); };
  if ((scene.name != "sky" && scene.name != "ephemeris") || end == nullptr ||
      std::ranges::any_of(std::array{"start", "every", "watch", "events", "spk", "add", "script"},
                          given) ||
      std::abs(end->jd - scene.settings.epoch.jd) < 2 * days_between_stored)
    return;
  warn(fmt::format(
      "this integrates all the way; --start {} --steps 0 is there in seconds, and nearer to JPL",
      arguments.text("until").value_or("DATE")));
}

}  // namespace

int run_command(const Words& words) {
  const auto arguments = Arguments::parse(run_usage(), words);
  if (!arguments) return exit_status::fine;
  const std::string& name = arguments->operands()[0];
  const SoakOptions guards = read_guards(*arguments);
  const Execution execution = read_execution(*arguments);
  const auto every = arguments->get("every", read_interval);
  const auto path = arguments->text("archive");
  check_archive(*arguments, path);
  read_outputs(*arguments);  // Its mistakes show before the scene is read.
  Scene scene = read_scene(name, *arguments);
  read_end(*arguments, scene);
  settle(scene);
  require_served(scene);
  advise_on_far_end(*arguments, scene);

  if (path) defer_signals();
  return soak_and_report(*arguments, guards, [&](SoakOptions options) {
    return Soak(std::move(scene), every, execution, path, std::move(options));
  });
}

}  // namespace orrery::cli
