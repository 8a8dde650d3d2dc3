// Text for people.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace orrery::cli {

// Replaces control characters, so that a body's name cannot steer the terminal.
std::string printable(std::string_view text);

void warn(std::string_view message);

std::string with_commas(std::int64_t number);
std::string wall_time(double seconds);  // "41.2 ns", "3.05 s", "2 h 05 min"

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// Drawn on standard error, if that is a terminal and the work lasts long enough to need it.
class ProgressBar {
 public:
  explicit ProgressBar(bool wanted);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(double fraction);

 private:
  bool wanted_;
  bool drawn_ = false;
  Stopwatch since_start_;
  double next_draw_ = 0.5;
};

}  // namespace orrery::cli
