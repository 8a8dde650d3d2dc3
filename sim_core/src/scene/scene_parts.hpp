// Readers for the sections of a scene file. docs/scenes.md describes them.
#pragma once

#include "orrery/scene.hpp"
#include "scene/table.hpp"
#include "scene/toml_section.hpp"

namespace orrery {

// A [[body]], or the like keys of a spawn command, which has `more_keys` too, and may give `q`.
Draft read_body(const Section& section, const Date& epoch,
                std::initializer_list<std::string_view> more_keys = {},
                std::optional<double> q = {});

inline const std::initializer_list<std::string_view> trait_keys{
    "j2",      "j3",       "j4",   "j5", "j6", "j_radius", "pole",
    "pole_ra", "pole_dec", "beta", "a1", "a2", "a3",       "comet"};

// Null if the section has none of those keys. `radius` is the default for j_radius.
std::shared_ptr<const Traits> read_traits(const Section& section, double radius);

void read_catalogue(const Section& section, Assembly& assembly);
void read_generator(const Section& section, const SceneOptions& options, Assembly& assembly);

// After the scene's bodies have been composed.
void read_commands(const Section& root, Scene& scene);
void read_script(const Section& section, const std::string& scene_path, bool built_in,
                 Scene& scene);
void read_watches(const std::vector<Section>& sections, Scene& scene);

}  // namespace orrery
