#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <iterator>

#include "orrery/archive.hpp"
#include "orrery/internal/helpers.hpp"
#include "orrery/version.hpp"
#include "store/archive_reader.hpp"
#include "text/words.hpp"

namespace orrery {
namespace {

using namespace archive;
namespace fs = std::filesystem;

std::string unfinished(const std::string& path) { return path + ".partial"; }

bool exists(const std::string& path) {
  std::error_code ignored;  // Opening it reports that.
  return fs::exists(path, ignored);
}

void remove(const std::string& path) {
  std::error_code ignored;
  fs::remove(path, ignored);
}

// A file that holds one frame, under a name that is removed unless it has been renamed.
struct Draft {
  explicit Draft(const std::string& path)
      : name(unfinished(path)), file(name, File::Mode::create) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    if (file.path() == name) remove(name);
  }

  Head fill(std::string_view plain) {
    Head head{archive_format, numerics_version};
    file.truncate(0);
    file.write(0, pack(head, plain));
    return head;
  }

  std::string name;
  File file;
};

Anchor anchor_at(const Head& head, std::string note) {
  return {head.index, head.checksum >> 1, std::move(note)};  // A stored integer is not negative.
}

void write_checkpoint(const std::string& path, const Run& run, History& history, Anchor anchor) {
  history.anchor = std::move(anchor);
  const std::string plain = encode(snapshot_tables(run, history));
  history.anchor.reset();
  Draft draft(checkpoint_of(path));
  draft.fill(plain);
  draft.file.rename(checkpoint_of(path));
}

std::optional<Snapshot> read_checkpoint(const std::string& path, const Execution& execution,
                                        std::vector<std::string>& warnings) {
  if (!exists(checkpoint_of(path))) return std::nullopt;
  try {
    const File file(checkpoint_of(path), File::Mode::read);
    const Frames frames(file);
    Snapshot found = read_snapshot(frames.tables(frames.last()), execution);
    if (!found.history.anchor) throw InputError("it is no checkpoint");
    return found;
  } catch (const InputError& error) {
    warnings.push_back(fmt::format("{} is left aside: {}", checkpoint_of(path), error.what()));
    return std::nullopt;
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

}  // namespace

std::string checkpoint_of(const std::string& path) { return path + ".checkpoint"; }

struct ArchivedRun::Impl {
  File file;
  Head last;  // The archive's last frame.
  Run run;
  History history{};
  std::vector<Event> unread{};
  std::vector<std::string> warnings{};
  Note note{};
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
  Draft draft(path);
  std::optional<File> replaced;
  if (exists(path)) {
    replaced.emplace(path, File::Mode::update);
    if (!options.overwrite) throw InputError(path + ": it exists already");
  }
  const Head head = draft.fill(encode(opening_tables(scene, options.every)));
  const std::string name = scene.name;
  Run run = text::in_context(
      name, [&] { return RunAccess::begin(std::move(scene), options.every, options.execution); });
  History history{RunAccess::world(run).take_events(), {}, {}};
  write_checkpoint(path, run, history, anchor_at(head, options.note));
  draft.file.rename(path);
  impl_ = std::make_unique<Impl>(
      Impl{std::move(draft.file), head, std::move(run), history, history.events});
}

ArchivedRun ArchivedRun::resume(const std::string& path, const std::optional<End>& end,
                                const Execution& execution) {
  File file(path, File::Mode::update);
  const Reader reader(file, execution);
  std::vector<std::string> warnings = reader.notices();
  const Head last = text::in_context(path, [&] { return last_sound(reader.frames(), warnings); });

  std::optional<Snapshot> saved = read_checkpoint(path, execution, warnings);
  Note note;
  if (saved) {
    const Anchor anchor = std::exchange(saved->history.anchor, {}).value();
    note.text = anchor.note;
    if (anchor.index <= last.index && is_anchored(reader.frames(), anchor))
      note.records = anchor.index;
    if (note.records != last.index) saved.reset();
  }
  auto [run, history] = saved ? std::pair(RunAccess::restore(saved->plan, std::move(saved->world)),
                                          std::move(saved->history))
                              : reader.run_after(last.index);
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

std::vector<std::string> ArchivedRun::take_warnings() {
  std::ranges::move(impl_->run.take_warnings(), std::back_inserter(impl_->warnings));
  return std::exchange(impl_->warnings, {});
}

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
  impl_->file.sync();
  write_checkpoint(impl_->file.path(), impl_->run, impl_->history, anchor_at(impl_->last, note));
}

void ArchivedRun::finish() {
  impl_->require_whole();
  impl_->file.sync();
  remove(unfinished(checkpoint_of(impl_->file.path())));
  remove(checkpoint_of(impl_->file.path()));
}

}  // namespace orrery
