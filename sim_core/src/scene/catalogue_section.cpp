// The section [catalogue]: the real bodies that are compiled in.
#include <algorithm>

#include "math/elementary.hpp"
#include "orrery/units.hpp"
#include "scene/compose.hpp"
#include "scene/real_bodies.hpp"
#include "scene/scene_parts.hpp"

namespace orrery {
namespace {

// Averaged over a month, Earth and the Moon are two rings in the ecliptic, with
//     J2 R^2 = f R^2 m_E m_M / (2 (m_E + m_M)^2).
// f allows for the inclination, the eccentricity and the Sun's distortion of the Moon's orbit
// (Quinn, Tremaine and Duncan 1991, whose R is 0.0025696 au).
std::shared_ptr<const ForceParameters> earth_moon_quadrupole(const std::vector<Draft>& catalogue) {
  constexpr double f = 0.9473;
  const double earth = std::ranges::find(catalogue, "Earth", &Draft::name)->mass;
  const double moon = std::ranges::find(catalogue, "Moon", &Draft::name)->mass;
  const double j2 = f * earth * moon / (2 * (earth + moon) * (earth + moon));
  return std::make_shared<const ForceParameters>(
      ForceParameters{.zonal = {j2}, .zonal_radius = 0.0025696, .lumped = true});
}

// JPL's model for the orbits of small bodies (Farnocchia 2021, IOM 392R-21-005): 16 asteroids pull,
// the Sun is a constant point, and the only figure is Earth's J2, about its mean pole.
void reduce_to_n16(std::vector<Draft>& all, const Date& date) {
  constexpr double precession_period = -25772 * units::year_s / units::tu_s;
  constexpr double least_mass = 0.9 / units::gm_sun_km3_s2;  // Cybele has a little more.
  std::erase_if(all, [](const Draft& draft) {
    return draft.semi_active &&
           (draft.mass < least_mass || norm(std::get<Motion>(draft.place).position) > 5);
  });
  for (Draft& draft : all) {
    if (draft.name == "Sun") draft.mass = 1;
    const auto whole = std::exchange(draft.parameters, {});
    if (draft.name != "Earth") continue;
    const auto [sin, cos] = math::sin_cos_deg(360 * (date - default_epoch).tu / precession_period);
    const auto [x, y, z] = whole->pole;
    ForceParameters own{.pole = {cos * x - sin * y, sin * x + cos * y, z},
                        .zonal = {whole->zonal[0]},
                        .zonal_radius = whole->zonal_radius};
    force_parameter("precession_period").set(own, precession_period);
    draft.parameters = std::make_shared<const ForceParameters>(own);
  }
}

// What a section asks for, beside its choice of bodies.
struct Variant {
  enum Model : std::size_t { sky, de440, n16 };

  [[nodiscard]] std::vector<Draft> drafts(const Date& date, const SceneOptions& options) const {
    const RealModel whole = model == sky ? RealModel::sky : RealModel::de440;
    std::vector<Draft> all = real_bodies(whole);
    if (date != default_epoch) move_real_bodies(whole, all, date, options.progress);
    if (model == n16) reduce_to_n16(all, date);
    if (rotation) set_rotating(all);
    if (!systems) return all;
    const auto figure = earth_moon_quadrupole(all);
    all = lump_systems(all);
    if (quadrupole) std::ranges::find(all, "Earth", &Draft::name)->parameters = figure;
    return all;
  }

  std::size_t model;
  bool rotation;
  bool systems;
  bool quadrupole;
};

Variant read_variant(const Section& section) {
  const std::string model = section.string("model").value_or("sky");
  const Variant variant{
      section.at("model",
                 [&] {
                   return text::index_of_choice(
                       model, std::array<std::string_view, 3>{"sky", "de440", "n16"});
                 }),
      section.flag("rotation").value_or(false), section.flag("systems").value_or(false),
      section.flag("quadrupole").value_or(true)};
  for (const char* key : {"systems", "rotation"}) {
    if (variant.model != Variant::sky && section.has(key))
      section.fail(key, "is not for the model " + model);
  }
  if (variant.rotation && variant.systems) section.fail("rotation", "needs systems = false");
  if (!variant.systems && section.has("quadrupole"))
    section.fail("quadrupole", "needs systems = true");
  return variant;
}

}  // namespace

void read_catalogue(const Section& section, Assembly& assembly) {
  section.allow({{"bodies", "systems", "quadrupole", "model", "rotation", "at_start"}});
  const Variant variant = read_variant(section);
  const std::vector<Draft> all = variant.drafts(default_epoch, {});
  const std::vector<std::string_view> names = text::names_of(all);
  std::vector<bool> chosen(all.size(), !section.has("bodies"));
  for (const std::string& name : section.strings("bodies")) {
    chosen[section.at("bodies", [&] { return text::index_of_name(name, names); })] = true;
  }
  const std::size_t first = assembly.drafts.size();
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!chosen[i]) continue;
    Draft& draft = assembly.drafts.emplace_back(all[i]);
    draft.where = section.where();
    if (!draft.parent.empty() && !chosen[text::index_of_name(draft.parent, names)]) {
      draft.parent.clear();
    }
  }
  assembly.real += assembly.drafts.size() - first;
  assembly.at_start = section.flag("at_start").value_or(assembly.at_start);
  assembly.movers.emplace_back([=](Assembly& whole, const Date& date, const SceneOptions& options) {
    const std::vector<Draft> then = variant.drafts(date, options);
    for (std::size_t i = 0, next = first; i < chosen.size(); ++i) {
      if (!chosen[i]) continue;
      whole.drafts[next].place = then.at(i).place;
      whole.drafts[next].parameters = then.at(i).parameters;
      whole.drafts[next++].mass = then.at(i).mass;
    }
  });
}

}  // namespace orrery
