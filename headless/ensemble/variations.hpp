// Changes to a loaded scene's bodies, as they are typed. Each throws InputError.
#pragma once

#include "common/program.hpp"
#include "orrery/scene.hpp"

namespace orrery::cli {

Words split_list(const std::string& text);  // At commas, and trimmed.

// "Jupiter.a". An element is about the parent, and the body takes its satellites along.
void set_property(Scene& scene, const std::string& name, const std::string& value);

// "Apophis,10km,0.001m/s". Clone 0 gets none.
void add_noise(Scene& scene, const std::string& text, std::uint64_t clone);

}  // namespace orrery::cli
