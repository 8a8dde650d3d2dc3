#include "scene_arguments.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cmath>
#include <ctime>
#include <limits>
#include <utility>

#include "orrery/archive.hpp"
#include "orrery/quantity.hpp"
#include "terminal.hpp"

namespace orrery::cli {
namespace {

// KIND:BODY[,OTHER[,WITHIN]]
Watch read_watch(const std::string& text, const Scene& scene) {
  const std::size_t colon = text.find(':');
  std::vector<std::string> parts;
  boost::split(parts, text.substr(colon + 1), [](char c) { return c == ','; });
  if (colon == std::string::npos || parts.size() > 3) {
    throw InputError(
        "expected KIND:BODY,OTHER with an optional distance, such as approach:Apophis,Earth,0.1au");
  }
  parts.resize(3);
  for (std::string& part : parts) boost::trim(part);
  Watch watch =
      make_watch(scene, parse_choice<Watch::Kind>(text.substr(0, colon)), parts[0], parts[1]);
  if (!parts[2].empty()) watch.within = parse_quantity(parts[2], Dimension::length);
  return watch;
}

void override_settings(const Arguments& arguments, Settings& settings) {
  const auto override_with = [&]<class Choice>(const char* option, Choice& choice) {
    choice = arguments.get(option, parse_choice<Choice>).value_or(choice);
  };
  override_with("integrator", settings.integrator);
  override_with("forces", settings.forces);
  override_with("substeps", settings.substeps);
  override_with("gravity", settings.gravity);
  override_with("collisions", settings.collisions);
  if (const auto dt = arguments.get("dt", parse_duration)) settings.dt = dt->tu;
  if (settings.dt == 0) throw InputError("--dt: the step must not be zero");
  const auto override_amount = [&](const std::string& option, double& amount, double most) {
    amount = arguments.number(option).value_or(amount);
    if (amount < 0) throw InputError("--" + option + ": must not be negative");
    if (amount > most) throw InputError(fmt::format("--{}: must be at most {}", option, most));
  };
  const auto override_length = [&](const std::string& option, double& length) {
    const std::string text = arguments.text(option).value_or("0");
    if (text.find_first_of("0123456789") == std::string::npos || text.back() < 'a')
      return override_amount(option, length, HUGE_VAL);
    length = in_scene("--" + option, [&] { return parse_quantity(text, Dimension::length); });
    if (length < 0) throw InputError("--" + option + ": must not be negative");
  };
  override_length("softening", settings.softening);
  override_length("escape-radius", settings.escape_radius);
  override_amount("theta", settings.theta, 1);
  override_amount("restitution", settings.restitution, 1);
  settings.tree_threshold =
      arguments.count("tree-threshold", 0, most_steps).value_or(settings.tree_threshold);
}

}  // namespace

OptionGroup scene_options() {
  return {"The scene (these override its own settings)",
          {{"start", "DATE", "Start at this date, reached by integration"},
           {"dt", "DURATION", "The step"},
           {"integrator", "verlet|multistep|adaptive|wh", "How a step is taken"},
           {"forces", "LIST", "newton, full, or any of relativity,oblateness,nongravitational"},
           {"substeps", "auto|on|off", "Whether massless bodies shorten their own steps"},
           {"watch", "KIND:A,B...", "Find events: approach:A,B, apsides:A or eclipse:SHADE,BODY"},
           {"gravity", "auto|direct|tree", "How gravity is summed"},
           {"theta", "X", "The tree's opening angle, from 0 (exact) to 1"},
           {"tree-threshold", "N", "auto uses the tree from this many massive bodies"},
           {"softening", "AU", "A Plummer softening length; it may have another unit"},
           {"collisions", "merge|bounce|halt|off", "What bodies do when they touch"},
           {"restitution", "X", "The share of the closing speed that a bounce gives back"},
           {"escape-radius", "AU", "Remove bodies beyond this distance from the origin"},
           {"add", "FILE...", "Add a table, or a Horizons, MPC or SBDB file; may be repeated"},
           {"match", "PATTERN...", "Of those, take the names with these words; * is a wildcard"},
           {"limit", "N", "Take only the first N from each such file"},
           {"masses", nullptr, "Give them the GM that their file lists"},
           {"max-gap", "DURATION", "Use conics for epochs further off than this; by default 50yr"},
           {"script", "FILE", "Run this Lua mission, in place of the scene's own"},
           {"count", "N", "The number of generated bodies"},
           {"seed", "N", "The seed for generated bodies"},
           {"incl-scale", "X", "Scale each orbit's inclination, node and argument; 0 flattens"}}};
}

OptionGroup end_options(const char* title) {
  return {title,
          {{"steps", "N", "Take this many steps; 0 reports the start"},
           {"for", "DURATION", "Run this long; a negative time runs backward"},
           {"until", "DATE", "Run forward or backward to this date"}}};
}

OptionGroup speed_options() {
  return {"Speed (these never change a result)",
          {{"threads", "N", "Threads to use; by default one for each core"},
           {"simd", "auto|avx512|avx2|neon|scalar", "The instruction set"}}};
}

Scene take_bodies(Scene& scene) {
  std::vector<Body> bodies = std::exchange(scene.bodies, {});
  Scene copy = scene;
  copy.bodies = std::move(bodies);
  return copy;
}

Words input_files(const Arguments& arguments) {
  Words files = arguments.all("add");
  if (const auto script = arguments.text("script")) files.push_back(*script);
  files.push_back(arguments.operands().at(0));
  return files;
}

Date read_date(const std::string& text) {
  if (text != "now") return parse_date(text);
  return parse_date(fmt::format("{:%Y-%m-%dT%H:%M:%S}", fmt::gmtime(std::time(nullptr))));
}

Scene adjusted(Scene scene, const SceneOptions& options) {
  if (options.count || options.seed || options.incl_scale != 1 || !options.add.empty() ||
      options.limit || !options.match.empty()) {
    throw InputError(scene.name +
                     ": the bodies of an archive's scene, or of one that is loaded already, cannot "
                     "be changed; orrery export writes them as a table");
  }
  options.adjust(scene.settings);
  return scene;
}

SceneSource source_named(std::string name) {
  return [name = std::move(name)](const SceneOptions& options) {
    if (!is_archive(name)) return load_scene(name, options);
    const Archive archive(name);
    Scene scene = archive.scene();
    scene.warnings = archive.notices();
    return adjusted(std::move(scene), options);
  };
}

Scene read_scene(const std::string& name, const Arguments& arguments) {
  Scene scene = [&] {
    ProgressBar bar(true);
    return build_scene(source_named(name), arguments, [&](double share) { bar.show(share); });
  }();
  std::ranges::for_each(scene.warnings, warn);
  return scene;
}

Scene build_scene(const SceneSource& source, const Arguments& arguments,
                  const std::function<void(double)>& progress) {
  Scene scene =
      source({.count = arguments.count("count", 0, most_steps),
              .seed = arguments.count("seed", 0, std::numeric_limits<std::uint64_t>::max()),
              .incl_scale = arguments.number("incl-scale").value_or(1),
              .add = arguments.all("add"),
              .limit = arguments.count("limit", 1, most_steps),
              .match = arguments.all("match"),
              .masses = arguments.has("masses"),
              .max_gap = arguments.get("max-gap", parse_duration),
              .adjust = [&](Settings& settings) { override_settings(arguments, settings); },
              .progress = progress});
  if (const auto script = arguments.text("script")) set_script(scene, load_script(*script));
  Settings& settings = scene.settings;
  if (const auto start = arguments.get("start", read_date)) scene.start = start;
  for (const std::string& text : arguments.all("watch")) {
    settings.watches.push_back(
        in_scene("--watch " + text, [&] { return read_watch(text, scene); }));
  }
  return scene;
}

std::optional<End> read_end(const Arguments& arguments) {
  const auto steps = arguments.count("steps", 0, most_steps);
  const auto span = arguments.get("for", parse_duration);
  const auto date = arguments.get("until", read_date);
  if ((steps && span) || (steps && date) || (span && date)) {
    throw InputError("give only one of --steps, --for and --until");
  }
  if (steps) return Steps{static_cast<std::int64_t>(*steps)};
  if (span) return *span;
  if (date) return *date;
  return std::nullopt;
}

void read_end(const Arguments& arguments, Scene& scene) {
  scene.end = read_end(arguments).value_or(scene.end);
}

Run::Interval read_interval(const std::string& text) {
  if (text.ends_with("steps") || text.ends_with("step")) {
    std::string number = text.substr(0, text.rfind("step"));
    number.erase(number.find_last_not_of(' ') + 1);
    return Steps{static_cast<std::int64_t>(parse_count(number, 1, most_steps))};
  }
  const Duration interval = parse_duration(text);
  if (interval.tu == 0) throw InputError("the interval must not be zero");
  return interval;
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
