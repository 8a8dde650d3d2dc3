#include "member.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include "common/interrupt.hpp"
#include "energy_guard.hpp"
#include "orrery/internal/ensemble.hpp"
#include "pacer.hpp"

namespace orrery::cli {
namespace {

constexpr int most_warnings = 10;  // Members mostly have the same ones.

Json stopped(const char* status, const std::string& message) {
  return {{"status", status}, {"message", message}};
}

Json describe(const ArchivedRun& run, Record last, const Budget& first) {
  std::int64_t events = 0;
  for (const Event::Kind kind : choices<Event::Kind>()) events += run.recorded(kind);
  std::int64_t merges = run.recorded(Event::Kind::merge);
  const auto halt = std::ranges::find(last.events, Event::Kind::halt, &Event::kind);
  const std::string message = halt != last.events.end() ? halt->text : "";
  World end = std::move(last).sample();
  for (const Event& event : end.take_events()) {
    ++events;
    merges += event.kind == Event::Kind::merge ? 1 : 0;
  }
  return {{"status", end.halted() ? outcome::halted : outcome::done},
          {"steps", run.run().steps()},
          {"jd_tdb", end.date().jd},
          {"bodies", end.size()},
          {"hash", hash(end)},
          {"energy_error", first.drift_to(Budget(end)).energy},
          {"events", events},
          {"merges", merges},
          {"message", end.halted() ? message : ""}};
}

ArchivedRun resumed(const std::string& path, const Scene& scene, const Execution& execution) {
  try {
    if (fingerprint(Archive(path).scene()) != fingerprint(scene))
      throw InputError("it holds another scene");
    return ArchivedRun::resume(path, scene.end, execution);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}; remove {} to run this member afresh", error.what(), path));
  }
}

// A merge has every shard open at once.
void allow_many_files() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

Members::Members(const Arguments& arguments, const Design& design, const Folder& folder)
    : arguments_(arguments),
      design_(design),
      folder_(folder),
      limits_(arguments),
      execution_(read_execution(arguments)),
      every_(arguments.get("every", read_interval)),
      outputs_(read_outputs(arguments)) {
  for (std::size_t k = 0; k < outputs_.files.size(); ++k) {
    const std::string& name = outputs_.files[k].path;
    if (name == "-" || std::ranges::count(name, '/') > 0)
      throw InputError(
          fmt::format("--{}: expected a plain name, for files in --out", Outputs::names[k]));
    if (!name.empty() && std::ranges::count(outputs_.files, name, &Outputs::File::path) > 1)
      throw InputError(fmt::format("{}: two outputs cannot share a file", name));
  }
}

void Members::warn_of(std::size_t member, const std::string& warning) const {
  const int earlier = warnings_.fetch_add(warnings_ <= most_warnings ? 1 : 0);
  if (earlier < most_warnings) warn(fmt::format("member {}: {}", member, warning));
  if (earlier == most_warnings) warn("further warnings are not shown");
}

void Members::advance(ArchivedRun& run, const Budget& first, std::size_t member) const {
  const bool planar = arguments_.has("assert-planar");
  const World& world = run.run().world();
  EnergyGuard guard(first, limits_.max_energy_error);
  Pacer pacer(
      run.run(), [&](std::int64_t steps) { return run.advance(steps); }, false);
  for (Stopwatch since_checkpoint;;) {
    if (planar) assert_planar(world);
    // The rest of a diagnosis depends on where the run was resumed.
    if (const auto diagnosis = guard.check(world, run.run().done()))
      throw SimulationError(diagnosis->substr(0, diagnosis->find(". ")));
    if (run.run().done()) return;
    const int signal = stop_signal();
    if (signal != 0 || since_checkpoint.seconds() >= limits_.checkpoint_seconds) {
      run.checkpoint();
      since_checkpoint = {};
    }
    if (signal != 0) throw Interrupted(signal);
    pacer.advance(guard.steps_to_check(world), planar);
    for (const std::string& warning : run.take_warnings()) warn_of(member, warning);
    for (const Event& event : run.take_events()) {
      if (event.kind == Event::Kind::rejection || event.kind == Event::Kind::impossible)
        warn_of(member, event.text);
    }
  }
}

void Members::write_files(const std::string& prefix, const Scene& scene, std::size_t records,
                          const std::function<Record(std::size_t)>& record) const {
  Outputs outputs = outputs_;
  if (std::ranges::count(outputs.files, "", &Outputs::File::path) == std::ssize(outputs.files))
    return;
  for (Outputs::File& file : outputs.files) file.path.insert(0, file.path.empty() ? "" : prefix);
  Recorder recorder(outputs, {}, Recorder::Writing::on_commit);
  if (!outputs.center.empty()) recorder.find_center(make_world(scene, {1, execution_.simd}), scene);
  recorder.begin();
  for (std::size_t index = 0; index < records; ++index) {
    throw_if_interrupted();
    Record next = record(index);
    const bool ends_run = next.last;
    recorder.record(std::move(next), ends_run);
  }
  recorder.files().commit();
}

Json Members::finish(std::size_t member, const Execution& execution) const {
  const std::string path = folder_.archive(member);
  const Scene scene = design_.scene(member);
  ArchivedRun run = std::filesystem::exists(path) ? resumed(path, scene, execution)
                                                  : ArchivedRun(path, scene, {every_, execution});
  const Budget first(make_world(scene, execution));
  std::optional<std::string> failure;
  try {
    advance(run, first, member);
  } catch (const SimulationError& error) {
    failure = error.what();
  } catch (const FailedAssertion& error) {
    failure = error.what();
  }
  run.finish();
  const Archive archive(path, execution);
  if (!design_.has_shards()) {
    write_files(folder_.file(member, "-"), scene, archive.size(),
                [&](std::size_t index) { return archive.record(index); });
  }
  Json result = failure ? stopped(outcome::failed, *failure)
                        : describe(run, archive.record(archive.size() - 1), first);
  if (const auto warning = energy_warning(result.value("energy_error", 0.0)))
    warn_of(member, *warning);
  Words endings{".orrery"};
  for (const Outputs::File& file : outputs_.files) {
    if (!file.path.empty() && !design_.has_shards()) endings.push_back('-' + file.path);
  }
  folder_.keep_outcome(member, result, endings);
  return result;
}

Json Members::run(std::size_t member, int threads) const {
  try {
    try {
      return finish(member, {threads, execution_.simd});
    } catch (const SimulationError& error) {  // At the epoch, before there was an archive.
      Json result = stopped(outcome::failed, error.what());
      folder_.keep_outcome(member, result, {});
      return result;
    }
  } catch (const Interrupted& interrupted) {
    return {{"status", outcome::unfinished}, {"signal", interrupted.signal}};
  } catch (const std::runtime_error& error) {
    return stopped(outcome::error, error.what());
  } catch (const std::bad_alloc&) {
    return stopped(outcome::error, "there is not enough memory for this run");
  }
}

std::string Members::merge_shards() const {
  allow_many_files();
  std::vector<Archive> archives;
  archives.reserve(design_.size());
  for (std::size_t k = 0; k < design_.size(); ++k)
    archives.emplace_back(folder_.archive(k), execution_);
  const auto scene = design_.loaded(0);
  const auto merged = [&](std::size_t index) {
    std::vector<Record> parts;
    parts.reserve(archives.size());
    for (const Archive& archive : archives) parts.push_back(archive.record(index));
    return orrery::merge_shards(*scene, parts);
  };
  write_files(folder_.file("merged-"), *scene, archives[0].size(), merged);
  return hash(merged(archives[0].size() - 1).sample());
}

}  // namespace orrery::cli
