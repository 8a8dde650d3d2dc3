#include <fmt/core.h>

#include "cli/terminal.hpp"
#include "ui/desk.hpp"

namespace orrery::client::ui {
namespace {

void fuel_bar(const CraftStatus& status) {
  const double whole = status.spent + status.reserve;
  ImGui::ProgressBar(whole > 0 ? static_cast<float>(status.reserve / whole) : 0,
                     {-FLT_MIN, em(0.35F)}, "");
  tip(tr("The change of speed that is left, of all that it had"));
}

void orders(Desk& desk, const CraftStatus& status) {
  for (std::size_t k = 0; k < status.craft.orders.size(); ++k) {
    const std::string words = to_string(status.craft.orders[k], *desk.moment.segment().world);
    paragraph(fmt::format("{}. {}", k + 1, cli::printable(words)),
              k == status.order ? accent_colour : dim_colour);
  }
  const float rest = ImGui::GetContentRegionAvail().x - button_width(tr("Edit")) - em(0.2F);
  if (field("##orders", "transfer to Mars; park", desk.fields.orders, rest))
    desk.ask("order " + desk.fields.orders);
  tip(tr("New orders, the most urgent first, with semicolons between them"));
  ImGui::SameLine(0, em(0.2F));
  if (button(tr("Edit"), -FLT_MIN))
    desk.fields.orders = orders_text(status, *desk.moment.segment().world);
}

void controls(Desk& desk, const CraftStatus& status) {
  const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  if (button(status.manual ? tr("Hand back") : tr("Take over"), half))
    desk.ask(status.manual ? "handback" : "takeover");
  ImGui::SameLine();
  if (toggle_button(tr("Launch windows"), desk.app.shown(Layer::windows)))
    desk.ask("toggle windows");
  if (!status.manual) return;
  field("##thrust", tr("such as 100 m/s"), desk.fields.burn, half);
  ImGui::SameLine();
  if (button(tr("Stop engine"), half)) desk.ask("thrust 0");
  if (button(tr("Prograde"), half)) desk.ask("thrust " + desk.fields.burn);
  ImGui::SameLine();
  if (button(tr("Retrograde"), half)) desk.ask("thrust " + desk.fields.burn + " retrograde");
}

}  // namespace

void craft_tab(Desk& desk, std::size_t index) {
  const World& world = *desk.moment.segment().world;
  const CraftStatus status = world.craft(desk.moment.roster().ids[index]);
  if (!status.reason.empty())
    paragraph(desk.name(index) + ' ' + cli::printable(tr(status.decision)),
              status.reason.starts_with("cannot") ? problem_colour : text_colour);
  fuel_bar(status);
  facts("craft", craft_facts(status, world.settings().epoch));
  ImGui::Separator();
  orders(desk, status);
  controls(desk, status);
}

}  // namespace orrery::client::ui
