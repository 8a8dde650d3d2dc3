#include "orrery/run.hpp"

#include <filesystem>

#include "commands.hpp"
#include "common/interrupt.hpp"
#include "common/scene_arguments.hpp"
#include "orrery/internal/helpers.hpp"
#include "soak.hpp"

namespace orrery::cli {
namespace {

Usage usage() {
  OptionGroup output{"Output (a FILE of - is standard output)", report_options()};
  output.options.insert(
      output.options.begin(),
      {"every", "DURATION|Nsteps", "Sample this often, from the start; by default only the end"});
  OptionGroup soak{"Long runs", guard_options()};
  soak.options.insert(
      soak.options.begin(),
      {{"archive", "FILE", "Record each sample in an archive, which orrery resume continues"},
       {"force", nullptr, "Overwrite an archive that exists"}});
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
          "  orrery run sol --until 2028-01-01 --center Earth --csv -\n"
          "  orrery run planets --for 1000yr --every 1yr --elements --units au --csv orbits.csv\n"
          "  orrery run bodies.csv --dt 1h --steps 10000 --every 100steps --dump run.dump\n"
          "  orrery run planets --integrator wh --add MPCORB.DAT.gz --limit 10000 \\\n"
          "      --for 1e5yr --every 100yr --archive soak.orrery --wall-limit 23h\n"
          "  orrery run sol --incl-scale 0 --assert-planar --json\n"};
}

void check_archive(const Arguments& arguments, const std::optional<std::string>& path) {
  for (const std::string option : {"wall-limit", "checkpoint-every", "force"}) {
    if (arguments.has(option) && !path) throw InputError("--" + option + " needs --archive");
  }
  if (!path) return;
  if (*path == "-") throw InputError("--archive: an archive must be an ordinary file");
  std::error_code ignored;
  for (const std::string& input : input_files(arguments)) {
    if (std::filesystem::equivalent(input, *path, ignored)) {
      throw InputError(*path + ": this is an input, and would be overwritten");
    }
  }
  if (std::filesystem::is_regular_file(*path, ignored) && !arguments.has("force")) {
    throw InputError(*path +
                     " exists; orrery resume continues an archive, and --force overwrites it");
  }
}

}  // namespace

int run_command(const Words& words) {
  const auto arguments = Arguments::parse(usage(), words);
  if (!arguments) return exit_status::fine;
  const std::string& name = arguments->operands()[0];
  const Limits limits(*arguments);
  const Execution execution = read_execution(*arguments);
  const auto every = arguments->get("every", read_interval);
  const auto path = arguments->text("archive");
  check_archive(*arguments, path);
  const Outputs outputs = read_outputs(*arguments);
  Scene scene = read_scene(name, *arguments);
  read_end(*arguments, scene);

  Words reserved = input_files(*arguments);
  if (path) reserved.insert(reserved.end(), {*path, checkpoint_of(*path)});
  Recorder recorder(outputs, reserved,
                    path ? Recorder::Writing::in_place : Recorder::Writing::on_commit);
  check_standard_output(*arguments, recorder);
  if (!path) {
    Run run = in_scene(name, [&] { return Run(take_bodies(scene), every, execution); });
    recorder.find_center(run.world(), scene);
    recorder.begin();
    return Soak{*arguments, limits, scene, Budget(run.world()), recorder}.finish(run);
  }
  // A wrong name must show before the archive exists.
  if (!outputs.center.empty())
    recorder.find_center(in_scene(name, [&] { return make_world(scene, execution); }), scene);
  defer_signals();
  ArchivedRun run(*path, take_bodies(scene),
                  {every, execution, arguments->has("force"),
                   write_note({outputs, limits.max_energy_error}, *path)});
  recorder.begin();
  return Soak{*arguments, limits, scene, Budget(run.run().world()), recorder}.finish(run, *path);
}

}  // namespace orrery::cli
