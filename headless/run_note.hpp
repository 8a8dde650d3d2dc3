// What a checkpoint remembers of the command line, so that `resume` needs no options.
#pragma once

#include "orrery/archive.hpp"
#include "recorder.hpp"

namespace orrery::cli {

struct RunNote {
  Outputs outputs{};
  std::optional<double> max_energy_error{};
};

// Paths are kept relative to the archive, so that their folder can move.
std::string write_note(const RunNote& note, const std::string& archive);

// A file that has lost what the note counts starts afresh. Throws InputError if something else has
// taken its place, unless the arguments name another.
RunNote read_note(const ArchivedRun::Note& note, const std::string& archive,
                  const Arguments& arguments);

}  // namespace orrery::cli
