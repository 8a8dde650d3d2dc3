#include "observe/watcher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "observe/transit.hpp"
#include "orbit/b_plane.hpp"
#include "orrery/units.hpp"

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

double stray_of(const std::vector<Knot>& knots, const Vec3& origin) {
  double most = 0;
  for (const Knot& knot : knots) {
    double stray = knot.conic ? HUGE_VAL : norm(knot.path.origin - origin);
    for (std::size_t k = 0; k <= knot.path.degree; ++k) stray += norm(knot.path.terms[k]);
    if (knot.path.pieces != nullptr) stray += stray_of(*knot.path.pieces, {});
    most = std::max(most, stray);
  }
  return most;
}

Message words_of(const Body& body, const Body& other, const Event& event) {
  const double km = event.distance * units::au_km;
  const Message distance =
      quantity(km < 1e7 ? fmt::format("{:.6g} km", km) : fmt::format("{:.6g} au", event.distance));
  if (event.kind == Event::Kind::eclipse) {
    return say("the shadow of {} falls on {}, with its axis {} from the centre", named(body.name),
               named(other.name), distance);
  }
  if (event.kind == Event::Kind::transit) {
    return say("{} transits {} for {}, passing {} from its centre", named(body.name),
               named(other.name),
               quantity(fmt::format("{:.5g} h", event.duration * units::tu_s / 3600)), distance);
  }
  return say(event.kind == Event::Kind::apocentre ? "{} is farthest from {}, at {} and {:.6g} km/s"
                                                  : "{} is nearest to {}, at {} and {:.6g} km/s",
             named(body.name), named(other.name), distance, event.speed * units::speed_km_s);
}

}  // namespace

// The ends are the states themselves, so that one interval takes up exactly where the last left
// off.
Motion Watcher::Watched::at(double when) const {
  if (when == 0 && start) return start->at(0);
  if (when == 1 && end) return end->at(0);
  const Knot& knot = *std::prev(std::ranges::upper_bound(knots, when, {}, &Knot::at));
  return knot.path.at((when - knot.at) * length / knot.path.length);
}

