#include "store/archive_reader.hpp"

#include <fmt/core.h>

#include "orrery/version.hpp"
#include "spk/ephemeris.hpp"

namespace orrery::archive {

Reader::Reader(const File& file, const Execution& execution)
    : file_(file),
      execution_(execution),
      frames_(in_context(file.path(), [&] { return Frames(file); })) {}

std::size_t Reader::records() const {
  return frames_.last().index + (frames_.ends_damaged() ? 1 : 0);
}

std::vector<std::string> Reader::notices() const {
  std::vector<std::string> all;
  if (frames_.last().numerics > numerics_version) {
    all.push_back(fmt::format(
        "{} was written with numerics version {} and this is version {}, so what is computed from "
        "it, samples between steps included, can differ in the last bits",
        file_.path(), frames_.last().numerics, numerics_version));
  }
  if (frames_.cut_short()) {
    all.push_back(fmt::format("{} ends in an unfinished record, which is left out", file_.path()));
  }
  return all;
}

Opening Reader::opening() const {
  Opening first = in_context(file_.path() + ": the scene's record",
                             [&] { return read_opening(frames_.tables(frames_.head(0))); });
  Ephemeris& ephemeris = first.scene.settings.ephemeris;
  in_context(file_.path(), [&] { spk::supply(ephemeris, execution().ephemeris); });
  keep(ephemeris);
  for (const Ephemeris::File& kernel : ephemeris.files) first.scene.inputs.push_back(kernel.path);
  return first;
}

Execution Reader::execution() const {
  const std::scoped_lock lock(keeping_);
  return execution_;
}

void Reader::keep(const Ephemeris& ephemeris) const {
  const std::scoped_lock lock(keeping_);
  if (ephemeris.kernel) execution_.ephemeris = ephemeris;
}

void Reader::check(std::size_t record) const {
  in_context(fmt::format("{}: record {}", file_.path(), record),
             [&] { return frames_.packed(frames_.head(record + 1)); });
}

Snapshot Reader::snapshot(std::size_t record) const {
  return in_context(fmt::format("{}: record {}", file_.path(), record), [&] {
    if (record >= records()) throw InputError(fmt::format("there are only {}", records()));
    Snapshot found = read_snapshot(frames_.tables(frames_.head(record + 1)), execution());
    keep(found.world.execution().ephemeris);
    const Stamp now = found.world.now();
    if (found.plan.sampled.step != now.step || found.plan.sampled < now) {
      throw InputError("its sample is not in its step");
    }
    return found;
  });
}

std::pair<Run, History> Reader::run_after(std::size_t records) const {
  if (records == 0) {
    Opening first = opening();
    return {in_context(
                file_.path(),
                [&] { return RunAccess::begin(std::move(first.scene), first.every, execution()); }),
            History{}};
  }
  Snapshot last = snapshot(records - 1);
  last.history.close_record();
  return {in_context(file_.path(),
                     [&] { return RunAccess::restore(last.plan, std::move(last.world)); }),
          std::move(last.history)};
}

}  // namespace orrery::archive
