#include <boost/algorithm/string/predicate.hpp>

#include "app/verbs.hpp"
#include "common/scene_arguments.hpp"
#include "orrery/error.hpp"
#include "view/readouts.hpp"

namespace orrery::client {
namespace {

std::string set_paused(App& app, bool paused) {
  app.visit().player.paused = paused;
  return "";
}

std::string speed(App& app, const std::string& text) {
  Pace& pace = app.visit().player.pace;
  if (boost::iequals(text, "up") || boost::iequals(text, "down")) {
    pace.shift(boost::iequals(text, "up") ? 1 : -1);
    return "";
  }
  const double seconds =
      parse_duration(plain_quantity(text.ends_with("/s") ? text.substr(0, text.size() - 2) : text))
          .tu *
      units::tu_s;
  if (seconds <= 0) throw InputError(tr("the speed must be above zero; see pause and reverse"));
  pace.ask(seconds);
  return std::abs(pace.asked() / seconds - 1) < 1e-9
             ? ""
             : tr("The limit is {}", pace_text(pace.asked()));
}

std::string reverse(App& app, const std::string& /*operands*/) {
  Player& player = app.visit().player;
  player.act(SetStep{-player.dt()});
  return "";
}

std::string step(App& app, const std::string& text) {
  const bool back = text.starts_with('-');
  const auto count = static_cast<std::int64_t>(
      text.empty() ? 1 : cli::parse_count(text.substr(back ? 1 : 0), 1, cli::most_steps));
  app.visit().player.step_by(back ? -count : count);
  return "";
}

std::string run(App& app, const std::string& text) {
  Player& player = app.visit().player;
  player.travel({player.moment().time() + parse_duration(plain_quantity(text)), player.dt() < 0});
  return "";
}

std::string date(App& app, const std::string& text) {
  Player& player = app.visit().player;
  player.travel({cli::read_date(text) - player.scene().settings.epoch, player.dt() < 0});
  return "";
}

std::string jump(App& app, const std::string& text) {
  app.jump_to(cli::read_date(text));
  return "";
}

std::string rewind(App& app, const std::string& text) {
  Visit& visit = app.visit();
  Player& player = visit.player;
  const Stamp goal =
      text.empty() ? visit.opening
                   : Stamp{static_cast<std::int64_t>(cli::parse_count(text, 0, cli::most_steps))};
  if (!player.branches().has_change_at(goal)) return player.seek(goal), "";
  player.paused = true;
  if (player.moment().stamp() == goal)
    return player.undo_from(goal), tr("The changes of this moment are undone");
  player.seek(goal);
  return tr("Rewind again to undo the changes of this moment too");
}

std::string branch(App& app, const std::string& text) {
  Player& player = app.visit().player;
  const Branches& branches = player.branches();
  if (!text.empty()) player.choose_branch(cli::parse_count(text, 1, branches.all().size()) - 1);
  return tr("Branch {} of {}", branches.current_index() + 1, branches.all().size());
}

std::string set_dt(App& app, const std::string& text) {
  const double dt = parse_duration(plain_quantity(text)).tu;
  if (dt <= 0) throw InputError(tr("the step must be above zero; see reverse"));
  app.visit().edit(SetStep{std::copysign(dt, app.visit().player.dt())});
  return tr("The step is {}", time_text(dt));
}

}  // namespace

std::vector<Verb> time_verbs() {
  using Text = const std::string&;
  return {
      {"play", "", N_("Let time run"), [](App& app, Text) { return set_paused(app, false); }},
      {"pause", "", N_("Hold time still"), [](App& app, Text) { return set_paused(app, true); }},
      {"speed", "DURATION|up|down", N_("Set how much time passes in a second"), speed},
      {"reverse", "", N_("Turn time's direction around"), reverse},
      {"step", "[N]", N_("Pause, and take steps; a negative number goes back"), step},
      {"run", "DURATION", N_("Go this much later, or earlier if it is negative"), run},
      {"date", "DATE", N_("Go to a date, or to now"), date},
      {"jump", "DATE", N_("Get to a far date at once along conics, which is approximate"), jump},
      {"rewind", "[STEP]", N_("Go back exactly, to a step or to where the visit began"), rewind},
      {"branch", "[N]", N_("Change to another branch of the timeline"), branch},
      {"dt", "DURATION", N_("Change the length of the step from here on"), set_dt},
  };
}

}  // namespace orrery::client
