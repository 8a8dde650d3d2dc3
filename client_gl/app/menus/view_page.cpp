#include "app/menus/pages.hpp"

namespace orrery::client {
namespace {

Item frame_item(const App& app) {
  if (app.view().frame()) return command(tr("Stop turning with two bodies"), "frame");
  return submenu(
      tr("Turn with two bodies"), body_chooser(tr("The first body"), [](App& target, BodyId first) {
        target.menu.push(target,
                         body_chooser(tr("The second body"), [first](App& same, BodyId second) {
                           turn_with(same, {first, second});
                           same.menu.close();
                         }));
      }));
}

Page colour_page(const App& /*app*/, Search /*search*/) {
  Page page{tr("Colour by"), {command(tr("Their own colours"), "colour")}};
  for (const auto& [property, name, title] : property_names)
    page.items.push_back(command(tr(title), fmt::format("colour {}", name)));
  return page;
}

}  // namespace

Page view_page(const App& app, Search /*search*/) {
  Item distance =
      command_field(tr("Distance"), "distance", length_text(app.view().camera.wanted_distance()));
  distance.adjust = [](App& target, int way) { target.view().zoom(-2 * way); };
  Page page{tr("View"),
            {action_item(app, Act::whole_scene), distance,
             command_field(tr("Look from a latitude and a longitude"), "from", "", "27, 270"),
             frame_item(app)}};
  for (const LayerName& entry : layer_names) page.items.push_back(layer_item(app, entry.layer));
  const std::size_t count = app.visit().views.size();
  page.items.insert(
      page.items.end(),
      {command(tr("Viewpoints"), fmt::format("split {}", count % Visit::most_views + 1), false,
               std::to_string(count)),
       action_item(app, Act::next_view), submenu(tr("Colour by"), colour_page),
       action_item(app, Act::take_picture), action_item(app, Act::record_film)});
  return page;
}

}  // namespace orrery::client
