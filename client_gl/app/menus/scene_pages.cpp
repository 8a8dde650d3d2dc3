#include "app/menus/pages.hpp"

namespace orrery::client {
namespace {

template <class Choice>
Item setting(const std::string& title, const char* name, Choice present) {
  const auto maker = [=](const App&, Search) {
    Page page{title};
    for (const Choice choice : choices<Choice>()) {
      const std::string value(name_of(choice));
      page.items.push_back(command(value, fmt::format("set {} {}", name, value)));
    }
    return page;
  };
  return submenu(title, maker, std::string(name_of(present)));
}

Item save_field(const App& app, std::string label, const char* verb) {
  const std::string& last = app.visit().saved_as;
  return closing(command_field(std::move(label), verb, "", last.empty() ? "visit.toml" : last));
}

Item answer_field() {
  return {.label = tr("An answer, or a command"), .accept = reply_to_lesson, .closes = true};
}

std::vector<Item> question_items(const App& app) {
  const Question question = question_at(app.visit().player.moment());
  std::vector<Item> items;
  for (const std::string& choice : question.choices)
    items.push_back({.label = tr(choice.c_str()),
                     .choose = [choice](App& target) { send_answer(target, choice); },
                     .closes = true});
  if (question.kind != Question::Kind::slider) return items;
  return {{.label = tr("Try it"),
           .value = question.value_text(app.slider),
           .choose = send_slider,
           .adjust =
               [question](App& target, int way) {
                 target.slider =
                     std::clamp(target.slider + way * (question.high - question.low) / 100,
                                question.low, question.high);
               },
           .closes = true}};
}

}  // namespace

std::vector<Item> scene_items() {
  std::vector<Item> items;
  for (const std::string& name : builtin_scenes()) {
    items.push_back(command(name, "open " + name, true, tr(builtin_description(name).c_str())));
  }
  return items;
}

Page open_page(const App& /*app*/, Search /*search*/) {
  Page page{tr("Open a scene"), scene_items()};
  page.items.insert(page.items.begin(), closing(command_field(tr("File"), "open")));
  return page;
}

Page templates_page(const App& /*app*/, Search /*search*/) {
  Page page{tr("Start a new scene")};
  for (const auto& [name, title] : templates)
    page.items.push_back(command(tr(title), fmt::format("new {}", name)));
  return page;
}

Page save_page(const App& app, Search /*search*/) {
  return {.title = tr("Save the visit"),
          .items = {save_field(app, tr("File"), "save")},
          .is_prompt = true};
}

Page scene_page(const App& app, Search /*search*/) {
  const Player& player = app.visit().player;
  const Settings now = world_of(app)->settings();
  const Settings& first = player.scene().settings;
  const auto& energy = app.visit().history.samples();
  return {tr("Scene"),
          {{player.scene().name, description_of(player.scene())},
           submenu(tr("Open a scene"), open_page),
           save_field(app, tr("Save the visit"), "save"),
           save_field(app, tr("Save it in place of a file that exists"), "overwrite"),
           submenu(tr("Start a new scene"), templates_page),
           action_item(app, Act::undo_change, false),
           action_item(app, Act::redo_change, false),
           command_field(tr("Step"), "dt", time_text(std::abs(player.dt()))),
           setting(tr("Integrator"), "integrator", now.integrator),
           setting(tr("Forces"), "forces", now.forces),
           setting(tr("Substeps, from the start again"), "substeps", first.substeps),
           setting(tr("Gravity, from the start again"), "gravity", first.gravity),
           setting(tr("Collisions, from the start again"), "collisions", first.collisions),
           {tr("Relative energy error"),
            energy.empty() ? tr("none")
                           : local_number(fmt::format("{:.1e}", energy.back().energy_error))}}};
}

Page lesson_page(const App& app, Search /*search*/) {
  Page page{tr("Lessons")};
  if (const auto words = lesson_text(app.visit().player.moment()))
    page.items = {{*words}, action_item(app, Act::next_page), answer_field()};
  std::ranges::move(question_items(app), std::back_inserter(page.items));
  for (Item& item : scene_items()) {
    if (!is_lesson(item.label)) continue;
    item.label = std::exchange(item.value, "");
    page.items.push_back(std::move(item));
  }
  return page;
}

Page answer_page(const App& /*app*/, Search /*search*/) {
  return {.title = tr("Answer the lesson"), .items = {answer_field()}, .is_prompt = true};
}

}  // namespace orrery::client
