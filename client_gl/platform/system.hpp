// Where this operating system keeps things.
#pragma once

#include <string>

#include "assets/packs.hpp"

namespace orrery::client {

SystemAssets system_assets(bool with_maps);

// Files in the user's folders, which may not exist yet. Empty if there is no home.
std::string state_file(const std::string& name);
std::string config_file(const std::string& name);

std::string system_language();  // As `use_language` takes it.

// True once for each user.
bool is_first_launch();

}  // namespace orrery::client
