// Changes to a loaded scene's bodies, as they are typed. Each throws InputError.
#pragma once

#include "cli/program.hpp"
#include "orrery/scene.hpp"

namespace orrery::cli {

// Names such as "Jupiter.a", and their values. A body keeps its other elements about its parent,
// and takes its satellites along.
using Properties = std::vector<std::pair<std::string, std::string>>;
Scene with_properties(Scene scene, const Properties& properties);

// "Apophis,10km,0.001m/s". Clone 0 gets none, and each draw is independent.
void add_noise(Scene& scene, const std::string& text, std::uint64_t clone, std::uint64_t draw);
std::string perturbed_name(const std::string& text);

}  // namespace orrery::cli
