// Reads an archive's records.
#pragma once

#include <mutex>

#include "store/contents.hpp"
#include "store/frames.hpp"

namespace orrery::archive {

// An archive's contents, with errors that name the file and the record.
class Reader {
 public:
  Reader(const File& file, const Execution& execution);

  [[nodiscard]] const Frames& frames() const { return frames_; }
  [[nodiscard]] std::size_t records() const;  // Damaged ones too.
  [[nodiscard]] std::vector<std::string> notices() const;

  [[nodiscard]] Opening opening() const;
  [[nodiscard]] Snapshot snapshot(std::size_t record) const;
  void check(std::size_t record) const;

  // The run just after this many records.
  [[nodiscard]] std::pair<Run, History> run_after(std::size_t records) const;

 private:
  // Its ephemeris is opened once, and serves every later record.
  [[nodiscard]] Execution execution() const;
  void keep(const Ephemeris& ephemeris) const;

  const File& file_;
  mutable Execution execution_;
  mutable std::mutex keeping_;
  Frames frames_;
};

}  // namespace orrery::archive
