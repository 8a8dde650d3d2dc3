#include <fmt/core.h>
#include <unistd.h>

#include "math/random.hpp"
#include "scene/scene_parts.hpp"

namespace orrery {
namespace {

// An upper bound on what loading and running take for each body.
constexpr std::uint64_t bytes_per_body = 700;

void require_memory(std::uint64_t count) {
  const auto memory = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  if (count > memory / bytes_per_body) {
    throw InputError(fmt::format("{} bodies do not fit in this machine's memory; at most {} do",
                                 count, memory / bytes_per_body));
  }
}

}  // namespace

void read_generator(const Section& section, const SceneOptions& options, Assembly& assembly) {
  section.allow({{"kind", "name", "count", "seed", "parent", "mass", "radius"},
                 {"inner", "outer", "max_e", "max_i"}});
  const std::string kind = section.need("kind", section.string("kind"));
  if (kind != "ring") section.fail("kind", "expected \"ring\", got " + text::quote(kind));
  const std::uint64_t count = options.count.value_or(section.need("count", section.count("count")));
  section.at("count", [&] { require_memory(count); });
  math::Random random(options.seed.value_or(section.count("seed").value_or(1)));

  const double inner = section.need("inner", section.amount("inner", Dimension::length));
  const double outer = section.need("outer", section.amount("outer", Dimension::length));
  const double max_e = section.amount("max_e", Dimension::none).value_or(0);
  const double max_i = section.amount("max_i", Dimension::angle).value_or(0);
  if (!(inner > 0 && outer >= inner)) section.fail("inner", "must be positive and within outer");
  if (max_e >= 1) section.fail("max_e", "must be below 1");

  const std::string prefix = section.string("name").value_or(kind);
  Draft draft;
  draft.where = section.where();
  draft.parent = section.string("parent").value_or("");
  draft.mass = section.amount("mass", Dimension::mass).value_or(0);
  draft.radius = section.amount("radius", Dimension::length).value_or(0);
  assembly.drafts.reserve(assembly.drafts.size() + count);
  for (std::uint64_t n = 1; n <= count; ++n) {
    draft.name = fmt::format("{} {}", prefix, n);
    // Braces fix the order of the draws.
    draft.place =
        Orbit(OrbitInput{random.uniform(inner, outer), std::nullopt, random.uniform(0, max_e),
                         random.uniform(0, max_i), random.uniform(0, 360), random.uniform(0, 360),
                         random.uniform(0, 360), std::nullopt});
    assembly.drafts.push_back(draft);
  }
}

}  // namespace orrery
