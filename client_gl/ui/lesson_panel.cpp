#include "common/terminal.hpp"
#include "ui/desk.hpp"

namespace orrery::client::ui {

void lesson_panel(Desk& desk, ImVec2 bottom_middle) {
  const Panel panel("lesson", bottom_middle, {0.5F, 1}, em(34));
  if (Panel::title("Lesson")) desk.hide(Layer::lesson);
  std::string words = "Open a lesson from the Scene panel.";
  for (const Event& message : desk.moment.stage().records.messages) {
    if (message.stamp <= desk.moment.stamp()) words = message.text;
  }
  paragraph(cli::printable(words), text_colour);
  const float rest = ImGui::GetContentRegionAvail().x - em(5);
  std::string& typed = desk.fields.answer;
  const bool entered = field("##answer", "An answer, or a command", typed, rest);
  ImGui::SameLine();
  if (!ImGui::Button("Next", {-FLT_MIN, 0}) && !entered) return;
  const bool is_command =
      std::ranges::count(all_verbs(), typed.substr(0, typed.find(' ')), &Verb::name) > 0;
  desk.ask(typed.empty() ? "next" : is_command ? typed : "answer " + typed);
  typed.clear();
}

}  // namespace orrery::client::ui
