#include <boost/algorithm/string/predicate.hpp>

#include "app/verbs.hpp"
#include "cli/scene_arguments.hpp"
#include "orrery/error.hpp"
#include "orrery/internal/helpers.hpp"
#include "view/readouts.hpp"

namespace orrery::client {
namespace {

void speed(App& app, const std::string& text) {
  Pace& pace = app.visit().player.pace;
  if (boost::iequals(text, "up") || boost::iequals(text, "down"))
    return pace.shift(boost::iequals(text, "up") ? 1 : -1);
  const double seconds =
      parse_duration(plain_quantity(text.ends_with("/s") ? text.substr(0, text.size() - 2) : text))
          .tu *
      units::tu_s;
  if (seconds <= 0) throw InputError(tr("the speed must be above zero; see pause and reverse"));
  pace.ask(seconds);
  if (std::abs(pace.asked() / seconds - 1) < 1e-9) return;
  app.answer(tr("The limit is {}", pace_text(pace.asked())));
}

void reverse(App& app, const std::string& /*operands*/) {
  Player& player = app.visit().player;
  player.act(SetStep{-player.dt()});
}

void step(App& app, const std::string& text) {
  const std::string plain = plain_marks(text);
  const bool back = plain.starts_with('-');
  const auto count = static_cast<std::int64_t>(
      text.empty() ? 1 : cli::parse_count(plain.substr(back ? 1 : 0), 1, cli::most_steps));
  app.visit().player.step_by(back ? -count : count);
}

void run(App& app, const std::string& text) {
  Player& player = app.visit().player;
  player.travel({player.moment().time() + parse_duration(plain_quantity(text)), player.dt() < 0});
}

void rewind(App& app, const std::string& text) {
  Visit& visit = app.visit();
  Player& player = visit.player;
  const Stamp goal =
      text.empty() ? visit.opening
                   : Stamp{static_cast<std::int64_t>(cli::parse_count(text, 0, cli::most_steps))};
  if (!player.branches().has_change_at(goal)) return player.seek(goal);
  player.paused = true;
  if (player.moment().stamp() == goal)
    return player.undo_from(goal), app.answer(tr("The changes of this moment are undone"));
  player.seek(goal);
  app.answer(tr("Rewind again to undo the changes of this moment too"));
}

void branch(App& app, const std::string& text) {
  Player& player = app.visit().player;
  const Branches& branches = player.branches();
  if (!text.empty()) player.choose_branch(cli::parse_count(text, 1, branches.all().size()) - 1);
  app.answer(tr("Branch {} of {}", branches.current_index() + 1, branches.all().size()));
}

void set_dt(App& app, const std::string& text) {
  const double dt = parse_duration(plain_quantity(text)).tu;
  if (dt <= 0) throw InputError(tr("the step must be above zero; see reverse"));
  app.visit().edit(SetStep{std::copysign(dt, app.visit().player.dt())});
  app.answer(tr("The step is {}", time_text(dt)));
}

}  // namespace

std::vector<Verb> time_verbs() {
  return {
      {"play", "", N_("Let time run"),
       [](App& app, Operands) { app.visit().player.paused = false; }},
      {"pause", "", N_("Hold time still"),
       [](App& app, Operands) { app.visit().player.paused = true; }},
      {"speed", "DURATION|up|down", N_("Set how much time passes in a second"), speed},
      {"reverse", "", N_("Turn time's direction around"), reverse},
      {"step", "[N]", N_("Pause, and take steps; a negative number goes back"), step},
      {"run", "DURATION", N_("Go this much later, or earlier if it is negative"), run},
      {"date", "DATE", N_("Go to a date, or to now"),
       [](App& app, Operands text) { app.go_to(cli::read_date(text)); }},
      {"jump", "DATE",
       N_("Get to a far date at once, along conics if need be, which is approximate"),
       [](App& app, Operands text) { app.jump_to(cli::read_date(text)); }},
      {"rewind", "[STEP]", N_("Go back exactly, to a step or to where the visit began"), rewind},
      {"branch", "[N]", N_("Change to another branch of the timeline"), branch},
      {"dt", "DURATION", N_("Change the length of the step from here on"), set_dt},
  };
}

}  // namespace orrery::client
