#pragma once

#include <deque>
#include <vector>

#include "play/stage.hpp"

namespace orrery::client {

// What has been on screen: it tells new events from old, and keeps the energy error for its plot.
class History {
 public:
  struct Sample {
    Stamp stamp;
    double energy_error = 0;
  };

  // Returns the events since the last moment that it saw. Going back in time brings none.
  std::vector<Event> observe(const Moment& moment);

  [[nodiscard]] const std::deque<Sample>& samples() const { return samples_; }

 private:
  Stamp seen_;
  std::size_t events_at_seen_ = 0;
  std::deque<Sample> samples_;
};

}  // namespace orrery::client
