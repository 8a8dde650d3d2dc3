#include "assets/looks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "orrery/units.hpp"

namespace orrery::client {
namespace {

constexpr double lightest_giant = 2e-5;  // Solar masses: about seven Earths.

constexpr auto continents = std::to_array<Mark>(
    {{-102, 52, 22, 13}, {-97, 37, 19, 8},  {-152, 65, 7, 5},  {-102, 23, 6, 7},
     {-87, 14, 5, 3},    {-72, 53, 8, 7},   {-41, 73, 6, 10},  {-60, -6, 18, 14},
     {-63, -25, 9, 12},  {-70, -44, 4, 10}, {9, 20, 24, 13},   {27, 3, 16, 13},
     {25, -20, 11, 13},  {46, 23, 8, 8},    {47, -19, 2, 6},   {22, 50, 14, 6},
     {-4, 40, 4, 4},     {17, 64, 5, 6},    {-2, 54, 2, 4},    {-19, 65, 2, 2},
     {80, 56, 30, 15},   {135, 64, 18, 9},  {100, 35, 19, 12}, {62, 35, 14, 8},
     {78, 20, 7, 10},    {103, 17, 5, 8},   {113, 0, 5, 4},    {141, -5, 7, 3},
     {134, -25, 17, 10}, {0, -90, 20, 20}});

constexpr auto lunar_seas = std::to_array<Mark>({{-16, 33, 17, 16, 0x66676b},
                                                 {18, 28, 11, 11, 0x68686a},
                                                 {31, 8, 13, 12, 0x5c5f66},
                                                 {59, 17, 9, 7, 0x5f6064},
                                                 {51, -8, 9, 12, 0x67686b},
                                                 {35, -15, 6, 6, 0x6f6f70},
                                                 {-55, 20, 19, 28, 0x626468},
                                                 {-17, -20, 12, 10, 0x6a6b6d},
                                                 {-39, -24, 7, 7, 0x606165},
                                                 {-28, 0, 15, 12, 0x6b6c6f},
                                                 {0, 57, 22, 4, 0x777677},
                                                 {3, 13, 5, 5, 0x636467},
                                                 {147, 27, 5, 5, 0x6a6a6c},
                                                 {-93, -19, 5, 5, 0x6c6c6e},
                                                 {-170, -53, 28, 24, 0x8e8b88}});

constexpr auto martian_plains = std::to_array<Mark>({{70, 8, 10, 15, 0x5a4a40},
                                                     {20, -9, 32, 6, 0x6c5342},
                                                     {-35, -24, 30, 12, 0x705644},
                                                     {-30, 47, 16, 12, 0x685244},
                                                     {140, -22, 38, 10, 0x6a5140},
                                                     {95, -15, 22, 10, 0x6c5240},
                                                     {-155, -31, 24, 8, 0x6a5242},
                                                     {110, 52, 30, 8, 0x8c6648},
                                                     {70, -42, 15, 12, 0xd9a473},
                                                     {-68, -10, 24, 2, 0x5e4638},
                                                     {0, 90, 11, 11, 0xf5eee6},
                                                     {-40, -88, 8, 8, 0xf5eee6}});

constexpr auto jovian_bands = std::to_array<Band>(
    {{-90, 0x6f6c6c}, {-60, 0x8f8578}, {-47, 0xa8977f}, {-42, 0xc8bca6}, {-37, 0xa98f74},
     {-33, 0xdad0bd}, {-29, 0xb39a7e}, {-25, 0xe6dfd0}, {-20, 0xe0d4bf}, {-17, 0xa56f4c},
     {-12, 0xbd9270}, {-8, 0xa2704f},  {-5, 0xe4dac8},  {0, 0xdcc3a0},   {5, 0xe8e1d3},
     {7, 0x8b8482},   {10, 0xa26a45},  {16, 0x9c6240},  {19, 0xe3d8c4},  {23, 0xe0d3bc},
     {25, 0xb4835c},  {29, 0xab8a6b},  {33, 0xd8ccb6},  {38, 0xa88f74},  {43, 0xbfb09a},
     {50, 0x9c8d7a},  {65, 0x888076},  {90, 0x6c6b6e}});
constexpr auto jovian_storms = std::to_array<Mark>({{-40, -21, 7.5, 5, 0xc4683c},
                                                    {35, -33, 3, 2, 0xe9dccb},
                                                    {-10, -41, 1.8F, 1.3F, 0xf0ebe0},
                                                    {-65, -41, 1.8F, 1.3F, 0xf0ebe0},
                                                    {120, -41, 2, 1.4F, 0xf0ebe0},
                                                    {150, 19, 2.4F, 1.4F, 0xefe8da}});

constexpr auto saturnian_bands = std::to_array<Band>(
    {{-90, 0x6e6a5c}, {-76, 0x8d846c}, {-66, 0xa99a78}, {-56, 0x9f9578}, {-48, 0xc0ab82},
     {-42, 0xb09a74}, {-35, 0xcdb588}, {-27, 0xbfa070}, {-19, 0xd0b17e}, {-13, 0xc5a472},
     {-8, 0xe6d0a0},  {0, 0xdec797},   {8, 0xe9d5a6},   {14, 0xc6a674},  {21, 0xd3b684},
     {28, 0xbd9f72},  {36, 0xd0b98c},  {43, 0xb19b74},  {50, 0xc2af86},  {60, 0xa29a7e},
     {70, 0xa5987a},  {77, 0x757a70},  {90, 0x5c6668}});
constexpr auto uranian_bands = std::to_array<Band>({{-90, 0xbfdcdc},
                                                    {-50, 0xb4d8dc},
                                                    {-40, 0x9fcbd6},
                                                    {-5, 0x9ac8d6},
                                                    {8, 0xa2ced8},
                                                    {35, 0x9dcad6},
                                                    {48, 0xb8dadc},
                                                    {90, 0xc9e2df}});
constexpr auto neptunian_bands = std::to_array<Band>({{-90, 0x6f9ccc},
                                                      {-70, 0x5a88c4},
                                                      {-58, 0x4a74b6},
                                                      {-45, 0x6a9bd4},
                                                      {-20, 0x5f92d0},
                                                      {0, 0x6498d4},
                                                      {24, 0x5888c8},
                                                      {30, 0x82addc},
                                                      {36, 0x5c8cca},
                                                      {90, 0x5078b4}});
constexpr auto neptunian_storms = std::to_array<Mark>(
    {{20, -20, 12, 6, 0x3f64a8}, {24, -28, 10, 1.2F, 0xd5e4f4}, {-70, 27, 14, 1, 0xcfe0f2}});
constexpr auto venusian_bands = std::to_array<Band>({{-90, 0xe9e0c8},
                                                     {-55, 0xefe6cd},
                                                     {-35, 0xd9c69c},
                                                     {-15, 0xe4d6b2},
                                                     {0, 0xd2bd92},
                                                     {18, 0xe4d6b2},
                                                     {38, 0xdac8a0},
                                                     {58, 0xefe6cd},
                                                     {90, 0xe6dcc4}});
constexpr auto titanic_bands = std::to_array<Band>({{-90, 0xb08a48},
                                                    {-20, 0xd0a04c},
                                                    {15, 0xc9963f},
                                                    {55, 0xbf8d3e},
                                                    {68, 0x96733c},
                                                    {90, 0x8a6e40}});

constexpr auto iapetan_stain = std::to_array<Mark>({{-90, 0, 72, 50, 0x3d2c20}});
constexpr auto ganymedean_plains = std::to_array<Mark>(
    {{-135, 33, 30, 26, 0x6a5f54}, {160, 5, 22, 24, 0x73685c}, {0, -25, 30, 16, 0x746a5e}});
constexpr auto plutonian_plains = std::to_array<Mark>({{95, -8, 62, 15, 0x4a2c20},
                                                       {-70, -8, 50, 11, 0x58382a},
                                                       {178, 22, 19, 24, 0xf2e6d2},
                                                       {-148, 6, 21, 19, 0xe6dac8},
                                                       {0, 90, 28, 28, 0xcdb88e}});
constexpr auto charonian_cap = std::to_array<Mark>({{0, 86, 18, 18, 0x6b4838}});
constexpr auto tritonian_cap = std::to_array<Mark>({{0, -90, 68, 68, 0xe6d0c2}});

using enum Terrain;
constexpr auto looks = std::to_array<Look>({
    {"Sun", star, 0xffe2b0, 0xffb060},
    {"Mercury", rock, 0x9c958c, 0x77736f},
    {"Venus", clouds, 0, 0, 3, {}, venusian_bands, {0xffeccc, 0.025F, 0.1F}},
    {"Earth", living, 0x0b1c40, 0x3f5426, 1, continents, {}, {0x6ea0ff, 0.028F, 0.16F}},
    {"Moon", rock, 0xb4b1ab, 0x989693, 1, lunar_seas},
    {"Mars", rock, 0xc8824f, 0xa3673f, 0.45F, martian_plains, {}, {0xe8c0a8, 0.02F, 0.05F}},
    {"Phobos", rock, 0x857a72, 0x655d58, 1.7F},
    {"Deimos", rock, 0x988b7d, 0x7c7166, 0.6F},
    {"Jupiter", clouds, 0, 0, 0.7F, jovian_storms, jovian_bands, {0xc4d0e8, 0.012F, 0.035F}},
    {"Io", volcanoes, 0xe3d480, 0xc08c48, 0},
    {"Europa", cracked_ice, 0xe0dacb, 0xb69d7c, 0.03F},
    {"Ganymede", rock, 0xaea69a, 0x7a6f62, 0.5F, ganymedean_plains},
    {"Callisto", rock, 0x6f655a, 0x514840, 0.9F},
    {"Saturn", clouds, 0, 0, 0.22F, {}, saturnian_bands, {0xc8d4e8, 0.012F, 0.035F}},
    {"Mimas", rock, 0xc4c3c0, 0xaeadab, 1.7F},
    {"Enceladus", cracked_ice, 0xf2f6f8, 0xbfd6e0, 0.3F},
    {"Tethys", rock, 0xdcdad4, 0xc2bfb8, 1.3F},
    {"Dione", rock, 0xd0cec9, 0xa5a29d, 1.1F},
    {"Rhea", rock, 0xc9c4bb, 0xa9a39a, 1.3F},
    {"Titan", clouds, 0, 0, 0.1F, {}, titanic_bands, {0xe8c088, 0.1F, 0.25F}},
    {"Hyperion", rock, 0xb8a184, 0x88735c, 2.2F},
    {"Iapetus", rock, 0xdad4c6, 0xbcb09c, 1.3F, iapetan_stain},
    {"Uranus", clouds, 0, 0, 0.15F, {}, uranian_bands, {0xa8dcf0, 0.02F, 0.08F}},
    {"Miranda", cracked_ice, 0xbcbcbe, 0x8c8c90, 1.2F},
    {"Ariel", cracked_ice, 0xc8c6c3, 0xa09d9a, 0.8F},
    {"Umbriel", rock, 0x7c7b7c, 0x676667, 1.2F},
    {"Titania", rock, 0xb0a7a0, 0x8f8780},
    {"Oberon", rock, 0xa39791, 0x7f746f, 1.2F},
    {"Neptune", clouds, 0, 0, 0.4F, neptunian_storms, neptunian_bands, {0x80b0ff, 0.02F, 0.08F}},
    {"Triton", rock, 0xc4c4ba, 0xb0a8a0, 0.2F, tritonian_cap},
    {"Pluto", rock, 0xcdb294, 0xa8866a, 0.4F, plutonian_plains, {}, {0x80a8ff, 0.05F, 0.01F}},
    {"Charon", rock, 0xa6a19c, 0x8b8682, 0.7F, charonian_cap},
    {"Ceres", rock, 0x7f7c78, 0x686663, 1.3F},
    {"Pallas", rock, 0x888b8f, 0x6f7276, 1.8F},
    {"Vesta", rock, 0xb2aa9c, 0x8d867b, 1.6F},
    {"Halley", rock, 0x55514e, 0x3b3836, 1.6F},
    {"Apophis", rock, 0x9e8d7c, 0x7a6c5f, 1.6F},
});

Rgb shade(Colour colour, double gain, double grey) {
  const double mean = (colour.red + colour.green + colour.blue) / 3.0;
  const auto channel = [&](double value) {
    return static_cast<Rgb>(gain * std::lerp(value, mean, grey));
  };
  return channel(colour.red) << 16 | channel(colour.green) << 8 | channel(colour.blue);
}

}  // namespace

// Planck's law at the three primaries' wavelengths, against that of daylight.
Colour glow_at(double kelvin) {
  constexpr double second_radiation_constant = 1.4388e7;  // nm K
  const auto power = [&](double nanometres) {
    return std::expm1(second_radiation_constant / (nanometres * 6500)) /
           std::expm1(second_radiation_constant / (nanometres * kelvin));
  };
  const auto channel = [&](double nanometres) {
    const double share = power(nanometres) / std::max(power(610), power(465));
    return static_cast<std::uint8_t>(std::lround(255 * std::pow(std::min(share, 1.0), 1 / 2.2)));
  };
  return {channel(610), channel(550), channel(465)};
}

// Luminosity grows about as M^3.8 and radius as M^0.8, so temperature as M^0.55.
Colour star_colour(double mass) {
  return glow_at(std::clamp(5772 * std::pow(mass, 0.55), 2600.0, 40000.0));
}

double schwarzschild_radius(double mass) {
  return 2 * mass * std::pow(units::speed_km_s / units::light_km_s, 2);
}

const Look* known_look(std::string_view name) {
  const auto* found = std::ranges::find(looks, name, &Look::name);
  return found != looks.end() ? found : nullptr;
}

Look look_of(std::string_view name, double mass, Colour colour) {
  const Look* known = known_look(name);
  const bool shines = mass >= lightest_star;
  if (known != nullptr && (known->terrain == star ? std::abs(mass - 1) < 0.1 : !shines))
    return *known;
  if (shines) return {"", star, shade(colour, 1, 0), shade(colour, 0.8, 0)};
  if (mass < lightest_giant) return {"", rock, shade(colour, 0.85, 0.7), shade(colour, 0.6, 0.5)};
  return {"", clouds, shade(colour, 0.95, 0.7), shade(colour, 0.65, 0.15), 0.8F,
          {}, {},     {0xc4d0e8, 0.015F, 0.05F}};
}

}  // namespace orrery::client
