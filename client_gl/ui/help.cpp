#include <array>

#include "ui/desk.hpp"

namespace orrery::client::ui {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 6> gestures{
    {{N_("Drag"), N_("Turn the view")},
     {N_("Wheel"), N_("Zoom; faster with Shift")},
     {N_("Ctrl+drag"), N_("Pan")},
     {N_("Click"), N_("Select a body")},
     {N_("Double click"), N_("Fly to it")},
     {N_("Shift+drag"), N_("Throw a new body")}}};

}  // namespace

void key_help(Desk& desk) {
  Facts rows;
  for (const auto& [gesture, help] : gestures) rows.emplace_back(tr(gesture), tr(help));
  const Keymap& keys = desk.app.preferences.keys;
  for (const NamedAction& action : all_actions) {
    const std::vector<std::string>& own = keys.keys(action.act);
    if (!own.empty() && action.scope != Scope::flight)
      rows.emplace_back(key_title(own[0]), tr(action.title));
  }

  const auto letters = [](const auto& row) { return row.first.size(); };
  const float indent =
      em(1 + 0.48F * static_cast<float>(letters(std::ranges::max(rows, {}, letters))));
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const int columns = std::clamp(static_cast<int>(display.x / (indent + em(11))), 1, 3);
  ImGui::SetNextWindowBgAlpha(1);
  if (!desk.app.menu.is_open()) ImGui::SetNextWindowFocus();
  const Panel panel("keys", 0.5F * display, {0.5F, 0.5F},
                    (indent + em(17)) * static_cast<float>(columns));
  if (Panel::title(tr("Mouse and keys"))) desk.hide(Layer::keys);
  if (!ImGui::BeginTable("keys", columns, ImGuiTableFlags_SizingStretchSame)) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.3F)});
  const std::size_t height = (rows.size() - 1) / static_cast<std::size_t>(columns) + 1;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    if (k % height == 0) ImGui::TableNextColumn();
    text(rows[k].first, accent_colour, Font::small);
    ImGui::SameLine(indent);
    paragraph(rows[k].second, text_colour, Font::small);
  }
  ImGui::PopStyleVar();
  ImGui::EndTable();
  remark(tr("The menu's page Keys has the gamepad's buttons too, and changes them all."));
}

void welcome_panel(Desk& desk, Column& column) {
  const Panel panel("welcome", column);
  if (Panel::title(tr("Welcome to Orrery"))) desk.hide(Layer::welcome);
  paragraph(tr("Drag to look around, and scroll to zoom. Double-click a planet to fly there."),
            text_colour);
  ImGui::Spacing();
  for (const auto& [title, line] : outings) {
    if (button(tr(title), -FLT_MIN)) desk.ask(line);
  }
  remark(keys_hint(desk.app.preferences.keys));
}

void first_hint(Desk& desk, ImVec2 bottom_middle) {
  const Panel panel("hint", bottom_middle, {0.5F, 1}, em(27));
  if (Panel::title(tr("Welcome to Orrery")) || desk.view.selected()) desk.fields.hint = false;
  paragraph(tr("Drag to look around, and scroll to zoom. Double-click a planet to fly there."),
            text_colour);
  paragraph(keys_hint(desk.app.preferences.keys), text_colour);
}

}  // namespace orrery::client::ui
