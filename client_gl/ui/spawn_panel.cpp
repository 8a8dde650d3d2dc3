#include "ui/desk.hpp"

namespace orrery::client::ui {

void spawn_panel(Desk& desk, Column& column) {
  const Panel panel("spawn", column);
  if (Panel::title(tr("Add a body"))) desk.hide(Layer::spawner);
  remark(
      tr("Click where it starts, and it goes on a circle. Or drag to throw it. The right button "
         "turns the view."));
  const Spawner& spawner = desk.app.spawner;
  for (const Preset& preset : presets) {
    if (toggle_button(tr(preset.title), spawner.mass == preset.mass))
      desk.ask([preset](App& app) { app.spawner.choose(preset); });
    if ((&preset - presets.data()) % 3 != 2) ImGui::SameLine(0, em(0.15F));
  }
  double decades = std::log10(spawner.mass);
  if (slider("##mass", decades, std::log10(Spawner::least_mass), std::log10(Spawner::most_mass),
             tr("Mass: {}", mass_text(spawner.mass)))) {
    desk.ask([decades](App& app) { app.spawner.mass = std::pow(10, decades); });
  }
  double height = spawner.height;
  if (slider("##height", height, 0, 0.3,
             height > 0 ? tr("Height: {}", length_text(height * desk.view.camera.wanted_distance()))
                        : tr("In the plane"))) {
    desk.ask([height](App& app) { app.spawner.height = height; });
  }
}

}  // namespace orrery::client::ui
