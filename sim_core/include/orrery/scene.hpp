#pragma once

#include <cstdint>
#include <iosfwd>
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

/// How the client first shows a scene. No result depends on it.
struct View {
  enum class Opening { now, start, end };
  Opening opens_at = Opening::now;
  std::string follow{};              ///< A body's name, or empty.
  double distance = 0;               ///< Of the camera, au; zero leaves it to the client.
  std::vector<std::string> frame{};  ///< The two bodies that the view turns with, or none.
};

/// Everything that decides a run.
struct Scene {
  std::string name;
  std::string description;
  Settings settings;
  std::vector<Body> bodies;       ///< At the epoch. A body's id is its place here.
  std::vector<Command> commands;  ///< Spawns take the ids that follow, in this order.

  std::optional<Date> start;  ///< Reached by integration; by default the epoch.

  /// Steps and durations count from the start. A stamp is an exact moment, and allows no `start`.
  std::variant<Steps, Duration, Date, Stamp> end;

  View view;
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

/// Writes a scene file that loads to the same bits. Names must be unique. With a `table_file`, the
/// bodies are left out and that file is named instead; write it with `write_table`.
void write_scene(std::ostream& out, const Scene& scene, const std::string& table_file = "");
void write_table(std::ostream& out, const std::vector<Body>& bodies);

/// A watch on bodies of the scene or of its spawns, by name. For apsides, `other` may be empty, and
/// is then the parent. Throws InputError.
Watch make_watch(const Scene& scene, Watch::Kind kind, const std::string& body,
                 const std::string& other);

/// The scene's world at its epoch, with its commands queued.
World make_world(Scene scene, const Execution& execution = {});

}  // namespace orrery
