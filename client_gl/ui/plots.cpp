#include <fmt/core.h>

#include "orrery/elements.hpp"
#include "ui/desk.hpp"

namespace orrery::client::ui {
namespace {

using Series = std::vector<glm::dvec2>;  // Step and value.

void plot(const std::string& title, const Series& series, ImU32 colour,
          const std::function<std::string(double)>& spell) {
  text(title, dim_colour, Font::small);
  if (!series.empty()) right_text(local_number(spell(series.back().y)), colour, Font::small);
  const ImVec2 corner = ImGui::GetCursorScreenPos() - ImVec2(0, em(0.15F));
  const ImVec2 size(ImGui::GetContentRegionAvail().x, em(2.5F));
  ImGui::Dummy(size);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, corner + size, ImGui::GetColorU32(ImGuiCol_FrameBg), em(0.2F));
  if (series.size() < 2) {
    return list.AddText(font_of(Font::small), em(0.75F), corner + ImVec2(em(0.25F), em(0.85F)),
                        dim_colour, tr("Let time run").c_str());
  }
  const auto [lowest, highest] =
      std::ranges::minmax(series, {}, [](const glm::dvec2& point) { return point.y; });
  std::vector<ImVec2> line;
  for (const glm::dvec2& point : series) {
    const double across = (point.x - series.front().x) / (series.back().x - series.front().x);
    const double up = highest.y > lowest.y ? (point.y - lowest.y) / (highest.y - lowest.y) : 0.5;
    line.push_back(corner + ImVec2(size.x * static_cast<float>(across),
                                   size.y * static_cast<float>(0.92 - 0.84 * up)));
  }
  list.AddPolyline(line.data(), static_cast<int>(line.size()), colour, 0, em(10) / 110);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - em(0.3F));
  text(tr("{} to {}", local_number(spell(lowest.y)), local_number(spell(highest.y))), dim_colour,
       Font::small);
}

// A trail is sampled to suit its orbit, so these cannot alias at any speed.
void orbit_plots(const Desk& desk, std::size_t i) {
  const Roster& roster = desk.moment.roster();
  const Trails& trails = desk.moment.segment().records.trails;
  const bool turns = desk.moment.frame(desk.view.frame()).has_value();
  const auto trail = std::ranges::find_if(trails.all(), [&](const Trail& each) {
    return each.body == roster.ids[i] && (turns ? each.frame == desk.view.frame() : !each.frame);
  });
  if (trail == trails.all().end()) return;
  Series distance;
  Series second;
  for (const TrailPoint& point : trail->points) {
    if (point.step > desk.moment.stamp().step) break;
    const Vec3& r = point.motion.position;
    const auto step = static_cast<double>(point.step);
    distance.emplace_back(step, norm(r));
    if (trail->frame) {
      second.emplace_back(step, 180 + std::atan2(-r.y, -r.x) / degree);
    } else if (const auto orbit =
                   trail->anchor ? to_elements(point.motion, trail->mu) : std::nullopt) {
      second.emplace_back(step, orbit->e);
    }
  }
  const ImU32 colour = desk.colour(i);
  plot(tr("Distance"), distance, colour, [](double length) { return length_text(length); });
  if (trail->frame) {
    plot(tr("Angle in the turning frame"), second, colour,
         [](double angle) { return fmt::format("{:.1f}°", angle); });
  } else if (trail->anchor) {
    plot(tr("Eccentricity"), second, colour, [](double e) { return fmt::format("{:.6f}", e); });
  }
}

}  // namespace

void plots(Desk& desk, Column& column) {
  const Panel panel("plots", column);
  if (Panel::title(tr("Plots"))) desk.hide(Layer::plots);
  Series energy;
  for (const auto& [stamp, error] : desk.visit.history.samples())
    energy.emplace_back(static_cast<double>(stamp.step), error);
  plot(tr("Relative energy error"), energy, accent_colour,
       [](double error) { return fmt::format("{:.1e}", error); });
  if (const auto selected = desk.view.selected()) {
    orbit_plots(desk, *selected);
  } else {
    remark(tr("Select a body to plot its orbit."));
  }
}

}  // namespace orrery::client::ui
