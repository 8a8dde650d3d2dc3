#include "collide/sweep.hpp"

#include <algorithm>
#include <tuple>

#include "collide/contact.hpp"
#include "math/elementary.hpp"

namespace orrery {
namespace {

// Contacts this close, as a fraction of the span, happen together: if one merge takes a body away
// from another that it was touching, that one still joins. Otherwise rounding would decide.
constexpr double simultaneous = 0x1p-30;

constexpr auto later = [](const auto& x, const auto& y) {
  return std::tie(x.when, x.low_body, x.high_body, x.a, x.b) >
         std::tie(y.when, y.low_body, y.high_body, y.a, y.b);
};

bool sooner(const Impact& a, const Impact& b) {
  return std::tie(a.when, a.target, a.speed) < std::tie(b.when, b.target, b.speed);
}

// Keeps mass, momentum, the centre of mass and volume.
Track combine(const Track& survivor, const Track& gone, double when) {
  const double mass = survivor.mass + gone.mass;
  const double share = gone.mass / mass;
  const Arc toward = gone.arc - survivor.arc;
  const double larger = std::max(survivor.radius, gone.radius);
  const double ratio = std::min(survivor.radius, gone.radius) / larger;
  return {.arc = {survivor.arc.position + share * toward.position,
                  survivor.arc.velocity + share * toward.velocity,
                  survivor.arc.acceleration + share * toward.acceleration},
          .mass = mass,
          .radius = larger * math::cbrt(1 + ratio * ratio * ratio),
          .body = survivor.body,
          .begin = when};
}

}  // namespace

Track Sweep::track(std::size_t number) const {
  if (number >= massive_->size()) return merges_[number - massive_->size()].result;
  return {path_.arc(number), massive_->column(Bodies::mass)[number],
          massive_->column(Bodies::radius)[number], number, 0};
}

Sweep::Fate Sweep::fate(std::size_t number) const {
  return number < fates_.size() ? fates_[number] : Fate{};
}

std::size_t Sweep::latest(std::size_t number) const {
  while (fate(number).successor != 0) number = fate(number).successor;
  return number;
}

Track Sweep::track_at(std::size_t body, double when) const {
  std::size_t number = body;
  while (fate(number).successor != 0 && fate(number).end <= when) number = fate(number).successor;
  return track(number);
}

void Sweep::test_pair(std::size_t a, std::size_t b) {
  const Track one = track(a);
  const Track other = track(b);
  const auto when = first_contact(other.arc - one.arc, one.radius + other.radius, span_,
                                  std::max(one.begin, other.begin), 1);
  if (!when) return;
  contacts_.push_back(
      {*when, std::min(one.body, other.body), std::max(one.body, other.body), a, b});
  std::ranges::push_heap(contacts_, later);
}

void Sweep::test_new_track(std::size_t number) {
  const auto test = [&](std::size_t other) {
    if (fate(other).successor == 0) test_pair(other, number);
  };
  const Track fresh = track(number);
  massive_boxes_.overlaps_with(fresh.arc, fresh.radius, span_, test);
  for (std::size_t other = massive_->size(); other < number; ++other) test(other);
}

void Sweep::merge(std::size_t a, std::size_t b, double when) {
  Track survivor = track(a);
  Track gone = track(b);
  if (std::tie(gone.mass, survivor.body) > std::tie(survivor.mass, gone.body)) {
    std::swap(survivor, gone);
  }
  const std::size_t number = track_count();
  const double speed = norm((gone.arc - survivor.arc).at(when * span_).velocity);
  merges_.push_back({combine(survivor, gone, when), gone.body, speed});
  fates_.resize(number + 1);
  fates_[a] = fates_[b] = {when, number};
  test_new_track(number);
}

void Sweep::bound_massive() {
  massive_have_size_ =
      massive_boxes_.fill(path_, massive_->column(Bodies::radius), massive_->size(), span_);
}

void Sweep::merge_massive() {
  if (!massive_have_size_) return;
  order_.find_overlaps(massive_boxes_, [&](std::size_t a, std::size_t b) { test_pair(a, b); });
  while (!contacts_.empty()) {
    std::ranges::pop_heap(contacts_, later);
    const Contact contact = contacts_.back();
    contacts_.pop_back();
    const double lasts = std::min(fate(contact.a).end, fate(contact.b).end);
    const std::size_t a = latest(contact.a);
    const std::size_t b = latest(contact.b);
    if (a != b && contact.when <= lasts + simultaneous) merge(a, b, contact.when);
  }
}

std::optional<Impact> Sweep::impact_on(std::size_t number, const Arc& arc, double radius,
                                       double from) const {
  const Track target = track(number);
  from = std::max(from, target.begin);
  if (from > fate(number).end) return std::nullopt;
  const Arc relative = arc - target.arc;
  const auto when = first_contact(relative, radius + target.radius, span_, from, fate(number).end);
  if (!when) return std::nullopt;
  return Impact{*when, target.body, norm(relative.at(*when * span_).velocity)};
}

std::optional<Impact> Sweep::first_impact(const Arc& arc, double radius, double from) const {
  std::optional<Impact> first;
  for (std::size_t number = 0; number < track_count(); ++number) {
    const auto impact = impact_on(number, arc, radius, from);
    if (impact && (!first || sooner(*impact, *first))) first = impact;
  }
  return first;
}

void Sweep::find_impacts(const Bodies& massless, const Path& path,
                         FunctionRef<void(std::size_t, const Impact&)> found) {
  if (massless.empty()) return;
  const double* radius = massless.column(Bodies::radius);
  if (!massless_boxes_.fill(path, radius, massless.size(), span_) && !massive_have_size_) return;

  hits_.clear();
  const auto test = [&](std::size_t body, std::size_t number) {
    if (const auto impact = impact_on(number, path.arc(body), radius[body], 0)) {
      hits_.push_back({body, *impact});
    }
  };
  massless_boxes_.overlaps_with(massive_boxes_, test);
  for (std::size_t number = massive_->size(); number < track_count(); ++number) {
    const Track merged = track(number);
    massless_boxes_.overlaps_with(merged.arc, merged.radius, span_,
                                  [&](std::size_t body) { test(body, number); });
  }
  std::ranges::sort(hits_, [](const Hit& a, const Hit& b) {
    return a.body != b.body ? a.body < b.body : sooner(a.impact, b.impact);
  });
  for (std::size_t k = 0; k < hits_.size(); ++k) {
    if (k == 0 || hits_[k].body != hits_[k - 1].body) found(hits_[k].body, hits_[k].impact);
  }
}

}  // namespace orrery