void Watcher::begin(const State& state) {
  light_ = state.massive.empty() ? no_body : state.massive.ids()[state.massive.heaviest()];
  bodies_.try_emplace(light_);
  for (const Watch& watch : std::span(state.settings.watches).subspan(pairs_.size())) {
    const Watched* first = &bodies_[watch.body];
    pairs_.emplace_back(first, &bodies_[watch.other]);
    bodies_[watch.body].is_exact |= watch.kind == Watch::Kind::transit;
    bodies_[watch.other].is_exact |= watch.kind == Watch::Kind::transit;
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

// Between two of these moments, a pair's distance has at most one extreme.
void Watcher::list_moments(const Watched& first, const Watched& second, double length) {
  moments_.assign(1, std::min(first.until, second.until));
  for (const Watched* body : {&first, &second}) {
    for (const Knot& knot : body->knots) moments_.push_back(knot.at);
    if (const auto* pieces = body->knots[0].path.pieces) {
      for (const Knot& piece : *pieces) {
        const double share = piece.path.length / length;
        const auto parts = static_cast<std::int64_t>(
            piece.conic ? 1 + 8 * std::abs(piece.path.length) / piece.period : 1);
        for (std::int64_t k = 0; k < parts; ++k)
          moments_.push_back(piece.at +
                             share * static_cast<double>(k) / static_cast<double>(parts));
      }
    }
  }
  std::ranges::sort(moments_);
}

// Emits the event, if the bodies' sizes and places bear it out.
void Watcher::report(const State& state, const Interval& interval, EventLog& log,
                     const Watch& watch, Event event, double when) const {
  const auto body_then = [&](BodyId id) {
    const auto present = body_of(state, id);
    Body body = present ? *present : bodies_.at(id).known.value_or(Body{});
    body.motion = bodies_.at(id).at(when);
    return body;
  };
  const Body body = body_then(watch.body);
  const Body other = body_then(watch.other);
  if (event.kind == Event::Kind::eclipse &&
      !in_penumbra(body_then(light_), body, other, event.distance))
    return;
  if (event.kind == Event::Kind::transit) {
    const Motion apart = body.motion - other.motion;
    const double reach = body.radius + other.radius;
    if (!(apart.position.z > 0) || (watch.within == 0 && event.distance > reach)) return;
    event.speed = norm(on_sky(apart).velocity);
    event.duration = transit_duration(simd_, apart, body.mass + other.mass, reach);
  }
  if (event.kind == Event::Kind::approach && light_ != no_body && bodies_.at(light_).until > 0) {
    const auto [small, planet] =
        body.mass <= other.mass ? std::tie(body, other) : std::tie(other, body);
    event.b_plane = b_plane_of(small.motion - planet.motion, body.mass + other.mass,
                               planet.motion.velocity - bodies_.at(light_).at(when).velocity);
  }
  event.message = words_of(body, other, event);
  log.emit(state, interval.stamp_at(when), event);
}

void Watcher::scan(const State& state, const Interval& interval, EventLog& log,
                   std::size_t number) {
  const Watch& watch = state.settings.watches[number];
  const Watched& first = *pairs_[number].first;
  const Watched& second = *pairs_[number].second;
  const bool eclipse = watch.kind == Watch::Kind::eclipse;
  const bool transit = watch.kind == Watch::Kind::transit;
  if (first.until == 0 || second.until == 0) return;
  if (watch.within > 0 && !eclipse && !transit) {
    const Vec3 apart = first.knots[0].path.origin - second.knots[0].path.origin;
    const double most = watch.within + first.stray + second.stray;
    if (dot(apart, apart) > most * most) return;
  }
  const Watched& light = eclipse ? bodies_.at(light_) : first;
  if (eclipse && (light.until == 0 || light_ == watch.body || light_ == watch.other)) return;
  const auto gap = [&](double when) {
    const Motion apart = second.at(when) - first.at(when);
    return eclipse   ? off_axis(apart, light.at(when) - first.at(when))
           : transit ? on_sky(apart)
                     : apart;
  };
  const auto parting = [&](double when) {
    const Motion now = gap(when);
    return dot(now.position, now.velocity) >= 0;
  };

  list_moments(first, second, interval.length());
  const double until = std::min(first.until, second.until);
  double from = std::max(first.knots[0].at, second.knots[0].at);  // One may have just appeared.
  bool was_parting = parting(from);
  for (const double to : moments_) {
    if (to <= from || to > until) continue;
    double low = std::exchange(from, to);
    double high = to;
    if (parting(to) == was_parting) continue;
    const bool nearest = was_parting == (interval.length() < 0);
    was_parting = !was_parting;
    if (!nearest && watch.kind != Watch::Kind::apsides) continue;
    while (high - low > 0x1p-50) {
      const double middle = (low + high) / 2;
      (parting(middle) != was_parting ? low : high) = middle;
    }
    Event event{.kind = eclipse   ? Event::Kind::eclipse
                        : transit ? Event::Kind::transit
                                  : Event::Kind::approach,
                .body = watch.body,
                .other = watch.other,
                .speed = norm(second.at(high).velocity - first.at(high).velocity),
                .distance = norm(gap(high).position)};
    if (watch.kind == Watch::Kind::apsides)
      event.kind = nearest ? Event::Kind::pericentre : Event::Kind::apocentre;
    if (watch.within == 0 || event.distance <= watch.within)
      report(state, interval, log, watch, event, high);
  }
}

void Watcher::finish(const State& state, const Interval& interval, const Method& method,
                     EventLog& log) {
  for (auto& [id, body] : bodies_) {
    body.end = arc_of(state, id);
    body.length = interval.length();
    if (const auto i = state.massive.index_of(id); i && body.start) {
      const DenseOutput path = method.path(*i, *body.start, interval.length());
      if (path.pieces != nullptr || body.is_exact) body.knots.push_back({0, path});
    }
    if (body.start && body.end && body.knots.empty()) {
      body.knots.push_back({0, DenseOutput::between(*body.start, *body.end, interval.length())});
    }
    body.until = 0;
    if (body.knots.empty()) continue;
    const Knot& last = body.knots.back();
    body.until = body.end ? 1 : last.at + last.path.length / interval.length();
    body.stray = stray_of(body.knots, body.knots[0].path.origin);
  }
  for (std::size_t k = 0; k < pairs_.size(); ++k) scan(state, interval, log, k);
}

}  // namespace orrery
