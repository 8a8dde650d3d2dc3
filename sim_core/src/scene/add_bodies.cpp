#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "orrery/scene.hpp"
#include "text/words.hpp"
#include "world/validate.hpp"

namespace orrery {
namespace {

// Makes room for `count` ids before those of the spawns.
struct Shift {
  BodyId first_spawn;
  BodyId count;

  void operator()(BodyId& id) const {
    if (id >= first_spawn && id < first_scripted_id) id += count;
  }
  void operator()(std::optional<BodyId>& id) const {
    if (id) (*this)(*id);
  }
  void operator()(std::vector<Order>& orders) const {
    for (Order& order : orders) {
      (*this)(order.body);
      (*this)(order.goal.target);
    }
  }
  void operator()(Spawn& spawn) const {
    (*this)(spawn.body.parent);
    if (spawn.craft) (*this)(spawn.craft->orders);
  }
  template <class Other>
  void operator()(Other& action) const {
    if constexpr (requires { action.body; }) (*this)(action.body);
    if constexpr (requires { action.orders; }) (*this)(action.orders);
  }
};

void require_new_names(const Scene& scene, const std::vector<Body>& bodies) {
  std::vector<std::string_view> names;
  names.reserve(bodies.size());
  for (const Body& body : bodies) names.emplace_back(body.name);
  std::ranges::sort(names);
  const auto refuse = [](std::string_view name) {
    throw InputError(fmt::format("the name {} is already used", text::quote(name)));
  };
  if (!names.empty() && names[0].empty()) throw InputError("a name must not be empty");
  if (const auto twice = std::ranges::adjacent_find(names); twice != names.end()) refuse(*twice);
  const auto check = [&](const Body& old) {
    if (std::ranges::binary_search(names, std::string_view(old.name))) refuse(old.name);
  };
  std::ranges::for_each(scene.bodies, check);
  for (const Command& command : scene.commands) {
    if (const auto* spawn = std::get_if<Spawn>(&command.action)) check(spawn->body);
  }
}

}  // namespace

BodyId id_of(const Scene& scene, std::string_view name) {
  std::vector<std::string_view> names;
  names.reserve(scene.bodies.size());
  for (const Body& body : scene.bodies) names.emplace_back(body.name);
  return static_cast<BodyId>(text::index_of_name(name, names));
}

void add_bodies(Scene& scene, std::vector<Body> bodies) {
  require_new_names(scene, bodies);
  for (const Body& body : bodies) validate(body);
  const Shift shift{static_cast<BodyId>(scene.bodies.size()), static_cast<BodyId>(bodies.size())};
  for (Command& command : scene.commands) std::visit(shift, command.action);
  for (Watch& watch : scene.settings.watches) {
    shift(watch.body);
    shift(watch.other);
  }
  std::ranges::move(bodies, std::back_inserter(scene.bodies));
}

}  // namespace orrery
