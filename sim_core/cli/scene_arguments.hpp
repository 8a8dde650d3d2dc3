// The options that all commands with a scene share.
#pragma once

#include <functional>
#include <string>

#include "cli/arguments.hpp"
#include "orrery/internal/say.hpp"
#include "orrery/internal/setup.hpp"
#include "orrery/run.hpp"

namespace orrery::cli {

OptionGroup scene_options();
OptionGroup end_options(const char* title);
OptionGroup speed_options();

using SceneSource = std::function<Scene(const SceneOptions&)>;
SceneSource source_named(std::string name);  // A built-in scene, or a file of any kind.
Scene adjusted(Scene scene, const SceneOptions& options);  // For a source that has its scene.

// Gives the source the options, and prints nothing.
Scene build_scene(const SceneSource& source, const Arguments& arguments,
                  const std::function<void(double)>& progress = {});

// Loads the scene, lets the options override it, and prints its warnings.
Scene read_scene(const std::string& name, const Arguments& arguments);

// Refuses an option that the scene's other settings leave without effect. `read_scene` does so too.
void require_effect(const Arguments& arguments, const Scene& scene);
Execution read_execution(const Arguments& arguments);

// For the commands that open an archive.
Option stored_ephemeris_option();
Execution read_stored_execution(const Arguments& arguments);

// --steps, --for and --until.
std::optional<End> read_end(const Arguments& arguments);
void read_end(const Arguments& arguments, Scene& scene);
Run::Interval read_interval(const std::string& text);

Option force_option();

Words split_list(const std::string& text);  // At commas, and trimmed.
bool has_unit(const std::string& text);     // After a number.

// Also takes "now".
Date read_date(const std::string& text);

}  // namespace orrery::cli
