#pragma once

#include <cstddef>
#include <memory>

#include "math/function_ref.hpp"

namespace orrery {

// A set of threads. Copies share it. Which thread runs a task never affects a result.
class Workers {
 public:
  explicit Workers(int threads);  // Zero takes every core.

  [[nodiscard]] int threads() const { return threads_; }

  // Calls task(0) ... task(count - 1) in any order, and waits for them.
  void run(std::size_t count, FunctionRef<void(std::size_t)> task) const;

 private:
  struct Pool;
  int threads_;
  std::shared_ptr<Pool> pool_;
};

}  // namespace orrery
