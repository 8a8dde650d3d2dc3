#include "scene/following.hpp"

#include <algorithm>
#include <set>

#include "spk/ephemeris.hpp"
#include "state/followers.hpp"

namespace orrery {
namespace {

// au and au/tu. A smaller miss is rounding, and a scene that was aligned and saved keeps its bits.
constexpr double least_shift = 1e-13;

Motion miss_of(const Scene& scene, const Follower& follower) {
  const Body& body = scene.bodies[follower.id];
  MassSum system{body.mass};
  for (const Body& other :
       follower.with_moons ? std::span(scene.bodies) : std::span<const Body>()) {
    if (other.parent == follower.id) system.add(other.mass, other.motion - body.motion);
  }
  const Motion miss =
      spk::motion_at(scene.settings.ephemeris, follower.target, scene.settings.epoch) -
      (follower.with_moons ? body.motion + system.barycentre() : body.motion);
  return std::max(norm(miss.position), norm(miss.velocity)) < least_shift ? Motion{} : miss;
}

}  // namespace

void align_with_ephemeris(Scene& scene) {
  std::vector<Body>& bodies = scene.bodies;
  std::map<BodyId, Motion> shifts;
  for (const Follower& follower : find_followers(scene.settings.ephemeris, bodies))
    shifts[follower.id] = miss_of(scene, follower);
  if (shifts.empty()) return;
  const auto star =
      static_cast<BodyId>(std::ranges::max_element(bodies, {}, &Body::mass) - bodies.begin());
  for (BodyId id = 0; id < bodies.size(); ++id) {
    BodyId leader = id;
    while (!shifts.contains(leader) && bodies[leader].parent) leader = *bodies[leader].parent;
    const auto found = shifts.find(shifts.contains(leader) ? leader : star);
    if (found != shifts.end() && found->second != Motion{})
      bodies[id].motion = bodies[id].motion + found->second;
  }
}

void require_followed(const Scene& scene) {
  const Ephemeris& ephemeris = scene.settings.ephemeris;
  if (ephemeris.empty()) return;
  const auto& targets = spk::kernel_of(ephemeris).targets();
  std::vector<int> waiting;
  for (const Follower& follower : find_followers(ephemeris, scene.bodies))
    waiting.push_back(follower.target);
  std::set<int> seen;
  std::vector<bool> used(ephemeris.files.size());
  while (!waiting.empty()) {
    const auto found = targets.find(waiting.back());
    waiting.pop_back();
    if (found == targets.end() || !seen.insert(found->first).second) continue;
    for (const spk::Segment& segment : found->second) {
      used[segment.file] = true;
      waiting.push_back(segment.centre);
    }
  }
  for (std::size_t k = 0; k < used.size(); ++k) {
    if (used[k]) continue;
    throw InputError(
        say("{}: no body of the scene has the name of one in this kernel; --add takes bodies from "
            "a kernel",
            ephemeris.files[k].path));
  }
}

}  // namespace orrery
