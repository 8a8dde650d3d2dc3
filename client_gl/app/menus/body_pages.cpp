#include <boost/algorithm/string/predicate.hpp>

#include "app/menus/pages.hpp"
#include "orrery/error.hpp"

namespace orrery::client {
namespace {

constexpr std::size_t most_listed = 100;

struct SpawnForm {
  std::string name;
  std::string mass = "1 mearth";
  std::string distance;
  std::string longitude = "0";
  std::string inclination = "0";
  std::string speed = "100";

  [[nodiscard]] Placement placement() const {
    return {read_quantity(mass, Dimension::mass), read_quantity(distance, Dimension::length),
            read_quantity(longitude, Dimension::none), read_quantity(inclination, Dimension::none),
            read_quantity(speed, Dimension::none) / 100};
  }
};

PageMaker facts_page(const std::string& title, Facts (*facts)(const Moment&, std::size_t)) {
  return [=](const App& app, Search) {
    return page_of(title,
                   facts(app.visit().player.moment(), index_of_body(app, body_named(app, ""))));
  };
}

Page colours_page(const App& /*app*/, Search /*search*/) {
  Page page{tr("Colour")};
  for (const NamedColour& each : named_colours) {
    page.items.push_back(
        {.label = tr(each.name),
         .choose = [each](App& app) { paint(app.visit(), body_named(app, ""), each.colour); },
         .closes = true,
         .dot = each.colour});
  }
  return page;
}

Page edit_page(const App& app, Search /*search*/) {
  const BodyId body = body_named(app, "");
  Page page{tr("Size, colour and orbit"), {submenu(tr("Colour"), colours_page)}};
  for (const Editable& each : editables) {
    const auto value = value_of(app.visit().player.moment(), index_of_body(app, body), each.key);
    if (!value) continue;
    page.items.push_back({.label = tr(each.title),
                          .value = value_text(each.key, *value),
                          .accept = [body, key = each.key](App& target, const std::string& typed) {
                            apply(target.visit(), {body, key, read_value(key, typed)});
                          }});
  }
  return page;
}

}  // namespace

std::vector<Item> body_items(const App& app, Search search, std::size_t most,
                             const BodyChoice& choose) {
  const Roster& roster = app.visit().roster();
  std::vector<std::size_t> found = search.empty() ? roster.in_order() : roster.find(search);
  const auto rank = [&](std::size_t i) {
    const std::string title = roster.title(i);
    return std::tuple(!boost::istarts_with(title, search), title.size() != search.size(), i);
  };
  const auto kept = found.begin() + static_cast<std::ptrdiff_t>(std::min(found.size(), most));
  if (!search.empty()) std::ranges::partial_sort(found, kept, {}, rank);
  std::vector<Item> items;
  for (auto i = found.begin(); i != kept; ++i) {
    const auto anchor = roster.anchor_of(*i);
    items.push_back({.label = roster.title(*i),
                     .value = anchor ? tr("orbits {}", roster.title(*anchor)) : "",
                     .choose = [=, body = roster.ids[*i]](App& target) { choose(target, body); },
                     .dot = roster.colour(*i, app.preferences.on(Pref::safe_colours))});
  }
  return items;
}

PageMaker body_chooser(std::string title, BodyChoice choose) {
  return [title = std::move(title), choose = std::move(choose)](const App& app, Search search) {
    return Page{title, body_items(app, search, most_listed, choose), true};
  };
}

Page bodies_page(const App& app, Search search) {
  return body_chooser(tr("Bodies"), [](App& target, BodyId body) {
    target.view().select(body);
    target.menu.push(target, body_page);
  })(app, search);
}

Page body_page(const App& app, Search /*search*/) {
  const Roster& roster = app.visit().roster();
  const std::size_t i = index_of_body(app, body_named(app, ""));
  return {
      roster.title(i),
      {action_item(app, Act::follow_body), action_item(app, Act::fly_to_body),
       action_item(app, Act::tell_place, false),
       submenu(tr("Orbit"), facts_page(tr("Orbit"), orbit_facts)),
       submenu(tr("State"), facts_page(tr("State"), state_facts)),
       submenu(tr("One Verlet step"), facts_page(tr("One Verlet step"), step_facts)),
       command_field(tr("Mass"), "mass", mass_text(roster.masses[i])),
       closing(command_field(tr("Burn prograde, or retrograde if negative"), "burn", "", "1 km/s")),
       submenu(tr("Size, colour and orbit"), edit_page), action_item(app, Act::delete_body)}};
}

PageMaker spawn_form(const App& opener) {
  const auto form = std::make_shared<SpawnForm>();
  form->name = new_body(opener.visit(), 0).name;
  form->distance = rough_length_text(0.3 * opener.view().camera.wanted_distance());
  return [form](const App& app, Search) {
    const auto field = [&](std::string label, std::string SpawnForm::*member) {
      return form_field(std::move(label), {form, &(*form.*member)}, [=](const std::string& typed) {
        SpawnForm tried = *form;
        tried.*member = typed;
        if (typed.empty()) throw InputError(tr("the field is empty"));
        (void)tried.placement();
      });
    };
    const auto centre = app.view().followed();
    return Page{
        centre ? tr("Add a body around {}", app.visit().roster().title(*centre)) : tr("Add a body"),
        {field(tr("Name"), &SpawnForm::name),
         field(tr("Mass"), &SpawnForm::mass),
         field(tr("Distance"), &SpawnForm::distance),
         field(tr("Longitude in degrees"), &SpawnForm::longitude),
         field(tr("Inclination in degrees"), &SpawnForm::inclination),
         field(tr("Speed in percent of a circle's"), &SpawnForm::speed),
         {.label = tr("Add it"),
          .choose =
              [form](App& target) { place_body(target.visit(), form->name, form->placement()); },
          .closes = true}}};
  };
}

}  // namespace orrery::client
