#pragma once

#include <array>
#include <initializer_list>
#include <string_view>

namespace orrery::client {

// What can be shown or hidden: the name in commands, and the title in menus.
#define ORRERY_LAYERS(X)              \
  X(trails, "Trails")                 \
  X(orbits, "Osculating orbits")      \
  X(prediction, "Predicted path")     \
  X(barycentres, "Barycentres")       \
  X(cells, "Cells of the tree")       \
  X(labels, "Labels")                 \
  X(stars, "Stars and the Milky Way") \
  X(panels, "All panels")             \
  X(bodies, "Bodies")                 \
  X(plots, "Plots")                   \
  X(events, "Events")                 \
  X(step, "Step inspector")           \
  X(spawner, "Add a body")            \
  X(windows, "Launch windows")        \
  X(lesson, "Lesson")                 \
  X(scenes, "Scene")                  \
  X(keys, "Help")                     \
  X(palette, "Command palette")

#define ORRERY_ENUMERATE(name, title) name,
enum class Layer { ORRERY_LAYERS(ORRERY_ENUMERATE) };
#undef ORRERY_ENUMERATE

struct LayerName {
  Layer layer;
  std::string_view name;
  const char* title;
};

#define ORRERY_NAME(name, title) LayerName{Layer::name, #name, title},
inline constexpr std::array layer_names{ORRERY_LAYERS(ORRERY_NAME)};
#undef ORRERY_NAME

class Layers {
 public:
  Layers(std::initializer_list<Layer> shown) {
    for (const Layer layer : shown) (*this)[layer] = true;
  }
  bool& operator[](Layer layer) { return shown_[static_cast<std::size_t>(layer)]; }
  bool operator[](Layer layer) const { return shown_[static_cast<std::size_t>(layer)]; }

 private:
  std::array<bool, layer_names.size()> shown_{};
};

}  // namespace orrery::client
