#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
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

/// Steps and durations count from the start. A stamp is an exact moment, and allows no `start`.
using End = std::variant<Steps, Duration, Date, Stamp>;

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
  End end;

  View view;
  std::vector<std::string> warnings;  ///< What the user should know about how it was read.
};

/// Choices that act while a scene is built.
struct SceneOptions {
  std::optional<std::uint64_t> count{};  ///< Of generated bodies.
  std::optional<std::uint64_t> seed{};
  double incl_scale = 1;  ///< Scales each orbit's inclination, node and argument.

  /// Further bodies: tables, or catalogues from JPL Horizons, the MPC or JPL's SBDB.
  std::vector<std::string> add{};
  std::optional<std::uint64_t> limit{};  ///< The most to take from each catalogue.
  std::vector<std::string> match{};      ///< Words of the names to take; `*` is a wildcard.
  bool masses = false;                   ///< Whether a catalogue's GM counts.

  /// A catalogue's body is integrated to the scene's epoch from this far, and moves along its conic
  /// from further. By default 50 years or 4 million steps, whichever is less.
  std::optional<Duration> max_gap{};

  /// Changes the scene's settings before they are used for that. The epoch must stay.
  std::function<void(Settings&)> adjust{};
  std::function<void(double)> progress{};  ///< Told the share of that work which is done.
};

/// Loads a built-in scene by name, a .toml scene or a .csv table. A catalogue on its own is added
/// to `sky`. Throws InputError.
Scene load_scene(const std::string& name_or_path, const SceneOptions& options = {});

/// The same for the text of a scene file. Files that it names are looked for in the working folder.
Scene parse_scene(std::string_view text, const SceneOptions& options = {});

/// As World::id_of, among `bodies`.
BodyId id_of(const Scene& scene, std::string_view name);

/// They take the next ids, and the scene's spawns move up. Throws InputError, and then adds none.
void add_bodies(Scene& scene, std::vector<Body> bodies);

/// Reads the keys of one [[command]], in which bare numbers are simulation units. With no time it
/// acts at the epoch, or now. Throws InputError.
Command parse_command(std::string_view keys, const Scene& scene);
Command parse_command(std::string_view keys, const World& world);

std::vector<std::string> builtin_scenes();

/// Writes a scene file that loads to the same bits. Names must be unique. With a `table_file`, the
/// bodies are left out and that file is named instead; write it with `write_table`.
void write_scene(std::ostream& out, const Scene& scene, const std::string& table_file = "");
void write_table(std::ostream& out, const std::vector<Body>& bodies);

/// Reads a Lua mission, and checks that it compiles. Throws InputError.
Script load_script(const std::string& path);

/// To start at the epoch, in place of any that the scene has.
void set_script(Scene& scene, Script script);

/// A watch on bodies of the scene or of its spawns, by name. For apsides, `other` may be empty, and
/// is then the parent. Throws InputError.
Watch make_watch(const Scene& scene, Watch::Kind kind, const std::string& body,
                 const std::string& other);

/// The scene's world at its epoch, with its commands queued.
World make_world(Scene scene, const Execution& execution = {});

}  // namespace orrery
