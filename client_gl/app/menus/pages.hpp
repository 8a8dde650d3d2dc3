// The pages of the menu, and the items that they share.
#pragma once

#include "app/menus/menu.hpp"
#include "app/verbs.hpp"
#include "view/readouts.hpp"

namespace orrery::client {

using Search = const std::string&;

Page main_page(const App& app, Search search);
Page palette_page(const App& app, Search search);
Page history_page(const App& app, Search search);

Page time_page(const App& app, Search search);
Page events_page(const App& app, Search search);
Page view_page(const App& app, Search search);

Page ground_page(const App& app, Search search);
Page outings_page(const App& app, Search search);
Page tonight_page(const App& app, Search search);
Page templates_page(const App& app, Search search);

Page bodies_page(const App& app, Search search);
Page body_page(const App& app, Search search);  // Of the selected one.
PageMaker spawn_form(const App& app);

Page craft_page(const App& app, Search search);

Page scene_page(const App& app, Search search);
Page open_page(const App& app, Search search);
Page save_page(const App& app, Search search);
Page lesson_page(const App& app, Search search);
Page answer_page(const App& app, Search search);

Page settings_page(const App& app, Search search);
Page keys_page(const App& app, Search search);

// The bodies that match, the best first. With no search, those that have labels.
using BodyChoice = std::function<void(App&, BodyId)>;
std::vector<Item> body_items(const App& app, Search search, std::size_t most,
                             const BodyChoice& choose);
PageMaker body_chooser(std::string title, BodyChoice choose);

std::vector<Item> scene_items();  // The built-in ones.

inline Item submenu(std::string label, PageMaker maker, std::string value = "") {
  return {.label = std::move(label), .value = std::move(value), .submenu = std::move(maker)};
}

inline Item command(std::string label, std::string line, bool closes = true,
                    std::string value = "") {
  return {.label = std::move(label),
          .value = std::move(value),
          .choose = [line = std::move(line)](App& app) { perform(app, line); },
          .closes = closes};
}

inline Item action_item(const App& app, Act act, bool closes = true) {
  return command(tr(action_of(act).title), action_of(act).line, closes,
                 app.preferences.keys.text(act, false));
}

// What is typed becomes the verb's operands.
inline Item command_field(std::string label, std::string verb, std::string value = "",
                          std::string draft = "") {
  return {.label = std::move(label),
          .value = std::move(value),
          .accept = [verb = std::move(verb)](
                        App& app, const std::string& text) { perform(app, verb + ' ' + text); },
          .draft = std::move(draft)};
}

inline Item closing(Item item) {
  item.closes = true;
  return item;
}

inline Item layer_item(const App& app, Layer layer) {
  return {.label = tr(layer_names[static_cast<std::size_t>(layer)].title),
          .value = on_text(app.shown(layer)),
          .choose = [layer](App& target) { target.shown(layer) = !target.shown(layer); }};
}

inline Page page_of(std::string title, const Facts& facts) {
  Page page{std::move(title)};
  for (auto [label, value] : facts) {
    std::ranges::replace(value, '\n', ' ');
    page.items.push_back({label, value});
  }
  return page;
}

// A field that keeps its text in a form, once `check` has not thrown.
inline Item form_field(std::string label, const std::shared_ptr<std::string>& text,
                       std::function<void(const std::string&)> check) {
  return {.label = std::move(label),
          .value = *text,
          .accept =
              [text, check = std::move(check)](App&, const std::string& typed) {
                check(typed);
                *text = typed;
              },
          .draft = *text};
}

}  // namespace orrery::client
