#include "world/model.hpp"

#include <algorithm>
#include <map>

#include "craft/spheres.hpp"
#include "gravity/nearness.hpp"
#include "integrate/radau.hpp"

namespace orrery {
namespace {

constexpr std::size_t most_others = 10;
constexpr double most_substeps_for_moon = 4000;
constexpr double most_substeps_for_pebble = 200;  // Under a millionth of its planet's mass.

// The craft's and the target's hosts, and theirs.
std::vector<bool> involved_bodies(const State& state, BodyId craft, std::optional<BodyId> target) {
  const Bodies& massive = state.massive;
  std::vector<bool> involved(massive.size());
  for (const BodyId id : {craft, target.value_or(craft)}) {
    const Slot slot = state.find(id).value();
    const BodyId first =
        slot.massive
            ? id
            : ruler_at(massive, state.massless.motion(slot.index).position).value_or(no_body);
    for (auto i = massive.index_of(first); i; i = massive.index_of(massive.parents()[*i]))
      involved[*i] = true;
  }
  return involved;
}

bool is_affordable(const Bodies& massive, std::size_t i, std::size_t parent, double span) {
  const double* mass = massive.column(Bodies::mass);
  const double rate = std::sqrt(
      squared_rate(massive.motion(i) - massive.motion(parent), mass[i] + mass[parent], 0));
  return span * rate / radau::share_of_time_scale <
         (mass[i] < 1e-6 * mass[parent] && massive.parents()[parent] != no_body
              ? most_substeps_for_pebble
              : most_substeps_for_moon);
}

// At its nearest, were both to go straight on.
double greatest_pull(const Bodies& massive, std::size_t i, const Motion& craft, double span) {
  const auto [r, v] = massive.motion(i) - craft;
  const double time = dot(v, v) > 0 ? std::clamp(-dot(r, v) / dot(v, v), 0.0, span) : 0;
  const double distance =
      std::max(norm(r + time * v) - massive.column(Bodies::radius)[i], 1e-9 * norm(r));
  return massive.column(Bodies::mass)[i] / (distance * distance);
}

std::vector<bool> kept_bodies(const State& state, BodyId craft, std::optional<BodyId> target,
                              double span) {
  const Bodies& massive = state.massive;
  std::vector<bool> kept = involved_bodies(state, craft, target);
  const Motion own = state.massless.motion(state.massless.index_of(craft).value());
  std::vector<std::pair<double, std::size_t>> ranked;
  for (std::size_t i = 0; i < massive.size(); ++i) {
    const auto parent = massive.index_of(massive.parents()[i]);
    if (kept[i] || (parent && !(kept[*parent] && is_affordable(massive, i, *parent, span))))
      continue;
    ranked.emplace_back(-greatest_pull(massive, i, own, span), i);
  }
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), most_others));
  for (const auto& [pull, i] : ranked) kept[i] = true;
  return kept;
}

}  // namespace

Model::Model(const State& state, BodyId craft_id, std::optional<BodyId> target_id, double span)
    : craft(state.massless.body(state.massless.index_of(craft_id).value())) {
  if (const auto i = state.massless.index_of(target_id.value_or(no_body)))
    target = state.massless.body(*i);
  const Bodies& all = state.massive;
  const std::vector<bool> kept = kept_bodies(state, craft_id, target_id, span);
  std::map<std::size_t, Body> bodies;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (kept[i]) bodies[i] = all.body(i);
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    std::optional<std::size_t> above = i;
    while (above && !kept[*above]) above = all.index_of(all.parents()[*above]);
    if (!above || above == i) continue;
    Body& host = bodies[*above];
    const Motion apart = all.motion(i) - host.motion;
    const auto is_inside = [&](const Body& probe) {
      return norm(probe.motion.position - host.motion.position) < norm(apart.position);
    };
    if (!host.parent && is_inside(craft)) continue;  // A minor planet further out is left out.

    // Whatever lies inside the moon's orbit moves with the planet, and feels no more mass for it.
    const double mass = all.column(Bodies::mass)[i];
    const Motion shift = (mass / (host.mass + mass)) * apart;
    if (is_inside(craft)) {
      craft.motion = craft.motion + shift;
    } else {
      host.mass += mass;
    }
    if (target && is_inside(*target)) target->motion = target->motion + shift;
    host.motion = host.motion + shift;
  }
  for (const auto& [i, body] : bodies) massive.insert(all.ids()[i], body);
}

}  // namespace orrery
