#include "recorder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "common/scene_arguments.hpp"
#include "common/terminal.hpp"
#include "orrery/dump.hpp"
#include "summary.hpp"

namespace orrery::cli {

std::vector<Option> output_options() {
  return {{"csv", "FILE", "Write the bodies' states"},
          {"units", "km|au|sim", "The units of the CSV; by default km"},
          {"center", "NAME", "Give the CSV relative to this body"},
          {"elements", nullptr, "Write orbital elements in place of states"},
          {"dump", "FILE", "Write the exact bits, for orrery diff"},
          {"events", "FILE", "Write the events as JSON Lines"}};
}

Outputs read_outputs(const Arguments& arguments, const Outputs& before) {
  Outputs now = before;
  now.units = arguments.get("units", parse_choice<Units>).value_or(now.units);
  now.elements = now.elements || arguments.has("elements");
  now.center = arguments.text("center").value_or(now.center);
  if (!now.has_format_of(before)) now.files[Outputs::csv] = {now.files[Outputs::csv].path};
  for (std::size_t k = 0; k < now.files.size(); ++k) {
    std::error_code ignored;
    const auto path = arguments.text(Outputs::names[k]);
    if (path && !std::filesystem::equivalent(*path, now.files[k].path, ignored))
      now.files[k] = {*path};
  }
  if (now.files[Outputs::events].bytes == 0) now.further_events = 0;
  for (const char* option : {"units", "center", "elements"}) {
    if (arguments.has(option) && now.files[Outputs::csv].path.empty()) {
      warn(fmt::format("--{} has no effect without --csv", option));
    }
  }
  return now;
}

Recorder::Recorder(Outputs outputs, std::vector<std::string> inputs, Writing writing)
    : outputs_(std::move(outputs)),
      files_(std::move(inputs)),
      format_{outputs_.units, outputs_.elements, {}},
      samples_(std::numeric_limits<std::size_t>::max()) {
  for (std::size_t k = 0; k < streams_.size(); ++k) {
    const Outputs::File& file = outputs_.files[k];
    if (file.path.empty()) continue;
    streams_[k] =
        writing == Writing::in_place ? &files_.open_in_place(file.path) : &files_.open(file.path);
    samples_ = std::min(samples_, file.samples);
  }
}

void Recorder::find_center(const World& first, const Scene& scene) {
  const auto spawns_it = [&](const Command& command) {
    const auto* spawn = std::get_if<Spawn>(&command.action);
    return spawn != nullptr && spawn->body.name == outputs_.center;
  };
  if (outputs_.center.empty() || std::ranges::any_of(scene.commands, spawns_it)) return;
  format_.center = in_scene("--center", [&] { return first.id_of(outputs_.center); });
}

void Recorder::begin() {
  for (std::size_t k = 0; k < streams_.size(); ++k) {
    if (streams_[k] == nullptr) continue;
    files_.keep_only(*streams_[k], outputs_.files[k].bytes);
    if (outputs_.files[k].bytes > 0) continue;
    if (k == Outputs::csv) write_csv_header(*streams_[k], format_);
    if (k == Outputs::dump) write_dump_header(*streams_[k]);
  }
  files_.flush();
}

std::ostream* Recorder::due(Outputs::Kind kind) const {
  return samples_ >= outputs_.files[kind].samples ? streams_[kind] : nullptr;
}

void Recorder::record(const World& sample) {
  if (!outputs_.center.empty() && !format_.center) {
    for (const BodyId id : sample.ids()) {
      if (sample.body(id).name == outputs_.center) format_.center = id;
    }
  }
  if (format_.center && !sample.contains(*format_.center) &&
      !std::exchange(center_is_gone_, true)) {
    warn(fmt::format("{} is gone by step {}, so later rows have their default centre",
                     outputs_.center, sample.now().step));
  }
  if (std::ostream* out = due(Outputs::csv)) write_csv_sample(*out, sample, format_);
  if (std::ostream* out = due(Outputs::dump)) write_dump_sample(*out, sample);
  if (due(Outputs::events) != nullptr) outputs_.further_events = events_ = 0;
  if (samples_ < std::numeric_limits<std::size_t>::max()) ++samples_;
  files_.check();
}

void Recorder::record(const Event& event, const Date& epoch) {
  std::ostream* out = due(Outputs::events);
  if (out != nullptr && ++events_ > outputs_.further_events) *out << event_json(event, epoch);
  files_.check();
}

void Recorder::record(Record stored, bool ends_run) {
  const Date epoch = stored.world.settings().epoch;
  for (const Event& event : stored.events) record(event, epoch);
  World sample = std::move(stored).sample();
  if (ends_run) {
    for (const Event& event : sample.take_events()) record(event, epoch);
  }
  record(sample);
}

Outputs Recorder::progress() {
  files_.flush();
  Outputs now = outputs_;
  now.further_events = std::max(events_, outputs_.further_events);
  for (std::size_t k = 0; k < streams_.size(); ++k) {
    if (streams_[k] != nullptr) now.files[k].bytes = files_.secure(*streams_[k]);
  }
  return now;
}

}  // namespace orrery::cli
