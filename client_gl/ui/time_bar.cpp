#include <fmt/core.h>

#include "orrery/internal/helpers.hpp"
#include "ui/desk.hpp"
#include "words/language.hpp"

namespace orrery::client::ui {
namespace {

void transport(Desk& desk) {
  const Player& player = desk.visit.player;
  const auto icon = [&](Icon shape, Act act, bool on = false) {
    if (icon_button(shape, desk.app.preferences.keys.hint(act), on)) desk.ask(act);
    ImGui::SameLine(0, em(0.2F));
  };
  icon(Icon::reverse, Act::reverse_time, player.dt() < 0);
  icon(Icon::earlier, Act::step_earlier);
  icon(player.paused ? Icon::play : Icon::pause, Act::play_pause, player.paused);
  icon(Icon::later, Act::step_later);
  ImGui::SameLine(0, em(0.8F));
  icon(Icon::slower, Act::slower);
  icon(Icon::faster, Act::faster);
  ImGui::SameLine(0, em(0.5F));
  const std::string sign = player.dt() < 0 ? "−" : "";
  text(sign + pace_text(player.pace.asked()));
  if (!player.paused && player.pace.overloaded()) {
    ImGui::SameLine();
    text(tr("reaching {}", pace_text(player.pace.achieved())), problem_colour);
    tip(tr("This machine cannot compute the steps any faster. The results are the same."));
  }
}

void date_field(Desk& desk) {
  if (field("##date", tr("Go to date"), desk.fields.date, em(9.5F)))
    desk.ask("date " + desk.fields.date);
  tip(tr("Such as 2026-08-12 17:46, in UTC"));
  ImGui::SameLine(0, em(0.2F));
  if (button(tr("Now"))) desk.ask("date now");
}

void branch_button(Desk& desk) {
  const Branches& branches = desk.visit.player.branches();
  const std::size_t number = branches.current_index() + 1;
  if (ImGui::SmallButton(
          (tr("Branch {} of {}", number, branches.all().size()) + "###branch").c_str())) {
    desk.ask(fmt::format("branch {}", number % branches.all().size() + 1));
  }
  tip(tr("A change in the past starts a new branch. Click for the next one."));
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
  if (ImGui::IsItemHovered())
    tip(fmt::format("{}\n{}", to_string(desk.moment.date()),
                    tr(calendar_note(desk.moment.date()))));
  if (wide) ImGui::SetCursorPos({em(19), line});
  transport(desk);
  ImGui::SetCursorPos({ImGui::GetContentRegionMax().x - em(13), line});
  if (width >= em(34)) date_field(desk);
  if (!wide) ImGui::SetCursorPosY(line + em(3.8F));

  ImGui::SetCursorPosX(ImGui::GetStyle().WindowPadding.x);
  if (desk.visit.player.branches().all().size() > 1) branch_button(desk);
  timeline(desk, ImGui::GetContentRegionAvail().x - em(8.5F));
  if (desk.visit.player.scene().name.ends_with("(approximate)")) {
    right_text(tr("approximate"), problem_colour, Font::small);
    tip(desk.visit.player.scene().description);
  } else if (desk.app.capture.is_filming()) {
    right_text("● " + tr("recording"), problem_colour, Font::small);
  } else if (desk.app.shown(Layer::expert) || desk.app.shown(Layer::step)) {
    right_text(tr("step {}", count_text(desk.moment.stamp().step)), dim_colour, Font::small);
  }
  return ImGui::GetWindowPos().y;
}

}  // namespace orrery::client::ui
