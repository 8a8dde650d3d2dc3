#include "scene_arguments.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>
#include <limits>

#include "terminal.hpp"

namespace orrery::cli {

OptionGroup scene_options() {
  return {"The scene (these override its own settings)",
          {{"start", "DATE", "Start at this date, reached by integration"},
           {"dt", "DURATION", "The step"},
           {"integrator", "verlet", "The method"},
           {"forces", "newton", "The force law"},
           {"gravity", "auto|direct", "How gravity is summed"},
           {"softening", "AU", "A Plummer softening length"},
           {"collisions", "merge|off", "What bodies do when they touch"},
           {"add", "FILE...", "Add the bodies of a table; may be repeated"},
           {"count", "N", "The number of generated bodies"},
           {"seed", "N", "The seed for generated bodies"},
           {"incl-scale", "X", "Scale each orbit's inclination, node and argument; 0 flattens"}}};
}

OptionGroup speed_options() {
  return {"Speed (these never change a result)",
          {{"threads", "N", "Threads to use; by default one for each core"},
           {"simd", "NAME", "auto, avx512, avx2, neon or scalar"}}};
}

Words input_files(const Arguments& arguments) {
  Words files = arguments.all("add");
  files.push_back(arguments.operands().at(0));
  return files;
}

Date read_date(const std::string& text) {
  if (text != "now") return parse_date(text);
  return parse_date(fmt::format("{:%Y-%m-%dT%H:%M:%S}", fmt::gmtime(std::time(nullptr))));
}

Scene read_scene(const std::string& name, const Arguments& arguments) {
  Scene scene = load_scene(
      name, {.count = arguments.count("count", 0, std::numeric_limits<BodyId>::max() / 2),
             .seed = arguments.count("seed", 0, std::numeric_limits<std::uint64_t>::max()),
             .incl_scale = arguments.number("incl-scale").value_or(1),
             .add = arguments.all("add")});
  std::ranges::for_each(scene.warnings, warn);

  const auto override_with = [&]<class Choice>(const char* option, Choice& choice) {
    choice = arguments.get(option, parse_choice<Choice>).value_or(choice);
  };
  Settings& settings = scene.settings;
  override_with("integrator", settings.integrator);
  override_with("forces", settings.forces);
  override_with("gravity", settings.gravity);
  override_with("collisions", settings.collisions);
  if (const auto dt = arguments.get("dt", parse_duration)) settings.dt = dt->tu;
  if (settings.dt == 0) throw InputError("--dt: the step must not be zero");
  settings.softening = arguments.number("softening").value_or(settings.softening);
  if (settings.softening < 0) throw InputError("--softening: the length must not be negative");
  if (const auto start = arguments.get("start", read_date)) scene.start = start;
  return scene;
}

Execution read_execution(const Arguments& arguments) {
  const auto usable = [](const std::string& name) {
    const Simd simd = parse_choice<Simd>(name);
    const std::vector<Simd> available = available_simd();
    if (simd != Simd::automatic && std::ranges::find(available, simd) == available.end()) {
      throw InputError(fmt::format("this CPU cannot run {}; its fastest is {}", name_of(simd),
                                   name_of(available.front())));
    }
    return simd;
  };
  return {static_cast<int>(arguments.count("threads", 1, Execution::max_threads).value_or(0)),
          arguments.get("simd", usable).value_or(Simd::automatic)};
}

}  // namespace orrery::cli
