#pragma once

#include <map>

#include "app/app.hpp"
#include "sound/pericentre_clock.hpp"
#include "sound/score.hpp"

namespace orrery::client {

// Decides what is heard at the camera. It reads the world, and never changes it.
class Hearing {
 public:
  Score listen(App& app, double seconds);

 private:
  void add_beacon(Score& score, const Moment& moment, const Eye& eye, std::size_t index);
  void add_orbits(Score& score, const Visit& visit, const Eye& eye, double seconds);

  std::optional<BodyId> beacon_;
  double since_ping_ = 0;
  std::map<BodyId, PericentreClock> clocks_;
  Duration time_;
};

}  // namespace orrery::client
