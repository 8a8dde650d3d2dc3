#include <map>

#include "ui/desk.hpp"

namespace orrery::client::ui {
namespace {

constexpr float most_rows = 16;

using Children = std::map<std::optional<std::size_t>, std::vector<std::size_t>>;

void body_row(Desk& desk, std::size_t i) {
  const Roster& roster = desk.moment.roster();
  if (!row(static_cast<int>(i), desk.name(i), desk.colour(i), i == desk.view.selected())) return;
  desk.ask([body = roster.ids[i], twice = ImGui::IsMouseDoubleClicked(0)](App& app) {
    app.view().select(body);
    if (twice) app.view().approach(body);
  });
}

void branch(Desk& desk, const Children& children, std::optional<std::size_t> parent) {
  const Roster& roster = desk.moment.roster();
  for (const std::size_t i : children.at(parent)) {
    ImGui::PushID(static_cast<int>(roster.ids[i]));
    bool& open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("open"), !parent);
    const ImVec2 middle = ImGui::GetCursorScreenPos() + ImVec2(em(0.4F), em(0.5F));
    open ^= ImGui::InvisibleButton("fold", {em(0.8F), em()});
    const bool unfolded = open && children.contains(i);
    if (children.contains(i)) {
      const float r = em(0.25F);
      const ImVec2 way = unfolded ? ImVec2(0, r) : ImVec2(r, 0);
      const ImVec2 side(-way.y, way.x);
      ImGui::GetWindowDrawList()->AddTriangleFilled(middle + way, middle - 0.6F * way + side,
                                                    middle - 0.6F * way - side, dim_colour);
    }
    ImGui::SameLine(0, em(0.3F));
    body_row(desk, i);
    if (unfolded) {
      ImGui::Indent();
      branch(desk, children, i);
      ImGui::Unindent();
    }
    ImGui::PopID();
  }
}

// The featured bodies, each under its anchor and in order of id.
void tree(Desk& desk) {
  const Roster& roster = desk.moment.roster();
  std::vector<std::size_t> members = roster.featured;
  std::ranges::sort(members);
  Children children{{std::nullopt, {}}};
  for (const std::size_t i : members) {
    const auto anchor = roster.anchor_of(i);
    children[anchor && std::ranges::binary_search(members, *anchor) ? anchor : std::nullopt]
        .push_back(i);
  }
  branch(desk, children, std::nullopt);
}

void flat_list(Desk& desk, const std::vector<std::size_t>& indexes) {
  if (indexes.empty()) return text(tr("No bodies"), dim_colour);
  const float rows = std::min(static_cast<float>(indexes.size()), most_rows);
  ImGui::BeginChild("list", {0, rows * ImGui::GetTextLineHeightWithSpacing()});
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(indexes.size())); clipper.Step();) {
    for (int k = clipper.DisplayStart; k < clipper.DisplayEnd; ++k)
      body_row(desk, indexes[static_cast<std::size_t>(k)]);
  }
  ImGui::EndChild();
}

}  // namespace

void body_tree(Desk& desk, Column& column) {
  const Panel panel("bodies", column);
  const Roster& roster = desk.moment.roster();
  const bool entered = field("##search", tr("Search"), desk.fields.search);
  if (desk.fields.search.empty() && !roster.featured.empty()) {
    tree(desk);
    if (roster.size() == roster.featured.size()) return;
    if (!ImGui::CollapsingHeader(
            (tr("All {} bodies", count_text(std::ssize(roster.ids))) + "###all").c_str()))
      return;
  }
  const std::pair query{desk.moment.segment().roster, desk.fields.search};
  desk.fields.matches.refresh(query, true, [query] { return query.first->find(query.second); });
  const std::vector<std::size_t>& found = desk.fields.matches.value();
  flat_list(desk, found);
  if (entered && !found.empty())
    desk.ask([body = roster.ids[found[0]]](App& app) { app.view().select(body); });
}

}  // namespace orrery::client::ui
