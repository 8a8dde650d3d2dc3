#include "scene/compose.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "math/finite.hpp"
#include "scene/hierarchy.hpp"
#include "text/words.hpp"

namespace orrery {
namespace {

// A body's motion: about its parent if it has an orbit, and otherwise absolute.
struct Placed {
  Motion motion;
  bool relative = false;
};

// The mass of a body with its satellites, and their first moment about the body.
struct System {
  double mass = 0;
  Motion moment;

  void add(double more, const Motion& at) {
    if (more == 0) return;  // Not even the sign of a zero may depend on a massless body.
    mass += more;
    moment = moment + more * at;
  }
  [[nodiscard]] Motion barycentre() const {
    return mass == 0 ? Motion{} : Motion{moment.position / mass, moment.velocity / mass};
  }
};

Placed place(const Draft& draft, const System& system, double parent_mass) {
  Placed placed;
  if (const auto* motion = std::get_if<Motion>(&draft.place)) placed.motion = *motion;
  if (const auto* orbit = std::get_if<Orbit>(&draft.place)) {
    placed = {orbit->motion(parent_mass + (draft.barycentre ? system.mass : draft.mass)), true};
  }
  if (draft.barycentre) placed.motion = placed.motion - system.barycentre();
  return placed;
}

std::vector<Placed> place_inside_out(const std::vector<Draft>& drafts, const Hierarchy& hierarchy) {
  std::vector<Placed> placed(drafts.size());
  std::vector<System> systems(drafts.size());
  for (std::size_t k = drafts.size(); k-- > 0;) {
    const BodyId id = hierarchy.outside_in[k];
    const Draft& draft = drafts[id];
    const auto parent = hierarchy.parents[id];
    systems[id].add(draft.mass, {});
    try {
      placed[id] = place(draft, systems[id], parent ? drafts[*parent].mass : 0);
      if (parent && drafts[*parent].barycentre && !placed[id].relative && draft.mass > 0) {
        throw InputError("a satellite of a barycentre must be given by elements");
      }
    } catch (const InputError& error) {
      draft.where.fail(fmt::format("{}: {}", text::quote(draft.name), error.what()));
    }
    if (parent && placed[id].relative) {
      systems[*parent].add(systems[id].mass, placed[id].motion + systems[id].barycentre());
    }
  }
  return placed;
}

std::vector<Motion> make_absolute(const std::vector<Placed>& placed, const Hierarchy& hierarchy) {
  std::vector<Motion> motions(placed.size());
  for (const BodyId id : hierarchy.outside_in) {
    const auto parent = hierarchy.parents[id];
    motions[id] =
        parent && placed[id].relative ? motions[*parent] + placed[id].motion : placed[id].motion;
  }
  return motions;
}

// Moves the massive bodies, and whatever is placed relative to them, to rest about the origin.
void centre(const std::vector<Draft>& drafts, const Hierarchy& hierarchy,
            std::vector<Placed>& placed) {
  const std::vector<Motion> motions = make_absolute(placed, hierarchy);
  System all;
  for (std::size_t i = 0; i < drafts.size(); ++i) all.add(drafts[i].mass, motions[i]);
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    if (!placed[i].relative && drafts[i].mass > 0) {
      placed[i].motion = placed[i].motion - all.barycentre();
    }
  }
}

std::vector<Motion> settle(const std::vector<Draft>& drafts, const Hierarchy& hierarchy) {
  std::vector<Placed> placed = place_inside_out(drafts, hierarchy);
  const bool anchored = std::ranges::any_of(drafts, [](const Draft& draft) {
    return draft.mass > 0 && std::holds_alternative<Motion>(draft.place);
  });
  if (!anchored) centre(drafts, hierarchy, placed);
  return make_absolute(placed, hierarchy);
}

Motion flatten(Motion motion, double scale) {
  motion.position.z = motion.position.z * scale + 0.0;
  motion.velocity.z = motion.velocity.z * scale + 0.0;
  return motion;
}

// Bodies that were given by state are described by elements first. Where there are none, for want
// of a parent or on a radial orbit, z and vz are scaled instead.
std::vector<Motion> rescale(std::vector<Draft>& drafts, const Hierarchy& hierarchy,
                            const std::vector<Motion>& motions, double scale) {
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    Draft& draft = drafts[i];
    if (!std::holds_alternative<Orbit>(draft.place)) {
      const auto parent = hierarchy.parents[i];
      const auto elements =
          parent ? to_elements(motions[i] - motions[*parent], drafts[*parent].mass + draft.mass)
                 : std::nullopt;
      draft.barycentre = false;
      draft.place = flatten(motions[i], scale);
      if (elements) draft.place = Orbit(*elements);
    }
    if (auto* orbit = std::get_if<Orbit>(&draft.place)) orbit->scale_plane_angles(scale);
  }
  std::vector<Placed> placed = place_inside_out(drafts, hierarchy);
  centre(drafts, hierarchy, placed);
  return make_absolute(placed, hierarchy);
}

// Leaves each state in its draft, so that the lists are freed before the bodies need their memory.
void fix_places(std::vector<Draft>& drafts, const Hierarchy& hierarchy, double incl_scale) {
  std::vector<Motion> motions = settle(drafts, hierarchy);
  if (incl_scale != 1) motions = rescale(drafts, hierarchy, motions, incl_scale);
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    if (!is_finite(motions[i])) drafts[i].where.fail("the state is outside the range of a double");
    drafts[i].place = motions[i];
  }
}

}  // namespace

std::vector<Body> compose(std::vector<Draft> drafts, double incl_scale) {
  const Hierarchy hierarchy = find_hierarchy(drafts);
  fix_places(drafts, hierarchy, incl_scale);
  std::vector<Body> bodies;
  bodies.reserve(drafts.size());
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    Draft& draft = drafts[i];
    bodies.push_back({std::move(draft.name), draft.mass, draft.radius,
                      std::get<Motion>(draft.place), hierarchy.parents[i], draft.colour,
                      std::move(draft.traits)});
  }
  return bodies;
}

std::vector<Draft> lump_systems(const std::vector<Draft>& drafts) {
  const Hierarchy hierarchy = find_hierarchy(drafts);
  const std::vector<Motion> motions = settle(drafts, hierarchy);
  std::vector<BodyId> heads(drafts.size());
  std::vector<System> systems(drafts.size());
  for (const BodyId id : hierarchy.outside_in) {
    const BodyId parent = hierarchy.parents[id].value_or(0);
    heads[id] = parent == 0 ? id : heads[parent];
    systems[heads[id]].add(drafts[id].mass, motions[id] - motions[heads[id]]);
  }
  std::vector<Draft> lumps;
  for (BodyId id = 0; id < drafts.size(); ++id) {
    if (heads[id] != id) continue;
    lumps.push_back(drafts[id]);
    if (systems[id].mass != drafts[id].mass) lumps.back().traits.reset();  // They are the planet's.
    lumps.back().mass = systems[id].mass;
    lumps.back().place = motions[id] + systems[id].barycentre();
  }
  return lumps;
}

}  // namespace orrery
