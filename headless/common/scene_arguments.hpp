// The options that all commands with a scene share.
#pragma once

#include <functional>
#include <string>

#include "arguments.hpp"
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
Execution read_execution(const Arguments& arguments);

// --steps, --for and --until.
std::optional<End> read_end(const Arguments& arguments);
void read_end(const Arguments& arguments, Scene& scene);
Run::Interval read_interval(const std::string& text);

// A copy of the scene, to which its bodies move: a million of them should not be held twice.
Scene take_bodies(Scene& scene);

// The scene and the tables added to it.
Words input_files(const Arguments& arguments);

// Also takes "now".
Date read_date(const std::string& text);

// Calls `function`, and puts the scene's name before any InputError.
template <class Function>
auto in_scene(const std::string& name, const Function& function) {
  try {
    return function();
  } catch (const InputError& error) {
    throw InputError(name + ": " + error.what());
  }
}

}  // namespace orrery::cli
