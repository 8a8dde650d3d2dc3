#include "member.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include "encounters.hpp"
#include "orrery/internal/ensemble.hpp"
#include "orrery/internal/interrupt.hpp"
#include "summary.hpp"

namespace orrery::cli {
namespace {

constexpr int most_warnings = 10;  // Members mostly have the same ones.

Json stopped(const char* status, const std::string& message) {
  return {{"status", status}, {"message", message}};
}

Json describe(const ArchivedRun& run, Record last, const Budget& first, bool may_stop) {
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
  Json all{{"status", end.halted() ? outcome::halted : outcome::done},
           {"steps", run.run().steps()},
           {"jd_tdb", end.date().jd},
           {"bodies", end.size()},
           {"hash", hash(end)},
           {"energy_error", first.drift_to(Budget(end)).energy},
           {"events", events},
           {"merges", merges},
           {"message", end.halted() ? message : ""}};
  if (end.settings().megno) add_chaos(all, end);
  if (may_stop) all["stopped"] = run.run().stopped() ? "true" : "false";
  return all;
}

void resume(std::optional<Soak>& soak, const std::string& path, const Scene& scene,
            const Execution& execution, const SoakOptions& options) {
  try {
    if (fingerprint(Archive(path, execution).scene()) != fingerprint(scene))
      throw InputError("it holds another scene");
    soak.emplace(path, scene.end, execution, options);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}; remove {} to run this member afresh", error.what(), path));
  }
}

template <class Work>
Json outcome_of(const Work& work) {
  try {
    return work();
  } catch (const SimulationError& error) {  // At the epoch, before there was an archive.
    Json result = stopped(outcome::failed, error.what());
    result["sizes"] = Json::object();
    return result;
  } catch (const Interrupted& interrupted) {
    return {{"status", outcome::unfinished}, {"signal", interrupted.signal}};
  } catch (const std::runtime_error& error) {
    return stopped(outcome::error, error.what());
  } catch (const std::bad_alloc&) {
    return stopped(outcome::error, "there is not enough memory for this run");
  }
}

// Each thread has a batch of archives open, and a merge has every shard's.
void allow_many_files() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

Members::Members(const Arguments& arguments, const Design& design, const Folder& folder)
    : design_(design),
      folder_(folder),
      guards_(read_guards(arguments)),
      execution_(read_execution(arguments)),
      every_(arguments.get("every", read_interval)),
      outputs_(read_outputs(arguments)) {
  guards_.force = false;
  allow_many_files();
  if (std::ranges::count(outputs_.spk, '/') > 0 ||
      (!outputs_.spk.empty() &&
       std::ranges::count(outputs_.files, outputs_.spk, &Outputs::File::path) > 0))
    throw InputError("--spk: expected a plain name of its own, for files in --out");
  if (!outputs_.spk.empty() && design.has_shards())
    throw InputError("--spk: the kernels of shards cannot be merged");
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

void Members::write_files(const std::string& prefix, const Scene& scene, std::size_t records,
                          const std::function<Record(std::size_t)>& record) const {
  Outputs outputs = outputs_;
  if (outputs.has_no_file()) return;
  outputs.spk.clear();
  for (Outputs::File& file : outputs.files) file.path.insert(0, file.path.empty() ? "" : prefix);
  Recorder recorder(outputs, {scene.inputs, true});
  if (!outputs.center.empty() || !outputs.resonances.empty())
    recorder.find_center(make_world(scene, {1, execution_.simd}), scene);
  recorder.begin();
  for (std::size_t index = 0; index < records; ++index) {
    throw_if_interrupted();
    Record next = record(index);
    const bool ends_run = next.last;
    recorder.record(std::move(next), ends_run);
  }
  std::ranges::for_each(recorder.take_warnings(), warn);
  recorder.files().commit(false);
}

// A failure of the power can leave an archive that was never flushed empty.
struct Members::Running {
  Running(const Members& all, std::size_t number, int threads)
      : member(number),
        path(all.folder_.archive(member)),
        scene(all.design_.scene(member)),
        execution{threads, all.execution_.simd, {}, scene.settings.ephemeris} {
    SoakOptions options = all.guards_;
    options.unflushed = true;
    options.on_warning = [&all, number](const std::string& text) { all.warn_of(number, text); };
    std::error_code missing;
    if (std::filesystem::file_size(path, missing) == 0) std::filesystem::remove(path);
    if (std::filesystem::exists(path)) {
      resume(soak, path, scene, execution, options);
    } else {
      soak.emplace(scene, all.every_, execution, path, options);
    }
  }

  std::size_t member;
  std::string path;
  Scene scene;
  Execution execution;
  std::optional<Soak> soak;
};

Json Members::finish(Running& running, const std::exception_ptr& thrown) const {
  const std::size_t member = running.member;
  const Scene& scene = running.scene;
  Soak& soak = running.soak.value();
  ArchivedRun& run = *soak.archived();
  std::optional<std::string> failure;
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const SimulationError& error) {
    failure = error.what();
    // The rest of the guard's diagnosis depends on where the run was resumed.
    failure = failure->substr(0, failure->find(". It "));
  } catch (const FailedAssertion& error) {
    failure = error.what();
  }
  if (failure) run.finish();
  const Archive archive(running.path, running.execution);
  if (!design_.has_shards()) {
    write_files(folder_.file(member, "-"), scene, archive.size(),
                [&](std::size_t index) { return archive.record(index); });
  }
  Json result = failure ? stopped(outcome::failed, *failure)
                        : describe(run, archive.record(archive.size() - 1), soak.at_epoch(),
                                   !scene.stop_on.empty());
  if (!failure) result.update(nearest_encounter(archive, scene, design_.cloned(scene)));
  if (const auto warning = energy_warning(result.value("energy_error", 0.0), run.run().world()))
    warn_of(member, *warning);
  Words endings{".orrery"};
  for (const Outputs::File& file : outputs_.files) {
    if (!file.path.empty() && !design_.has_shards()) endings.push_back('-' + file.path);
  }
  if (!outputs_.spk.empty() && !failure) {
    endings.push_back('-' + outputs_.spk);
    write_spk_file(folder_.file(member, endings.back()), {scene.inputs, true}, scene,
                   archive.record(archive.size() - 1).sample().time(), running.execution,
                   [](double) {});
  }
  result["sizes"] = folder_.sizes(member, endings);
  return result;
}

void Members::start(std::size_t member, int threads, SoakBatch& batch,
                    const std::function<void(Json)>& report) const {
  Json early = outcome_of([&] {
    const auto running = std::make_shared<Running>(*this, member, threads);
    batch.add(running->soak.value(), [this, running, report](const std::exception_ptr& thrown) {
      report(outcome_of([&] { return finish(*running, thrown); }));
    });
    return Json();
  });
  if (!early.is_null()) report(std::move(early));
}

std::string Members::merge_shards() const {
  std::vector<Archive> archives;
  archives.reserve(design_.size());
  const auto scene = design_.loaded(0);
  const Execution execution{execution_.threads, execution_.simd, {}, scene->settings.ephemeris};
  for (std::size_t k = 0; k < design_.size(); ++k)
    archives.emplace_back(folder_.archive(k), execution);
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
