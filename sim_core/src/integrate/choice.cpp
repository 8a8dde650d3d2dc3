// What `automatic` stands for. It depends on the massive bodies, and never on the run's length.
#include <algorithm>

#include "integrate/hybrid/encounters.hpp"
#include "orrery/internal/methods.hpp"

namespace orrery {
namespace {

constexpr std::size_t least_in_cluster = 64;
constexpr std::size_t most_exact_in_box = 16;  // Each pair has up to 125 images.
constexpr double least_in_group = 8;           // Fewer stars may be a stable multiple one.
// Of ordinary bodies times all. From here on `adaptive` takes about a second for each orbit.
constexpr std::size_t most_exact_pairs = std::size_t{500} * 500;

// In a flat disk, this is about how many others lie within a body's zone of encounters. At a few,
// the groups would join into one.
bool has_room_for_groups(const Census& census) {
  constexpr double zone2 = hybrid::Criteria::hill_radii * hybrid::Criteria::hill_radii;
  const double star = math::cbrt(census.heaviest * census.heaviest);
  return zone2 * (census.hill_areas - star) / (math::cbrt(9) * star) < 2;
}

struct Entry {
  double mass;
  bool is_semi_active;
  Motion motion;
  double radius;
};

// Whether some pair turns a thousand times while a star crosses the whole. Every body would take
// that pair's substeps under `adaptive`.
bool has_tight_pair(const std::vector<Entry>& stars, double total_mass) {
  std::vector<double> distances;
  double quickest = 0;  // The square of a mean motion.
  for (std::size_t j = 0; j < stars.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      const auto [r, v] = stars[i].motion - stars[j].motion;
      const double mass = stars[i].mass + stars[j].mass;
      const double inverse_a = 2 / norm(r) - dot(v, v) / mass;
      quickest = std::max(quickest, mass * inverse_a * inverse_a * inverse_a);
      distances.push_back(norm(r));
    }
  }
  std::ranges::sort(distances);
  const double size = distances[distances.size() / 2];
  return quickest > 1e6 * total_mass / (size * size * size);
}

template <class EntryAt>
Census take_census(std::size_t count, const EntryAt& entry_at) {
  Census census;
  std::vector<Entry> first;
  for (std::size_t i = 0; i < count; ++i) {
    const Entry entry = entry_at(i);
    census.add(entry.mass, entry.is_semi_active);
    census.has_radii |= entry.mass > 0 && entry.radius > 0;
    if (entry.mass > 0 && first.size() < least_in_cluster) first.push_back(entry);
  }
  if (census.massive < least_in_cluster && census.stars() > least_in_group)
    census.has_tight_pair = has_tight_pair(first, census.total_mass);
  return census;
}

}  // namespace

void Census::add(double mass, bool is_semi_active) {
  if (!(mass > 0)) return;
  ++massive;
  if (is_semi_active) ++semi_active;
  total_mass += mass;
  if (!is_semi_active) hill_areas += math::cbrt(mass * mass);
  second_heaviest = std::max(second_heaviest, std::min(mass, heaviest));
  heaviest = std::max(heaviest, mass);
}

bool Census::is_ruled() const {
  return heaviest > 0.9 * total_mass && second_heaviest <= hybrid::companion_share * heaviest;
}

// (sum m^(2/3))^3 / (sum m)^2 is the count of equal masses, and 0.6 of it for Kroupa's. It hardly
// counts planets and rocks. The two heaviest are left out, as one draw may outweigh a small
// cluster.
double Census::stars() const {
  const double mass = total_mass - heaviest - second_heaviest;
  if (!(mass > 0.1 * total_mass)) return 0;
  const double share = (hill_areas - math::cbrt(heaviest * heaviest) -
                        math::cbrt(second_heaviest * second_heaviest)) /
                       math::cbrt(mass * mass);
  return share * share * share;
}

bool Census::is_cluster() const {
  return massive - semi_active >= least_in_cluster && stars() > least_in_cluster / 4.0;
}

Census census_of(const Bodies& massive) {
  return take_census(massive.size(), [&](std::size_t i) {
    return Entry{massive.column(Bodies::mass)[i], massive.is_semi_active(i), massive.motion(i),
                 massive.column(Bodies::radius)[i]};
  });
}

Census census_of(const std::vector<Body>& bodies) {
  return take_census(bodies.size(), [&](std::size_t i) {
    return Entry{bodies[i].mass, bodies[i].semi_active, bodies[i].motion, bodies[i].radius};
  });
}

const MethodInfo& method_for(const Settings& settings, const Census& census) {
  if (!is_left_open(settings.integrator)) return method_info(settings.integrator);
  if (settings.megno) return safest_method();
  if (!settings.ephemeris.empty()) return method_info(Integrator::multistep);
  if (settings.boundary != Boundary::open) {
    const bool collides = census.has_radii && settings.collisions != Collisions::off;
    return collides || census.massive > most_exact_in_box || settings.gravity == Gravity::tree ||
                   settings.substeps == Substeps::off
               ? simplest_method()
               : safest_method();
  }
  const std::size_t ordinary = census.massive - census.semi_active;
  const bool crowded = settings.gravity == Gravity::tree || ordinary >= settings.tree_threshold;
  const bool points = settings.softening == 0 && settings.substeps != Substeps::off;
  if (points && census.is_ruled() && has_room_for_groups(census) &&
      (crowded || ordinary * census.massive >= most_exact_pairs))
    return method_info(Integrator::hybrid);
  if (crowded) return simplest_method();
  const MethodInfo& hermite = method_info(Integrator::hermite);
  const bool suffices = settings.tolerance == 0 || settings.tolerance >= hermite.least_tolerance;
  return points && (census.is_cluster() || census.has_tight_pair) && suffices ? hermite
                                                                              : safest_method();
}

void choose_method(Settings& settings, const Census& census) {
  const MethodInfo& method = method_for(settings, census);
  if (is_left_open(settings.integrator) && &method == &safest_method() && settings.tolerance == 0)
    settings.tolerance = 1e-16;
  settings.integrator = method.id;
}

std::optional<std::string> quicker_way(const Settings& settings, const Census& census) {
  const Integrator method = settings.integrator;
  if (settings.boundary != Boundary::open || !settings.ephemeris.empty()) return std::nullopt;
  if (settings.megno) {
    if (method == Integrator::wh || !census.is_ruled()) return std::nullopt;
    return "--integrator wh is usually ten times as fast. It gives up close encounters of planets";
  }
  const bool exact = method == Integrator::adaptive || method == Integrator::multistep;
  if (exact && census.is_ruled() && census.massive > 2)
    return "--integrator hybrid is usually several times as fast. It keeps close encounters and "
           "the orbits' sizes and shapes, but gives up the exact places along them";
  if (exact && census.stars() > 2 && settings.softening == 0)
    return "--integrator hermite is far quicker, with an energy error near 1e-6 in place of "
           "rounding";
  if (exact && census.is_cluster())
    return "--integrator verlet is far quicker for softened stars. It gives up the exact paths";
  if (method == Integrator::hybrid && census.massive >= least_in_cluster && census.semi_active == 0)
    return "making the small bodies semi_active is quicker, if few others are left. It gives up "
           "their pull on each other, and their collisions";
  if (method == Integrator::hermite && census.is_cluster())
    return "--integrator verlet with --softening and --gravity tree is quicker. It gives up close "
           "encounters, binaries and the collapse of the core";
  return std::nullopt;
}

}  // namespace orrery
