#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "cli/scene_arguments.hpp"
#include "cli/terminal.hpp"
#include "commands.hpp"
#include "orrery/archive.hpp"
#include "orrery/internal/helpers.hpp"
#include "orrery/internal/json.hpp"
#include "summary.hpp"

namespace orrery::cli {
namespace {

constexpr std::uintmax_t most_checked_unasked = std::uintmax_t{1} << 30;  // Bytes.

Usage info_usage() {
  return {
      "info",
      "FILE [OPTIONS]",
      1,
      1,
      "Describes an archive, a dump, a scene, a table or a catalogue. Exits with 2 if an archive\n"
      "is damaged, and with 1 if a replay differs.",
      {{"Options",
        {{"check", nullptr, "Check every record's checksum, even in an archive over 1 GiB"},
         {"replay", nullptr, "Compute each record from the one before, and compare"},
         {"json", nullptr, "Print one JSON object"}}},
       {"Input", {stored_ephemeris_option()}},
       speed_options()},
      "  orrery info soak.orrery\n  orrery info soak.orrery --replay\n  orrery info "
      "MPCORB.DAT.gz\n"};
}

void describe_world(const Settings& settings, std::size_t bodies, Json& all) {
  all.update({{"bodies", bodies},
              {"integrator", name_of(settings.integrator)},
              {"forces", name_of(settings.forces)},
              {"collisions", name_of(settings.collisions)},
              {"step_length", to_string(Duration{settings.dt})}});
}

void describe_scene(const Scene& scene, Json& all) {
  all["scene"] = scene.name;
  if (!scene.description.empty()) all["description"] = scene.description;
  all["epoch"] = to_string(scene.settings.epoch);
  describe_world(scene.settings, scene.bodies.size(), all);
  if (!scene.settings.ephemeris.empty()) all["ephemeris"] = to_string(scene.settings.ephemeris);
  all["commands"] = scene.commands.size();
}

void describe_last(Record record, Json& all) {
  all["finished"] = record.last;
  // Without its callable force or its kernel, a run can only be described at the whole step before
  // the sample.
  const Settings settings = record.world.settings();
  const bool has_callable = std::ranges::count(settings.added_forces, "callable", &Force::kind) > 0;
  if (has_callable || !settings.ephemeris.empty()) all["self_contained"] = false;
  const bool whole = !has_callable && (settings.ephemeris.empty() || settings.ephemeris.kernel);
  const World sample = whole ? std::move(record).sample() : std::move(record.world);
  describe_world(sample.settings(), sample.size(), all);
  all.update({{"last_step", sample.now().step},
              {"last_date", to_string(sample.date())},
              {"hash", hash(sample)}});
}

// Returns what is wrong with it.
std::vector<std::string> describe_archive(const Archive& archive, bool check, Json& all) {
  all.update({{"kind", "archive"},
              {"format", archive.format()},
              {"numerics_version", archive.numerics()}});
  std::vector<std::string> faults;
  const auto attempt = [&](const auto& read) {
    try {
      read();
    } catch (const InputError& error) {
      if (std::ranges::find(faults, error.what()) == faults.end())
        faults.emplace_back(error.what());
    }
  };
  attempt([&] {
    describe_scene(archive.scene(), all);
    if (const auto every = archive.every()) {
      const auto* steps = std::get_if<Steps>(&*every);
      all["every"] = steps != nullptr ? fmt::format("{} steps", steps->count)
                                      : to_string(std::get<Duration>(*every));
    }
  });
  all["records"] = archive.size();
  all["finished"] = false;
  for (std::size_t index = 0; check && index < archive.size() && faults.size() < 100; ++index) {
    attempt([&] { archive.check(index); });
  }
  if (archive.size() > 0) attempt([&] { describe_last(archive.record(archive.size() - 1), all); });
  all["checksums"] = !faults.empty() ? "damaged"
                     : check         ? "sound"
                                     : "not checked; --check does that";
  return faults;
}

void print(const Json& all, bool as_json) {
  if (as_json) {
    std::cout << json_line(all);
    return;
  }
  for (const auto& item : all.items()) {
    std::string label = item.key();
    std::ranges::replace(label, '_', ' ');
    label[0] = static_cast<char>(label[0] - 'a' + 'A');
    const Json& value = item.value();
    std::cout << fmt::format("{:<18}{}\n", label,
                             value.is_string()    ? printable(value.get<std::string>())
                             : value.is_boolean() ? (value.get<bool>() ? "yes" : "no")
                                                  : with_commas(value.get<std::int64_t>()));
  }
}

int show_archive(const Arguments& arguments, const std::string& path) {
  const Archive archive(path, read_stored_execution(arguments));
  std::ranges::for_each(archive.notices(), warn);
  std::error_code ignored;
  const std::uintmax_t bytes = std::filesystem::file_size(path, ignored);
  Json all;
  const auto faults =
      describe_archive(archive, bytes <= most_checked_unasked || arguments.has("check"), all);
  all["bytes"] = bytes;
  std::optional<Difference> difference;
  if (arguments.has("replay") && faults.empty()) {
    ProgressBar bar(true);
    std::size_t index = 0;
    for (; index < archive.size(); ++index) {
      difference = archive.replay(index);
      if (difference) break;
      bar.show(static_cast<double>(index) / static_cast<double>(archive.size()));
    }
    all["replay"] = difference ? "differs" : "identical";
    if (difference) all["differing_record"] = index;
  }
  print(all, arguments.has("json"));
  std::ranges::for_each(faults, warn);
  if (!faults.empty())
    throw InputError(path + " is damaged; orrery export writes its other records");
  if (!difference) return exit_status::fine;
  (arguments.has("json") ? std::cerr : std::cout)
      << report_difference(*difference, "stored", "replayed");
  return exit_status::difference;
}

bool is_dump(const std::string& path) {
  std::error_code ignored;
  std::string start(12, ' ');
  if (std::filesystem::is_regular_file(path, ignored))
    std::ifstream(path).read(start.data(), std::ssize(start));
  return start == "orrery-dump ";
}

}  // namespace

int info_command(const Words& words) {
  const auto arguments = Arguments::parse(info_usage(), words);
  if (!arguments) return exit_status::fine;
  const std::string& path = arguments->operands()[0];
  if (is_archive(path)) return show_archive(*arguments, path);
  if (arguments->has("replay") || arguments->has("check"))
    throw InputError(path + ": this is not an archive");
  Json all;
  if (is_dump(path)) {
    const Comparison itself = compare_dumps(path, path);
    all = {{"kind", "dump"},
           {"numerics_version", itself.numerics_a},
           {"samples", itself.equal_samples}};
  } else if (const auto catalogue = describe_catalogue(path)) {
    all = {{"kind", catalogue->format},
           {"bodies", catalogue->bodies},
           {"earliest_epoch", to_string(catalogue->earliest)},
           {"latest_epoch", to_string(catalogue->latest)}};
  } else {
    const Scene scene = load_scene(path);
    std::ranges::for_each(scene.warnings, warn);
    all["kind"] = "scene";
    describe_scene(scene, all);
  }
  print(all, arguments->has("json"));
  return exit_status::fine;
}

}  // namespace orrery::cli
