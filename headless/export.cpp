#include <fmt/core.h>

#include <algorithm>

#include "cli/scene_arguments.hpp"
#include "cli/terminal.hpp"
#include "commands.hpp"
#include "orrery/archive.hpp"
#include "orrery/internal/interrupt.hpp"
#include "orrery/internal/recorder.hpp"
#include "soak_options.hpp"

namespace orrery::cli {
namespace {

Usage export_usage() {
  OptionGroup output{"Output (a FILE of - is standard output)", output_options()};
  output.options.push_back(force_option());
  return {
      "export",
      "ARCHIVE [OPTIONS]",
      1,
      1,
      "Writes the files that the archived run would have written. A damaged record is named and\n"
      "left out, and the exit status is then 2.",
      {output,
       {"One record (by default all of them)",
        {{"record", "N", "This one, counted from 0"},
         {"step", "N", "The last one up to this step"},
         {"date", "DATE", "The one nearest to this date"},
         {"last", nullptr, "The last one"}}},
       {"Input", {stored_ephemeris_option()}},
       speed_options()},
      "  orrery export soak.orrery --csv orbits.csv --elements --units au\n"
      "  orrery export soak.orrery --date 2100-01-01 --csv -\n"};
}

std::pair<std::size_t, std::size_t> read_range(const Arguments& arguments, const Archive& archive) {
  const std::array options{"record", "step", "date", "last"};
  const auto given =
      std::ranges::count_if(options, [&](const char* name) { return arguments.has(name); });
  if (given > 1) throw InputError("give only one of --record, --step, --date and --last");
  if (archive.size() == 0) throw InputError(arguments.operands()[0] + " has no record yet");
  if (given == 0) return {0, archive.size()};
  std::optional<std::size_t> index =
      arguments.count("record", 0, archive.size() - 1).value_or(archive.size() - 1);
  if (const auto step = arguments.count("step", 0, most_steps))
    index = archive.up_to(static_cast<std::int64_t>(*step));
  if (const auto date = arguments.get("date", read_date)) index = archive.nearest(*date);
  if (!index) throw InputError("the archive has no record that early");
  return {*index, *index + 1};
}

void find_center(Recorder& recorder, const World& first, const Archive& archive) {
  try {
    recorder.find_center(first, {});
  } catch (const InputError&) {  // It may have merged by now.
    const Scene scene = archive.scene();
    recorder.find_center(make_world(scene, first.execution()), scene);
  }
}

}  // namespace

int export_command(const Words& words) {
  const auto arguments = Arguments::parse(export_usage(), words);
  if (!arguments) return exit_status::fine;
  if (!arguments->has("spk") && std::ranges::none_of(Outputs::names, [&](const char* name) {
        return arguments->has(name);
      })) {
    throw InputError("give --csv, --dump, --events or --spk");
  }
  const Archive archive(arguments->operands()[0], read_stored_execution(*arguments));
  std::ranges::for_each(archive.notices(), warn);
  const auto [first, end] = read_range(*arguments, archive);
  const Safeguard safeguard{arguments->operands(), arguments->has("force")};
  const Outputs outputs = read_outputs(*arguments);
  if (!outputs.spk.empty() && end - first < archive.size())
    throw InputError("--spk: a kernel has the whole run, and not one record");
  Recorder recorder(outputs, safeguard);
  ProgressBar bar(!recorder.files().uses_standard_output());
  std::size_t damaged = 0;
  for (std::size_t index = first; index < end; ++index) {
    throw_if_interrupted();
    std::optional<Record> record;
    try {
      record = archive.record(index);
    } catch (const InputError& error) {
      warn(error.what());
      ++damaged;
      continue;
    }
    if (recorder.samples() == 0) {
      find_center(recorder, record->world, archive);
      recorder.begin();
    }
    const bool ends_run = record->last && index + 1 == archive.size();
    recorder.record(std::move(*record), ends_run);
    std::ranges::for_each(recorder.take_warnings(), warn);
    bar.show(static_cast<double>(index - first) / static_cast<double>(end - first));
  }
  if (recorder.samples() > 0) recorder.files().commit();
  if (damaged > 0)
    throw InputError(fmt::format("{} of {} records could not be read", damaged, end - first));
  if (!outputs.spk.empty()) {
    const World last = archive.record(end - 1).sample();
    const Scene scene = archive.scene();
    write_spk_file(outputs.spk, {scene.inputs, safeguard.force}, scene, last.time(),
                   last.execution(), [&](double share) { bar.show(share); });
  }
  return exit_status::fine;
}

}  // namespace orrery::cli
