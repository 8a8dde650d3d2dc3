#include <fmt/core.h>

#include <boost/algorithm/string/predicate.hpp>

#include "ui/desk.hpp"
// This header needs imgui.h before it.
#include <imgui_stdlib.h>

namespace orrery::client::ui {
namespace {

constexpr std::size_t most_bodies = 6;
constexpr std::size_t most_rows = 12;

struct Offer {
  std::string words;
  std::string note;
  ImU32 dot = 0;
  std::function<void(App&)> request{};  // Empty if more has to be typed.
  std::string completion{};
};

Offer offer_of(const Verb& verb, const std::string& line) {
  Offer offer{fmt::format("{} {}", verb.name, verb.operands), std::string(verb.help)};
  const bool whole = line.size() > verb.name.size() + 1;
  if (whole || verb.operands.empty() || verb.operands[0] == '[') {
    offer.request = [text = whole ? line : std::string(verb.name)](App& app) {
      perform(app, text);
    };
  } else {
    offer.completion = fmt::format("{} ", verb.name);
  }
  return offer;
}

// A command typed in full, then bodies, and then the commands that begin with the text.
std::vector<Offer> offers_for(Desk& desk, const std::string& line) {
  const std::string first = line.substr(0, line.find(' '));
  std::vector<Offer> offers;
  for (const Verb& verb : all_verbs()) {
    if (boost::iequals(verb.name, first)) offers.push_back(offer_of(verb, line));
  }
  const Roster& roster = desk.moment.roster();
  std::vector<std::size_t> found;
  if (!line.empty()) found = find_bodies(desk.moment, line, desk.fields.palette_matches);
  const auto shown =
      found.begin() + static_cast<std::ptrdiff_t>(std::min(found.size(), most_bodies));
  std::ranges::partial_sort(found, shown, {}, [&](std::size_t i) {
    return std::tuple(!boost::istarts_with(roster.names[i], line),
                      roster.names[i].size() != line.size(), i);
  });
  for (auto i = found.begin(); i != shown; ++i) {
    offers.push_back({roster.names[*i], "Fly to it", packed(roster.colours[*i]),
                      [body = roster.ids[*i]](App& app) {
                        app.visit().select(body);
                        app.visit().approach(body);
                      }});
  }
  for (const Verb& verb : all_verbs()) {
    if (offers.size() < most_rows && verb.name.size() > line.size() &&
        boost::istarts_with(verb.name, line))
      offers.push_back(offer_of(verb, line));
  }
  return offers;
}

}  // namespace

void palette(Desk& desk) {
  Fields& fields = desk.fields;
  const bool was_open = std::exchange(fields.palette_open, desk.app.layers[Layer::palette]);
  if (!fields.palette_open) return fields.palette.clear();
  ImGui::SetNextWindowFocus();
  ImGui::SetNextWindowBgAlpha(1);
  const Panel panel("palette", {ImGui::GetIO().DisplaySize.x / 2, em(4)}, {0.5F, 0}, em(44));
  if (!was_open) {
    ImGui::SetKeyboardFocusHere();
    desk.wants_keyboard = true;
    fields.palette_row = 0;
  }
  ImGui::SetNextItemWidth(-FLT_MIN);
  const auto keep_typing = [](ImGuiInputTextCallbackData* data) {
    data->SelectionStart = data->SelectionEnd = data->CursorPos = data->BufTextLen;
    return 0;
  };
  const bool just_completed = ImGui::GetFrameCount() <= fields.palette_completed + 3;
  const bool entered =
      ImGui::InputTextWithHint("##line", "A body or a command", &fields.palette,
                               ImGuiInputTextFlags_EnterReturnsTrue |
                                   (just_completed ? ImGuiInputTextFlags_CallbackAlways : 0),
                               keep_typing);
  if (ImGui::IsItemEdited() && !entered) fields.palette_row = 0;

  const std::vector<Offer> offers = offers_for(desk, fields.palette);
  const auto count = static_cast<int>(offers.size());
  fields.palette_row += static_cast<int>(ImGui::IsKeyPressed(ImGuiKey_DownArrow)) -
                        static_cast<int>(ImGui::IsKeyPressed(ImGuiKey_UpArrow));
  fields.palette_row = std::clamp(fields.palette_row, 0, std::max(count - 1, 0));
  for (int k = 0; k < count; ++k) {
    const Offer& offer = offers[static_cast<std::size_t>(k)];
    if (!row(k, offer.words, offer.dot, k == fields.palette_row, offer.note) &&
        !(entered && k == fields.palette_row))
      continue;
    if (offer.request) {
      desk.hide(Layer::palette);
      desk.ask(offer.request);
    } else {
      fields.palette = offer.completion;
      fields.palette_open = false;  // So that it takes the keyboard again.
      fields.palette_completed = ImGui::GetFrameCount();
    }
  }
  if (offers.empty()) text("No body or command has this name.", dim_colour);
  const bool clicked_away = ImGui::IsMouseClicked(0) &&
                            !ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  if (ImGui::IsKeyPressed(ImGuiKey_Escape) || clicked_away || (entered && offers.empty()))
    desk.hide(Layer::palette);
  if (entered && offers.empty()) desk.ask(fields.palette);
}

}  // namespace orrery::client::ui
