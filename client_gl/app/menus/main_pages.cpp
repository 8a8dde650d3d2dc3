#include <boost/algorithm/string/predicate.hpp>

#include "app/menus/pages.hpp"

namespace orrery::client {
namespace {

constexpr std::size_t most_found_bodies = 8;

Item verb_item(const Verb& verb) {
  const std::string name(verb.name);
  const std::string label =
      fmt::format("{}{}{}", name, verb.operands.empty() ? "" : " ", verb.operands);
  const bool is_whole = verb.operands.empty() || verb.operands[0] == '[';
  Item item = is_whole ? command(label, name) : closing(command_field(label, name));
  item.value = tr(verb.help);
  return item;
}

// A name itself before one that begins so, and that before one that has the words anywhere.
int rank_of(const Item& item, Search search) {
  if (boost::iequals(item.label, search)) return 0;
  return boost::istarts_with(item.label, search) ? 1 : matches(item.label, search) ? 2 : 3;
}

}  // namespace

Page main_page(const App& app, Search /*search*/) {
  const auto selected = app.view().selected();
  const Item body = submenu(tr("Selected body"), body_page,
                            selected ? name_of_body(app, body_named(app, "")) : tr("no body"));
  return {tr("Main menu"),
          {submenu(tr("Bodies"), bodies_page), body, submenu(tr("Time"), time_page),
           submenu(tr("View"), view_page), submenu(tr("Add a body"), spawn_form(app)),
           submenu(tr("Craft"), craft_page), submenu(tr("Lessons"), lesson_page),
           submenu(tr("Scene"), scene_page), submenu(tr("Things to try"), outings_page),
           submenu(tr("The sky from the ground"), ground_page), submenu(tr("Events"), events_page),
           submenu(tr("History"), history_page), submenu(tr("Settings"), settings_page),
           submenu(tr("Keys"), keys_page), command(tr("Quit"), "quit")}};
}

Page palette_page(const App& app, Search search) {
  Page page{.title = tr("Find an action, a body or a lesson"), .is_searched = true};
  std::vector<Item>& items = page.items;
  if (!search.empty()) {
    items = body_items(app, search, most_found_bodies, fly_to);
    for (Item& item : items) item.value = tr("Fly to it"), item.closes = true;
  }
  const auto offer = [&](Item item, const std::string& more) {
    if (matches(fmt::format("{} {} {}", item.label, item.value, more), search))
      items.push_back(std::move(item));
  };
  for (const NamedAction& action : all_actions) {
    if (action.scope != Scope::menu && action.scope != Scope::flight && action.act != Act::palette)
      offer(action_item(app, action.act), action.name());
  }
  for (const Item& item : scene_items()) offer(item, "");
  for (const Item& item : settings_page(app, "").items) offer(item, tr("Settings"));
  for (const Verb& verb : all_verbs()) offer(verb_item(verb), "");
  if (search.empty()) return page;
  std::ranges::stable_sort(items, {}, [&](const Item& item) { return rank_of(item, search); });

  // A command that is typed in full comes first, unless the words are also a title.
  if (const Verb* verb = verb_of(search)) {
    const bool has_operands = search.find_first_not_of(' ', verb->name.size()) != std::string::npos;
    Item item = has_operands ? command(search, search, true, tr(verb->help)) : verb_item(*verb);
    std::erase_if(items, [&](const Item& other) { return other.label == item.label; });
    const bool is_title = has_operands && !items.empty() && rank_of(items[0], search) < 2;
    items.insert(items.begin() + (is_title ? 1 : 0), std::move(item));
  }
  return page;
}

Page outings_page(const App& /*app*/, Search /*search*/) {
  Page page{tr("Things to try")};
  for (const auto& [title, line] : outings) page.items.push_back(command(tr(title), line));
  return page;
}

Page history_page(const App& app, Search /*search*/) {
  Page page{tr("History")};
  for (const std::string& words : app.announcer.history()) page.items.push_back({words});
  return page;
}

}  // namespace orrery::client
