#include <algorithm>

#include "commands.hpp"
#include "common/interrupt.hpp"
#include "common/scene_arguments.hpp"
#include "orrery/internal/helpers.hpp"
#include "soak.hpp"

namespace orrery::cli {
namespace {

Usage usage() {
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
       speed_options()},
      "  orrery resume soak.orrery --wall-limit 23h\n"
      "  orrery resume soak.orrery --for 2e5yr --csv orbits.csv --elements\n"};
}

// Gives the files the records that they lack.
void catch_up(Recorder& recorder, const Archive& archive, const ArchivedRun& run) {
  ProgressBar bar(true);
  for (std::size_t index = recorder.samples(); index < run.records(); ++index) {
    if (const int signal = interruption())
      throw Interrupted(signal, "interrupted; the run can be resumed again");
    recorder.record(archive.record(index), index + 1 == run.records() && run.run().done());
    bar.show(static_cast<double>(index) / static_cast<double>(run.records()));
  }
}

// The CSV is about to start again in another format. Were the program killed meanwhile, the old
// checkpoint would join the two formats in one file.
void forget_progress(ArchivedRun& run, RunNote note, const std::string& path) {
  if (run.run().done()) return run.finish();
  for (Outputs::File& file : note.outputs.files) file = {file.path};
  run.checkpoint(write_note(note, path));
}

}  // namespace

int resume_command(const Words& words) {
  const auto arguments = Arguments::parse(usage(), words);
  if (!arguments) return exit_status::fine;
  const std::string& path = arguments->operands()[0];
  Limits limits(*arguments);
  const Execution execution = read_execution(*arguments);
  defer_signals();
  ArchivedRun run = ArchivedRun::resume(path, read_end(*arguments), execution);
  std::ranges::for_each(run.take_warnings(), warn);
  const RunNote note = read_note(run.note(), path, *arguments);
  if (!limits.max_energy_error) limits.max_energy_error = note.max_energy_error;

  const Outputs outputs = read_outputs(*arguments, note.outputs);
  Recorder recorder(outputs, {path, checkpoint_of(path)}, Recorder::Writing::in_place);
  check_standard_output(*arguments, recorder);
  const Archive archive(path, execution);
  Scene scene = archive.scene();
  const Budget first = [&] {
    const World at_epoch =
        in_scene(path, [&] { return make_world(take_bodies(scene), execution); });
    recorder.find_center(at_epoch, scene);
    return Budget(at_epoch);
  }();

  if (!outputs.has_format_of(note.outputs))
    forget_progress(run, {outputs, limits.max_energy_error}, path);
  recorder.begin();
  catch_up(recorder, archive, run);
  if (!run.run().done())
    run.checkpoint(write_note({recorder.progress(), limits.max_energy_error}, path));
  return Soak{*arguments, limits, scene, first, recorder}.finish(run, path);
}

}  // namespace orrery::cli
