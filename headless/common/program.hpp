// What both programs do around their work: the version, and errors as an exit status.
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

using Words = std::vector<std::string>;

std::string program_name();  // As it was called.
void print_version();

// Calls `run` with the words after the program's name, and reports what it throws.
int guarded_main(int count, char** arguments, int (*run)(Words));

}  // namespace orrery::cli
