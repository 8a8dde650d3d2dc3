// The bodies that follow an ephemeris. Each function throws InputError for a date that it lacks.
#pragma once

#include <optional>
#include <vector>

#include "state/dense_output.hpp"
#include "state/state.hpp"

namespace orrery {

// Over this, one polynomial holds any of DE440's paths to a millimetre.
inline constexpr double longest_followed_days = 1;

std::vector<Follower> find_followers(const Ephemeris& ephemeris, const std::vector<Body>& bodies);
const Follower* follower_of(const State& state, BodyId id);  // Or null.

// Puts those of a group where they are this long after the clock's present. Their velocities lack
// `lag` times their accelerations, as forces/force_term.hpp has it.
void place_followers(const State& state, Bodies& group, double elapsed = 0, double lag = 0);

// That of a massive body, from the clock's present on, if the ephemeris has it.
std::optional<DenseOutput> followed_path(const State& state, std::size_t i, double length);

void require_covered(const State& state, const Duration& time);  // From the epoch.

}  // namespace orrery
