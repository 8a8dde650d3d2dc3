#include <fmt/core.h>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "app/verbs.hpp"
#include "orrery/error.hpp"
#include "orrery/quantity.hpp"
#include "view/readouts.hpp"

namespace orrery::client {
namespace {

constexpr Engine stock_engine{1000, 12000, 38000, 320};
constexpr Colour stock_colour{255, 176, 96};

std::shared_ptr<const World> world_of(const App& app) {
  return app.visit().player.moment().stage().world;
}

// The selected body or, if that is no craft, the only craft.
BodyId craft_named(const App& app, const std::string& name) {
  const std::vector<BodyId> all = world_of(app)->craft_ids();
  if (all.empty()) throw InputError("there is no craft; launch adds one");
  if (name.empty() && all.size() == 1) return all[0];
  const BodyId body = body_named(app, name);
  (void)world_of(app)->craft(body);
  return body;
}

std::string launch(App& app, const std::string& text) {
  const auto parts = split_operands(text, 2, "NAME, ALTITUDE, such as Ares, 300 km");
  Visit& visit = app.visit();
  const Moment moment = visit.player.moment();
  const Roster& roster = moment.roster();
  const auto parent = visit.followed();
  if (!parent || roster.masses[*parent] == 0)
    throw InputError("follow the body that it is to orbit");
  const double altitude = parse_quantity(parts[1], Dimension::length);
  if (altitude <= 0) throw InputError("the altitude must be above zero");
  const double radius = roster.radii[*parent] + altitude;
  Body body{.name = parts[0], .parent = roster.ids[*parent], .colour = stock_colour};
  body.motion = moment.motion(*parent) +
                Motion{{radius, 0, 0}, {0, std::sqrt(roster.masses[*parent] / radius), 0}};
  add_body(visit, std::move(body), Craft{stock_engine});
  return "";
}

std::string order(App& app, const std::string& text) {
  SetOrders change{craft_named(app, ""), {}};
  std::size_t begin = 0;
  char quote = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const bool opens =
        quote == 0 && (text[at] == '"' || text[at] == '\'') && (at == 0 || text[at - 1] == ' ');
    if (opens || (quote != 0 && text[at] == quote)) quote = opens ? text[at] : '\0';
    if (at < text.size() && (text[at] != ';' || quote != 0)) continue;
    const std::string words = boost::trim_copy(text.substr(begin, at - begin));
    if (!words.empty()) change.orders.push_back(parse_order(words, *world_of(app)));
    begin = at + 1;
  }
  app.visit().edit(change);
  return "";
}

std::string thrust(App& app, const std::string& text) {
  constexpr std::array<std::pair<std::string_view, Vec3>, 4> ways{{{"prograde", {1, 0, 0}},
                                                                   {"retrograde", {-1, 0, 0}},
                                                                   {"normal", {0, 1, 0}},
                                                                   {"outward", {0, 0, 1}}}};
  const auto* way = std::ranges::find_if(
      ways, [&](const auto& each) { return boost::iends_with(text, each.first); });
  const bool named = way != ways.end();
  const double speed = parse_quantity(text.substr(0, text.size() - (named ? way->first.size() : 0)),
                                      Dimension::speed);
  app.visit().edit(Thrust{craft_named(app, ""), speed * (named ? way->second : ways[0].second),
                          Burn::Frame::orbit});
  return "";
}

std::string set_manual(App& app, const std::string& name, bool manual) {
  app.visit().edit(SetManual{craft_named(app, name), manual});
  return "";
}

std::string describe(App& app, const std::string& name) {
  const BodyId id = craft_named(app, name);
  const auto world = world_of(app);
  const CraftStatus status = world->craft(id);
  std::string text = name_of_body(app, id) + (status.reason.empty() ? "" : " ") + status.reason;
  for (const auto& [label, value] : craft_facts(status, world->settings().epoch))
    text += fmt::format("\n{}: {}", label, value);
  for (std::size_t k = 0; k < status.craft.orders.size(); ++k)
    text += fmt::format("\nOrder {}{}: {}", k + 1, k == status.order ? ", active" : "",
                        to_string(status.craft.orders[k], *world));
  return text;
}

std::string windows(App& app, const std::string& name) {
  const auto world = world_of(app);
  const BodyId craft = craft_named(app, "");
  const BodyId target = body_named(app, name);
  Goal goal{world->body(target).mass > 0 ? Goal::Kind::transfer : Goal::Kind::rendezvous, target};
  for (const Order& standing : world->craft(craft).craft.orders) {
    if (standing.goal.target == target && standing.goal.point == 0) goal = standing.goal;
  }
  const auto grid =
      std::async(std::launch::async, [=] {
        // A little over one cycle, so that no window is cut in two for good.
        const Porkchop cycle = porkchop(*world, craft, goal, {.departures = 0});
        return porkchop(*world, craft, goal,
                        {cycle.first, std::lerp(cycle.first, cycle.last, 1.25), 0, 0, 150, 90});
      }).share();
  app.windows = {craft, goal,
                 fmt::format("{} to {}", name_of_body(app, craft), name_of_body(app, target)),
                 grid};
  app.layers[Layer::windows] = true;
  app.in_background([=] {
    try {
      return "The cheapest window. " +
             cell_text(grid.get(), cheapest_cell(grid.get()), world->settings().epoch);
    } catch (const InputError& error) {
      return fmt::format("There is no window: {}", error.what());
    }
  });
  return "";
}

std::string signal(App& app, const std::string& text) {
  app.visit().player.act(Signal{text});
  return "";
}

}  // namespace

std::vector<Verb> craft_verbs() {
  using Text = const std::string&;
  return {
      {"launch", "NAME, ALTITUDE", "Add a craft on a circle around the followed body", launch},
      {"order", "ORDER[; ORDER...]", "Give the craft new orders, such as transfer to Mars", order},
      {"thrust", "SPEED [WAY]", "Run its engine by hand: prograde, retrograde, normal or outward",
       thrust},
      {"takeover", "[NAME]", "Switch its autopilot off",
       [](App& app, Text name) { return set_manual(app, name, true); }},
      {"handback", "[NAME]", "Switch it on again",
       [](App& app, Text name) { return set_manual(app, name, false); }},
      {"craft", "[NAME]", "Give its fuel, plan and orders", describe},
      {"windows", "NAME", "Find its launch windows to a body", windows},
      {"next", "", "Go on with the lesson", [](App& app, Text) { return signal(app, "next"); }},
      {"answer", "TEXT", "Answer the lesson, or signal to a script", signal},
  };
}

}  // namespace orrery::client
