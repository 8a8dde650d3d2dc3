#include "play/shelf.hpp"

#include <algorithm>

#include "orrery/error.hpp"

namespace orrery::client {

Shelf::Shelf(const std::string& path, const World& first, const Execution& execution)
    : first_dt_(first.settings().dt) {
  if (path.empty()) return;
  try {
    Archive archive(path, execution);
    if (archive.size() > 0 && archive.record(0).world.settings().dt == first_dt_)
      archive_ = std::move(archive);
  } catch (const InputError&) {
    archive_.reset();  // Every moment can still be computed from the scene.
  }
}

std::optional<Cursor> Shelf::latest(std::int64_t least, std::int64_t most,
                                    BodyId first_spawned) const {
  if (!archive_ || most < least) return std::nullopt;
  const auto index = archive_->up_to(most);
  if (!index || archive_->up_to(least - 1) == index) return std::nullopt;
  for (std::size_t back = 0; back <= std::min<std::size_t>(*index, 2); ++back) {
    try {
      Record record = archive_->record(*index - back);
      const Stamp now = record.world.now();
      if (now.step < least) break;
      if (record.world.halted()) continue;
      Cursor cursor(std::move(record.world), first_spawned);
      cursor.records.legs = {{0, {}, first_dt_},
                             {now.step, cursor.world.time(), cursor.world.settings().dt}};
      cursor.remember(record.events);
      return cursor;
    } catch (const InputError&) {
      continue;  // It is damaged.
    }
  }
  return std::nullopt;
}

}  // namespace orrery::client
