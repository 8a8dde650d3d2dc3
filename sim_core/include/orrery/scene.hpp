#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "orrery/command.hpp"
#include "orrery/settings.hpp"
#include "orrery/world.hpp"

namespace orrery {

/// A number of steps, as a length of time.
struct Steps {
  std::int64_t count = 0;
};

/// Everything that decides a run.
struct Scene {
  std::string name;
  std::string description;
  Settings settings;
  std::vector<Body> bodies;       ///< At the epoch. A body's id is its place here.
  std::vector<Command> commands;  ///< Spawns take the ids that follow, in this order.

  std::optional<Date> start;                ///< Reached by integration; by default the epoch.
  std::variant<Steps, Duration, Date> end;  ///< Steps and durations count from the start.

  std::vector<std::string> warnings;  ///< What the user should know about how it was read.
};

/// Choices that act while a scene is built.
struct SceneOptions {
  std::optional<std::uint64_t> count;  ///< Of generated bodies.
  std::optional<std::uint64_t> seed;
  double incl_scale = 1;         ///< Scales each orbit's inclination, node and argument.
  std::vector<std::string> add;  ///< Tables of further bodies.
};

/// Loads a built-in scene by name, a .toml scene or a .csv table. Throws InputError.
Scene load_scene(const std::string& name_or_path, const SceneOptions& options = {});

std::vector<std::string> builtin_scenes();

/// The scene's world at its epoch, with its commands queued.
World make_world(Scene scene, const Execution& execution = {});

}  // namespace orrery
