// The inspector's tab for changing a body.
#include "ui/desk.hpp"

namespace orrery::client::ui {
namespace {

using Key = Tweak::Key;

// Mass, radius and size go by their logarithms.
std::pair<double, double> range_of(Key key, double present) {
  if (key == Key::mass) return {-12, 2};
  if (key == Key::radius) return {-8, -1};
  const double decade = std::round(std::log10(present) + 0.01);
  if (key == Key::a) return {decade - 1.2, decade + 1.2};
  return {0, key == Key::e ? 0.99 : key == Key::i ? 180 : 360};
}

// While it is held, the change is only drawn. It is made when the slider is let go.
void figure(Desk& desk, std::size_t i, const Editable& editable) {
  const Key key = editable.key;
  const auto present = value_of(desk.moment, i, key);
  if (!present) return;
  const std::optional<Tweak>& held = desk.app.tweak;
  const double value = held && held->key == key ? held->value : *present;
  const auto [least, most] = range_of(key, *present);
  const bool by_decades = key <= Key::a;
  double place = by_decades ? std::log10(std::max(value, 1e-30)) : value < 0 ? value + 360 : value;
  if (slider(fmt::format("##{}", editable.name).c_str(), place, least, most,
             tr(editable.title) + ": " + value_text(key, value))) {
    const Tweak tweak{desk.moment.roster().ids[i], key, by_decades ? std::pow(10, place) : place};
    desk.ask([tweak](App& app) { app.tweak = tweak; });
  }
  if (ImGui::IsItemDeactivated() && held)
    desk.ask([tweak = *held](App& app) { apply(app.visit(), tweak); });
}

void swatches(Desk& desk, BodyId body) {
  for (const NamedColour& each : named_colours) {
    if (ImGui::ColorButton(each.name, ImGui::ColorConvertU32ToFloat4(packed(each.colour)),
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop))
      desk.ask([=](App& app) { paint(app.visit(), body, each.colour); });
    tip(tr(each.name));
    ImGui::SameLine();
  }
  ImGui::NewLine();
}

}  // namespace

void edit_tab(Desk& desk, std::size_t index) {
  const BodyId body = desk.moment.roster().ids[index];
  const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  for (const Editable& editable : editables) figure(desk, index, editable);
  swatches(desk, body);
  if (field("##typed", tr("A mass, such as 2 Jupiters"), desk.fields.mass))
    desk.ask("mass " + desk.fields.mass);
  field("##burn", tr("such as 100 m/s"), desk.fields.burn);
  for (const auto& [label, sign] : {std::pair(tr("Prograde"), 1.0), {tr("Retrograde"), -1.0}}) {
    if (sign < 0) ImGui::SameLine();
    if (!button(label, half)) continue;
    desk.ask([body, way = sign, amount = desk.fields.burn](App& app) {
      app.visit().edit(
          Burn{body, {way * read_quantity(amount, Dimension::speed), 0, 0}, Burn::Frame::orbit});
    });
  }
  if (button(tr("Delete"), half)) desk.ask("delete");
}

}  // namespace orrery::client::ui
