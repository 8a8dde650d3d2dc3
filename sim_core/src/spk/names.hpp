// NAIF's ids of bodies ("NAIF Integer ID Codes"), and Orrery's names for them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/body.hpp"

namespace orrery::spk {

inline bool is_system(int id) { return id >= 1 && id <= 9; }  // A planet's, with its moons.
bool is_minor(int id);                                        // As far as its name will show.

std::string name_of_id(int id);

// The name that a body of the catalogue has there. A system has its planet's.
std::optional<std::string> catalogue_name(int id);

// The ids that may stand for a body, the best first. A planet's include that of its system.
std::vector<int> ids_of(const Body& body, bool has_moons);

// Those of the bodies that are the parents of others with mass.
std::vector<bool> having_moons(const std::vector<Body>& bodies);

}  // namespace orrery::spk
