#include "orrery/internal/safeguard.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "orrery/archive.hpp"
#include "orrery/internal/file.hpp"
#include "scene/header_line.hpp"
#include "scene/import/systems.hpp"
#include "scene/table_header.hpp"
#include "spk/kernel.hpp"
#include "spk/writer.hpp"
#include "text/file.hpp"
#include "text/words.hpp"

namespace orrery {
namespace {

namespace fs = std::filesystem;

bool holds_scene(const std::string& path) {
  constexpr std::array sections{"[[body]]", "[[catalogue]]", "[[table]]", "[[generator]]"};
  const std::string start = text::read_start(path, listing::longest_preamble);
  if (start.empty()) return false;
  if (spk::is_kernel(path)) return !spk::is_own_kernel(start);
  for (const fs::path& name : {fs::path(path), target_of(path)}) {
    const std::string ending = text::lower(name.extension().string());
    if (ending == ".toml" || ending == ".lua") return true;
  }
  // Orrery's own samples can be read as a table too, but a run is expected to replace them.
  if (start.starts_with("step,")) return false;
  const listing::Format* format = listing::format_of(start);
  if (format == &listing::jpl_json)
    return start.find("NASA/JPL") != std::string::npos;  // Not events.
  const auto opens_a_line = [lines = '\n' + start](const char* section) {
    return lines.find(std::string("\n") + section) != std::string::npos;
  };
  return std::ranges::any_of(sections, opens_a_line) || format != nullptr ||
         listing::is_mercury_big(start) || listing::is_exoplanet_table(start) ||
         has_table_header(start) || starts_with_numbers(start);
}

}  // namespace

Obstacle Safeguard::obstacle(const std::string& path, Output output) const {
  std::error_code ignored;  // Opening it reports that.
  if (!fs::is_regular_file(path, ignored)) return Obstacle::none;
  for (const std::string& input : inputs) {
    if (fs::equivalent(input, path, ignored)) return Obstacle::input;
  }
  if (force || (output == Output::results && descriptor_named(path))) return Obstacle::none;
  if (is_archive(path)) return Obstacle::archive;
  if (holds_scene(path)) return Obstacle::scene;
  return output == Output::original ? Obstacle::other_file : Obstacle::none;
}

void Safeguard::require_writable(const std::string& path, Output output) const {
  switch (obstacle(path, output)) {
    case Obstacle::none:
      return;
    case Obstacle::input:
      throw InputError(fmt::format("{}: this is an input, and would be overwritten", path));
    case Obstacle::archive:
      throw InputError(
          fmt::format("{} exists, and is an archive, which resume continues; {}", path, remedy));
    case Obstacle::scene:
      throw InputError(fmt::format("{} exists, and is a scene or a part of one; {}", path, remedy));
    case Obstacle::other_file:
      throw InputError(fmt::format("{} exists; {}", path, remedy));
  }
}

}  // namespace orrery
