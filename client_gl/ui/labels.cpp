#include "view/labels.hpp"

#include "cli/terminal.hpp"
#include "ui/desk.hpp"
// After imgui.h and its settings.
#include <imgui_internal.h>

namespace orrery::client::ui {
namespace {

constexpr float bright_sky = 0.04F;  // Against which a label needs a ground of its own.

ImVec2 point(const PixelPoint& at) { return {static_cast<float>(at.x), static_cast<float>(at.y)}; }

std::vector<Box> panel_boxes(ImVec2 origin) {
  std::vector<Box> boxes;
  for (const ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) {
    if (window->Active && !window->IsFallbackWindow)
      boxes.push_back(
          {{window->Pos.x - origin.x, window->Pos.y - origin.y}, window->Size.x, window->Size.y});
  }
  return boxes;
}

}  // namespace

void draw_labels(const Picture& picture) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const ImFont* font = font_of(Font::plain);
  const auto scale = static_cast<float>(picture.eye.viewport.scale);
  const Viewport& pane = picture.eye.viewport;
  const ImVec2 origin{static_cast<float>(pane.left), static_cast<float>(pane.top)};
  list.PushClipRect(
      origin, origin + ImVec2(static_cast<float>(pane.width), static_cast<float>(pane.height)));
  const auto width_of = [](const std::string& words) {
    return ImGui::CalcTextSize(cli::printable(words).c_str()).x;
  };
  for (const auto& [label, box] : place_labels(picture.labels, picture.eye.viewport,
                                               panel_boxes(origin), font->FontSize, width_of)) {
    const glm::uvec4 pale =
        glm::mix(glm::vec4(label->colour), glm::vec4(235, 240, 250, label->colour.a), 0.45F);
    const ImU32 colour =
        label->selected ? accent_colour : IM_COL32(pale.r, pale.g, pale.b, pale.a * 7 / 8);
    const std::string words = cli::printable(label->text);
    if (picture.landscape && picture.landscape->zenith.g > bright_sky) {
      const ImVec2 corner = origin + point(box.corner);
      list.AddRectFilled(corner - ImVec2(2 * scale, 0),
                         corner + point({box.width + 2 * scale, box.height}),
                         IM_COL32(8, 14, 30, pale.a * 3 / 5), 3 * scale);
    }
    list.AddText(origin + point(box.corner) + ImVec2(scale, scale),
                 IM_COL32(0, 0, 0, pale.a * 3 / 4), words.c_str());
    list.AddText(origin + point(box.corner), colour, words.c_str());
    if (label->selected)
      list.AddCircle(origin + point(label->at), static_cast<float>(label->clearance) + 5 * scale,
                     colour, 64, scale);
  }
  list.PopClipRect();
}

}  // namespace orrery::client::ui
