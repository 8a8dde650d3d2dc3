#pragma once

#include "play/stage.hpp"
#include "view/picture.hpp"

namespace orrery::client {

// Sparks at collisions. They fly in real time, and are only drawn.
class Bursts {
 public:
  void add(const Event& event);
  void age(double seconds);
  void draw(Picture& picture, const Moment& moment) const;

 private:
  struct Burst {
    BodyId body;
    std::uint32_t seed;
    double age = 0;
  };
  std::deque<Burst> live_;
};

}  // namespace orrery::client
