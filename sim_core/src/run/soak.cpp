#include "orrery/internal/soak.hpp"

#include <csignal>
#include <filesystem>

#include "orrery/internal/helpers.hpp"
#include "orrery/internal/interrupt.hpp"
#include "orrery/internal/methods.hpp"
#include "orrery/internal/say.hpp"
#include "orrery/internal/setup.hpp"
#include "run/energy_guard.hpp"
#include "run/run_note.hpp"
#include "scene/run_access.hpp"

namespace orrery {

Soak::Soak(Scene scene, std::optional<Run::Interval> every, const Execution& execution,
           const std::optional<std::string>& archive, SoakOptions options)
    : options_(std::move(options)), path_(archive.value_or("")), scene_(std::move(scene)) {
  const Outputs outputs = options_.outputs({});
  Recorder& recorder =
      recorder_.emplace(outputs, Safeguard{scene_.inputs, options_.force}, archive);
  options_.on_opened(recorder);
  keep_for_kernel(outputs);
  if (!archive) {
    plain_ = in_context(scene_.name, [&] { return Run(take_bodies(scene_), every, execution); });
    recorder.find_center(run().world(), scene_);
  } else {
    // A wrong name must show before the archive exists.
    if (!outputs.center.empty() || !outputs.resonances.empty())
      recorder.find_center(in_context(scene_.name, [&] { return make_world(scene_, execution); }),
                           scene_);
    // Earlier results go first. After a kill, resume would take them for another run's.
    const auto clear_files = [&] { recorder.files().begin_in_place(); };
    archived_.emplace(path_, take_bodies(scene_),
                      ArchivedRun::Options{every, execution, options_.force, note_of(outputs),
                                           clear_files, options_.unflushed});
  }
  recorder.begin();
  at_epoch_ = Budget(run().world());
  if (plain_) plain_->on_halt = options_.on_halt;
  if (!archived_) return;
  archived_->set_on_halt(options_.on_halt);
  for (const auto& [name, function] : run().world().execution().callables) {
    options_.on_warning(fmt::format(
        "{} is not self-contained: reading or resuming it needs the callable force \"{}\" again",
        path_, name));
  }
  if (options_.on_halt)
    options_.on_warning(path_ +
                        " is not self-contained: resuming it needs the rule for collisions again");
}

Soak::Soak(const std::string& archive, const std::optional<End>& end, const Execution& execution,
           SoakOptions options)
    : options_(std::move(options)),
      path_(archive),
      archived_(ArchivedRun::resume(archive, end, execution)) {
  ArchivedRun& resumed = *archived_;
  resumed.set_on_halt(options_.on_halt);
  for (const Message& warning : resumed.take_warnings()) options_.on_warning(warning.english());
  // An ended run's files matter again once there is something to add to them, or to change.
  const bool level =
      resumed.note().ended && resumed.note().records == resumed.records() && run().done();
  const RunNote before =
      level && !options_.names_outputs ? RunNote{} : read_note(resumed.note(), path_);
  if (!options_.max_energy_error) options_.max_energy_error = before.max_energy_error;
  const Outputs outputs = options_.outputs(before.outputs);

  const Archive records(path_, execution);
  if (records.numerics() == 1 && resumed.note().text.empty() && end && outputs.has_no_file())
    options_.on_warning(
        "this archive does not say which files its run wrote; name any that should go on");
  scene_ = records.scene();
  keep_for_kernel(outputs);
  std::optional<World> first =
      in_context(path_, [&] { return make_world(take_bodies(scene_), execution); });

  // In another format the CSV starts again, once it has proved to hold this run and nothing else.
  std::error_code missing;
  const bool restarts =
      !outputs.has_format_of(before.outputs) &&
      std::filesystem::equivalent(outputs.files[Outputs::csv].path,
                                  before.outputs.files[Outputs::csv].path, missing);
  if (restarts && !options_.force) {
    Outputs csv = before.outputs;
    csv.files[Outputs::dump] = csv.files[Outputs::events] = {};
    Recorder proof(csv, {}, path_);
    proof.find_center(*first, scene_);
    catch_up(proof, records);
    proof.files().commit();
  }
  Recorder& recorder = recorder_.emplace(outputs, Safeguard{scene_.inputs, options_.force}, path_);
  options_.on_opened(recorder);
  recorder.find_center(*first, scene_);
  at_epoch_ = Budget(*std::exchange(first, {}));
  // In this order, a kill never leaves one format in the file and another in the note.
  if (restarts) {
    recorder.files().begin_in_place();
    Outputs unwritten = outputs;
    for (Outputs::File& file : unwritten.files) file = {file.path};
    run().done() ? resumed.finish(note_of(unwritten)) : resumed.checkpoint(note_of(unwritten));
  }
  catch_up(recorder, records);
  if (run().done()) {
    sample_ = &stored_.emplace(records.record(resumed.records() - 1).sample());
    std::ranges::for_each(stored_->take_events(), options_.on_event);
  }
  checkpoint();
}

Soak::~Soak() = default;

void Soak::keep_for_kernel(const Outputs& outputs) {
  if (outputs.spk.empty()) return;
  if (options_.on_halt)
    throw InputError(
        "a kernel is made by running again, which a rule for collisions does not allow");
  whole_ = scene_;
}

void Soak::catch_up(Recorder& recorder, const Archive& archive) {
  const std::size_t count = archived_.value().records();
  recorder.begin();
  for (std::size_t index = recorder.samples(); index < count; ++index) {
    if (const int signal = interruption())
      throw Interrupted(signal, "interrupted; the run can be resumed again");
    recorder.record(archive.record(index), index + 1 == count && run().done());
    options_.on_progress(static_cast<double>(index) / static_cast<double>(count));
  }
}

std::string Soak::note_of(const Outputs& outputs) const {
  return write_note({outputs, options_.max_energy_error}, path_);
}

void Soak::checkpoint() {
  if (archived_ && !run().done()) archived_->checkpoint(note_of(recorder_.value().progress()));
  since_checkpoint_ = {};
}

// Once, when ten seconds of steps have shown the pace.
void Soak::advise_if_long() {
  if (step_seconds_ < 10 || std::exchange(has_advised_, true)) return;
  const double gained = run().progress() - first_progress_.value_or(0);
  const double hours = step_seconds_ * (1 - run().progress()) / gained / 3600;
  const World& world = run().world();
  if (!(gained > 0 && hours > 1)) return;
  const auto way = quicker_way(world.settings(), census_of(world));
  options_.on_warning(
      fmt::format("this run will take about {:.0f} h more{}", hours, way ? "; " + *way : ""));
}

// Slices end where the guards look, so that where a run stops never depends on the clock.
const World* Soak::take_slice(std::int64_t most_steps) {
  const auto step = [&](std::int64_t count) {
    return archived_ ? archived_->advance(count) : plain_.value().advance(count);
  };
  const std::int64_t steps =
      std::min({most_steps, slices_.steps(), guard_->steps_to_check(run().world())});
  const std::int64_t first_step = run().world().now().step;
  if (!first_progress_) first_progress_ = run().progress();
  const Stopwatch watch;
  const World* sample = step(options_.assert_planar ? 1 : steps);
  for (std::int64_t taken = 1; options_.assert_planar && taken < steps; ++taken) {
    if (sample != nullptr || run().world().first_off_plane()) break;
    sample = step(1);
  }
  const double spent = watch.seconds();
  step_seconds_ += spent;
  timed_steps_ += run().world().now().step - first_step;
  slices_.took(spent, sample == nullptr && steps == slices_.steps());
  options_.on_progress(run().progress());
  advise_if_long();
  return sample;
}

void Soak::check(const World& world) {
  if (const auto id = options_.assert_planar ? world.first_off_plane() : std::nullopt) {
    const Body body = world.body(*id);
    throw FailedAssertion(fmt::format("--assert-planar: \"{}\" has z = {} au at step {}", body.name,
                                      body.motion.position.z, world.now().step));
  }
  if (const auto diagnosis = guard_->check(run().world(), run().done()))
    throw SimulationError(*diagnosis);
}

// The outputs are level with the run here.
void Soak::pause() {
  if (!archived_) return throw_if_interrupted();
  const int signal = options_.stop_signal();
  if (signal != 0 || since_checkpoint_.seconds() >= options_.checkpoint_seconds) checkpoint();
  if (signal == 0) return;
  throw Interrupted(signal, fmt::format("{} at step {}; orrery resume {} goes on from there",
                                        signal == SIGALRM ? "out of time" : "interrupted",
                                        run().world().now().step, path_));
}

World& Soak::world() { return RunAccess::world(archived_ ? archived_->own_run() : plain_.value()); }

std::int64_t Soak::free_steps() const {
  if (options_.assert_planar) return 0;
  return std::min(RunAccess::free_steps(run()), guard_->steps_to_check(run().world()));
}

const World* Soak::advance(std::int64_t most_steps) {
  Recorder& recorder = recorder_.value();
  const auto kept = [&] {
    return archived_ ? "" : recorder.keep_partial(run().world().now().step);
  };
  try {
    // A run that was killed may stand on the very step at which a guard would have stopped it.
    if (!guard_) {
      guard_ = std::make_unique<EnergyGuard>(at_epoch_, options_.max_energy_error);
      check(run().world());
    }
    if (run().done()) return sample_;
    sample_ = most_steps > 0 ? take_slice(most_steps) : nullptr;
    for (const Message& warning :
         archived_ ? archived_->take_warnings() : plain_.value().take_warnings())
      options_.on_warning(warning.english());
    for (const Event& event : archived_ ? archived_->take_events() : plain_.value().take_events()) {
      recorder.record(event, scene_.settings.epoch);
      options_.on_event(event);
      if (event.kind == Event::Kind::rejection || event.kind == Event::Kind::impossible)
        options_.on_warning(fmt::format("step {}: {}", event.stamp.step, event.text));
    }
    if (sample_ != nullptr) recorder.record(*sample_);
    std::ranges::for_each(recorder.take_warnings(), options_.on_warning);
    check(sample_ != nullptr ? *sample_ : run().world());
    if (!run().done()) pause();
    return sample_;
  } catch (const Interrupted& stop) {
    const std::string where = kept();
    throw where.empty() ? stop : Interrupted(stop.signal, "interrupted" + where);
  } catch (const SimulationError& error) {
    throw SimulationError(error.what() + kept());
  } catch (const FailedAssertion& error) {
    throw FailedAssertion(error.what() + kept());
  }
}

const World& Soak::next_sample() {
  while (advance() == nullptr) {
  }
  return *sample_;
}

const World& Soak::finish() {
  while (next_sample(), !run().done()) {
  }
  Recorder& recorder = recorder_.value();
  std::ranges::for_each(recorder.take_warnings(), options_.on_warning);
  options_.on_done();
  recorder.files().commit();
  if (whole_) {
    write_spk_file(recorder.outputs().spk, {scene_.inputs, options_.force},
                   *std::exchange(whole_, {}), sample_->time(), run().world().execution(),
                   options_.on_progress);
  }
  if (!archived_) return *sample_;
  // If a later end lets the run go on, the events inside its last step come again.
  Outputs outputs = recorder.progress();
  if (!outputs.files[Outputs::events].path.empty()) {
    const Archive archive(path_, run().world().execution());
    outputs.further_events =
        std::ssize(archive.record(archived_->records() - 1).sample().take_events());
  }
  const bool has_files = std::ranges::any_of(outputs.files, is_remembered) || !outputs.spk.empty();
  archived_->finish(has_files ? note_of(outputs) : "");
  return *sample_;
}

}  // namespace orrery
