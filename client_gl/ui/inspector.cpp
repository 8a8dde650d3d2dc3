#include "ui/desk.hpp"

namespace orrery::client::ui {
namespace {

void tab(const std::string& title, const std::function<void()>& draw, ImGuiTabItemFlags flags = 0) {
  if (!ImGui::BeginTabItem(title.c_str(), nullptr, flags)) return;
  draw();
  ImGui::EndTabItem();
}

}  // namespace

void inspector(Desk& desk, Column& column) {
  const auto selected = desk.view.selected();
  if (!selected) return;
  const Roster& roster = desk.moment.roster();
  const Panel panel("inspector", column);
  text(desk.name(*selected), desk.colour(*selected), Font::large);
  ImGui::SameLine(ImGui::GetContentRegionMax().x - button_width(tr("Follow")) -
                  button_width(tr("Fly to")) - em(0.3F));
  const BodyId body = roster.ids[*selected];
  const bool stands = desk.view.footing().has_value();
  if (toggle_button(tr("Follow"),
                    (stands ? desk.view.looked_at() : desk.view.followed()) == selected))
    desk.ask([=](App& app) { stands ? look_at(app, body) : app.view().follow(body); });
  ImGui::SameLine(0, em(0.2F));
  if (button(tr("Fly to"))) desk.ask([body](App& app) { app.view().approach(body); });

  if (stands) return paragraph(cli::printable(place_text(desk.visit, *selected)));
  if (!ImGui::BeginTabBar(roster.is_craft(body) ? "craft tabs" : "tabs")) return;
  if (roster.is_craft(body)) tab(tr("Craft"), [&] { craft_tab(desk, *selected); });
  const Facts orbit = orbit_facts(desk.moment, *selected);
  if (!orbit.empty()) tab(tr("Orbit"), [&] { facts("orbit", orbit); });
  tab(tr("State"), [&] { facts("state", state_facts(desk.moment, *selected)); });
  const auto change = [&] { edit_tab(desk, *selected); };
  // Whoever has just added a body may want to change it.
  const bool is_new =
      std::exchange(desk.fields.inspected, body) != body && desk.app.shown(Layer::spawner);
  tab(tr("Change"), change,
      ImGuiTabItemFlags_Trailing | (is_new ? ImGuiTabItemFlags_SetSelected : 0));
  ImGui::EndTabBar();
}

}  // namespace orrery::client::ui
