#include "variations.hpp"

#include <fmt/format.h>

#include <array>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "orrery/elements.hpp"
#include "orrery/ensemble.hpp"
#include "orrery/error.hpp"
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

void set_element(Scene& scene, BodyId id, const Element& element, double value) {
  const Body& body = scene.bodies[id];
  if (!body.parent) throw InputError("the body has no parent to orbit");
  const Body& parent = scene.bodies[*body.parent];
  const double mu = parent.mass + body.mass;
  const Motion before = body.motion - parent.motion;
  const auto now = to_elements(before, mu);
  if (!now || now->e == 1) throw InputError("the body's orbit has no such elements");
  OrbitInput orbit{semi_major_axis(*now),
                   {},
                   now->e,
                   now->i_deg,
                   now->node_deg,
                   now->argp_deg,
                   -now->tp * mean_motion_deg(*now, mu),
                   {}};
  orbit.*element.field = value;
  move_with_satellites(scene, id, motion_on(orbit, mu) - before);
}

double read_amount(const std::string& text, Dimension dimension) {
  const double amount = parse_quantity(text, dimension);
  if (amount < 0) throw InputError(fmt::format("{} must not be negative", text));
  return amount;
}

}  // namespace

Words split_list(const std::string& text) {
  Words parts;
  boost::split(parts, text, [](char c) { return c == ','; });
  for (std::string& part : parts) boost::trim(part);
  return parts;
}

void set_property(Scene& scene, const std::string& name, const std::string& value) {
  const std::size_t dot = name.rfind('.');
  const BodyId id = id_of(scene, name.substr(0, dot));
  const std::string key = name.substr(dot + 1);
  const auto* element = std::ranges::find(elements, key, &Element::key);
  if (key == "mass") {
    scene.bodies[id].mass = read_amount(value, Dimension::mass);
  } else if (key == "radius") {
    scene.bodies[id].radius = read_amount(value, Dimension::length);
  } else if (element != elements.end()) {
    set_element(scene, id, *element, parse_quantity(value, element->dimension));
  } else {
    throw InputError(
        fmt::format("expected mass, radius, a, e, i, node, argp or mean_anom, got \"{}\"", key));
  }
}

void add_noise(Scene& scene, const std::string& text, std::uint64_t clone) {
  const Words parts = split_list(text);
  if (parts.size() != 3)
    throw InputError("expected BODY,LENGTH,SPEED, such as Apophis,1km,0.001m/s");
  const double length = read_amount(parts[1], Dimension::length);
  const double speed = read_amount(parts[2], Dimension::speed);
  const bool all = parts[0] == "*";
  const BodyId first = all ? 0 : id_of(scene, parts[0]);
  for (BodyId id = first; clone > 0 && id < (all ? scene.bodies.size() : first + 1); ++id)
    perturb(scene, id, length, speed, clone);
}

}  // namespace orrery::cli
