// Changing a body's mass, radius, colour or orbit.
#pragma once

#include "app/visit.hpp"

namespace orrery::client {

// One figure of a body, with a new value in simulation units or degrees. A push adds to the speed.
struct Tweak {
  enum class Key { mass, radius, a, e, i, node, argp, anomaly, push };
  BodyId body = 0;
  Key key = Key::mass;
  double value = 0;
};

struct Editable {
  Tweak::Key key;
  std::string_view name;
  const char* title;
};
inline constexpr auto editables =
    std::to_array<Editable>({{Tweak::Key::mass, "mass", N_("Mass")},
                             {Tweak::Key::radius, "radius", N_("Radius")},
                             {Tweak::Key::a, "a", N_("Semi-major axis")},
                             {Tweak::Key::e, "e", N_("Eccentricity")},
                             {Tweak::Key::i, "i", N_("Inclination")},
                             {Tweak::Key::node, "node", N_("Ascending node")},
                             {Tweak::Key::argp, "argp", N_("Arg. of pericentre")},
                             {Tweak::Key::anomaly, "true_anom", N_("Angle from pericentre")}});

struct NamedColour {
  const char* name;
  Colour colour;
};
inline constexpr auto named_colours = std::to_array<NamedColour>({{N_("red"), {240, 95, 85}},
                                                                  {N_("orange"), {255, 165, 80}},
                                                                  {N_("yellow"), {245, 220, 105}},
                                                                  {N_("green"), {115, 215, 135}},
                                                                  {N_("blue"), {100, 165, 255}},
                                                                  {N_("violet"), {190, 140, 250}},
                                                                  {N_("white"), {245, 245, 245}}});

// Empty for an element that the body does not have.
std::optional<double> value_of(const Moment& moment, std::size_t index, Tweak::Key key);
std::string value_text(Tweak::Key key, double value);

// The rest throw InputError.
double read_value(Tweak::Key key, const std::string& typed);
Colour read_colour(const std::string& typed);

// The body as it would be. Its other elements stay, and so does its angle from the pericentre.
Body tweaked(const Moment& moment, const Tweak& tweak);

// Its moons go along, and a star takes the colour of its new mass.
void apply(Visit& visit, const Tweak& tweak);
void paint(Visit& visit, BodyId body, Colour colour);

}  // namespace orrery::client
