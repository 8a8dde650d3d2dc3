#include <array>

#include "ui/desk.hpp"

namespace orrery::client::ui {
namespace {

void flip(Desk& desk, Layer layer) {
  desk.ask([layer](App& app) { app.layers[layer] = !app.layers[layer]; });
}

void frame_choice(Desk& desk, const char* id, BodyId Pair::*member, const Pair& pair) {
  const Roster& roster = desk.moment.roster();
  const auto chosen = roster.index_of(pair.*member);
  ImGui::SetNextItemWidth(em(11));
  const ImVec2 corner = ImGui::GetCursorScreenPos() + ImGui::GetStyle().FramePadding;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (ImGui::BeginCombo(id, "")) {
    for (const std::size_t i : roster.featured) {
      Pair changed = pair;
      changed.*member = roster.ids[i];
      if (changed.first != changed.second &&
          row(static_cast<int>(i), desk.name(i), desk.colour(i), i == chosen)) {
        desk.ask([changed](App& app) { app.visit().turn_with(changed); });
      }
    }
    ImGui::EndCombo();
  }
  list.AddText(corner, text_colour, (chosen ? desk.name(*chosen) : tr("(gone)")).c_str());
}

// The selected body and its anchor, or else the two heaviest.
Pair likely_pair(const Desk& desk) {
  const Roster& roster = desk.moment.roster();
  const auto selected = desk.visit.selected();
  const auto anchor = selected ? roster.anchor_of(*selected) : std::nullopt;
  if (selected && anchor) return {roster.ids[*anchor], roster.ids[*selected]};
  return {roster.ids[roster.featured[0]], roster.ids[roster.featured[1]]};
}

void view_menu(Desk& desk) {
  for (const auto& [layer, name, title] : layer_names) {
    bool shown = desk.app.layers[layer];
    if (layer < Layer::panels && ImGui::Checkbox(tr(title).c_str(), &shown)) flip(desk, layer);
  }
  ImGui::Separator();
  const std::optional<Pair>& pair = desk.visit.frame();
  bool turning = pair.has_value();
  if ((turning || desk.moment.roster().featured.size() >= 2) &&
      ImGui::Checkbox(tr("Turn with two bodies").c_str(), &turning)) {
    desk.ask([chosen = turning ? std::optional(likely_pair(desk)) : std::nullopt](App& app) {
      app.visit().turn_with(chosen);
    });
  }
  if (pair) {
    frame_choice(desk, "##first", &Pair::first, *pair);
    frame_choice(desk, "##second", &Pair::second, *pair);
  }
  if (button(tr("See the whole scene"))) desk.ask("overview");
}

}  // namespace

float tool_bar(Desk& desk) {
  constexpr std::array<std::pair<const char*, Layer>, 7> buttons{{{N_("Scene"), Layer::scenes},
                                                                  {N_("Bodies"), Layer::bodies},
                                                                  {N_("Add"), Layer::spawner},
                                                                  {N_("Step"), Layer::step},
                                                                  {N_("Plots"), Layer::plots},
                                                                  {N_("Events"), Layer::events},
                                                                  {N_("Help"), Layer::keys}}};
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.35F), em(0.35F)});
  const Panel panel("tools", {em(0.7F), em(0.7F)}, {0, 0}, 0);
  ImGui::PopStyleVar();
  if (toggle_button(tr("Menu"), desk.app.menu.is_open())) desk.ask(Act::main_menu);
  tip(desk.app.preferences.keys.hint(Act::main_menu));
  ImGui::SameLine(0, em(0.15F));
  if (toggle_button(tr("View"), ImGui::IsPopupOpen("view"))) ImGui::OpenPopup("view");
  for (const auto& [label, layer] : buttons) {
    ImGui::SameLine(0, em(0.15F));
    if (toggle_button(tr(label), desk.app.layers[layer])) flip(desk, layer);
  }
  const float bottom = ImGui::GetWindowPos().y + ImGui::GetWindowHeight();
  ImGui::SetNextWindowPos({em(0.7F), bottom + em(0.5F)});
  if (ImGui::BeginPopup("view")) {
    view_menu(desk);
    ImGui::EndPopup();
  }
  return bottom;
}

}  // namespace orrery::client::ui
