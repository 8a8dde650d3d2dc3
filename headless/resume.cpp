#include <utility>

#include "cli/scene_arguments.hpp"
#include "commands.hpp"
#include "orrery/internal/interrupt.hpp"
#include "soak_options.hpp"

namespace orrery::cli {
namespace {

Usage resume_usage() {
  return {
      "resume",
      "ARCHIVE [OPTIONS]",
      1,
      1,
      "Continues a run from its checkpoint or its last whole record, with the files that it was\n"
      "writing. A file that is named here gets the whole run, from its start.",
      {end_options("A new end, counted from the run's start (by default the one it had)"),
       {"Output (a FILE of - is standard output)", report_options()},
       {"Long runs", guard_options()},
       {"Input", {stored_ephemeris_option()}},
       speed_options()},
      "  orrery resume soak.orrery --wall-limit 23h\n"
      "  orrery resume soak.orrery --for 2e5yr --csv orbits.csv --elements\n"};
}

}  // namespace

int resume_command(const Words& words) {
  const auto arguments = Arguments::parse(resume_usage(), words);
  if (!arguments) return exit_status::fine;
  const SoakOptions guards = read_guards(*arguments);
  const Execution execution = read_stored_execution(*arguments);
  defer_signals();
  return soak_and_report(*arguments, guards, [&](SoakOptions options) {
    return Soak(arguments->operands()[0], read_end(*arguments), execution, std::move(options));
  });
}

}  // namespace orrery::cli
