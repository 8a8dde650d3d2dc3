#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace orrery::cli {

namespace exit_status {
inline constexpr int fine = 0;
inline constexpr int difference = 1;  // Or a failed assertion.
inline constexpr int bad_input = 2;
inline constexpr int stopped = 3;  // By the physics.
inline constexpr int signal_base = 128;
}  // namespace exit_status

// Ends the program with exit_status::difference.
class FailedAssertion : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Each takes the words after its name, and returns the exit status.
using Words = std::vector<std::string>;
int run_command(const Words& words);
int diff_command(const Words& words);
int verify_command(const Words& words);
int bench_command(const Words& words);
int forces_command(const Words& words);
int scenes_command(const Words& words);

}  // namespace orrery::cli
