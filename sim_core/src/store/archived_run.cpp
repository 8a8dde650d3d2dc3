#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <iterator>

#include "orrery/archive.hpp"
#include "orrery/internal/helpers.hpp"
#include "orrery/internal/safeguard.hpp"
#include "orrery/version.hpp"
#include "spk/ephemeris.hpp"
#include "store/archive_reader.hpp"

namespace orrery {
namespace {

using namespace archive;
namespace fs = std::filesystem;

bool exists(const std::string& path) {
  std::error_code ignored;  // Opening it reports that.
  return fs::exists(path, ignored);
}

void remove(const std::string& path) {
  std::error_code ignored;
  fs::remove(path, ignored);
}

Head write_first_frame(File& file, const Tables& tables) {
  Head head{archive_format, numerics_version};
  file.write(0, pack(head, encode(tables)));
  return head;
}

void replace_side_file(const std::string& path, const Tables& tables) {
  File draft(path, File::Mode::draft);
  write_first_frame(draft, tables);
  draft.sync();
  draft.publish(target_of(path), true);
  draft.sync_folder();
}

Anchor anchor_at(const Head& head, std::string note) {
  return {head.index, head.checksum >> 1, std::move(note)};  // A stored integer is not negative.
}

void write_checkpoint(const std::string& path, const Run& run, History& history, Anchor anchor) {
  history.anchor = std::move(anchor);
  const Tables tables = snapshot_tables(run, history);
  history.anchor.reset();
  replace_side_file(checkpoint_of(path), tables);
}

// What `read` makes of a file beside the archive. One that cannot be used only gives a warning.
template <class Read>
std::invoke_result_t<Read, Tables> read_side_file(const std::string& path,
                                                  std::vector<std::string>& warnings,
                                                  const Read& read) {
  if (!exists(path)) return {};
  try {
    const File file(path, File::Mode::read);
    const Frames frames(file);
    return read(frames.tables(frames.last()));
  } catch (const InputError& error) {
    warnings.push_back(fmt::format("{} is left aside: {}", path, error.what()));
    return {};
  }
}

// A crash can leave the last frames damaged. One that is sound but unreadable stops the resume.
Head last_sound(const Frames& frames, std::vector<std::string>& warnings) {
  std::uint64_t index = frames.last().index;
  const std::uint64_t claimed = index + (frames.ends_damaged() ? 1 : 0);
  while (index > 0 && !frames.is_sound(index)) --index;
  if (index < claimed) {
    warnings.push_back(fmt::format("record {} is damaged, so it is computed again", index));
  }
  return frames.head(index);
}

bool is_anchored(const Frames& frames, const Anchor& anchor) {
  const auto head = frames.find(anchor.index);
  return head && anchor_at(*head, "").checksum == anchor.checksum;
}

ArchivedRun::Note note_of_ended_run(const Anchor& anchor, const Frames& frames, const Head& last) {
  if (anchor.index > last.index) return {anchor.note, std::nullopt, true};
  if (is_anchored(frames, anchor)) return {anchor.note, anchor.index, true};
  throw InputError("it belongs to another archive");
}

}  // namespace

std::string checkpoint_of(const std::string& path) { return path + ".checkpoint"; }
std::string outputs_of(const std::string& path) { return path + "-outputs"; }

struct ArchivedRun::Impl {
  File file;
  Head last;  // The archive's last frame.
  Run run;
  History history{};
  std::vector<Event> unread{};
  std::vector<std::string> warnings{};
  Note note{};
  bool unflushed = false;
  bool broken = false;  // The run has passed a sample that the archive lacks.

  void require_whole() const {
    if (broken) throw InputError(file.path() + ": a record could not be written; resume the run");
  }

  void collect_events() {
    for (Event& event : RunAccess::world(run).take_events()) {
      history.events.push_back(event);
      unread.push_back(std::move(event));
    }
  }

