#include "world/watcher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "orrery/units.hpp"
#include "text/words.hpp"
#include "world/span.hpp"

namespace orrery {
namespace {

std::optional<Arc> arc_of(const State& state, BodyId id) {
  const auto slot = state.find(id);
  return slot ? std::optional(path_of(state.group(*slot)).arc(slot->index)) : std::nullopt;
}

std::optional<Body> body_of(const State& state, BodyId id) {
  const auto slot = state.find(id);
  return slot ? std::optional(state.group(*slot).body(slot->index)) : std::nullopt;
}

// Where a body is from the axis of a shadow, and how that changes. Both motions are about the body
// that casts the shadow.
Motion off_axis(const Motion& body, const Motion& light) {
  const double range = norm(light.position);
  const Vec3 axis = light.position / range;
  const Vec3 turning = (light.velocity - dot(light.velocity, axis) * axis) / range;
  return {cross(body.position, axis), cross(body.velocity, axis) + cross(body.position, turning)};
}

bool in_penumbra(const Body& light, const Body& shade, const Body& body, double miss) {
  const Vec3 axis = shade.motion.position - light.motion.position;
  const double behind = dot(body.motion.position - shade.motion.position, axis) / norm(axis);
  return behind > 0 &&
         miss < body.radius + shade.radius + behind * (light.radius + shade.radius) / norm(axis);
}

std::string words_of(Event::Kind kind, const Body& body, const Body& other, const Event& event) {
  const double km = event.distance * units::au_km;
  const std::string distance =
      km < 1e7 ? fmt::format("{:.6g} km", km) : fmt::format("{:.6g} au", event.distance);
  if (kind == Event::Kind::eclipse) {
    return fmt::format("the shadow of {} falls on {}, with its axis {} from the centre",
                       text::quote(body.name), text::quote(other.name), distance);
  }
  return fmt::format(
      fmt::runtime(kind == Event::Kind::apocentre ? "{} is farthest from {}, at {} and {:.6g} km/s"
                                                  : "{} is nearest to {}, at {} and {:.6g} km/s"),
      text::quote(body.name), text::quote(other.name), distance, event.speed * units::speed_km_s);
}

}  // namespace

// The ends are the states themselves, so that one span takes up exactly where the last left off.
Motion Watcher::Watched::at(double when) const {
  if (when == 0 && start) return start->at(0);
  if (when == 1 && end) return end->at(0);
  const Knot& knot = *std::prev(std::ranges::upper_bound(knots, when, {}, &Knot::at));
  return knot.course.at((when - knot.at) * length / knot.course.span);
}

void Watcher::begin(const State& state) {
  light_ = state.massive.empty() ? no_body : state.massive.ids()[state.massive.heaviest()];
  bodies_.try_emplace(light_);
  for (const Watch& watch : state.settings.watches) {
    bodies_.try_emplace(watch.body);
    bodies_.try_emplace(watch.other);
  }
  for (auto& [id, body] : bodies_) {
    body.start = arc_of(state, id);
    if (body.start && !body.known) body.known = body_of(state, id);
    body.knots.clear();
  }
}

std::vector<Knot>* Watcher::knots_of(BodyId id) {
  const auto found = bodies_.find(id);
  return found == bodies_.end() ? nullptr : &found->second.knots;
}

void Watcher::scan(Simulation& sim, const Span& span, const Watch& watch) {
  const bool eclipse = watch.kind == Watch::Kind::eclipse;
  const Watched& first = bodies_.at(watch.body);
  const Watched& second = bodies_.at(watch.other);
  const Watched& light = bodies_.at(light_);
  if (first.until == 0 || second.until == 0) return;
  if (eclipse && (light.until == 0 || light_ == watch.body || light_ == watch.other)) return;
  const auto gap = [&](double when) {
    const Motion apart = second.at(when) - first.at(when);
    return eclipse ? off_axis(apart, light.at(when) - first.at(when)) : apart;
  };
  const auto parting = [&](double when) {
    const Motion now = gap(when);
    return dot(now.position, now.velocity) >= 0;
  };

  const double until = std::min(first.until, second.until);
  moments_.assign(1, until);
  for (const Watched* body : {&first, &second}) {
    for (const Knot& knot : body->knots) moments_.push_back(knot.at);
  }
  std::ranges::sort(moments_);
  double from = std::max(first.knots[0].at, second.knots[0].at);  // One may have just appeared.
  bool was_parting = parting(from);
  for (const double to : moments_) {
    if (to <= from || to > until) continue;
    double low = std::exchange(from, to);
    double high = to;
    if (parting(to) == was_parting) continue;
    while (high - low > 0x1p-50) {
      const double middle = (low + high) / 2;
      (parting(middle) == was_parting ? low : high) = middle;
    }
    const bool nearest = was_parting == (span.length() < 0);
    was_parting = !was_parting;
    if (!nearest && watch.kind != Watch::Kind::apsides) continue;

    Event event{.kind = eclipse ? Event::Kind::eclipse : Event::Kind::approach,
                .body = watch.body,
                .other = watch.other,
                .speed = norm(second.at(high).velocity - first.at(high).velocity),
                .distance = norm(gap(high).position)};
    if (watch.kind == Watch::Kind::apsides)
      event.kind = nearest ? Event::Kind::pericentre : Event::Kind::apocentre;
    if (watch.within > 0 && event.distance > watch.within) continue;
    const auto body_then = [&](BodyId id) {
      const auto present = body_of(sim.state, id);
      Body body = present ? *present : bodies_.at(id).known.value_or(Body{});
      body.motion = bodies_.at(id).at(high);
      return body;
    };
    const Body body = body_then(watch.body);
    const Body other = body_then(watch.other);
    if (eclipse && !in_penumbra(body_then(light_), body, other, event.distance)) continue;
    event.text = words_of(event.kind, body, other, event);
    sim.emit(span.stamp_at(high), event);
  }
}

void Watcher::finish(Simulation& sim, const Span& span) {
  for (auto& [id, body] : bodies_) {
    body.end = arc_of(sim.state, id);
    body.length = span.length();
    if (body.start && body.end && body.knots.empty()) {
      body.knots.push_back({0, Course::between(*body.start, *body.end, span.length())});
    }
    body.until = 0;
    if (body.knots.empty()) continue;
    const Knot& last = body.knots.back();
    body.until = body.end ? 1 : last.at + last.course.span / span.length();
  }
  for (const Watch& watch : sim.state.settings.watches) scan(sim, span, watch);
}

}  // namespace orrery
