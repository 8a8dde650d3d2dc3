// Hands out members to threads and ranks, as they come free.
#pragma once

#include "member.hpp"
#include "ranks.hpp"

namespace orrery::cli {

// Runs the members whose outcomes are null, and fills those in. Every rank calls it; only the
// first one's outcomes count. `cores` are this process's.
void dispatch(Ranks& ranks, const Members& members, std::vector<Json>& outcomes, int cores);

}  // namespace orrery::cli
