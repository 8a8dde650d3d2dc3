#include "app/menus/pages.hpp"
#include "orrery/error.hpp"

namespace orrery::client {
namespace {

constexpr std::size_t listed_windows = 15;

PageMaker launch_form(const App& opener) {
  const auto name = std::make_shared<std::string>(new_body(opener.visit(), 0).name);
  const auto altitude = std::make_shared<std::string>("300 km");
  return [=](const App& app, Search) {
    const auto centre = app.view().followed();
    if (!centre) throw InputError(tr("follow the body that it is to orbit"));
    return Page{
        tr("Launch a craft around {}", app.visit().roster().title(*centre)),
        {form_field(tr("Name"), name, [](const std::string&) {}),
         form_field(tr("Altitude"), altitude,
                    [](const std::string& typed) { read_quantity(typed, Dimension::length); }),
         {.label = tr("Launch it"),
          .choose = [=](App& target) { launch_craft(target, *name, *altitude); },
          .closes = true}}};
  };
}

// The porkchop plot as a list: the cheapest trip in each stretch of departures.
Page windows_page(const App& app, Search /*search*/) {
  const Porkchop* grid = app.windows.ready();
  if (grid == nullptr) throw InputError(tr("find the launch windows first"));
  std::vector<std::size_t> cells;
  for (std::size_t k = 0; k < listed_windows; ++k) {
    const auto at = [&](std::size_t part) {
      return grid->cells.begin() +
             static_cast<std::ptrdiff_t>(part * grid->departures / listed_windows * grid->flights);
    };
    const auto best = std::ranges::min_element(at(k), at(k + 1), {}, total_of);
    if (std::isfinite(total_of(*best)))
      cells.push_back(static_cast<std::size_t>(best - grid->cells.begin()));
  }
  std::ranges::stable_sort(cells, {},
                           [&](std::size_t cell) { return total_of(grid->cells[cell]); });
  Page page{app.windows.title};
  for (const std::size_t cell : cells) {
    page.items.push_back({.label = cell_text(*grid, cell, world_of(app)->settings().epoch),
                          .choose =
                              [cell](App& target) {
                                target.visit().edit(
                                    orders_for(target.windows, cell, *world_of(target)));
                              },
                          .closes = true});
  }
  return page;
}

Page status_page(const App& app, Search /*search*/) {
  const BodyId craft = craft_named(app, "");
  return page_of(name_of_body(app, craft), describe_craft(app, craft));
}

Page choice_page(const App& app, Search /*search*/) {
  Page page{tr("Choose a craft")};
  for (const BodyId craft : world_of(app)->craft_ids()) {
    page.items.push_back({.label = name_of_body(app, craft), .choose = [craft](App& target) {
                            target.view().select(craft);
                            target.menu.pop(target);
                          }});
  }
  return page;
}

void order_transfer(App& app, BodyId target) {
  const auto world = world_of(app);
  const BodyId craft = craft_named(app, "");
  app.visit().edit(with_goal(*world, craft, goal_for(*world, craft, target)));
  app.menu.close();
}

}  // namespace

Page craft_page(const App& app, Search /*search*/) {
  Page page{tr("Craft"), {submenu(tr("Launch a craft"), launch_form(app))}};
  const auto world = world_of(app);
  const std::vector<BodyId> all = world->craft_ids();
  if (all.size() > 1) page.items.push_back(submenu(tr("Choose a craft"), choice_page));
  const auto selected = app.view().selected();
  const Roster& roster = app.visit().roster();
  if (all.size() != 1 && !(selected && roster.is_craft(roster.ids[*selected]))) return page;

  const BodyId craft = craft_named(app, "");
  const CraftStatus status = world->craft(craft);
  page.title = tr("Craft {}", name_of_body(app, craft));
  page.items.insert(
      page.items.end(),
      {submenu(tr("Order a transfer"), body_chooser(tr("Where to?"), order_transfer)),
       closing(command_field(tr("New orders"), "order", "", orders_text(status, *world))),
       submenu(tr("Fuel, plan and orders"), status_page),
       submenu(tr("Find launch windows"), body_chooser(tr("Where to?"),
                                                       [](App& target, BodyId body) {
                                                         find_windows(target, body);
                                                         target.menu.pop(target);
                                                       })),
       submenu(tr("Choose a launch window"), windows_page),
       command(status.manual ? tr("Hand back") : tr("Take over"),
               status.manual ? "handback" : "takeover", false),
       closing(command_field(tr("Run the engine"), "thrust", "", "100 m/s prograde")),
       command(tr("Stop engine"), "thrust 0"),
       app.view().craft ? command(tr("Stop flying it with keys"), "pilot none")
                        : command(tr("Fly it with keys"), "pilot")});
  return page;
}

}  // namespace orrery::client
