#include <fmt/core.h>

#include "cli/terminal.hpp"
#include "ui/desk.hpp"

namespace orrery::client::ui {
namespace {

void label(const std::string& words) {
  ImGui::AlignTextToFramePadding();
  text(words, dim_colour);
  ImGui::SameLine(em(6.5F));
  ImGui::SetNextItemWidth(-FLT_MIN);
}

// Asks for `command` with the chosen name after it.
void chooser(Desk& desk, const std::string& title, const std::string& command,
             const std::string& present, const std::vector<std::string>& names) {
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
void setting(Desk& desk, const std::string& title, const char* name, Choice present) {
  std::vector<std::string> names;
  for (const Choice choice : choices<Choice>()) names.emplace_back(name_of(choice));
  chooser(desk, title, fmt::format("set {}", name), std::string(name_of(present)), names);
}

}  // namespace

void expert_panel(Desk& desk, Column& column) {
  const Panel panel("expert", column);
  if (Panel::title(tr("For experts"))) desk.hide(Layer::expert);
  for (const Layer layer :
       {Layer::step, Layer::plots, Layer::events, Layer::barycentres, Layer::cells})
    desk.check_box(layer);
  ImGui::Separator();
  const Scene& scene = desk.visit.player.scene();
  label(tr("Step"));
  if (field("##dt", time_text(std::abs(desk.visit.player.dt())), desk.fields.dt)) {
    desk.ask("dt " + std::exchange(desk.fields.dt, ""));
  }
  const Settings now = desk.moment.segment().world->settings();
  setting(desk, tr("Integrator"), "integrator", now.integrator);
  setting(desk, tr("Forces"), "forces", now.forces);
  ImGui::Separator();
  remark(tr("A change here starts the scene again."));
  setting(desk, tr("Substeps"), "substeps", scene.settings.substeps);
  setting(desk, tr("Gravity"), "gravity", scene.settings.gravity);
  setting(desk, tr("Collisions"), "collisions", scene.settings.collisions);
}

void scene_panel(Desk& desk, Column& column) {
  const Panel panel("scene", column);
  if (Panel::title(tr("Scene"))) desk.hide(Layer::scenes);
  const Scene& scene = desk.visit.player.scene();
  const std::vector<std::string> builtin = builtin_scenes();
  paragraph(cli::printable(scene.name), text_colour);
  if (!scene.description.empty()) remark(cli::printable(description_of(scene)));
  chooser(desk, tr("Built in"), "open",
          std::ranges::count(builtin, scene.name) > 0 ? scene.name : "", builtin);
  text(tr("Start a new scene"), dim_colour);
  for (const auto& [name, title] : templates) {
    if (button(tr(title), -FLT_MIN)) desk.ask(fmt::format("new {}", name));
  }
  ImGui::Separator();
  remark(tr("A saved visit replays exactly, here or with orrery run."));
  field("##file", tr("File"), desk.fields.file);
  for (const auto& [title, verb] :
       {std::pair(tr("Save"), "save"), {tr("Overwrite"), "overwrite"}, {tr("Open"), "open"}}) {
    if (button(title)) desk.ask(fmt::format("{} {}", verb, desk.fields.file));
    ImGui::SameLine();
  }
}

}  // namespace orrery::client::ui
