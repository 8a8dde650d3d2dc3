// The short lists that the user chooses from.
#pragma once

#include <array>

#include "orrery/sky.hpp"
#include "words/language.hpp"

namespace orrery::client {

struct City {
  const char* name;
  Site site;
};
inline constexpr auto cities = std::to_array<City>({
    {N_("Beijing"), {39.9, 116.4}},
    {N_("Berlin"), {52.52, 13.4}},
    {N_("Buenos Aires"), {-34.6, -58.38}},
    {N_("Cairo"), {30.04, 31.24}},
    {N_("Cape Town"), {-33.92, 18.42}},
    {N_("Delhi"), {28.61, 77.21}},
    {N_("Jakarta"), {-6.21, 106.85}},
    {N_("Lagos"), {6.52, 3.38}},
    {N_("London"), {51.51, -0.13}},
    {N_("Los Angeles"), {34.05, -118.24}},
    {N_("Madrid"), {40.42, -3.7}},
    {N_("Mexico City"), {19.43, -99.13}},
    {N_("Nairobi"), {-1.29, 36.82}},
    {N_("New York"), {40.71, -74.01}},
    {N_("Reykjavik"), {64.15, -21.94}},
    {N_("Sydney"), {-33.87, 151.21}},
    {N_("Tokyo"), {35.68, 139.69}},
});

struct Template {
  std::string_view name;  // Of its file in assets/templates.
  const char* title;
};
inline constexpr auto templates = std::to_array<Template>({{"empty", N_("An empty scene")},
                                                           {"star", N_("A star with a planet")},
                                                           {"binary", N_("Two stars")},
                                                           {"black-hole", N_("A black hole")}});

struct Outing {
  const char* title;
  const char* line;
};
inline constexpr auto outings = std::to_array<Outing>({{N_("See tonight's sky"), "menu tonight"},
                                                       {N_("Watch the next eclipse"), "eclipse"},
                                                       {N_("Fly to Mars"), "open mars-transfer"},
                                                       {N_("Build a solar system"), "new"},
                                                       {N_("Take a lesson"), "menu lessons"},
                                                       {N_("Race a friend"), "open race"}});

}  // namespace orrery::client
