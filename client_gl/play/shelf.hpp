#pragma once

#include <optional>
#include <string>

#include "orrery/archive.hpp"
#include "play/cursor.hpp"

namespace orrery::client {

// An archive's records, as checkpoints of the run that it was opened from.
class Shelf {
 public:
  // With no path, or if the run sets out in another way than the archived one, it stays empty.
  Shelf(const std::string& path, const World& first, const Execution& execution);

  // The latest sound record from step `least` to step `most`.
  [[nodiscard]] std::optional<Cursor> latest(std::int64_t least, std::int64_t most,
                                             BodyId first_spawned) const;

 private:
  std::optional<Archive> archive_;
  double first_dt_;
};

}  // namespace orrery::client
