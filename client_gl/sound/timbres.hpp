// Every sound, synthesised. None rises above 1.
#pragma once

#include <vector>

namespace orrery::client {

enum class Timbre {
  tone,    // Loops.
  rumble,  // Loops.
  tick,    // After a silence, which is skipped in part to place it between two frames.
  ping,
  sheen,  // The ping's overtones.
  thud,
  whoosh,
  blip,
};
inline constexpr int timbre_count = 8;

inline constexpr int sample_rate = 44100;
inline constexpr double tone_hertz = 441;
inline constexpr double tick_silence = 0.25;  // Seconds.

std::vector<float> synthesise(Timbre timbre);

}  // namespace orrery::client
