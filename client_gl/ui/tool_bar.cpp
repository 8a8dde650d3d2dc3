#include <array>

#include "ui/desk.hpp"

namespace orrery::client::ui {
namespace {

void flip(Desk& desk, Layer layer) {
  desk.ask([layer](App& app) {
    const bool was_shown = app.shown(layer);
    for (const Layer rival :
         {Layer::welcome, Layer::places, Layer::spawner, Layer::scenes, Layer::expert}) {
      if (layer != Layer::keys) app.shown(rival) = false;  // They share the left side.
    }
    app.shown(layer) = !was_shown;
  });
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
        desk.ask([changed](App& app) { app.view().turn_with(changed); });
      }
    }
    ImGui::EndCombo();
  }
  list.AddText(corner, text_colour, (chosen ? desk.name(*chosen) : tr("(gone)")).c_str());
}

// The selected body and its anchor, or else the two heaviest.
Pair likely_pair(const Desk& desk) {
  const Roster& roster = desk.moment.roster();
  const auto selected = desk.view.selected();
  const auto anchor = selected ? roster.anchor_of(*selected) : std::nullopt;
  if (selected && anchor) return {roster.ids[*anchor], roster.ids[*selected]};
  return {roster.ids[roster.featured[0]], roster.ids[roster.featured[1]]};
}

void colour_choice(Desk& desk) {
  const auto& chosen = desk.view.colouring;
  const char* present =
      chosen ? property_names[static_cast<std::size_t>(*chosen)].title : N_("Their own colours");
  ImGui::SetNextItemWidth(em(11));
  if (!ImGui::BeginCombo(tr("Colour by").c_str(), tr(present).c_str())) return;
  if (ImGui::Selectable(tr("Their own colours").c_str())) desk.ask("colour");
  for (const auto& [property, name, title] : property_names) {
    if (ImGui::Selectable(tr(title).c_str())) desk.ask(fmt::format("colour {}", name));
  }
  ImGui::EndCombo();
}

void view_menu(Desk& desk) {
  for (const Layer layer :
       {Layer::trails, Layer::orbits, Layer::prediction, Layer::vectors, Layer::geometry,
        Layer::labels, Layer::stars, Layer::constellations, Layer::grid})
    desk.check_box(layer);
  ImGui::Separator();
  const std::optional<Pair>& pair = desk.view.frame();
  bool turning = pair.has_value();
  if ((turning || desk.moment.roster().featured.size() >= 2) &&
      ImGui::Checkbox(tr("Turn with two bodies").c_str(), &turning)) {
    desk.ask([chosen = turning ? std::optional(likely_pair(desk)) : std::nullopt](App& app) {
      app.view().turn_with(chosen);
    });
  }
  if (pair) {
    frame_choice(desk, "##first", &Pair::first, *pair);
    frame_choice(desk, "##second", &Pair::second, *pair);
  }
  if (button(tr("See the whole scene"))) desk.ask("overview");
  ImGui::Separator();
  ImGui::AlignTextToFramePadding();
  text(tr("Viewpoints"), dim_colour);
  for (std::size_t count = 1; count <= Visit::most_views; ++count) {
    ImGui::SameLine();
    if (toggle_button(std::to_string(count), desk.visit.views.size() == count))
      desk.ask(fmt::format("split {}", count));
  }
  colour_choice(desk);
  for (const Act act : {Act::take_picture, Act::record_film}) {
    if (!button(desk.app.preferences.keys.hint(act))) continue;
    desk.ask(act);
    ImGui::CloseCurrentPopup();
  }
}

}  // namespace

ImVec2 tool_bar(Desk& desk) {
  constexpr auto buttons =
      std::to_array<std::pair<const char*, Layer>>({{N_("Scene"), Layer::scenes},
                                                    {N_("Bodies"), Layer::bodies},
                                                    {N_("Sky"), Layer::places},
                                                    {N_("Add"), Layer::spawner},
                                                    {N_("Expert"), Layer::expert},
                                                    {N_("Help"), Layer::keys}});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.35F), em(0.35F)});
  const Panel panel("tools", {em(0.7F), em(0.7F)}, {0, 0}, 0);
  ImGui::PopStyleVar();
  if (toggle_button(tr("Menu"), desk.app.menu.is_open())) desk.ask(Act::main_menu);
  tip(desk.app.preferences.keys.hint(Act::main_menu));
  ImGui::SameLine(0, em(0.15F));
  if (toggle_button(tr("View"), ImGui::IsPopupOpen("view"))) ImGui::OpenPopup("view");
  for (const auto& [label, layer] : buttons) {
    ImGui::SameLine(0, em(0.15F));
    if (toggle_button(tr(label), desk.app.shown(layer))) flip(desk, layer);
  }
  for (const auto& [sign, act] : {std::pair("↶", Act::undo_change), {"↷", Act::redo_change}}) {
    ImGui::SameLine(0, em(0.15F));
    if (toggle_button(sign, false)) desk.ask(act);
    tip(desk.app.preferences.keys.hint(act));
  }
  const ImVec2 corner = ImGui::GetWindowPos() + ImGui::GetWindowSize();
  ImGui::SetNextWindowPos({em(0.7F), corner.y + em(0.5F)});
  if (ImGui::BeginPopup("view")) {
    view_menu(desk);
    ImGui::EndPopup();
  }
  return corner;
}

}  // namespace orrery::client::ui
