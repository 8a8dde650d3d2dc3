// Takes one member to its end, from wherever it was left.
#pragma once

#include <atomic>

#include "folder.hpp"
#include "soak.hpp"

namespace orrery::cli {

// An outcome's "status". After the last two, the same command tries the member again.
namespace outcome {
inline constexpr const char* done = "done";
inline constexpr const char* halted = "halted";
inline constexpr const char* failed = "failed";          // By its physics, or an assertion.
inline constexpr const char* error = "error";            // Of its input, or of the machine.
inline constexpr const char* unfinished = "unfinished";  // Its "signal" says why.
}  // namespace outcome

class Members {
 public:
  Members(const Arguments& arguments, const Design& design, const Folder& folder);

  // Any thread may call it. What goes wrong is in the outcome.
  [[nodiscard]] Json run(std::size_t member, int threads) const;

  [[nodiscard]] int stop_signal() const { return limits_.stop_signal(); }

  // Writes --csv, --dump and --events for the whole scene, and returns its hash.
  [[nodiscard]] std::string merge_shards() const;

 private:
  void advance(ArchivedRun& run, const Budget& first, std::size_t member) const;
  [[nodiscard]] Json finish(std::size_t member, const Execution& execution) const;
  void write_files(const std::string& prefix, const Scene& scene, std::size_t records,
                   const std::function<Record(std::size_t)>& record) const;
  void warn_of(std::size_t member, const std::string& warning) const;

  const Arguments& arguments_;
  const Design& design_;
  const Folder& folder_;
  Limits limits_;
  Execution execution_;
  std::optional<Run::Interval> every_;
  Outputs outputs_;
  mutable std::atomic<int> warnings_ = 0;
};

}  // namespace orrery::cli
