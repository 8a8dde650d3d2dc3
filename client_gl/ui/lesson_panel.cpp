#include "ui/desk.hpp"

namespace orrery::client::ui {
namespace {

void typed_answer(Desk& desk) {
  const float rest = ImGui::GetContentRegionAvail().x - em(5);
  const Keymap& keys = desk.app.preferences.keys;
  const bool entered = field("##answer", keys.hint(Act::answer_lesson), desk.fields.answer, rest);
  ImGui::SameLine();
  const bool clicked = button(tr("Next"), -FLT_MIN);
  tip(keys.hint(Act::next_page));
  if (clicked || entered)
    desk.ask(
        [typed = std::exchange(desk.fields.answer, "")](App& app) { reply_to_lesson(app, typed); });
}

// A script's words are drawn over the buttons, and never become their labels.
void choices(Desk& desk, const Question& question) {
  for (const std::string& choice : question.choices) {
    const ImVec2 corner = ImGui::GetCursorScreenPos() + ImGui::GetStyle().FramePadding;
    const std::string words = elided(tr(choice.c_str()), ImGui::GetContentRegionAvail().x - em());
    ImGui::PushID(static_cast<int>(&choice - question.choices.data()));
    if (button("##choice", -FLT_MIN)) desk.ask([choice](App& app) { send_answer(app, choice); });
    ImGui::PopID();
    ImGui::GetWindowDrawList()->AddText(corner, text_colour, words.c_str());
  }
}

void amount(Desk& desk, const Question& question) {
  double value = desk.app.slider;
  if (slider("##amount", value, question.low, question.high,
             cli::printable(question.value_text(value))))
    desk.ask([value](App& app) { app.slider = value; });
  if (button(tr("Try it"), -FLT_MIN)) desk.ask(send_slider);
}

}  // namespace

void lesson_panel(Desk& desk, Column& column) {
  using Kind = Question::Kind;
  const Panel panel("lesson", column);
  if (Panel::title(is_lesson(desk.visit.player.scene().name) ? tr("Lesson") : tr("Mission")))
    desk.hide(Layer::lesson);
  const auto words = lesson_text(desk.moment);
  paragraph(words ? cli::printable(*words) : tr("Open a lesson from the menu."), text_colour);
  ImGui::Spacing();
  const Question question = question_at(desk.moment);
  if (question.kind == Kind::text) typed_answer(desk);
  if (question.kind == Kind::choice) choices(desk, question);
  if (question.kind == Kind::slider) amount(desk, question);
  if (question.kind == Kind::next && button(tr("Next"), -FLT_MIN)) desk.ask(Act::next_page);
  if (question.kind == Kind::wait && desk.visit.player.paused &&
      button(tr("Let time run"), -FLT_MIN))
    desk.ask("play");
  if (question.kind == Kind::end && button(tr("Things to try"), -FLT_MIN)) desk.ask("menu try");
}

}  // namespace orrery::client::ui
