#include "orrery/internal/recorder.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/split.hpp>
#include <limits>
#include <utility>

#include "orrery/dump.hpp"
#include "orrery/internal/centres.hpp"
#include "orrery/internal/event_details.hpp"
#include "orrery/internal/helpers.hpp"
#include "orrery/internal/interrupt.hpp"
#include "orrery/internal/json.hpp"
#include "orrery/internal/say.hpp"
#include "orrery/spk.hpp"
#include "orrery/units.hpp"
#include "text/number.hpp"
#include "text/words.hpp"

namespace orrery {

namespace {

using Words = std::vector<std::string>;

std::string event_json(const Event& event, const Date& epoch) {
  Json line{{"kind", name_of(event.kind)},
            {"step", event.stamp.step},
            {"fraction", event.stamp.fraction},
            {"t", event.time.tu},
            {"jd_tdb", (epoch + event.time).jd}};
  if (event.body) line["body"] = *event.body;
  if (event.other) line["other"] = *event.other;
  if (event.speed > 0 || (event.other && event.kind < Event::Kind::ignition) ||
      event.kind == Event::Kind::burn || event.kind == Event::Kind::escape) {
    line["speed"] = event.speed;
    line["speed_km_s"] = event.speed * units::speed_km_s;
  }
  if (event.distance > 0 || event.kind == Event::Kind::eclipse ||
      event.kind == Event::Kind::transit) {
    line["distance"] = event.distance;
    line["distance_km"] = event.distance * units::au_km;
  }
  if (event.kind == Event::Kind::transit) {
    line["duration"] = event.duration;
    line["duration_s"] = event.duration * units::tu_s;
  }
  for (const auto& [name, value] : details_of(event, epoch)) line[name] = value;
  line["text"] = event.text;
  return json_line(line);
}

Words reserved_for(const std::optional<std::string>& archive, const std::string& kernel) {
  Words all = archive ? Words{*archive, checkpoint_of(*archive), outputs_of(*archive)} : Words{};
  if (!kernel.empty()) all.push_back(kernel);
  return all;
}

Resonance read_resonance(const std::string& typed, const World& world) {
  Words parts;
  boost::split(parts, typed, [](char c) { return c == ','; });
  const std::size_t colon = parts.back().find(':');
  if (parts.size() != 3 || colon == std::string::npos)
    throw InputError("expected INNER,OUTER,P:Q, such as Io,Europa,2:1");
  const auto [q, p] = std::minmax({text::parse_number(parts[2].substr(0, colon)),
                                   text::parse_number(parts[2].substr(colon + 1))});
  if (!(q >= 1 && p <= 1000 && p == std::floor(p) && q == std::floor(q)))
    throw InputError("P and Q must be whole numbers from 1 to 1000");
  const Resonance pair{world.id_of(text::trim(parts[0])), world.id_of(text::trim(parts[1])),
                       static_cast<int>(p), static_cast<int>(q)};
  if (pair.inner == pair.outer) throw InputError("it needs two different bodies");
  return pair;
}

}  // namespace

void write_spk_file(const std::string& path, const Safeguard& safeguard, Scene scene,
                    const Duration& end, const Execution& execution,
                    const std::function<void(double)>& progress) {
  OutputFiles files(safeguard);
  std::ostream& out = files.open(path);
  in_context(path, [&] {
    write_spk(out, std::move(scene), end, execution, [&](double share) {
      throw_if_interrupted();
      progress(share);
    });
  });
  files.commit();
}

Recorder::Recorder(Outputs outputs, Safeguard safeguard, const std::optional<std::string>& archive)
    : outputs_(std::move(outputs)),
      files_(safeguard, reserved_for(archive, outputs_.spk)),
      format_{outputs_.units,          outputs_.elements, {}, {}, outputs_.further_elements,
              outputs_.radial_velocity},
      samples_(std::numeric_limits<std::size_t>::max()) {
  if (!outputs_.spk.empty())
    OutputFiles(std::move(safeguard), reserved_for(archive, "")).open(outputs_.spk);
  for (std::size_t k = 0; k < streams_.size(); ++k) {
    const Outputs::File& file = outputs_.files[k];
    if (file.path.empty()) continue;
    const std::string refusal = fmt::format(
        "{} is not the file that this run was writing, and is left as it is; move it, name "
        "another with --{}, or overwrite it with --force",
        file.path, Outputs::names[k]);
    streams_[k] =
        archive ? &files_.open_in_place(file.path, file.written, refusal) : &files_.open(file.path);
    samples_ = std::min(samples_, file.samples);
  }
}

void Recorder::find_center(const World& first, const Scene& scene) {
  for (const std::string& typed : outputs_.resonances)
    format_.resonances.push_back(
        in_context("--resonance " + typed, [&] { return read_resonance(typed, first); }));
  const auto spawns_it = [&](const Command& command) {
    const auto* spawn = std::get_if<Spawn>(&command.action);
    return spawn != nullptr && spawn->body.name == outputs_.center;
  };
  if (outputs_.center.empty() || std::ranges::any_of(scene.commands, spawns_it)) return;
  in_context("--center", [&] { set_centre(format_, first, outputs_.center); });
}

void Recorder::begin() {
  files_.begin_in_place();
  for (std::size_t k = 0; k < streams_.size(); ++k) {
    if (streams_[k] == nullptr || outputs_.files[k].has_header()) continue;
    if (k == Outputs::csv) write_csv_header(*streams_[k], format_);
    if (k == Outputs::dump) write_dump_header(*streams_[k]);
  }
  files_.flush();
}

std::ostream* Recorder::due(Outputs::Kind kind) const {
  return samples_ >= outputs_.files[kind].samples ? streams_[kind] : nullptr;
}

void Recorder::record(const World& sample) {
  if (!outputs_.center.empty() && !format_.center && !format_.barycentre) {
    for (const BodyId id : sample.ids()) {
      if (sample.body(id).name == outputs_.center) format_.center = id;
    }
  }
  if (format_.center && !sample.contains(*format_.center) &&
      !std::exchange(center_is_gone_, true)) {
    warnings_.push_back(
        fmt::format("{} is gone by step {}, so later rows have their default centre",
                    outputs_.center, sample.now().step));
  }
  if (std::ostream* out = due(Outputs::csv)) write_csv_sample(*out, sample, format_);
  if (std::ostream* out = due(Outputs::dump)) write_dump_sample(*out, sample);
  if (due(Outputs::events) != nullptr) outputs_.further_events = events_ = 0;
  if (samples_ < std::numeric_limits<std::size_t>::max()) ++samples_;
  has_recorded_ = true;
  files_.check();
}

void Recorder::record(const Event& event, const Date& epoch) {
  std::ostream* out = due(Outputs::events);
  if (out != nullptr && ++events_ > outputs_.further_events) *out << event_json(event, epoch);
  has_recorded_ = has_recorded_ || out != nullptr;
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
    if (streams_[k] != nullptr) now.files[k].written = files_.secure(*streams_[k]);
  }
  return now;
}

std::string Recorder::keep_partial(std::int64_t step) {
  if (!has_recorded_) return "";
  const std::string mark = fmt::format("the run stopped short, at step {}", step);
  for (std::size_t k = 0; k < streams_.size(); ++k) {
    if (streams_[k] == nullptr || !files_.is_draft(*streams_[k])) continue;
    *streams_[k] << (k == Outputs::events
                         ? json_line({{"kind", "partial"}, {"step", step}, {"text", mark}})
                         : fmt::format("# partial: {}\n", mark));
  }
  const Words names = files_.commit_as_partial();
  return names.empty() ? ""
                       : fmt::format("; the samples so far are in {}, marked as partial",
                                     fmt::join(names, " and "));
}

}  // namespace orrery
