#include <array>

#include "app/keys.hpp"
#include "ui/desk.hpp"

namespace orrery::client::ui {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 8> gestures{
    {{"Drag", "Turn the view"},
     {"Wheel", "Zoom; faster with Shift"},
     {"Ctrl+drag", "Pan, as does the middle button"},
     {"Click", "Select a body"},
     {"Double click", "Fly to it"},
     {"Shift+drag", "Throw a new body"},
     {"Esc", "Close, or select nothing"},
     {"", ""}}};

void entry(const std::string& key, const std::string& help) {
  text(key, accent_colour);
  ImGui::SameLine(em(7));
  text(help);
}

}  // namespace

void key_help(Desk& desk) {
  ImGui::SetNextWindowBgAlpha(1);
  if (!desk.fields.palette_open) ImGui::SetNextWindowFocus();
  const Panel panel("keys", 0.5F * ImGui::GetIO().DisplaySize, {0.5F, 0.5F}, em(46));
  if (Panel::title("Mouse and keys")) desk.hide(Layer::keys);
  Facts rows(gestures.begin(), gestures.end());
  for (const auto& [key, line, help] : key_table) {
    if (!help.empty())
      rows.emplace_back(key.size() == 1 ? std::string(1, static_cast<char>(std::toupper(key[0])))
                                        : std::string(key),
                        help);
  }
  if (!ImGui::BeginTable("keys", 2, ImGuiTableFlags_SizingStretchSame)) return;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    if (k % ((rows.size() + 1) / 2) == 0) ImGui::TableNextColumn();
    entry(rows[k].first, rows[k].second);
  }
  ImGui::EndTable();
}

void first_hint(Desk& desk, ImVec2 bottom_middle) {
  const Panel panel("hint", bottom_middle, {0.5F, 1}, em(27));
  if (Panel::title("Welcome to Orrery") || desk.visit.selected()) desk.fields.hint = false;
  paragraph(
      "Drag to look around, and scroll to zoom. Double-click a planet to fly there. Press + to "
      "speed time up, / to search, and F1 for more.",
      text_colour);
}

}  // namespace orrery::client::ui
