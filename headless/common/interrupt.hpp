// Turns the signals that end a program into an exception, so that unfinished files are removed.
#pragma once

#include <csignal>
#include <stdexcept>

namespace orrery::cli {

struct Interrupted : std::runtime_error {
  explicit Interrupted(int number)
      : std::runtime_error("interrupted; no output file was changed"), signal(number) {}
  int signal;
};

// From here on such a signal is only noted. A second one ends the program at once.
void defer_signals();

// Lets a program that was interrupted still write a file.
void forget_interruption();

void throw_if_interrupted();

}  // namespace orrery::cli
