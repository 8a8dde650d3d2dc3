// Where this operating system keeps things.
#pragma once

#include <string>

#include "assets/packs.hpp"

namespace orrery::client {

SystemAssets system_assets(bool with_maps);

// A file in the user's folder for Orrery's state, which may not exist yet. Empty if there is no
// home.
std::string state_file(const std::string& name);

// True once for each user.
bool is_first_launch();

}  // namespace orrery::client
