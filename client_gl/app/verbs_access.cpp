// Menus, keys, settings, and what was said.
#include <fmt/format.h>

#include <boost/algorithm/string.hpp>

#include "app/menus/pages.hpp"
#include "orrery/error.hpp"

namespace orrery::client {
namespace {

constexpr std::size_t told_history = 20;

void menu(App& app, const std::string& name) {
  struct NamedPage {
    std::string_view name;
    PageMaker maker;
  };
  const NamedPage pages[]{
      {"main", main_page},     {"bodies", bodies_page},   {"body", body_page},
      {"time", time_page},     {"view", view_page},       {"add", spawn_form(app)},
      {"craft", craft_page},   {"lessons", lesson_page},  {"answer", answer_page},
      {"scene", scene_page},   {"open", open_page},       {"save", save_page},
      {"events", events_page}, {"history", history_page}, {"settings", settings_page},
      {"keys", keys_page},     {"try", outings_page},     {"tonight", tonight_page},
      {"ground", ground_page}, {"new", templates_page}};
  app.menu.open(app, entry_named(pages, name.empty() ? "main" : name).maker);
}

// One thing at a time.
void back(App& app, const std::string& /*operands*/) {
  Visit& visit = app.visit();
  if (app.spawner.dragging()) return app.spawner.cancel();
  if (visit.player.trip()) return visit.player.stop_here();
  for (const Layer layer :
       {Layer::keys, Layer::spawner, Layer::scenes, Layer::expert, Layer::welcome}) {
    if (app.shown(layer)) return show_layer(app, layer, false);
  }
  visit.view().select(std::nullopt);
}

void bind(App& app, const std::string& text) {
  const auto [name, rest] = first_word(text);
  const Act act = action_named(name);
  Keymap& map = app.preferences.keys;
  const auto keys = split_keys(boost::iequals(rest, "default") ? action_of(act).keys
                               : boost::iequals(rest, "none")  ? ""
                                                               : rest);
  for (const std::string& key : keys) {
    if (const auto owner = map.rival(key, act))
      throw InputError(
          tr("{}. Bind that to other keys first, or to none", conflict_text(key, *owner)));
  }
  if (!rest.empty()) map.bind_safely(act, keys);
  app.answer(fmt::format("{}: {}", tr(action_of(act).title), map.text(act, true)));
}

void prefer(App& app, const std::string& text) {
  Preferences& preferences = app.preferences;
  const auto told = [&](const PrefInfo& info) {
    return fmt::format("{}: {}", tr(info.title), preferences.text(info.pref));
  };
  if (text.empty()) {
    std::vector<std::string> lines;
    for (const PrefInfo& info : all_prefs())
      lines.push_back(fmt::format("{}. {}", info.name, told(info)));
    return app.answer(fmt::to_string(fmt::join(lines, "\n")));
  }
  const auto [name, value] = first_word(text);
  const Pref pref = pref_named(name);
  if (boost::iequals(value, "up") || boost::iequals(value, "down")) {
    preferences.shift(pref, boost::iequals(value, "up") ? 1 : -1);
  } else if (boost::iequals(value, "toggle")) {
    preferences.toggle(pref);
  } else if (!value.empty()) {
    preferences.set(pref, value);
  }
  app.apply_language();
  app.answer(told(info_of(pref)));
}

void history(App& app, const std::string& /*operands*/) {
  const auto& all = app.announcer.history();
  for (std::size_t k = std::min(all.size(), told_history); k-- > 0;)
    app.tell(Announcement::Kind::focus, all[k]);
  if (!app.menu.by_lines) app.menu.open(app, history_page);
}

}  // namespace

std::string keys_text(const Keymap& keys) {
  std::vector<std::string> lines;
  lines.reserve(all_actions.size());
  for (const NamedAction& action : all_actions) {
    lines.push_back(
        fmt::format("{} ({}): {}", tr(action.title), action.name(), keys.text(action.act, true)));
  }
  return fmt::to_string(fmt::join(lines, "\n"));
}

std::vector<Verb> access_verbs() {
  return {
      {"menu", "[NAME]", N_("Open the menu, or one of its pages"), menu},
      {"find", "[TEXT]", N_("Find an action, a body or a lesson"),
       [](App& app, Operands text) { app.menu.open(app, palette_page, text); }},
      {"back", "", N_("Stop, close, or select nothing"), back},
      {"keys", "", N_("List the keys"),
       [](App& app, Operands) { show_layer(app, Layer::keys, true); }},
      {"bind", "ACTION [KEY...|none|default]", N_("Change an action's keys"), bind},
      {"prefer", "[SETTING [VALUE]]", N_("List the settings, or change one"), prefer},
      {"repeat", "", N_("Repeat, and again for earlier"),
       [](App& app, Operands) { app.announcer.repeat(); }},
      {"history", "", N_("Give the latest announcements"), history},
  };
}

}  // namespace orrery::client
