#include "assets/rings.hpp"

#include <algorithm>
#include <array>

#include "assets/brush.hpp"

namespace orrery::client {
namespace {

// Later ones lie over earlier ones.
struct Ring {
  float inner_km;
  float outer_km;
  float inner_depth;  // Optical.
  float outer_depth;
  Rgb colour;
};

constexpr Ring narrow(float middle_km, float width_km, float depth, Rgb colour) {
  return {middle_km - width_km / 2, middle_km + width_km / 2, depth, depth, colour};
}

// Credit for the radii: NASA's NSSDCA fact sheets. Depths and colours are impressions, and the
// narrow rings are widened so that they show.
constexpr auto saturn = std::to_array<Ring>({{66900, 74510, 0.002F, 0.012F, 0x8a8078},
                                             {74658, 91975, 0.06F, 0.17F, 0x958878},
                                             {91975, 99000, 0.8F, 1.1F, 0xc4ad8a},
                                             {99000, 104500, 1.6F, 2.2F, 0xd6bd96},
                                             {104500, 110500, 3.6F, 3.2F, 0xead5b0},
                                             {110500, 117507, 2.4F, 1.7F, 0xe0cba8},
                                             {117507, 122340, 0.03F, 0.14F, 0x887f76},
                                             {122340, 125500, 1.1F, 0.65F, 0xcdbda2},
                                             {125500, 136780, 0.6F, 0.5F, 0xc2b49e},
                                             narrow(77871, 90, 1, 0xb0a088),
                                             narrow(87491, 270, 0.01F, 0x958878),
                                             narrow(133410, 325, 0.005F, 0xc2b49e),
                                             narrow(136487, 45, 0.005F, 0xc2b49e),
                                             narrow(139826, 120, 0.25F, 0xd8d0c4)});
constexpr Rgb soot = 0x8a8c90;
constexpr auto uranus = std::to_array<Ring>(
    {narrow(41837, 40, 0.3F, soot), narrow(42234, 40, 0.4F, soot), narrow(42571, 40, 0.3F, soot),
     narrow(44718, 80, 0.4F, soot), narrow(45661, 80, 0.35F, soot), narrow(47176, 40, 0.3F, soot),
     narrow(47627, 50, 0.8F, soot), narrow(48300, 60, 0.5F, soot), narrow(50024, 30, 0.1F, soot),
     narrow(51149, 220, 1.5F, soot)});

struct System {
  std::string_view planet;
  float radius_km;
  std::span<const Ring> rings;
  float inner_km;
  float outer_km;
};

constexpr std::array<System, 2> systems{
    {{"Saturn", 58232, saturn, 66000, 141000}, {"Uranus", 25362, uranus, 41000, 52000}}};
constexpr int ring_width = 2048;

}  // namespace

std::optional<RingSpan> rings_of(std::string_view planet) {
  const auto* system = std::ranges::find(systems, planet, &System::planet);
  if (system == systems.end()) return std::nullopt;
  return RingSpan{system->inner_km / system->radius_km, system->outer_km / system->radius_km};
}

Image paint_rings(std::string_view planet) {
  const auto* system = std::ranges::find(systems, planet, &System::planet);
  if (system == systems.end()) return {};
  const Brush brush{4 * ring_width, 3, {}};
  Image image(ring_width, 1, glm::u8vec4(255.0F * tint(system->rings[0].colour), 0));
  for (int x = 0; x < ring_width; ++x) {
    const float share = (static_cast<float>(x) + 0.5F) / ring_width;
    const float km = glm::mix(system->inner_km, system->outer_km, share);
    const float grooves = brush.noise({share, 0.4F, 0.6F}, 22, 6, 0.8F) * (km > 122000 ? 0.35F : 1);
    for (const Ring& ring : system->rings) {
      if (km < ring.inner_km || km > ring.outer_km) continue;
      const float depth = glm::mix(ring.inner_depth, ring.outer_depth,
                                   (km - ring.inner_km) / (ring.outer_km - ring.inner_km));
      const glm::vec4 value(tint(ring.colour) * (1 + 0.24F * grooves),
                            1 - std::exp(-depth * std::exp(1.2F * grooves)));
      image.at(x, 0) = 255.0F * glm::clamp(value, 0.0F, 1.0F) + 0.5F;
    }
  }
  return image;
}

}  // namespace orrery::client
