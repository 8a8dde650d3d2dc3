#include "assets/brush.hpp"

#include <stb_perlin.h>

#include <algorithm>

namespace orrery::client {
namespace {

constexpr int wind_width = 1024;
constexpr int wind_steps = 10;

}  // namespace

Place::Place(float east, float north)
    : longitude(east),
      latitude(north),
      direction(std::cos(north) * std::cos(east), std::cos(north) * std::sin(east),
                std::sin(north)) {}

float Brush::noise(glm::vec3 point, float frequency, int octaves, float gain) const {
  float sum = 0;
  float weight = 0.6F;
  for (int octave = 0; octave < octaves && frequency * pixel() < 0.8F; ++octave) {
    const glm::vec3 p = frequency * point + 17.31F;
    sum += weight *
           stb_perlin_noise3_seed(p.x, p.y, p.z, 0, 0, 0, static_cast<int>(seed % 200) + octave);
    frequency *= 2.03F;
    weight *= gain;
  }
  return sum;
}

Place Brush::place(int x, int y) const {
  return {(static_cast<float>(x) + 0.5F) * pixel() - glm::pi<float>(),
          glm::half_pi<float>() - (static_cast<float>(y) + 0.5F) * pixel()};
}

glm::vec3 tint(Rgb colour) {
  return glm::vec3(colour >> 16, colour >> 8 & 255, colour & 255) / 255.0F;
}

float roll(std::mt19937& dice) { return static_cast<float>(dice() >> 8) * 0x1p-24F; }

Place random_place(std::mt19937& dice) {
  const float longitude = glm::pi<float>() * (2 * roll(dice) - 1);
  return {longitude, std::asin(2 * roll(dice) - 1)};
}

Image to_image(const Canvas& canvas) {
  Image image(canvas.width, canvas.height);
  std::ranges::transform(canvas.cells, image.cells.begin(), [](glm::vec3 colour) {
    return glm::u8vec4(glm::clamp(colour, 0.0F, 1.0F) * 255.0F + 0.5F, 255);
  });
  return image;
}

Oval::Oval(const Mark& mark)
    : colour(tint(mark.colour)),
      centre_(Place(glm::radians(mark.longitude), glm::radians(mark.latitude)).direction),
      east_(Place(glm::radians(mark.longitude + 90), 0).direction),
      north_(glm::cross(centre_, east_)) {
  east_ /= std::tan(glm::radians(mark.half_width) / 2);
  north_ /= std::tan(glm::radians(mark.half_height) / 2);
}

// In the stereographic projection about the middle.
float Oval::reach(glm::vec3 direction) const {
  const float nearness = 1 + glm::dot(direction, centre_);
  if (nearness < 0.2F) return 100;
  return glm::length(glm::vec2(glm::dot(direction, east_), glm::dot(direction, north_))) / nearness;
}

// The wind follows the contours of a stream function, so it neither piles clouds up nor tears them.
Wind::Wind(const Brush& brush, float frequency, float eddies, std::span<const Mark> storms)
    : flow_(wind_width, wind_width / 2) {
  const Brush coarse{wind_width, brush.seed + 1, brush.stop};
  const std::vector<Oval> ovals(storms.begin(), storms.end());
  const Grid<float> stream = coarse.map([&](const Place& place) {
    const glm::vec3 p = place.direction;
    const float lively =
        glm::smoothstep(-0.25F, 0.3F, coarse.noise(p * glm::vec3(1, 1, 5), 1.7F, 2));
    float value = eddies / frequency * (0.3F + lively) * coarse.noise(p, frequency, 4, 0.42F);
    for (std::size_t i = 0; i < ovals.size(); ++i) {
      const float hold = std::exp(-0.6F * std::pow(ovals[i].reach(p), 2.0F));
      value = glm::mix(value, 5 * std::pow(glm::radians(storms[i].half_height), 2.0F), hold);
    }
    return value;
  });
  for (int y = 1; y + 1 < stream.height; ++y) {
    const float scale = 0.5F / (coarse.pixel() * coarse.pixel() * wind_steps) /
                        std::max(std::cos(coarse.place(0, y).latitude), 0.2F);
    for (int x = 0; x < wind_width; ++x) {
      flow_.at(x, y) = scale * glm::vec2(stream.at(x, y + 1) - stream.at(x, y - 1),
                                         stream.at((x + wind_width - 1) % wind_width, y) -
                                             stream.at((x + 1) % wind_width, y));
    }
  }
}

Place Wind::source_of(const Place& place) const {
  const float cell = glm::two_pi<float>() / wind_width;
  glm::vec2 at =
      glm::vec2(place.longitude + glm::pi<float>(), glm::half_pi<float>() - place.latitude) / cell;
  for (int step = 0; step < wind_steps; ++step) {
    const glm::vec2 corner = glm::floor(at - 0.5F);
    const glm::vec2 share = at - 0.5F - corner;
    const int left = static_cast<int>(corner.x) & (wind_width - 1);
    const int right = (left + 1) & (wind_width - 1);
    const int top = std::clamp(static_cast<int>(corner.y), 0, flow_.height - 2);
    at += glm::mix(glm::mix(flow_.at(left, top), flow_.at(right, top), share.x),
                   glm::mix(flow_.at(left, top + 1), flow_.at(right, top + 1), share.x), share.y);
  }
  return {at.x * cell - glm::pi<float>(), glm::half_pi<float>() - at.y * cell};
}

}  // namespace orrery::client
