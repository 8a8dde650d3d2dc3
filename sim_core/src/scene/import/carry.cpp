// The scene's bodies go out to the furthest epoch, leaving marks at fixed steps. Travellers come
// back from mark to mark, each leg starting afresh from a mark, so that how far another one has
// come makes no difference.
#include "scene/import/carry.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "orrery/elements.hpp"
#include "orrery/error.hpp"
#include "orrery/internal/methods.hpp"
#include "text/words.hpp"

namespace orrery::listing {
namespace {

constexpr std::size_t most_at_once = 1 << 14;

// The reference's motion and mass.
std::pair<Motion, double> locate(std::span<const Body> bodies, const Reference& reference) {
  if (!reference.body) return {};
  const Body& centre = bodies[*reference.body];
  MassSum sum{centre.mass};
  for (const Body& body : reference.with_moons ? bodies : std::span<const Body>()) {
    if (body.parent == reference.body) sum.add(body.mass, body.motion - centre.motion);
  }
  const auto [mass, moment] = sum;
  return {mass > centre.mass ? centre.motion + (1 / mass) * moment : centre.motion, mass};
}

// Those of the scene's bodies that matter to travellers, at one moment.
struct Sky {
  std::vector<Body> bodies;
  std::vector<BodyId> ids;  // In the scene, rising.

  [[nodiscard]] std::optional<BodyId> find(BodyId id) const {
    const auto found = std::ranges::lower_bound(ids, id);
    if (found == ids.end() || *found != id) return std::nullopt;
    return static_cast<BodyId>(found - ids.begin());
  }
  [[nodiscard]] BodyId place_of(BodyId id) const {
    if (const auto place = find(id)) return *place;
    throw InputError("the centre of an added body collides between the two epochs");
  }
  void renumber_parents() {
    for (Body& body : bodies) body.parent = body.parent ? find(*body.parent) : std::nullopt;
  }
  [[nodiscard]] Sky later(const World& world) const {
    Sky then;
    for (const BodyId place : world.ids()) {
      Body& body = then.bodies.emplace_back(world.body(place));
      if (body.parent) body.parent = ids[*body.parent];
      then.ids.push_back(ids[place]);
    }
    then.renumber_parents();
    return then;
  }
};

// On the way, a traveller's motion in the scene is relative to its parent.
class Carrier {
 public:
  Carrier(Scene& scene, std::size_t residents, std::span<const Traveller> travellers,
          const std::function<void(double)>& progress)
      : scene_(scene), settings_(scene.settings), progress_(progress) {
    std::vector<bool> needed(residents);
    double furthest = 0;
    for (const Traveller& traveller : travellers) {
      if (traveller.reference.body) needed[*traveller.reference.body] = true;
      furthest = std::max(furthest, std::abs(traveller.time.tu));
      work_ += std::abs(traveller.time.tu);
    }
    for (BodyId id = 0; id < residents; ++id) {
      if (scene.bodies[id].mass == 0 && !needed[id]) continue;
      home_.bodies.push_back(scene.bodies[id]);
      home_.ids.push_back(id);
    }
    home_.renumber_parents();
    work_ += 2 * furthest * static_cast<double>(home_.ids.size());
    const auto massive =
        std::ranges::count_if(home_.bodies, [](const Body& body) { return body.mass > 0; });
    leg_ = std::clamp<std::int64_t>((1 << 17) / massive, 16, 4096);
    choose_method(settings_, census_of(home_.bodies));
    settings_.watches.clear();
    settings_.megno = false;
    settings_.escape_radius = 0;
    if (settings_.collisions != Collisions::off) settings_.collisions = Collisions::merge;
    if (settings_.gravity != Gravity::tree) settings_.substeps = Substeps::on;
  }

  // They lie on one side of the epoch, and the nearest come first.
  void bring(std::span<const Traveller> travellers) {
    if (travellers.empty()) return;
    settings_.dt = std::copysign(settings_.dt, travellers.back().time.tu);
    World outward(settings_, home_.bodies);
    settings_.dt = -settings_.dt;
    std::vector<std::pair<Sky, Duration>> marks{{home_, {}}};
    std::map<std::size_t, std::vector<BodyId>> joining;
    while (!travellers.empty()) {
      const Duration time = travellers.front().time;
      const Stamp stamp = outward.stamp_at(time).value_or(outward.now());
      while (outward.now().step < stamp.step) {
        const std::int64_t steps =
            std::min(stamp.step - outward.now().step, leg_ - outward.now().step % leg_);
        outward.step(steps);
        outward.take_events();
        advance_progress(static_cast<double>(steps) * settings_.dt, home_.ids.size());
        if (outward.now().step % leg_ == 0)
          marks.emplace_back(home_.later(outward), outward.time());
      }
      const Sky sky = time.tu == 0 ? home_ : home_.later(outward.ahead(stamp.fraction));
      std::vector<BodyId> group;
      for (; !travellers.empty() && travellers.front().time == time;
           travellers = travellers.subspan(1)) {
        group.push_back(board(sky, travellers.front()));
      }
      fly(sky, group, time, marks.back().second);
      std::vector<BodyId>& waiting = joining[marks.size() - 1];
      waiting.insert(waiting.end(), group.begin(), group.end());
    }
    std::vector<BodyId> crowd;
    for (std::size_t k = marks.size(); k-- > 0;) {
      crowd.insert(crowd.end(), joining[k].begin(), joining[k].end());
      if (k > 0) fly(marks[k].first, crowd, marks[k].second, marks[k - 1].second);
    }
    for (const BodyId id : crowd) {
      Body& body = scene_.bodies[id];
      body.motion = scene_.bodies[body.parent.value()].motion + body.motion;
    }
  }

