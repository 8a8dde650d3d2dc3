#include <fmt/core.h>

#include "common/terminal.hpp"
#include "ui/desk.hpp"

namespace orrery::client::ui {
namespace {

void transport(Desk& desk) {
  const Player& player = desk.visit.player;
  const auto button = [&](Icon icon, const char* help, const char* line, bool on = false) {
    if (icon_button(icon, help, on)) desk.ask(line);
    ImGui::SameLine(0, em(0.2F));
  };
  button(Icon::reverse, "Reverse time (R)", "reverse", player.dt() < 0);
  button(Icon::earlier, "One step earlier (Left)", "step -1");
  button(player.paused ? Icon::play : Icon::pause, "Play or pause (Space)", "toggle pause",
         player.paused);
  button(Icon::later, "One step later (Right)", "step");
  ImGui::SameLine(0, em(0.8F));
  button(Icon::slower, "Slower (-)", "speed down");
  button(Icon::faster, "Faster (+)", "speed up");
  ImGui::SameLine(0, em(0.5F));
  const std::string sign = player.dt() < 0 ? "−" : "";
  text(sign + pace_text(player.pace.asked()));
  if (!player.paused && player.pace.overloaded()) {
    ImGui::SameLine();
    text("reaching " + pace_text(player.pace.achieved()), problem_colour);
    tip("This machine cannot compute the steps any faster. The results are the same.");
  }
}

void date_field(Desk& desk) {
  if (field("##date", "Go to date", desk.fields.date, em(9.5F)))
    desk.ask("date " + desk.fields.date);
  tip("Such as 2026-08-12 17:46, in UTC");
  ImGui::SameLine(0, em(0.2F));
  if (ImGui::Button("Now")) desk.ask("date now");
}

void branch_button(Desk& desk) {
  const Branches& branches = desk.visit.player.branches();
  const std::size_t number = branches.current_index() + 1;
  if (ImGui::SmallButton(
          fmt::format("Branch {} of {}###branch", number, branches.all().size()).c_str())) {
    desk.ask(fmt::format("branch {}", number % branches.all().size() + 1));
  }
  tip("A change in the past starts a new branch. Click for the next one.");
  ImGui::SameLine();
}

}  // namespace

float time_bar(Desk& desk) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const float width = std::min(size.x - 2 * em(0.7F), em(62));
  const Panel panel("time", {size.x / 2, size.y - em(0.7F)}, {0.5F, 1}, width);
  const bool wide = width >= em(58);
  const float line = ImGui::GetCursorPosY();
  text(date_text(desk.moment.date()), text_colour, Font::large);
  tip(fmt::format("{}\n{}", to_string(desk.moment.date()), calendar_note(desk.moment.date())));
  if (wide) ImGui::SetCursorPos({em(19), line});
  transport(desk);
  ImGui::SetCursorPos({ImGui::GetContentRegionMax().x - em(13), line});
  if (width >= em(34)) date_field(desk);
  if (!wide) ImGui::SetCursorPosY(line + em(3.8F));

  ImGui::SetCursorPosX(ImGui::GetStyle().WindowPadding.x);
  if (desk.visit.player.branches().all().size() > 1) branch_button(desk);
  timeline(desk, ImGui::GetContentRegionAvail().x - em(8.5F));
  if (desk.visit.player.scene().name.ends_with("(approximate)")) {
    right_text("approximate", problem_colour, Font::small);
    tip(desk.visit.player.scene().description);
  } else {
    right_text("step " + cli::with_commas(desk.moment.stamp().step), dim_colour, Font::small);
  }
  return ImGui::GetWindowPos().y;
}

}  // namespace orrery::client::ui
