#include "cli/scene_arguments.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cmath>
#include <ctime>
#include <limits>
#include <utility>

#include "cli/terminal.hpp"
#include "orrery/archive.hpp"
#include "orrery/internal/helpers.hpp"
#include "orrery/internal/scene_index.hpp"
#include "orrery/quantity.hpp"

namespace orrery::cli {
namespace {

// KIND:BODY[,OTHER[,WITHIN]]
std::vector<Watch> read_watch(const std::string& text, const Scene& scene, SceneIndex& index) {
  const std::size_t colon = text.find(':');
  Words parts = split_list(text.substr(colon + 1));
  if (colon == std::string::npos || parts.size() > 3) {
    throw InputError(
        "expected KIND:BODY,OTHER with an optional distance, such as approach:Apophis,Earth,0.1au");
  }
  parts.resize(3);
  return make_watches(scene, parse_choice<Watch::Kind>(text.substr(0, colon)), parts[0], parts[1],
                      parts[2].empty() ? 0 : parse_quantity(parts[2], Dimension::length), index);
}

// A bare number is in simulation units.
double read_quantity(const std::string& text, Dimension dimension) {
  const bool is_bare = text.find_first_of("0123456789") == std::string::npos || !has_unit(text);
  return parse_quantity(text, is_bare ? Dimension::none : dimension);
}

Vec3 read_box(const std::string& text) {
  Words parts = split_list(text);
  if (parts.size() != 2 && parts.size() != 3)
    throw InputError("expected the sizes X,Y,Z, or X,Y with no bound in z");
  // In "100,100,20m" the first two would be au.
  const auto is_bare = [](const std::string& part) { return !has_unit(part) && part != "0"; };
  if (std::ranges::any_of(parts, has_unit) && std::ranges::any_of(parts, is_bare))
    throw InputError("give each size its unit, or none");
  parts.resize(3, "0");
  const auto size = [&](std::size_t k) { return read_quantity(parts[k], Dimension::length); };
  return {size(0), size(1), size(2)};
}

void override_box(const Arguments& arguments, Settings& settings) {
  if (const auto boundary = arguments.get("boundary", parse_choice<Boundary>)) {
    settings.boundary = *boundary;
    if (boundary != Boundary::shear) settings.omega = 0;
    if (boundary == Boundary::open) settings.box = {};
  }
  settings.box = arguments.get("box", read_box).value_or(settings.box);
  const auto read_rate = [](const std::string& text) {
    return read_quantity(text, Dimension::rate);
  };
  settings.omega = arguments.get("omega", read_rate).value_or(settings.omega);
}

void override_settings(const Arguments& arguments, Settings& settings) {
  const auto override_with = [&]<class Choice>(const char* option, Choice& choice) {
    choice = arguments.get(option, parse_choice<Choice>).value_or(choice);
  };
  override_with("integrator", settings.integrator);
  if (arguments.has("integrator")) settings.stride = 0;  // That was part of the scene's own method.
  if (const auto stride = arguments.get("stride", parse_duration))
    settings.stride = std::abs(stride->tu);
  settings.megno = settings.megno || arguments.has("megno");
  const MethodInfo& method = method_info(settings.integrator);
  if (!arguments.has("integrator") && ((arguments.has("megno") && !method.varies) ||
                                       (arguments.has("ephemeris") && !method.is_smooth))) {
    settings.integrator = Settings{}.integrator;
    settings.stride = 0;
  }
  override_box(arguments, settings);
  override_with("forces", settings.forces);
  override_with("substeps", settings.substeps);
  override_with("gravity", settings.gravity);
  override_with("collisions", settings.collisions);
  if (const auto dt = arguments.get("dt", parse_duration)) settings.dt = dt->tu;
  if (settings.dt == 0) throw InputError("--dt: the step must not be zero");
  const auto override_quantity = [&](const std::string& option, double& amount, Dimension dimension,
                                     double most = HUGE_VAL) {
    const auto read = [&](const std::string& text) { return read_quantity(text, dimension); };
    amount = arguments.get(option, read).value_or(amount);
    if (amount < 0) throw InputError("--" + option + ": must not be negative");
    if (amount > most) throw InputError(fmt::format("--{}: must be at most {}", option, most));
  };
  override_quantity("softening", settings.softening, Dimension::length);
  override_quantity("escape-radius", settings.escape_radius, Dimension::length);
  override_quantity("restitution-speed", settings.restitution_speed, Dimension::speed);
  override_quantity("min-fragment-mass", settings.min_fragment_mass, Dimension::mass);
  if (arguments.has("min-fragment-mass") && settings.min_fragment_mass == 0)
    throw InputError("--min-fragment-mass: must be positive");
  override_quantity("tolerance", settings.tolerance, Dimension::none);
  override_quantity("theta", settings.theta, Dimension::none, 1);
  override_quantity("restitution", settings.restitution, Dimension::none, 1);
  settings.tree_threshold =
      arguments.count("tree-threshold", 0, most_steps).value_or(settings.tree_threshold);
}

// The epoch must then stay where the scene has it, however far off the start is.
bool acts_at_epoch(const Arguments& arguments) {
  const auto varies_body = [](const std::string& axis) { return axis.find('.') < axis.find('='); };
  return arguments.has("script") || arguments.has("perturb") ||
         std::ranges::any_of(arguments.all("vary"), varies_body);
}

template <class Choice>
std::string names_of(std::string_view separator) {
  std::string all;
  for (const Choice choice : choices<Choice>())
    all.append(all.empty() ? "" : separator).append(name_of(choice));
  return all;
}

}  // namespace

OptionGroup scene_options() {
  static const std::string methods = names_of<Integrator>("|");
  static const std::string forces = "One or several of " + names_of<Forces>(", ");
  return {
      "The scene (these override its own settings)",
      {{"start", "DATE", "Start at this date; the real solar system is there in seconds"},
       {"ephemeris", "FILE...", "The bodies of this SPK kernel follow it; may be repeated"},
       {"dt", "DURATION", "The step; without one, it is picked from the massive bodies"},
       {"integrator", methods.c_str(), "How a step is taken; auto controls its error"},
       {"tolerance", "X", "Trades accuracy for time: about the error in energy in one orbit"},
       {"stride", "DURATION", "multistep cuts each step into parts no longer than this"},
       {"forces", "LIST", forces.c_str()},
       {"substeps", "auto|on|off", "Whether massless bodies shorten their own steps"},
       {"watch", "KIND:A,B...",
        "Find events: approach:A,B, apsides:A, transit:A,STAR or eclipse:SHADE,BODY; * is a "
        "wildcard"},
       {"stop-on", "KIND...", "End the run at the first such event: approach, escape, merge, ..."},
       {"megno", nullptr,
        "Integrate the variational equations, and report MEGNO and the Lyapunov time"},
       {"boundary", "open|periodic|shear", "Repeat a box without end; shear is a patch of a disk"},
       {"box", "X,Y,Z", "Its size about the origin, in au or with units"},
       {"omega", "X", "The rate at which a shearing sheet turns, in radians a tu or as 1e-4/s"},
       {"gravity", "auto|direct|tree", "How gravity is summed"},
       {"theta", "X", "The tree's opening angle, from 0 (exact) to 1"},
       {"tree-threshold", "N", "auto uses the tree from this many massive bodies"},
       {"softening", "AU", "A Plummer softening length; it may have another unit"},
       {"collisions", "merge|fragment|bounce|halt|off", "What bodies do when they touch"},
       {"min-fragment-mass", "MASS", "The least mass of a fragment, such as 0.001mearth"},
       {"restitution", "X", "The share of the closing speed that a bounce gives back"},
       {"restitution-speed", "SPEED", "Faster bounces give back less, as ice does above 0.077mm/s"},
       {"escape-radius", "AU", "Remove bodies beyond this distance from the barycentre"},
       {"add", "FILE...",
        "Add a table, a catalogue from JPL or the MPC, or an SPK kernel; may be repeated"},
       {"columns", "LIST",
        "Name the columns of a table that has no header, such as id,m,x,y,z,vx,vy,vz"},
       {"match", "PATTERN...",
        "Take the names, or the exoplanets' host, with these words; * is a wildcard"},
       {"limit", "N", "Take only the first N from each such file"},
       {"masses", nullptr, "Give them the GM that their file lists"},
       {"max-gap", "DURATION", "Use quick, rough conics for epochs further off than this"},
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
          {{"threads", "N", "Threads to use; by default one for each core that it may use"},
           {"simd", "auto|avx512|avx2|neon|scalar", "The instruction set"}}};
}

Words split_list(const std::string& text) {
  Words parts;
  boost::split(parts, text, [](char c) { return c == ','; });
  for (std::string& part : parts) boost::trim(part);
  return parts;
}

bool has_unit(const std::string& text) {
  return !text.empty() && text.find_last_not_of("0123456789. ") == text.size() - 1;
}

Option force_option() {
  return {"force", nullptr, "Let an output replace an archive or a scene, though never an input"};
}

Date read_date(const std::string& text) {
  if (text != "now") return parse_date(text);
  return parse_date(fmt::format("{:%Y-%m-%dT%H:%M:%S}", fmt::gmtime(std::time(nullptr))));
}

Scene adjusted(Scene scene, const SceneOptions& options) {
  if (options.count || options.seed || options.incl_scale != 1 || !options.add.empty() ||
      options.limit || !options.match.empty() || options.masses || options.max_gap ||
      !options.columns.empty()) {
    throw InputError(scene.name +
                     ": the bodies of an archive's scene, or of one that is loaded already, cannot "
                     "be changed; orrery export writes them as a table");
  }
  adjust(scene, options);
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

void require_effect(const Arguments& arguments, const Scene& scene) {
  std::optional<Census> census;  // Python's scenes may get their bodies later.
  if (!scene.bodies.empty()) census = census_of(scene.bodies);
  for (const std::string option : {"theta", "tree-threshold", "restitution", "restitution-speed",
                                   "min-fragment-mass", "stride", "tolerance", "substeps"}) {
    const bool checks_tree = option == "theta" && arguments.has("validate-tree");
    if (!arguments.has(option) || checks_tree) continue;
    if (const auto need =
            need_of(boost::replace_all_copy(option, "-", "_"), scene.settings, census))
      throw InputError(fmt::format("--{}: {}", option, *need));
  }
}

Scene read_scene(const std::string& name, const Arguments& arguments) {
  Scene scene = [&] {
    ProgressBar bar(true);
    return build_scene(source_named(name), arguments, [&](double share) { bar.show(share); });
  }();
  require_effect(arguments, scene);
  std::ranges::for_each(scene.warnings, warn);
  return scene;
}

Scene build_scene(const SceneSource& source, const Arguments& arguments,
                  const std::function<void(double)>& progress) {
  const auto start = arguments.get("start", read_date);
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
              .progress = progress,
              .given = {arguments.has("dt"), arguments.has("softening"), arguments.has("forces")},
              .columns = arguments.text("columns").value_or(""),
              .ephemeris = open_ephemeris(arguments.all("ephemeris")),
              .start = acts_at_epoch(arguments) || arguments.has("jump") ? std::nullopt : start});
  if (const auto script = arguments.text("script")) {
    set_script(scene, load_script(*script));
    note_input(scene.inputs, *script);
  }
  Settings& settings = scene.settings;
  if (start) scene.start = start;
  SceneIndex index;
  for (const std::string& text : arguments.all("watch")) {
    std::ranges::copy(in_context("--watch " + text, [&] { return read_watch(text, scene, index); }),
                      std::back_inserter(settings.watches));
  }
  if (arguments.has("stop-on")) scene.stop_on.clear();
  for (const std::string& kinds : arguments.all("stop-on"))
    in_context("--stop-on", [&] { add_stops(scene, kinds); });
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

Option stored_ephemeris_option() {
  return {"ephemeris", "FILE...", "The run's kernels, in their order, if they have moved"};
}

Execution read_stored_execution(const Arguments& arguments) {
  Execution execution = read_execution(arguments);
  execution.ephemeris = open_ephemeris(arguments.all("ephemeris"));
  return execution;
}

}  // namespace orrery::cli
