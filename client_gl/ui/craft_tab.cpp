#include <fmt/core.h>

#include "common/terminal.hpp"
#include "ui/desk.hpp"

namespace orrery::client::ui {
namespace {

void fuel_bar(const CraftStatus& status) {
  const double whole = status.spent + status.reserve;
  ImGui::PushStyleColor(ImGuiCol_PlotHistogram, accent_colour);
  ImGui::ProgressBar(whole > 0 ? static_cast<float>(status.reserve / whole) : 0,
                     {-FLT_MIN, em(0.35F)}, "");
  ImGui::PopStyleColor();
  tip("The change of speed that is left, of all that it had");
}

void orders(Desk& desk, const CraftStatus& status) {
  std::string all;
  for (std::size_t k = 0; k < status.craft.orders.size(); ++k) {
    const std::string words = to_string(status.craft.orders[k], *desk.moment.stage().world);
    paragraph(fmt::format("{}. {}", k + 1, cli::printable(words)),
              k == status.order ? accent_colour : dim_colour);
    all.append(k > 0 ? "; " : "").append(words);
  }
  const float rest = ImGui::GetContentRegionAvail().x - em(3.4F);
  if (field("##orders", "transfer to Mars; park", desk.fields.orders, rest))
    desk.ask("order " + desk.fields.orders);
  tip("New orders, the most urgent first, with semicolons between them");
  ImGui::SameLine(0, em(0.2F));
  if (ImGui::Button("Edit", {-FLT_MIN, 0})) desk.fields.orders = all;
}

void controls(Desk& desk, const CraftStatus& status) {
  const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  if (ImGui::Button(status.manual ? "Hand back" : "Take over", {half, 0}))
    desk.ask(status.manual ? "handback" : "takeover");
  ImGui::SameLine();
  if (toggle_button("Launch windows", desk.app.layers[Layer::windows])) desk.ask("toggle windows");
  if (!status.manual) return;
  field("##thrust", "such as 100 m/s", desk.fields.burn, half);
  ImGui::SameLine();
  if (ImGui::Button("Stop engine", {half, 0})) desk.ask("thrust 0");
  if (ImGui::Button("Prograde", {half, 0})) desk.ask("thrust " + desk.fields.burn);
  ImGui::SameLine();
  if (ImGui::Button("Retrograde", {half, 0}))
    desk.ask("thrust " + desk.fields.burn + " retrograde");
}

}  // namespace

void craft_tab(Desk& desk, std::size_t index) {
  const World& world = *desk.moment.stage().world;
  const CraftStatus status = world.craft(desk.moment.roster().ids[index]);
  if (!status.reason.empty())
    paragraph("It " + cli::printable(status.reason),
              status.reason.starts_with("cannot") ? problem_colour : text_colour);
  fuel_bar(status);
  facts("craft", craft_facts(status, world.settings().epoch));
  ImGui::Separator();
  orders(desk, status);
  controls(desk, status);
}

}  // namespace orrery::client::ui
