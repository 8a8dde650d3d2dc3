#include "math/workers.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <optional>

#include "math/float_modes.hpp"
#include "orrery/error.hpp"
#include "orrery/settings.hpp"

namespace orrery {

struct Workers::Pool {
  std::optional<tbb::global_control> beyond_the_cores;
  tbb::task_arena arena;  // Starts its threads on first use.

  explicit Pool(int threads) : arena(threads) {
    if (threads > tbb::info::default_concurrency()) {
      beyond_the_cores.emplace(tbb::global_control::max_allowed_parallelism,
                               static_cast<std::size_t>(threads));
    }
  }
};

Workers::Workers(int threads)
    : threads_(threads == 0 ? tbb::info::default_concurrency() : threads) {
  if (threads < 0 || threads > Execution::max_threads) {
    throw InputError(
        fmt::format("threads: expected 0 to {}, got {}", Execution::max_threads, threads));
  }
  if (threads_ > 1) pool_ = std::make_shared<Pool>(threads_);
}

void Workers::run(std::size_t count, FunctionRef<void(std::size_t)> task) const {
  if (threads_ == 1 || count < 2) {
    for (std::size_t i = 0; i < count; ++i) task(i);
    return;
  }
  // One TBB task for each thread, drawing from a counter, costs less than one for each piece.
  std::atomic<std::size_t> next = 0;
  const auto draw = [&](std::size_t /*thread*/) {
    require_default_float_modes();
    for (std::size_t i = next++; i < count; i = next++) task(i);
  };
  const std::size_t threads = std::min(count, static_cast<std::size_t>(threads_));
  pool_->arena.execute(
      [&] { tbb::parallel_for(std::size_t{0}, threads, draw, tbb::static_partitioner()); });
}

}  // namespace orrery
