#pragma once

#include <string_view>
#include <vector>

#include "orrery/time.hpp"

namespace orrery {

enum class Integrator { verlet };
enum class Forces { newton };
enum class Gravity { automatic, direct };
enum class Collisions { merge, off };

/// The choices that decide a world's results.
struct Settings {
  Date epoch = default_epoch;  ///< The date at time zero.
  double dt = 1e-4;            ///< tu; negative runs backward.
  Integrator integrator = Integrator::verlet;
  Forces forces = Forces::newton;
  Gravity gravity = Gravity::automatic;
  Collisions collisions = Collisions::merge;
  double softening = 0;  ///< Plummer length, au.
};

enum class Simd { automatic, avx512, avx2, neon, scalar };

/// The choices that decide only its speed.
struct Execution {
  static constexpr int max_threads = 1024;
  int threads = 0;  ///< Zero takes every core. Small scenes stay on the caller's thread.
  Simd simd = Simd::automatic;
};

/// The instruction sets that this build can use on this CPU, fastest first.
std::vector<Simd> available_simd();

/// The units of output.
enum class Units { km, au, sim };

/// The name of a value of any enumeration above, or of Event::Kind, as options spell it.
template <class Choice>
std::string_view name_of(Choice choice);

/// The reverse, in any letter case. Throws an InputError that lists the names.
template <class Choice>
Choice parse_choice(std::string_view name);

}  // namespace orrery
