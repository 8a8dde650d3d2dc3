#include "play/conic_jump.hpp"

#include <algorithm>
#include <numeric>

#include "orrery/elements.hpp"
#include "words/language.hpp"

namespace orrery::client {
namespace {

// A body with those of its satellites that have been added so far.
struct System {
  double mass = 0;
  Motion then;   // Its barycentre, absolute.
  Motion later;  // The same after the jump, about the body itself.
};

}  // namespace

Motion coast(const Motion& motion, double mu, double time) {
  auto elements = to_elements(motion, mu);
  if (!elements) return {motion.position + time * motion.velocity, motion.velocity};
  elements->tp -= time;
  return to_motion(*elements, mu);
}

// Jacobi's scheme: each system orbits the barycentre of its anchor and the systems inside it.
Scene jump_along_conics(const Scene& scene, const Moment& moment, const Date& date) {
  const Roster& roster = moment.roster();
  const double time = (date - moment.date()).tu;
  std::vector<System> systems;
  std::vector<std::pair<int, double>> rank;  // Deepest first, and then nearest.
  for (std::size_t i = 0; i < roster.size(); ++i) {
    systems.push_back({roster.masses[i], moment.motion(i), {}});
    auto& [height, distance] = rank.emplace_back();
    for (auto up = roster.anchor_of(i); up; up = roster.anchor_of(*up)) --height;
    distance = norm(moment.position(i) - moment.position(roster.anchor_of(i).value_or(i)));
  }
  std::vector<std::size_t> order(roster.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return rank[i]; });

  std::vector<Motion> motions(roster.size());  // At first about the anchor.
  for (const std::size_t i : order) {
    const System& own = systems[i];
    const auto anchor = roster.anchor_of(i);
    if (!anchor) {
      motions[i] = coast(own.then, 0, time) - own.later;
      continue;
    }
    System& inner = systems[*anchor];
    inner.mass += own.mass;
    const Motion then = own.then - inner.then;
    const Motion later = coast(then, inner.mass, time);
    motions[i] = inner.later + later - own.later;
    inner.then = inner.then + (own.mass / inner.mass) * then;
    inner.later = inner.later + (own.mass / inner.mass) * later;
  }
  for (auto i = order.rbegin(); i != order.rend(); ++i) {
    if (const auto anchor = roster.anchor_of(*i)) motions[*i] = motions[*anchor] + motions[*i];
  }

  Scene jumped;
  jumped.name = scene.name.ends_with("(approximate)") ? scene.name : scene.name + " (approximate)";
  jumped.description = tr("Moved along conics to {}, without perturbations", to_string(date));
  jumped.inputs = scene.inputs;
  jumped.settings = moment.segment().world->settings();
  jumped.settings.epoch = date;
  jumped.settings.watches.clear();
  for (const Watch& watch : scene.settings.watches) {
    const auto body = roster.index_of(watch.body);
    const auto other = roster.index_of(watch.other);
    if (!body || !other) continue;
    jumped.settings.watches.push_back(
        {watch.kind, static_cast<BodyId>(*body), static_cast<BodyId>(*other), watch.within});
  }
  jumped.view.opens_at = View::Opening::start;
  for (std::size_t i = 0; i < roster.size(); ++i) {
    Body& body = jumped.bodies.emplace_back(moment.segment().world->body(roster.ids[i]));
    body.motion = motions[i];
    if (std::ranges::count(roster.painted, roster.ids[i]) > 0) body.colour = roster.colours[i];
    if (const auto parent = roster.index_of(body.parent))
      body.parent = static_cast<BodyId>(*parent);
  }
  return jumped;
}

}  // namespace orrery::client
