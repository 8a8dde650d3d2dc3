#pragma once

#include <algorithm>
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

  // Calls work(begin, end) for consecutive pieces of [0, count).
  void run_pieces(std::size_t count, std::size_t piece,
                  FunctionRef<void(std::size_t, std::size_t)> work) const {
    run((count + piece - 1) / piece,
        [&](std::size_t k) { work(k * piece, std::min(count, (k + 1) * piece)); });
  }

 private:
  struct Pool;
  int threads_;
  std::shared_ptr<Pool> pool_;
};

}  // namespace orrery
