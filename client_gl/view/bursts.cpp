#include "view/bursts.hpp"

#include "assets/brush.hpp"

namespace orrery::client {
namespace {

constexpr double lifetime = 2.2;  // Seconds.
constexpr std::size_t most_live = 24;
constexpr int sparks = 360;  // For a featured body; one of the swarm gets a tenth.

}  // namespace

void Bursts::add(const Event& event) {
  using enum Event::Kind;
  const bool hit =
      event.kind == merge || event.kind == bounce || event.kind == halt || event.kind == crash;
  if (!hit || !event.body || !event.other) return;
  live_.push_back(event.kind == crash ? Burst{*event.other, *event.body}
                                      : Burst{*event.body, *event.other});
  if (live_.size() > most_live) live_.pop_front();
}

void Bursts::age(double seconds) {
  for (Burst& burst : live_) burst.age += seconds;
  std::erase_if(live_, [](const Burst& burst) { return burst.age >= lifetime; });
}

void Bursts::draw(Picture& picture, const Moment& moment) const {
  const Roster& roster = moment.roster();
  const Eye& eye = picture.eye;
  for (const Burst& burst : live_) {
    const auto i = roster.index_of(burst.body);
    if (!i) continue;
    const bool large = std::ranges::count(roster.featured, *i) > 0;
    const Vec3 sight = eye.sight(moment.position(*i));
    const double reach = std::max(
        2.5 * roster.radii[*i], (large ? 70 : 16) * eye.viewport.scale / eye.pixels_per_au(sight));
    const double life = burst.age / lifetime;
    std::mt19937 dice(burst.seed);
    for (int k = 0; k < (large ? sparks : sparks / 10); ++k) {
      const glm::vec3 way = random_place(dice).direction;
      const double speed = roll(dice);
      const double out = roster.radii[*i] + reach * speed * (1 - std::pow(1 - life, 3));
      const double heat = (1 - life) * (1 - 0.6 * speed);
      const Colour colour{255, static_cast<std::uint8_t>(90 + 160 * heat),
                          static_cast<std::uint8_t>(30 + 200 * heat * heat)};
      picture.dots.push_back({eye.narrow(sight + out * Vec3{way.x, way.y, way.z}),
                              static_cast<float>((1.8 + 2.2 * heat) * eye.viewport.scale),
                              ink(colour, 1.5 * heat * (1 - life))});
    }
  }
}

}  // namespace orrery::client
