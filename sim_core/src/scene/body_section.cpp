#include <algorithm>

#include "scene/compose.hpp"
#include "scene/embedded.hpp"
#include "scene/scene_parts.hpp"
#include "scene/traits.hpp"

namespace orrery {

std::shared_ptr<const Traits> read_traits(const Section& section, double radius) {
  TraitsInput input{{},
                    section.quantity("j_radius", Dimension::length),
                    section.quantity("pole_ra", Dimension::angle),
                    section.quantity("pole_dec", Dimension::angle),
                    section.vector("pole", Dimension::none),
                    section.flag("comet").value_or(false)};
  for (std::size_t k = 0; k < trait_numbers.size(); ++k) {
    const bool push = trait_numbers[k].starts_with('a');
    input.numbers[k] =
        section.quantity(trait_numbers[k], push ? Dimension::acceleration : Dimension::none);
  }
  return section.at("", [&] { return make_traits(input, radius); });
}

Draft read_body(const Section& section, const Date& epoch,
                std::initializer_list<std::string_view> more_keys, std::optional<double> q) {
  section.allow({{"name", "parent", "mass", "radius", "barycentre", "position", "velocity"},
                 {"a", "q", "e", "i", "node", "argp", "mean_anom", "tp", "colour", "color"},
                 trait_keys,
                 more_keys});
  Draft draft;
  draft.where = section.where();
  draft.name = section.need("name", section.string("name"));
  if (draft.name.empty()) section.fail("name", "must not be empty");
  draft.parent = section.string("parent").value_or("");
  draft.mass = section.amount("mass", Dimension::mass).value_or(0);
  draft.radius = section.amount("radius", Dimension::length).value_or(0);
  draft.barycentre = section.flag("barycentre").value_or(false);
  draft.colour = section.colour();
  draft.traits = read_traits(section, draft.radius);

  const auto tp = section.moment("tp", epoch);
  const OrbitInput orbit{section.quantity("a", Dimension::length),
                         q ? q : section.quantity("q", Dimension::length),
                         section.amount("e", Dimension::none),
                         section.quantity("i", Dimension::angle),
                         section.quantity("node", Dimension::angle),
                         section.quantity("argp", Dimension::angle),
                         section.quantity("mean_anom", Dimension::angle),
                         tp ? std::optional(tp->tu) : std::nullopt};
  if (section.has("position") || section.has("velocity")) {
    if (orbit != OrbitInput{})
      section.fail("", "give a position and velocity or elements, not both");
    draft.place = Motion{section.need("position", section.vector("position", Dimension::length)),
                         section.vector("velocity", Dimension::speed).value_or(Vec3{})};
  } else if (orbit != OrbitInput{}) {
    draft.place = section.at("", [&] { return Orbit(orbit); });
  }
  return draft;
}

void read_catalogue(const Section& section, Assembly& assembly) {
  section.allow({{"bodies", "systems"}});
  section.at("", [&] { assembly.require_epoch(default_epoch); });
  Assembly catalogue;
  read_table(embedded_text("solar_system.csv"), "the catalogue", catalogue);
  std::vector<Draft>& all = catalogue.drafts;
  if (section.flag("systems").value_or(false)) all = lump_systems(all);

  std::vector<std::string_view> names;
  names.reserve(all.size());
  for (const Draft& draft : all) names.emplace_back(draft.name);
  std::vector<bool> chosen(all.size(), !section.has("bodies"));
  for (const std::string& name : section.strings("bodies")) {
    chosen[section.at("bodies", [&] { return text::index_of_name(name, names); })] = true;
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!chosen[i]) continue;
    Draft& draft = assembly.drafts.emplace_back(all[i]);
    draft.where = section.where();
    if (!draft.parent.empty() && !chosen[text::index_of_name(draft.parent, names)]) {
      draft.parent.clear();
    }
  }
}

}  // namespace orrery
