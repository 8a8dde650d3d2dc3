// Replying to a lesson.
#include "app/verbs.hpp"

namespace orrery::client {
namespace {

// A lesson gets the same signal in any language, so that the world stays the same.
void answer(App& app, const std::string& text) {
  char letter = 'a';
  for (const std::string& choice : question_at(app.visit().player.moment()).choices) {
    if (boost::iequals(text, std::string(1, letter++)) || boost::iequals(text, tr(choice.c_str())))
      return send_answer(app, choice);
  }
  send_answer(app, is_lesson(app.visit().player.scene().name) ? plain_answer(text) : text);
}

void page(App& app, const std::string& /*operands*/) {
  const Moment moment = app.visit().player.moment();
  const auto words = lesson_text(moment);
  if (!words) throw InputError(tr("no lesson is open"));
  app.tell(Announcement::Kind::script, *words + spoken_question(question_at(moment)));
}

}  // namespace

// It can be undone, but is not work that needs saving.
void send_answer(App& app, const std::string& english) {
  const bool unsaved = app.visit().unsaved;
  app.visit().edit(Signal{english});
  app.visit().unsaved = unsaved;
}

void send_slider(App& app) { send_answer(app, fmt::format("{:.5g}", app.slider)); }

void reply_to_lesson(App& app, const std::string& typed) {
  perform(app, typed.empty() ? "next" : verb_of(typed) != nullptr ? typed : "answer " + typed);
}

std::vector<Verb> lesson_verbs() {
  return {
      {"next", "", N_("Go on with the lesson"),
       [](App& app, Operands) { send_answer(app, "next"); }},
      {"answer", "TEXT", N_("Answer the lesson, or signal to a script"), answer},
      {"page", "", N_("Read the lesson's page"), page},
  };
}

}  // namespace orrery::client
