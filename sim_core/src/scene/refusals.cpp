// Choices that a world would accept, but that would not do what their user means.
#include <fmt/core.h>

#include <boost/algorithm/string/split.hpp>

#include "collide/box_contacts.hpp"
#include "forces/force_list.hpp"
#include "orrery/error.hpp"
#include "orrery/internal/methods.hpp"
#include "orrery/internal/say.hpp"
#include "orrery/internal/setup.hpp"
#include "scene/following.hpp"
#include "scene/scene_parts.hpp"
#include "state/bodies.hpp"

namespace orrery {

std::optional<std::string> need_of(std::string_view key, const Settings& settings,
                                   const std::optional<Census>& census) {
  const bool may_have_tree =
      settings.gravity != Gravity::direct && method_info(settings.integrator).allows_tree;
  const bool has_many = settings.gravity == Gravity::tree || settings.boundary != Boundary::open ||
                        (census && census->massive >= settings.tree_threshold);
  if (key.starts_with("restitution") && settings.collisions != Collisions::bounce)
    return "has no effect unless collisions are bounce";
  if (key == "min_fragment_mass" && settings.collisions != Collisions::fragment)
    return "has no effect unless collisions are fragment";
  const MethodInfo& method = method_for(settings, census.value_or(Census{}));
  if (key == "stride" && !method.takes_stride)
    return fmt::format("has no effect unless the integrator is {}",
                       methods_with(&MethodInfo::takes_stride));
  if (key == "tolerance" && !method.resolves_encounters)
    return fmt::format("has no effect on the fixed step of {}; it is for {}", method.name,
                       methods_with(&MethodInfo::resolves_encounters));
  if (key == "theta" && (!may_have_tree || (census && (!has_many || census->semi_active > 0))))
    return fmt::format(
        "has no effect without the tree, which needs the gravity tree, or many bodies under {}",
        methods_with(&MethodInfo::allows_tree));
  if (key == "tree_threshold" && (!may_have_tree || settings.gravity == Gravity::tree))
    return fmt::format("has no effect unless gravity is auto, and the integrator auto, {}",
                       methods_with(&MethodInfo::allows_tree));
  if (key == "substeps" && settings.substeps == Substeps::on && may_have_tree && has_many &&
      !method.resolves_encounters)
    return "this many bodies use the tree, which has no substeps; choose the gravity direct";
  return std::nullopt;
}

namespace {

// What a scene would need for any event of a kind to happen, or null.
const char* lack_for(Event::Kind kind, const Scene& scene) {
  const Settings& settings = scene.settings;
  const auto watches = [&](Watch::Kind own) {
    return std::ranges::count(settings.watches, own, &Watch::kind) > 0;
  };
  const auto unless = [](bool has, const char* lack) { return has ? nullptr : lack; };
  switch (kind) {
    case Event::Kind::approach:
      return unless(watches(Watch::Kind::approach), "a watch such as approach:*,*,0.01au");
    case Event::Kind::pericentre:
    case Event::Kind::apocentre:
      return unless(watches(Watch::Kind::apsides), "a watch for apsides");
    case Event::Kind::eclipse:
      return unless(watches(Watch::Kind::eclipse), "a watch for an eclipse");
    case Event::Kind::transit:
      return unless(watches(Watch::Kind::transit), "a watch for a transit");
    case Event::Kind::escape:
      return unless(settings.escape_radius > 0, "an escape radius");
    case Event::Kind::merge:
      return unless(settings.collisions != Collisions::off, "collisions");
    case Event::Kind::bounce:
      return unless((settings.collisions == Collisions::bounce ||
                     settings.collisions == Collisions::fragment) &&
                        (settings.boundary == Boundary::open ||
                         census_of(scene.bodies).massive <= most_for_bounce_events),
                    "the collisions bounce, and in a box at most 256 bodies");
    case Event::Kind::fragment:
      return unless(settings.collisions == Collisions::fragment, "the collisions fragment");
    case Event::Kind::halt:
      return unless(settings.collisions == Collisions::halt, "the collisions halt");
    default:
      return nullptr;
  }
}

}  // namespace

void add_stops(Scene& scene, const std::string& kinds) {
  std::vector<std::string> names;
  boost::split(names, kinds, [](char c) { return c == ',' || c == '+'; });
  for (const std::string& name : names)
    scene.stop_on.push_back(parse_choice<Event::Kind>(text::trim(name)));
}

void require_served(const Scene& scene) {
  in_context(scene.name, [&] { std::ranges::for_each(scene.bodies, require_used); });
  for (const Event::Kind kind : scene.stop_on) {
    if (const char* lack = lack_for(kind, scene))
      throw InputError(
          say("{}: no {} can stop this run; it needs {}", scene.name, name_of(kind), lack));
  }
  if (!scene.settings.added_forces.empty()) require_felt(scene);
  require_followed(scene);
  if (scene.settings.gravity == Gravity::tree && census_of(scene.bodies).semi_active > 0) {
    throw InputError(
        say("{}: semi-active bodies are summed directly, and cannot use the tree", scene.name));
  }
  // A scene that ends at a stamp is the record of a visit, which must open whatever it did.
  const auto objections = method_info(scene.settings.integrator).objections;
  if (scene.settings.boundary != Boundary::open) return;  // It refuses those methods altogether.
  if (objections == nullptr || std::holds_alternative<Stamp>(scene.end)) return;
  Bodies massive;
  massive.reserve(census_of(scene.bodies).massive);
  for (BodyId id = 0; id < scene.bodies.size(); ++id) {
    if (scene.bodies[id].mass > 0) massive.insert(id, scene.bodies[id]);
  }
  for (const Objection& objection : objections(massive)) {
    if (objection.refuses)
      throw InputError(say("{}: {}; {}", scene.name, objection.cause,
                           say("use the integrator {}", safest_method().name)));
  }
}

}  // namespace orrery
