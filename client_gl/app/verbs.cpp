#include "app/verbs.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "orrery/error.hpp"
#include "view/readouts.hpp"

namespace orrery::client {

const std::vector<Verb>& all_verbs() {
  static const std::vector<Verb> verbs = [] {
    std::vector<Verb> all;
    for (const auto& group :
         {view_verbs(), time_verbs(), edit_verbs(), craft_verbs(), scene_verbs()}) {
      all.insert(all.end(), group.begin(), group.end());
    }
    return all;
  }();
  return verbs;
}

namespace {

std::string answer_to(App& app, const std::string& line) {
  const std::string text = boost::trim_copy(line);
  if (text.empty() || text[0] == '#') return "";
  const std::size_t space = std::min(text.find_first_of(" \t"), text.size());
  const std::string name = boost::to_lower_copy(text.substr(0, space));
  const std::string operands = boost::trim_copy(text.substr(space));
  const auto verb = std::ranges::find(all_verbs(), name, &Verb::name);
  if (verb == all_verbs().end())
    throw InputError(fmt::format("there is no command \"{}\"; help lists them", name));
  if (operands.empty() && !verb->operands.empty() && verb->operands[0] != '[') {
    throw InputError(fmt::format("expected {} {}", name, verb->operands));
  }
  if (!operands.empty() && verb->operands.empty())
    throw InputError(fmt::format("{} takes nothing after it", name));
  return verb->run(app, operands);
}

}  // namespace

void perform(App& app, const std::string& line) {
  std::string answer = answer_to(app, line);
  if (!answer.empty()) app.tell(Message::Kind::answer, std::move(answer));
}

void take_cue(App& app, const std::string& line) {
  const std::string name = line.substr(0, line.find(' '));
  if (name != "play" && name != "pause" && name != "speed" &&
      std::ranges::count(view_verbs(), name, &Verb::name) == 0)
    throw InputError(fmt::format("a script cannot give the command \"{}\"", name));
  answer_to(app, line);
}

bool attempt(App& app, const std::function<void()>& task) {
  try {
    task();
    return true;
  } catch (const InputError& error) {
    app.tell(Message::Kind::problem, error.what());
  } catch (const SimulationError& error) {
    app.tell(Message::Kind::problem, error.what());
  }
  return false;
}

BodyId body_named(const App& app, const std::string& name) {
  const Moment moment = app.visit().player.moment();
  if (!name.empty()) return moment.stage().world->id_of(name);
  const auto selected = app.visit().selected();
  if (!selected) throw InputError("no body is selected");
  return moment.roster().ids[*selected];
}

std::string name_of_body(const App& app, BodyId body) {
  const Moment moment = app.visit().player.moment();
  return moment.roster().names[moment.roster().index_of(body).value()];
}

std::vector<std::string> split_operands(std::string text, std::size_t count,
                                        std::string_view form) {
  std::vector<std::string> parts(count);
  for (std::size_t i = count - 1; i > 0; --i) {
    const std::size_t comma = text.rfind(',');
    if (comma == std::string::npos) throw InputError(fmt::format("expected {}", form));
    parts[i] = boost::trim_copy(text.substr(comma + 1));
    text.erase(comma);
  }
  parts[0] = boost::trim_copy(text);
  if (std::ranges::count(parts, "") > 0) throw InputError(fmt::format("expected {}", form));
  return parts;
}

std::string status_line(const App& app) {
  const Player& player = app.visit().player;
  const Moment moment = player.moment();
  const auto followed = app.visit().followed();
  return fmt::format("{} | {}{}{} | following {}", date_text(moment.date()),
                     player.paused ? "paused, " : "", pace_text(player.pace.asked()),
                     player.dt() < 0 ? " backward" : "",
                     followed ? moment.roster().names[*followed] : "nothing");
}

}  // namespace orrery::client
