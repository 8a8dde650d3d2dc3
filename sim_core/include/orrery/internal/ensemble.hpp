// The members of an ensemble: perturbed clones of a scene, and shards of its massless bodies.
#pragma once

#include <cstdint>
#include <vector>

#include "orrery/archive.hpp"

namespace orrery {

/// Adds Gaussian noise, of these standard deviations on each axis, to a body's position and
/// velocity. The noise depends on the seed and the id alone. Throws InputError.
void perturb(Scene& scene, BodyId body, double position, double velocity, std::uint64_t seed);

/// All the massive bodies, and every `count`-th massless one. Throws InputError for a scene in
/// which massless bodies could matter to each other: one with commands, or a watch on two of them.
Scene shard_of(const Scene& scene, std::size_t index, std::size_t count);

/// From the same record of each shard in turn, that of the whole scene, bit for bit. Only events of
/// one moment may come in another order. Throws InputError.
Record merge_shards(const Scene& scene, const std::vector<Record>& shards);

}  // namespace orrery
