// How near an ensemble's clones come to other bodies, and how many hit one.
#pragma once

#include <array>

#include "orrery/archive.hpp"
#include "orrery/internal/json.hpp"

namespace orrery::cli {

inline constexpr std::array encounter_columns{"hit",          "encounter_with", "encounter_jd_tdb",
                                              "encounter_km", "b_xi_km",        "b_zeta_km",
                                              "lat_deg",      "lon_deg"};

// Those columns, for the first impact of one of these bodies, or else for its nearest approach.
Json nearest_encounter(const Archive& archive, const Scene& scene,
                       const std::vector<BodyId>& bodies);

// The share that hits, and the spread in the b-plane of the first member's encounter.
Json sum_up_encounters(const std::vector<Json>& outcomes);

}  // namespace orrery::cli
