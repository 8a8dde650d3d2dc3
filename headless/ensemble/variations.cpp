#include "variations.hpp"

#include <fmt/format.h>

#include <array>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "common/scene_arguments.hpp"
#include "orrery/elements.hpp"
#include "orrery/error.hpp"
#include "orrery/internal/ensemble.hpp"
#include "orrery/quantity.hpp"

namespace orrery::cli {
namespace {

struct Element {
  std::string_view key;
  Dimension dimension;
  std::optional<double> OrbitInput::*field;
};

constexpr std::array<Element, 6> elements{
    {{"a", Dimension::length, &OrbitInput::a},
     {"e", Dimension::none, &OrbitInput::e},
     {"i", Dimension::angle, &OrbitInput::i_deg},
     {"node", Dimension::angle, &OrbitInput::node_deg},
     {"argp", Dimension::angle, &OrbitInput::argp_deg},
     {"mean_anom", Dimension::angle, &OrbitInput::mean_anom_deg}}};

void move_with_satellites(Scene& scene, BodyId moved, const Motion& by) {
  for (BodyId id = 0; id < scene.bodies.size(); ++id) {
    std::optional<BodyId> above = id;
    while (above && above != moved) above = scene.bodies[*above].parent;
    if (above) scene.bodies[id].motion = scene.bodies[id].motion + by;
  }
}

using Changes = std::map<std::string, double>;  // By key.

// From the elements that it had before any mass changed.
void set_orbit(Scene& scene, const Scene& before, BodyId id, const Changes& changes) {
  const Body& body = before.bodies[id];
  const bool has_element = std::ranges::any_of(
      elements, [&](const Element& element) { return changes.contains(std::string(element.key)); });
  if (!has_element && !changes.contains("mass")) return;
  const Body parent = body.parent ? before.bodies[*body.parent] : Body{};
  const double mu = body.parent ? parent.mass + body.mass : 0;
  const Motion relative = body.motion - parent.motion;
  const auto now = to_elements(relative, mu);
  if (!body.parent || !now || now->e == 1) {
    if (has_element) throw InputError("it has no such elements about a parent");
    return;
  }
  OrbitInput orbit{semi_major_axis(*now),
                   {},
                   now->e,
                   now->i_deg,
                   now->node_deg,
                   now->argp_deg,
                   -now->tp * mean_motion_deg(*now, mu),
                   {}};
  for (const auto& [key, value] : changes) {
    const auto* element = std::ranges::find(elements, key, &Element::key);
    if (element != elements.end()) orbit.*element->field = value;
  }
  const double new_mu = scene.bodies[*body.parent].mass + scene.bodies[id].mass;
  move_with_satellites(scene, id, motion_on(orbit, new_mu) - relative);
}

double read_amount(const std::string& text, Dimension dimension) {
  const double amount = parse_quantity(text, dimension);
  if (amount < 0) throw InputError(fmt::format("{} must not be negative", text));
  return amount;
}

double read_property(const std::string& key, const std::string& value) {
  if (key == "mass") return read_amount(value, Dimension::mass);
  if (key == "radius") return read_amount(value, Dimension::length);
  const auto* element = std::ranges::find(elements, key, &Element::key);
  if (element != elements.end()) return parse_quantity(value, element->dimension);
  throw InputError(
      fmt::format("expected mass, radius, a, e, i, node, argp or mean_anom, got \"{}\"", key));
}

}  // namespace

Words split_list(const std::string& text) {
  Words parts;
  boost::split(parts, text, [](char c) { return c == ','; });
  for (std::string& part : parts) boost::trim(part);
  return parts;
}

Scene with_properties(const Scene& before, const Properties& properties) {
  Scene scene = before;
  std::map<BodyId, Changes> changes;
  for (const auto& property : properties) {
    const std::string& name = property.first;
    in_scene("--vary " + name, [&] {
      const BodyId id = id_of(scene, name.substr(0, name.rfind('.')));
      const std::string key = name.substr(name.rfind('.') + 1);
      const double value = read_property(key, property.second);
      if (!changes[id].emplace(key, value).second) throw InputError("it is given twice");
      if (key == "mass") scene.bodies[id].mass = value;
      if (key == "radius") scene.bodies[id].radius = value;
    });
  }
  for (const auto& change : changes) {
    in_scene("--vary " + scene.bodies[change.first].name,
             [&] { set_orbit(scene, before, change.first, change.second); });
  }
  return scene;
}

void add_noise(Scene& scene, const std::string& text, std::uint64_t clone, std::uint64_t draw) {
  const Words parts = split_list(text);
  if (parts.size() < 3)
    throw InputError("expected BODY,LENGTH,SPEED, such as Apophis,1km,0.001m/s");
  const std::string name = boost::trim_copy(text.substr(0, text.rfind(',', text.rfind(',') - 1)));
  const double length = read_amount(parts[parts.size() - 2], Dimension::length);
  const double speed = read_amount(parts.back(), Dimension::speed);
  const bool all = name == "*";
  const BodyId first = all ? 0 : id_of(scene, name);
  for (BodyId id = first; clone > 0 && id < (all ? scene.bodies.size() : first + 1); ++id)
    perturb(scene, id, length, speed, clone + (draw << 32));
}

}  // namespace orrery::cli
