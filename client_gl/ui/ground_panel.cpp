// The panel for the sky from the ground.
#include "ui/desk.hpp"

namespace orrery::client::ui {
namespace {

void place_choice(Desk& desk) {
  ImGui::SetNextItemWidth(-FLT_MIN);
  const std::string place = desk.view.place();
  if (ImGui::BeginCombo("##city", (place.empty() ? tr("Choose a city") : place).c_str(),
                        ImGuiComboFlags_HeightLarge)) {
    for (const City& city : cities) {
      if (ImGui::Selectable(tr(city.name).c_str())) desk.ask(fmt::format("stand {}", city.name));
    }
    ImGui::EndCombo();
  }
  if (field("##place", tr("Latitude, longitude"), desk.fields.place))
    desk.ask("stand " + desk.fields.place);
}

}  // namespace

void ground_panel(Desk& desk, Column& column) {
  const Panel panel("ground", column);
  if (Panel::title(tr("The sky from the ground"))) desk.hide(Layer::places);
  place_choice(desk);
  if (!desk.view.footing())
    return remark(tr("Or fly to any planet or moon, and click where you want to stand."));
  double decades = std::log10(desk.view.eye({}).field.value_or(field_of_view));
  if (slider("##field", decades, std::log10(Viewpoint::widest_field),
             std::log10(Viewpoint::narrowest_field),
             tr("Field of view") + ": " + field_text(desk.view)))
    desk.ask([decades](App& app) { app.view().set_field(std::pow(10, decades)); });
  for (const Layer layer :
       {Layer::constellations, Layer::grid, Layer::equator, Layer::track, Layer::horizon})
    desk.check_box(layer);
  if (button(tr("Go back to space"), -FLT_MIN)) desk.ask("leave");
  const std::vector<std::size_t> up = bodies_up(desk.view);
  if (!up.empty()) text(tr("Above the horizon"), dim_colour);
  for (const std::size_t i : up) {
    if (row(static_cast<int>(i), desk.name(i), desk.colour(i), i == desk.view.looked_at()))
      desk.ask([body = desk.moment.roster().ids[i]](App& app) { look_at(app, body); });
  }
}

}  // namespace orrery::client::ui
