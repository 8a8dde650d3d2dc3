// A libFuzzer target for each reader; ORRERY_READER names the one to build. An input may be refused
// or stop the physics, and may do nothing else.
#include <sys/mman.h>
#include <unistd.h>

#include <string>

#include "orrery/archive.hpp"
#include "orrery/flight.hpp"
#include "orrery/internal/clones.hpp"
#include "orrery/internal/helpers.hpp"
#include "scene/import/admit.hpp"
#include "scene/import/systems.hpp"
#include "scene/scene_file.hpp"
#include "spk/kernel.hpp"
#include "store/contents.hpp"
#include "store/frames.hpp"

namespace orrery {
namespace {

std::string as_file(std::string_view bytes) {
  static const int descriptor = memfd_create("input", 0);
  if (ftruncate(descriptor, 0) != 0 || pwrite(descriptor, bytes.data(), bytes.size(), 0) < 0)
    abort();
  return "/proc/self/fd/" + std::to_string(descriptor);
}

World fixed_step_world(Scene scene) {
  if (scene.settings.integrator == Integrator::automatic)
    scene.settings.integrator = Integrator::verlet;
  return make_world(std::move(scene), {1});
}

// The others can take millions of substeps in one step.
void step(World world) {
  const Settings settings = world.settings();
  hash(world);
  if (settings.integrator == Integrator::verlet && settings.substeps != Substeps::on &&
      !world.next_command() && world.craft_ids().empty())
    world.step();
}

// The checksums would hide the tables from the fuzzer, so an input that is no archive is taken as
// those.
[[maybe_unused]] void archives(std::string_view bytes) {
  if (!archive::starts_archive(bytes)) {
    if (bytes.starts_with("scene"))
      return step(fixed_step_world(archive::read_opening(archive::decode(bytes)).scene));
    archive::Snapshot snapshot = archive::read_snapshot(archive::decode(bytes), {1});
    step(snapshot.world);
    RunAccess::restore(snapshot.plan, std::move(snapshot.world));
    return;
  }
  const Archive whole(as_file(bytes), {1});
  if (const auto index = whole.up_to(30)) step(whole.record(*index).world);
  if (const auto index = whole.nearest(default_epoch)) whole.check(*index);
}

[[maybe_unused]] void kernels(std::string_view bytes) {
  const std::string path = as_file(bytes);
  const spk::Kernel kernel(path);
  describe_catalogue(path);
  for (const auto& [target, segments] : kernel.targets()) {
    for (const spk::Segment& segment : segments)
      std::ignore = kernel.motion(target, segment.centre, (segment.first + segment.last) / 2);
  }
}

// With no Sun the clones are drawn but not carried, which could take any number of steps.
[[maybe_unused]] void covariances(std::string_view bytes) {
  Scene scene = parse_scene("[[body]]\nname = 'Star'\nmass = '1 msun'");
  draw_clones(scene, as_file(bytes), 0, 3, {});
}

[[maybe_unused]] void dumps(std::string_view bytes) {
  if (!archive::starts_archive(bytes))
    compare_dumps(as_file(bytes), ORRERY_SAMPLES "/format-1.dump", Samples::shared);
}

[[maybe_unused]] void tables(std::string_view bytes) {
  const bool headerless = bytes.starts_with("-1");
  make_world(scene_from_table(bytes, "input", {.columns = headerless ? "id,m,x,y,z,vx,vy,vz" : ""}),
             {1});
}

// Mercury6's big.in, and the Exoplanet Archive's table.
[[maybe_unused]] void systems(std::string_view bytes) {
  if (listing::is_mercury_big(bytes)) make_world(scene_from_table(bytes, "input", {}), {1});
  if (listing::is_exoplanet_table(bytes))
    make_world(scene_from_table(bytes, "input", {.match = {"*-1"}}), {1});
}

// Every format of listing.hpp.
[[maybe_unused]] void catalogues(std::string_view bytes) {
  static const Scene planets = load_scene("planets");
  const listing::Format* format = listing::format_of(bytes);
  if (format == nullptr) return;
  Scene scene = planets;
  listing::admit({{format, "input", std::string(bytes)}}, {.masses = true, .max_gap = Duration{}},
                 scene);
  make_world(std::move(scene), {1});
}

// A scene may rightly ask for a billion bodies or for any file, so counts are overridden and files
// left to their own targets.
[[maybe_unused]] void scenes(std::string_view bytes) {
  const auto has = [&](std::string_view word) {
    return bytes.find(word) != std::string_view::npos;
  };
  if (has("table") || has("file") || has("\\u") || has("\\U")) return;
  SceneOptions options;
  if (has("generator")) options.count = 3;
  make_world(scene_from_toml(bytes, "input", options), {1});
}

// An input that starts with a plus is a potential. Either is evaluated, with its derivatives.
[[maybe_unused]] void formulas(std::string_view bytes) {
  Settings settings{.dt = 0.01, .integrator = Integrator::wh, .megno = true};
  settings.added_forces.push_back(
      {.numbers = {{"k", 0.5}},
       .texts = {{bytes.starts_with('+') ? "potential" : "ax", std::string(bytes)}}});
  World(settings, {{"A", 1, 0, {}}, {"B", 1e-3, 0, {{1, 0.1, 0}, {0, 1, 0.1}}}}, {1}).step();
}

// An input that starts with a comment is Lua. Any other is an order, which must read back the same.
[[maybe_unused]] void scripts(std::string_view bytes) {
  static const World planets = [] {
    Scene scene = load_scene("planets");
    scene.settings = {.dt = scene.settings.dt, .integrator = Integrator::verlet};
    return make_world(std::move(scene), {1});
  }();
  if (!bytes.starts_with("--")) {
    const Order order = parse_order(bytes.substr(0, bytes.find('\n')), planets);
    try {
      if (parse_order(to_string(order, planets), planets) != order) abort();
    } catch (const InputError&) {
      abort();
    }
    return;
  }
  World world = planets;
  world.submit({Stamp{}, Script{"input", std::string(bytes)}});
  world.submit({Stamp{}, Signal{"next"}});
  step(world);
}

}  // namespace
}  // namespace orrery

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    orrery::ORRERY_READER({data, size});
  } catch (const orrery::InputError&) {
    return 0;
  } catch (const orrery::SimulationError&) {
    return 0;
  }
  return 0;
}