  void append(const World& sample) {
    broken = true;
    Head head{archive_format, numerics_version, last.index + 1, last.end()};
    head.step = sample.now().step;
    head.time = sample.time().tu;
    const std::string plain = encode(snapshot_tables(run, history));
    try {
      file.write(head.offset, pack(head, plain));
    } catch (const InputError& error) {
      file.truncate(head.offset);
      throw InputError(fmt::format("{}; its {} records are whole, and the run can be resumed",
                                   error.what(), last.index));
    }
    last = head;
    history.close_record();
    broken = false;
  }
};

ArchivedRun::ArchivedRun(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
ArchivedRun::ArchivedRun(ArchivedRun&& other) noexcept = default;
ArchivedRun& ArchivedRun::operator=(ArchivedRun&& other) noexcept = default;
ArchivedRun::~ArchivedRun() = default;

// The archive appears whole with its scene, or not at all. Its lock moves with it.
ArchivedRun::ArchivedRun(const std::string& path, Scene scene, const Options& options) {
  std::optional<File> replaced;
  if (exists(path)) replaced.emplace(path, File::Mode::update);
  Safeguard{scene.inputs, options.overwrite, "Options::overwrite replaces it"}.require_writable(
      path, Output::original);
  for (const std::string& beside : {checkpoint_of(path), outputs_of(path)})
    Safeguard{scene.inputs, options.overwrite || is_archive(beside)}.require_writable(
        beside, Output::results);
  File draft(path, File::Mode::draft);
  settle(scene);
  const Head head = write_first_frame(draft, opening_tables(scene, options.every));
  const std::string name = scene.name;
  Run run = in_context(
      name, [&] { return RunAccess::begin(std::move(scene), options.every, options.execution); });
  History history{RunAccess::world(run).take_events(), {}, {}};
  const auto refuse = [&] { throw InputError(path + ": another run has made it meanwhile"); };
  if (!replaced && exists(path)) refuse();
  if (options.on_accepted) options.on_accepted();
  remove(outputs_of(path));
  if (options.unflushed) {
    remove(checkpoint_of(path));
  } else {
    write_checkpoint(path, run, history, anchor_at(head, options.note));
    draft.sync();
  }
  if (!draft.publish(target_of(path), replaced.has_value())) refuse();
  if (!options.unflushed) draft.sync_folder();
  impl_ =
      std::make_unique<Impl>(Impl{std::move(draft), head, std::move(run), history, history.events});
  impl_->unflushed = options.unflushed;
}

ArchivedRun ArchivedRun::resume(const std::string& path, const std::optional<End>& end,
                                const Execution& execution) {
  File file(path, File::Mode::update);
  const Reader reader(file, execution);
  std::vector<std::string> warnings = reader.notices();
  const Head last = in_context(path, [&] { return last_sound(reader.frames(), warnings); });

  // A wrong kernel must not pass for a damaged checkpoint.
  if (!execution.ephemeris.empty()) std::ignore = reader.opening();
  auto saved = read_side_file(checkpoint_of(path), warnings, [&](Tables tables) {
    std::optional found = read_snapshot(std::move(tables), execution);
    if (!found->history.anchor) throw InputError("it is no checkpoint");
    return found;
  });
  Note note;
  if (saved) {
    const Anchor anchor = std::exchange(saved->history.anchor, {}).value();
    note.text = anchor.note;
    if (anchor.index <= last.index && is_anchored(reader.frames(), anchor))
      note.records = anchor.index;
    if (note.records != last.index) saved.reset();
  }
  if (note.text.empty()) {
    note = read_side_file(outputs_of(path), warnings, [&](Tables tables) {
      return note_of_ended_run(read_anchor(std::move(tables)), reader.frames(), last);
    });
  }
  auto [run, history] = saved ? std::pair(RunAccess::restore(saved->plan, std::move(saved->world)),
                                          std::move(saved->history))
                              : reader.run_after(last.index);
  if (const Settings settings = run.world().settings(); !settings.ephemeris.empty())
    in_context(path, [&] { spk::kernel_of(settings.ephemeris); });
  if (end) RunAccess::change_end(run, *end);
  file.truncate(last.end());
  std::vector<Event> unread = history.events;
  return ArchivedRun(
      std::make_unique<Impl>(Impl{std::move(file), last, std::move(run), std::move(history),
                                  std::move(unread), std::move(warnings), std::move(note)}));
}

const World* ArchivedRun::advance(std::int64_t max_steps) {
  impl_->require_whole();
  const World* sample = impl_->run.advance(max_steps);
  impl_->collect_events();
  if (sample != nullptr) impl_->append(*sample);
  std::ranges::move(impl_->run.take_events(), std::back_inserter(impl_->unread));
  return sample;
}

std::vector<Event> ArchivedRun::take_events() { return std::exchange(impl_->unread, {}); }

std::vector<Message> ArchivedRun::take_warnings() {
  std::vector<Message> all;
  for (std::string& notice : std::exchange(impl_->warnings, {}))
    all.push_back(verbatim(std::move(notice)));
  std::ranges::move(impl_->run.take_warnings(), std::back_inserter(all));
  return all;
}

void ArchivedRun::set_on_halt(std::function<void(World&)> on_halt) {
  impl_->run.on_halt = std::move(on_halt);
}
Run& ArchivedRun::own_run() { return impl_->run; }
const Run& ArchivedRun::run() const { return impl_->run; }
std::size_t ArchivedRun::records() const { return impl_->last.index; }
const ArchivedRun::Note& ArchivedRun::note() const { return impl_->note; }

std::int64_t ArchivedRun::recorded(Event::Kind kind) const {
  const auto found = impl_->history.tally.find(kind);
  return found == impl_->history.tally.end() ? 0 : found->second;
}

void ArchivedRun::checkpoint(const std::string& note) {
  impl_->require_whole();
  impl_->collect_events();
  impl_->unflushed = false;
  impl_->file.sync();
  write_checkpoint(impl_->file.path(), impl_->run, impl_->history, anchor_at(impl_->last, note));
}

void ArchivedRun::finish(const std::string& note) {
  impl_->require_whole();
  if (!impl_->unflushed) impl_->file.sync();
  if (!note.empty())
    replace_side_file(outputs_of(impl_->file.path()), anchor_tables(anchor_at(impl_->last, note)));
  remove(checkpoint_of(impl_->file.path()));
}

}  // namespace orrery