  std::vector<BodyId> lost;

 private:
  BodyId board(const Sky& sky, const Traveller& traveller) {
    Body& body = scene_.bodies[traveller.id];
    Reference reference = traveller.reference;
    if (reference.body) reference.body = sky.place_of(*reference.body);
    const Motion parent = sky.bodies[sky.place_of(body.parent.value())].motion;
    body.motion = body.motion + (locate(sky.bodies, reference).first - parent);
    return traveller.id;
  }

  // Drops those that collide.
  void fly(const Sky& sky, std::vector<BodyId>& crowd, const Duration& from, const Duration& to) {
    const Duration span = to - from;
    settings_.epoch = scene_.settings.epoch + from;  // For rotations, an ephemeris and messages.
    if (!(span.tu * settings_.dt > 0)) return;
    std::vector<BodyId> kept;
    // Those with mass go apart, so that they cannot change the others.
    const auto massless = static_cast<std::size_t>(
        std::stable_partition(crowd.begin(), crowd.end(),
                              [&](BodyId id) { return scene_.bodies[id].mass == 0; }) -
        crowd.begin());
    for (std::size_t first = 0, count = 0; first < crowd.size(); first += count) {
      count = first < massless ? std::min(most_at_once, massless - first) : crowd.size() - first;
      const auto part = std::span(crowd).subspan(first, count);
      std::vector<Body> bodies = sky.bodies;
      for (const BodyId id : part) {
        Body& body = bodies.emplace_back(scene_.bodies[id]);
        body.parent = sky.place_of(body.parent.value());
        body.motion = sky.bodies[*body.parent].motion + body.motion;
      }
      World world(settings_, std::move(bodies));
      const Stamp end = world.stamp_at(span).value();
      world.step(end.step);
      world = std::move(world).ahead(end.fraction);
      auto place = static_cast<BodyId>(sky.bodies.size());
      for (const BodyId id : part) {
        Body& body = scene_.bodies[id];
        const bool there = world.contains(place);
        if (there)
          body.motion = world.motion(place) - world.motion(sky.place_of(body.parent.value()));
        (there ? kept : lost).push_back(id);
        ++place;
      }
      advance_progress(span.tu, part.size() + (first == 0 ? home_.ids.size() : 0));
    }
    crowd = std::move(kept);
  }

  void advance_progress(double span, std::size_t bodies) {
    done_ += std::abs(span) * static_cast<double>(bodies);
    if (progress_) progress_(std::min(done_ / work_, 1.0));
  }

  Scene& scene_;
  Settings settings_;
  const std::function<void(double)>& progress_;
  Sky home_;
  std::int64_t leg_ = 0;  // Steps from one mark to the next.
  double work_ = 0;
  double done_ = 0;
};

}  // namespace

std::vector<BodyId> carry(Scene& scene, std::size_t residents, std::vector<Traveller> travellers,
                          const std::function<void(double)>& progress) {
  if (travellers.empty()) return {};
  const auto later = std::stable_partition(travellers.begin(), travellers.end(),
                                           [](const Traveller& each) { return each.time.tu < 0; });
  std::stable_sort(travellers.begin(), later, [](auto& a, auto& b) { return a.time > b.time; });
  std::stable_sort(later, travellers.end(), [](auto& a, auto& b) { return a.time < b.time; });
  Carrier carrier(scene, residents, travellers, progress);
  carrier.bring({travellers.begin(), later});
  carrier.bring({later, travellers.end()});
  std::ranges::sort(carrier.lost);
  return std::move(carrier.lost);
}

void coast(Scene& scene, std::size_t residents, const Traveller& traveller) {
  Body& body = scene.bodies[traveller.id];
  auto [centre, mass] = locate(std::span(scene.bodies).first(residents), traveller.reference);
  if (!traveller.reference.body) mass = scene.bodies[body.parent.value()].mass;
  if (traveller.time.tu != 0) {
    std::optional<Elements> elements = to_elements(body.motion, mass);
    // About a planet, only a bound orbit says anything of other years.
    const bool about_star =
        !traveller.reference.body || !scene.bodies[*traveller.reference.body].parent;
    if (!elements || (!about_star && elements->e >= 1)) {
      throw InputError(
          text::quote(body.name) +
          " is too far from the scene's epoch to integrate, and does not orbit its centre; export "
          "it about the Sun, or allow a larger gap");
    }
    elements->tp += traveller.time.tu;
    body.motion = to_motion(*elements, mass);
  }
  body.motion = centre + body.motion;
}

}  // namespace orrery::listing
