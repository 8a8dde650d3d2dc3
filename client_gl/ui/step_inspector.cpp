
#include "orrery/internal/methods.hpp"
#include "ui/desk.hpp"
#include "view/guides.hpp"

namespace orrery::client::ui {
namespace {

constexpr double least_drawn_kick = 0.3;  // Of the velocity.

// The step's own plane, with the velocity to the right and the pull up.
struct Diagram {
  explicit Diagram(const VerletStep& step) {
    const double speed = std::max(
        {norm(step.start.velocity), norm(step.half_velocity()), norm(step.end_velocity())});
    const double kick =
        std::abs(step.dt) / 2 * std::max(norm(step.first_pull), norm(step.second_pull));
    if (kick > 0 && kick < least_drawn_kick * speed / 2) {
      gain = least_drawn_kick * speed / kick;
      const double decade = std::pow(10, std::floor(std::log10(gain)));
      gain = decade * std::floor(gain / decade);
    }
    scale = speed > 0 ? 1 / (speed + (gain - 1) * kick) : 0;
    right = unit(step.half_velocity());
    up = unit(step.first_pull - dot(step.first_pull, right) * right);
  }

  [[nodiscard]] ImVec2 flat(const Vec3& v) const {
    return em(8.5F) * ImVec2(static_cast<float>(scale * dot(v, right)),
                             static_cast<float>(-scale * dot(v, up)));
  }

  double gain = 1;  // Of the kicks, which are mostly too small to see.
  double scale;
  Vec3 right;
  Vec3 up;
};

void arrow(ImVec2 from, ImVec2 to, ImU32 colour) {
  const ImVec2 span = to - from;
  const float length = std::hypot(span.x, span.y);
  if (length < 1) return;
  const ImVec2 back = (std::min(em(0.55F), length) / length) * span;
  const ImVec2 side(-0.4F * back.y, 0.4F * back.x);
  ImGui::GetWindowDrawList()->AddLine(from, to - 0.8F * back, colour, em(10) / 80);
  ImGui::GetWindowDrawList()->AddTriangleFilled(to, to - back + side, to - back - side, colour);
}

// Returns where the body is drawn.
ImVec2 begin_part(const std::string& title, const char* formula, ImU32 body) {
  ImGui::TableNextColumn();
  text(title);
  ImGui::SameLine();
  text(formula, dim_colour);
  const ImVec2 origin = ImGui::GetCursorScreenPos() + ImVec2(em(1.5F), em(2.4F));
  ImGui::Dummy({em(), em(4.6F)});
  ImGui::GetWindowDrawList()->AddCircleFilled(origin, em(0.3F), body);
  return origin;
}

void kick(ImVec2 origin, ImVec2 before, ImVec2 after, const Vec3& pull, const Vec3& velocity,
          double dt) {
  arrow(origin, origin + before, packed(velocity_colour, 90));
  arrow(origin + before, origin + after, packed(force_colour));
  arrow(origin, origin + after, packed(velocity_colour));
  text("a = " + pull_text(norm(pull)), packed(force_colour));
  text("Δv = " + speed_text(std::abs(dt) / 2 * norm(pull)), packed(force_colour));
  text("v = " + speed_text(norm(velocity)), packed(velocity_colour));
}

void parts(const VerletStep& step, ImU32 colour) {
  const Diagram diagram(step);
  const ImVec2 middle = diagram.flat(step.half_velocity());
  const auto drawn_kick = [&](const Vec3& pull) {
    return diagram.flat(diagram.gain * step.dt / 2 * pull);
  };
  if (!ImGui::BeginTable("parts", 3,
                         ImGuiTableFlags_SizingStretchSame | ImGuiTableFlags_BordersInnerV))
    return;
  ImVec2 origin = begin_part("1  " + tr("Kick"), "v += a dt/2", colour);
  kick(origin, middle - drawn_kick(step.first_pull), middle, step.first_pull, step.half_velocity(),
       step.dt);

  origin =
      begin_part("2  " + tr("Drift"), "x += v dt", step.dt > 0 ? (colour & 0x60ffffff) : colour);
  arrow(step.dt > 0 ? origin : origin + middle, origin + (step.dt > 0 ? 0.94F : 0.06F) * middle,
        text_colour);
  ImGui::GetWindowDrawList()->AddCircleFilled(origin + middle, em(0.3F),
                                              step.dt > 0 ? colour : (colour & 0x60ffffff));
  text("dt = " + time_text(step.dt));
  text("Δx = " + length_text(std::abs(step.dt) * norm(step.half_velocity())));
  text("r = " + length_text(norm(step.end_position())));

  origin = begin_part("3  " + tr("Kick"), "v += a dt/2", colour);
  kick(origin, middle, middle + drawn_kick(step.second_pull), step.second_pull, step.end_velocity(),
       step.dt);
  ImGui::EndTable();
  std::string words = tr("It starts at {}. The second kick uses the pull at the new place.",
                         speed_text(norm(step.start.velocity)));
  if (diagram.gain > 1) words += ' ' + tr("Kicks are drawn {:.6g} times too long.", diagram.gain);
  remark(words);
  if (step.actual != simplest_method().id) {
    remark(
        tr("The run itself uses the {} integrator, which follows the curve more "
           "closely. The Scene panel changes that.",
           name_of(step.actual)));
  }
}

}  // namespace

void step_inspector(Desk& desk, ImVec2 bottom_middle) {
  const Panel panel("step", bottom_middle, {0.5F, 1}, em(39));
  if (Panel::title(tr("One Verlet step"))) desk.hide(Layer::step);
  const Roster& roster = desk.moment.roster();
  const auto selected = desk.view.selected();
  const std::optional<VerletStep>& step = desk.app.composer().step();
  if (!desk.visit.player.paused || !selected) {
    paragraph(selected ? tr("Pause, and then take one step at a time.")
                       : tr("Select a body to see how one step moves it."));
  } else if (!step) {
    paragraph(tr("The body is not there for the whole of this step. Take the next one."));
  } else {
    const auto anchor = roster.index_of(step->anchor);
    ImGui::SameLine(em(10));
    const std::string number = count_text(step->step + 1);
    text(anchor ? tr("{} about {}, step {}", desk.name(*selected), desk.name(*anchor), number)
                : tr("{}, step {}", desk.name(*selected), number),
         dim_colour);
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {em(0.6F), 0});
    parts(*step, desk.colour(*selected));
    ImGui::PopStyleVar();
  }
}

}  // namespace orrery::client::ui
