#pragma once

#include <functional>

#include "common/drift.hpp"
#include "orrery/scene.hpp"
#include "play/checkpoints.hpp"
#include "play/shelf.hpp"
#include "play/stage.hpp"

namespace orrery::client {

struct Request {
  std::shared_ptr<const Log> log;
  Tracking tracking;
  Stamp goal;
  std::function<bool(std::int64_t)> go_on;  // Told the step, about once a millisecond.
};

struct Reply {
  std::shared_ptr<const Stage> stage;
  Stamp at;                // The goal, unless it was given up or the run stops before it.
  std::int64_t steps = 0;  // That were computed.
};

// Computes any moment of a scene and a log, from the nearest checkpoint. The result depends on
// those two alone, never on what was asked before.
class Timeline {
 public:
  // `memory` bounds the checkpoints, in bytes. Throws InputError.
  Timeline(const Scene& scene, const Execution& execution, std::size_t memory,
           const std::string& archive = "");

  Reply fetch(const Request& request);

  [[nodiscard]] std::size_t checkpoints() const { return checkpoints_.size(); }

 private:
  void adopt(const std::shared_ptr<const Log>& log);
  void seek(std::int64_t step, const Request& request);
  Checkpoints::Pointer share(const Tracking& tracking);
  Stage stage_at(Stamp& at, const Request& request);
  Stage before_failure(const Request& request, std::string reason);
  std::optional<double> energy_error();

  Cursor live_;
  bool live_is_valid_ = true;
  Checkpoints checkpoints_;
  Shelf shelf_;
  std::shared_ptr<const Log> log_ = std::make_shared<const Log>();
  cli::Budget first_budget_;
  std::int64_t steps_ = 0;
  std::int64_t batch_ = 1;  // Steps between two looks at the clock.

  // Checkpoints and energy are paid for out of the time spent stepping, in seconds.
  double checkpoint_debt_ = 0;
  double energy_debt_ = 0;
};

}  // namespace orrery::client
