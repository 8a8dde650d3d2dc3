#include "platform/system.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace orrery::client {
namespace {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string user_file(const char* folder_variable, const char* under_home,
                      const std::string& name) {
  std::filesystem::path folder = variable(folder_variable);
  if (!folder.is_absolute()) folder = std::filesystem::path(variable("HOME")) / under_home;
  return folder.is_absolute() ? (folder / "orrery" / name).string() : "";
}

}  // namespace

SystemAssets system_assets(bool with_maps) {
  return {"/usr/share/fonts/truetype/dejavu", with_maps ? "/usr/share/xplanet/images" : "",
          with_maps ? "/usr/share/stellarium/textures" : ""};
}

std::string state_file(const std::string& name) {
  return user_file("XDG_STATE_HOME", ".local/state", name);
}

std::string config_file(const std::string& name) {
  return user_file("XDG_CONFIG_HOME", ".config", name);
}

// By gettext's rule, LANGUAGE counts only if there is a locale other than C.
std::string system_language() {
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const std::string locale = variable(name);
    if (locale == "C" || locale == "POSIX") break;
    if (!locale.empty()) return variable("LANGUAGE") + ':' + locale;
  }
  return "";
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
