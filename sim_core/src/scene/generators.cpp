#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "math/elementary.hpp"
#include "math/random.hpp"
#include "scene/scene_parts.hpp"

namespace orrery {
namespace {

using math::Random;

constexpr std::uint64_t bytes_per_body = 400;  // At the peak of loading and running.

// The machine's memory, or less where a container or a ulimit says so.
std::uint64_t usable_memory() {
  auto memory = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  if (std::uint64_t most = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> most) {
    memory = std::min(memory, most);
  }
  rlimit limit{};
  return getrlimit(RLIMIT_AS, &limit) == 0 ? std::min<std::uint64_t>(memory, limit.rlim_cur)
                                           : memory;
}

void require_memory(std::uint64_t count, std::size_t already) {
  const std::uint64_t most = std::min<std::uint64_t>(usable_memory() / bytes_per_body, 1U << 31);
  if (count > most || count + already > most) {
    throw InputError(
        fmt::format("{} bodies do not fit in memory; here at most {} do", count, most));
  }
}

// The largest of a quantity, or its root mean square, for a uniform or a Rayleigh distribution.
struct Spread {
  double most = 0;
  std::optional<double> rms;

  Spread(const Section& section, const std::string& name, Dimension dimension)
      : most(section.amount("max_" + name, dimension).value_or(0)),
        rms(section.amount("rms_" + name, dimension)) {
    if (rms && section.has("max_" + name)) {
      section.fail("rms_" + name, "give only one of this and max_" + name);
    }
  }

  [[nodiscard]] double draw(Random& random, double below) const {
    if (!rms) return random.uniform(0, most);
    // The inverse of the distribution, cut off at `below`.
    const double within = 1 - math::exp(-(below / *rms) * (below / *rms));
    return *rms * std::sqrt(0 - math::log(1 - random.uniform(0, within)));
  }
};

// Orbits about a parent, with a drawn uniformly, so that the surface density falls as 1 / r.
void generate_ring(const Section& section, Random& random, std::span<Draft> drafts) {
  const double inner = section.need("inner", section.amount("inner", Dimension::length));
  const double outer = section.need("outer", section.amount("outer", Dimension::length));
  const Spread e(section, "e", Dimension::none);
  const Spread i(section, "i", Dimension::angle);
  if (!(inner > 0 && outer >= inner)) section.fail("inner", "must be positive and within outer");
  if (e.most >= 1) section.fail("max_e", "must be below 1");
  const std::string parent = section.string("parent").value_or("");
  for (Draft& draft : drafts) {
    draft.parent = parent;
    // Braces fix the order of the draws.
    draft.place = Orbit(OrbitInput{random.uniform(inner, outer), std::nullopt, e.draw(random, 0.99),
                                   i.draw(random, 180), random.uniform(0, 360),
                                   random.uniform(0, 360), random.uniform(0, 360), std::nullopt});
  }
}

Vec3 any_direction(Random& random) {
  const double z = random.uniform(-1, 1);
  const math::SinCos turn = math::sin_cos_deg(random.uniform(0, 360));
  const double across = std::sqrt(1 - z * z);
  return {across * turn.cos, across * turn.sin, z};
}

// A Plummer sphere in equilibrium, by the method of Aarseth, Henon and Wielen (1974). The outermost
// thousandth of the mass, beyond 38.7 scale lengths, is left out.
void generate_plummer(const Section& section, Random& random, std::span<Draft> drafts) {
  const double scale = section.need("scale", section.amount("scale", Dimension::length));
  if (scale == 0) section.fail("scale", "must be positive");
  if (drafts.empty()) return;
  if (drafts[0].mass == 0) section.fail("", "a Plummer sphere needs mass or total_mass");
  const auto count = static_cast<double>(drafts.size());
  const double central_escape = std::sqrt(2 * count * drafts[0].mass / scale);
  Motion sum;
  for (Draft& draft : drafts) {
    const double root =
        math::cbrt(random.uniform(0, 0.999));  // Of the mass within: r / sqrt(1 + r^2).
    const double depth2 = 1 - root * root;     // 1 / (1 + r^2)
    double share = 0;  // Of the escape speed, with density share^2 (1 - share^2)^(7/2) below 0.1.
    for (bool kept = false; !kept;) {
      share = random.uniform(0, 1);
      const double rest = 1 - share * share;
      kept = random.uniform(0, 0.1) < share * share * rest * rest * rest * std::sqrt(rest);
    }
    const Motion motion{
        (scale * root / std::sqrt(depth2)) * any_direction(random),
        (share * central_escape * std::sqrt(std::sqrt(depth2))) * any_direction(random)};
    sum = sum + motion;
    draft.place = motion;
    draft.free = true;
  }
  const Motion shift = Motion{section.vector("position", Dimension::length).value_or(Vec3{}),
                              section.vector("velocity", Dimension::speed).value_or(Vec3{})} -
                       (1 / count) * sum;
  for (Draft& draft : drafts) draft.place = std::get<Motion>(draft.place) + shift;
}

}  // namespace

void read_generator(const Section& section, const SceneOptions& options, Assembly& assembly) {
  const std::initializer_list<std::string_view> common{
      "kind",       "name",   "count",        "seed",   "mass",
      "total_mass", "radius", "total_radius", "colour", "color"};
  const std::string kind = section.need("kind", section.string("kind"));
  if (kind == "ring") {
    section.allow(
        {common, trait_keys, {"parent", "inner", "outer", "max_e", "max_i", "rms_e", "rms_i"}});
  } else if (kind == "plummer") {
    section.allow({common, trait_keys, {"scale", "position", "velocity"}});
  } else {
    section.fail("kind", "expected ring or plummer, got " + text::quote(kind));
  }
  const std::uint64_t count = options.count.value_or(section.need("count", section.count("count")));
  section.at("count", [&] { require_memory(count, assembly.drafts.size()); });
  for (const std::string each : {"mass", "radius"}) {
    if (section.has(each) && section.has("total_" + each)) {
      section.fail("total_" + each, "give only one of this and " + each);
    }
  }

  Draft draft;
  draft.where = section.where();
  draft.colour = section.colour();
  draft.mass = section.amount("mass", Dimension::mass).value_or(0);
  if (const auto total = section.amount("total_mass", Dimension::mass)) {
    draft.mass = *total / static_cast<double>(count);
  }
  draft.radius = section.amount("radius", Dimension::length).value_or(0);
  if (const auto total = section.amount("total_radius", Dimension::length)) {
    draft.radius = *total / math::cbrt(static_cast<double>(count));
  }
  draft.traits = read_traits(section, draft.radius);
  const std::string prefix = section.string("name").value_or(kind);
  assembly.drafts.reserve(assembly.drafts.size() + count);
  for (std::uint64_t n = 1; n <= count; ++n) {
    draft.name = fmt::format("{} {}", prefix, n);
    assembly.drafts.push_back(draft);
  }

  // Each further generator has its own seed, or they would all draw the same bodies.
  const std::uint64_t place = assembly.generators++;
  const std::uint64_t own_seed = section.count("seed").value_or(1 + place);
  Random random(options.seed ? *options.seed + (place << 48) : own_seed);
  (kind == "ring" ? generate_ring : generate_plummer)(section, random,
                                                      std::span(assembly.drafts).last(count));
}

}  // namespace orrery
