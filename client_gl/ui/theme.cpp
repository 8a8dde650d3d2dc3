#include "ui/theme.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace orrery::client::ui {
namespace {

constexpr std::array font_sizes{15.0F, 21.0F, 13.0F};  // In the order of Font.

// Latin, Greek, Cyrillic, punctuation, indexes, arrows, mathematics and the planets' signs.
constexpr std::array<ImWchar, 13> glyphs{0x20,   0x24f,  0x370,  0x4ff,  0x2010, 0x209f, 0x2190,
                                         0x222f, 0x25a0, 0x25cf, 0x2600, 0x2653, 0};

void set_colours(ImGuiStyle& style) {
  constexpr ImU32 rest = IM_COL32(150, 175, 225, 22);
  constexpr ImU32 hovered = IM_COL32(150, 175, 225, 50);
  constexpr ImU32 active = IM_COL32(240, 190, 104, 70);
  for (const auto& [role, colour] : std::initializer_list<std::pair<ImGuiCol, ImU32>>{
           {ImGuiCol_Text, text_colour},
           {ImGuiCol_TextDisabled, dim_colour},
           {ImGuiCol_WindowBg, IM_COL32(12, 16, 26, 226)},
           {ImGuiCol_PopupBg, IM_COL32(17, 22, 35, 250)},
           {ImGuiCol_Border, line_colour},
           {ImGuiCol_Separator, line_colour},
           {ImGuiCol_FrameBg, rest},
           {ImGuiCol_FrameBgHovered, hovered},
           {ImGuiCol_FrameBgActive, hovered},
           {ImGuiCol_Button, rest},
           {ImGuiCol_ButtonHovered, hovered},
           {ImGuiCol_ButtonActive, active},
           {ImGuiCol_Header, IM_COL32(240, 190, 104, 44)},
           {ImGuiCol_HeaderHovered, hovered},
           {ImGuiCol_HeaderActive, active},
           {ImGuiCol_Tab, 0},
           {ImGuiCol_TabHovered, hovered},
           {ImGuiCol_TabActive, IM_COL32(150, 175, 225, 40)},
           {ImGuiCol_CheckMark, accent_colour},
           {ImGuiCol_SliderGrab, IM_COL32(240, 190, 104, 130)},
           {ImGuiCol_SliderGrabActive, accent_colour},
           {ImGuiCol_PlotHistogram, accent_colour},
           {ImGuiCol_TextSelectedBg, active},
           {ImGuiCol_ScrollbarBg, 0},
           {ImGuiCol_ScrollbarGrab, hovered}}) {
    style.Colors[role] = ImGui::ColorConvertU32ToFloat4(colour);
  }
}

}  // namespace

void apply_theme(float scale, std::vector<unsigned char>& font) {
  ImGuiStyle& style = ImGui::GetStyle() = {};
  style.WindowPadding = {12, 10};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {6, 6};
  style.CellPadding = {4, 1.5};
  style.WindowMinSize = {8, 8};
  style.IndentSpacing = 14;
  style.ScrollbarSize = 10;
  style.WindowRounding = 8;
  style.PopupRounding = style.FrameRounding = style.GrabRounding = style.TabRounding = 4;
  style.ScaleAllSizes(scale);
  set_colours(style);

  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  for (const float size : font_sizes) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.SizePixels = std::round(size * scale);
    if (font.empty()) {
      atlas.AddFontDefault(&config);
    } else {
      atlas.AddFontFromMemoryTTF(font.data(), static_cast<int>(font.size()), config.SizePixels,
                                 &config, glyphs.data());
    }
  }
}

ImFont* font_of(Font font) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]; }

float em(float count) { return std::round(count * font_of(Font::plain)->FontSize); }

}  // namespace orrery::client::ui
