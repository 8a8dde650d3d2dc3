#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "orrery/body.hpp"
#include "orrery/time.hpp"

namespace orrery {

enum class Integrator { verlet, multistep, adaptive, wh };

/// What acts beside Newton's law for point masses. Combine them with `|`.
enum class Forces {
  newton = 0,
  relativity = 1,
  oblateness = 2,
  nongravitational = 4,  ///< Radiation pressure, and the pushes on comets and asteroids.
  full = 7
};
constexpr Forces operator|(Forces a, Forces b) {
  return static_cast<Forces>(static_cast<int>(a) | static_cast<int>(b));
}
constexpr bool includes(Forces all, Forces part) { return (all | part) == all; }

/// Whether a massless body takes shorter steps of its own where it needs them. `automatic` is `on`
/// for every integrator but Verlet. With the tree in use there are none.
enum class Substeps { automatic, on, off };

enum class Gravity { automatic, direct, tree };

/// What two massive bodies do when they touch. Unless it is `off`, they absorb massless ones.
enum class Collisions { merge, bounce, halt, off };

/// Asks for events that are found inside the steps. It changes nothing in the run.
struct Watch {
  enum class Kind {
    approach,  ///< `body` is nearest to `other`.
    apsides,   ///< `body` is nearest to `other`, or farthest from it.
    eclipse,   ///< The axis of `body`'s shadow is nearest to `other`, and its penumbra touches it.
  };
  Kind kind = Kind::approach;
  BodyId body = 0;
  BodyId other = 0;
  double within = 0;  ///< au. Unless it is zero, events at a greater distance are left out.
};

/// The choices that decide a world's results.
struct Settings {
  Date epoch = default_epoch;  ///< The date at time zero.
  double dt = 1e-4;            ///< tu; negative runs backward.
  Integrator integrator = Integrator::verlet;
  Forces forces = Forces::newton;
  Substeps substeps = Substeps::automatic;
  Gravity gravity = Gravity::automatic;
  Collisions collisions = Collisions::merge;
  double softening = 0;  ///< Plummer length, au.

  /// The tree's opening angle, from 0 to 1: a cell stands in for its bodies where its radius is
  /// less than this times its distance. Cells of few bodies get a smaller angle.
  double theta = 0.75;
  std::size_t tree_threshold = 2000;  ///< `automatic` uses the tree from this many massive bodies.

  double restitution = 1;    ///< The share of the closing speed that a bounce gives back.
  double escape_radius = 0;  ///< au. Unless it is zero, a step removes the bodies beyond it.

  std::vector<Watch> watches{};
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

/// The reverse, in any letter case; forces may be joined with `+` or commas. Throws an InputError
/// that lists the names.
template <class Choice>
Choice parse_choice(std::string_view name);

/// Every value of the enumeration.
template <class Choice>
std::vector<Choice> choices();

}  // namespace orrery
