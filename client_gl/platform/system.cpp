#include "platform/system.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace orrery::client {

SystemAssets system_assets(bool with_maps) {
  return {"/usr/share/fonts/truetype/dejavu", with_maps ? "/usr/share/xplanet/images" : "",
          with_maps ? "/usr/share/stellarium/textures" : ""};
}

std::string state_file(const std::string& name) {
  const char* state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && state[0] == '/') return std::filesystem::path(state) / "orrery" / name;
  const char* home = std::getenv("HOME");
  return home != nullptr && home[0] == '/'
             ? (std::filesystem::path(home) / ".local/state/orrery" / name).string()
             : "";
}

bool is_first_launch() {
  const std::filesystem::path mark = state_file("launched");
  std::error_code ignored;  // With nowhere to write, every launch is the first.
  if (std::filesystem::exists(mark, ignored)) return false;
  std::filesystem::create_directories(mark.parent_path(), ignored);
  std::ofstream(mark).flush();
  return true;
}

}  // namespace orrery::client
