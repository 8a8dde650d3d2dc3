#pragma once

#include <stdexcept>

namespace orrery {

/// Bad input. The message gives the chain of context: file, line, field and what was expected.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The simulation cannot go on, for example because its state is no longer finite.
class SimulationError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace orrery
