// All that one frame sounds, with no OpenAL in it.
#pragma once

#include <vector>

#include "math/basis.hpp"
#include "sound/timbres.hpp"

namespace orrery::client {

struct Note {
  Timbre timbre;
  double gain;
  double pitch = 1;
  Vec3 direction{};  // From the listener, along the world's axes. Zero is inside the head.
  double skip = 0;   // Seconds of the timbre's start.
};

struct Score {
  Basis listener;  // x is right, y is up, and z is back.
  double volume = 0;
  std::vector<Note> held{};    // Each goes on while it keeps its place in the list.
  std::vector<Note> struck{};  // The most important first.
};

}  // namespace orrery::client
