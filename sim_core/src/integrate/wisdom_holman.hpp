// The Wisdom-Holman mapping (1991), as kick, drift along conics, kick.
//
// The massive bodies are in Jacobi coordinates about the heaviest, and the massless ones are
// relative to the heaviest. The kick is whatever the force field gives, less the conic's own pull,
// so the tree and every force work unchanged. The positions and velocities in `Bodies` are a view.
#pragma once

#include "integrate/force_field.hpp"
#include "math/workers.hpp"
#include "orrery/settings.hpp"

namespace orrery::wh {

// The columns of its memory. The massive bodies' go by rank, from the innermost planet outward.
// The last rank is the heaviest body's, and holds the barycentre.
enum Field : std::size_t {
  q = Bodies::memory,
  p = q + 3,
  kick = p + 3,
  mu =
      kick + 3,  // Zero for a massless body that is not mapped, and which the mapping leaves alone.
  share,         // Of mu that is the planet's own.
  body,          // The index of the body that has this rank.
  end,
};
inline constexpr std::size_t memory_columns = end - q;

// There must be a massive body.
struct System {
  Simd simd;
  const Workers& workers;
  ForceField& field;
  Bodies& massive;
  Bodies& massless;

  [[nodiscard]] std::size_t centre() const {
    return static_cast<std::size_t>(massive.column(body)[massive.size() - 1]);
  }
};

// Returns whether the state is still finite.
[[nodiscard]] bool advance(const System& system, double dt);

// The parts of a step. The first two leave the view's velocities out of date.
void drift(const System& system, double kick_first, double time);
void pull(const System& system);  // Finds the kicks.
[[nodiscard]] bool push(const System& system, double time);

// Finds the massless bodies' view and kicks, for massive ones that are up to date.
void settle_massless(const System& system);

}  // namespace orrery::wh
