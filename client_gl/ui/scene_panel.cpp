#include <fmt/core.h>

#include "common/terminal.hpp"
#include "ui/desk.hpp"

namespace orrery::client::ui {
namespace {

void label(const char* words) {
  ImGui::AlignTextToFramePadding();
  text(words, dim_colour);
  ImGui::SameLine(em(6.5F));
  ImGui::SetNextItemWidth(-FLT_MIN);
}

// Asks for `command` with the chosen name after it.
void chooser(Desk& desk, const char* title, const std::string& command, const std::string& present,
             const std::vector<std::string>& names) {
  label(title);
  if (!ImGui::BeginCombo(("##" + command).c_str(), present.c_str(), ImGuiComboFlags_HeightLarge))
    return;
  for (const std::string& name : names) {
    if (ImGui::Selectable(name.c_str(), name == present))
      desk.ask(fmt::format("{} {}", command, name));
  }
  ImGui::EndCombo();
}

template <class Choice>
void setting(Desk& desk, const char* title, Choice present) {
  std::vector<std::string> names;
  for (const Choice choice : choices<Choice>()) names.emplace_back(name_of(choice));
  chooser(desk, title, fmt::format("set {}", title), std::string(name_of(present)), names);
}

}  // namespace

void scene_panel(Desk& desk, Column& column) {
  const Panel panel("scene", column);
  if (Panel::title("Scene")) desk.hide(Layer::scenes);
  const Scene& scene = desk.visit.player.scene();
  const std::vector<std::string> builtin = builtin_scenes();
  paragraph(cli::printable(scene.name), text_colour);
  if (!scene.description.empty())
    paragraph(cli::printable(scene.description), dim_colour, Font::small);
  chooser(desk, "Built in", "open", std::ranges::count(builtin, scene.name) > 0 ? scene.name : "",
          builtin);
  label("Step");
  if (field("##dt", time_text(std::abs(desk.visit.player.dt())).c_str(), desk.fields.dt)) {
    desk.ask("dt " + std::exchange(desk.fields.dt, ""));
  }
  const Settings now = desk.moment.stage().world->settings();
  setting(desk, "Integrator", now.integrator);
  setting(desk, "Forces", now.forces);
  ImGui::Separator();
  paragraph("A change here starts the scene again.", dim_colour, Font::small);
  setting(desk, "Substeps", scene.settings.substeps);
  setting(desk, "Gravity", scene.settings.gravity);
  setting(desk, "Collisions", scene.settings.collisions);
  ImGui::Separator();
  paragraph("A saved visit replays exactly, here or with orrery run.", dim_colour, Font::small);
  field("##file", "File", desk.fields.file);
  for (const char* verb : {"Save", "Overwrite", "Open"}) {
    if (ImGui::Button(verb)) desk.ask(fmt::format("{} {}", verb, desk.fields.file));
    ImGui::SameLine();
  }
}

}  // namespace orrery::client::ui
