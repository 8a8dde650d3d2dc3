#include <fmt/format.h>

#include <boost/algorithm/string.hpp>

#include "app/verbs.hpp"
#include "orrery/error.hpp"
#include "orrery/quantity.hpp"
#include "view/readouts.hpp"
#include "words/language.hpp"

namespace orrery::client {
namespace {

constexpr Engine stock_engine{1000, 12000, 38000, 320};
constexpr Colour stock_colour{255, 176, 96};

void launch(App& app, const std::string& text) {
  const auto parts = split_operands(text, 2, tr("NAME, ALTITUDE, such as Ares, 300 km"));
  launch_craft(app, parts[0], parts[1]);
}

// Orders are English, but may name a body as it is shown.
std::string with_own_names(const App& app, const std::string& order) {
  std::vector<std::string> words;
  boost::split(words, order, boost::is_any_of(" "));
  for (std::string& word : words) word = app.visit().roster().own_name(word);
  return fmt::to_string(fmt::join(words, " "));
}

void order(App& app, const std::string& text) {
  refuse_thousands(text);
  SetOrders change{craft_named(app, ""), {}};
  std::size_t begin = 0;
  char quote = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const bool opens =
        quote == 0 && (text[at] == '"' || text[at] == '\'') && (at == 0 || text[at - 1] == ' ');
    if (opens || (quote != 0 && text[at] == quote)) quote = opens ? text[at] : '\0';
    if (at < text.size() && (text[at] != ';' || quote != 0)) continue;
    const std::string words = boost::trim_copy(text.substr(begin, at - begin));
    if (!words.empty())
      change.orders.push_back(parse_order(with_own_names(app, words), *world_of(app)));
    begin = at + 1;
  }
  app.visit().edit(change);
}

void thrust(App& app, const std::string& text) {
  constexpr std::array<std::pair<std::string_view, Vec3>, 4> ways{{{"prograde", {1, 0, 0}},
                                                                   {"retrograde", {-1, 0, 0}},
                                                                   {"normal", {0, 1, 0}},
                                                                   {"outward", {0, 0, 1}}}};
  const auto* way = std::ranges::find_if(
      ways, [&](const auto& each) { return boost::iends_with(text, each.first); });
  const bool named = way != ways.end();
  const double speed = read_quantity(text.substr(0, text.size() - (named ? way->first.size() : 0)),
                                     Dimension::speed);
  app.visit().edit(Thrust{craft_named(app, ""), speed * (named ? way->second : ways[0].second),
                          Burn::Frame::orbit});
}

void describe(App& app, const std::string& name) {
  const BodyId id = craft_named(app, name);
  app.answer(name_of_body(app, id) + lines_of(describe_craft(app, id)));
}

}  // namespace

BodyId craft_named(const App& app, const std::string& name) {
  const std::vector<BodyId> all = world_of(app)->craft_ids();
  if (all.empty()) throw InputError(tr("there is no craft; launch adds one"));
  if (name.empty() && all.size() == 1) return all[0];
  const auto own = name.empty() ? app.view().craft : std::nullopt;
  const BodyId body = own ? *own : body_named(app, name);
  (void)world_of(app)->craft(body);
  return body;
}

void launch_craft(App& app, const std::string& name, const std::string& altitude) {
  Visit& visit = app.visit();
  const Moment moment = visit.player.moment();
  const Roster& roster = moment.roster();
  const auto parent = visit.view().followed();
  if (!parent || roster.masses[*parent] == 0)
    throw InputError(tr("follow the body that it is to orbit"));
  const double height = read_quantity(altitude, Dimension::length);
  if (height <= 0) throw InputError(tr("the altitude must be above zero"));
  const double radius = roster.radii[*parent] + height;
  Body body{.name = name, .parent = roster.ids[*parent], .colour = stock_colour};
  body.motion = moment.motion(*parent) +
                Motion{{radius, 0, 0}, {0, std::sqrt(roster.masses[*parent] / radius), 0}};
  add_body(visit, std::move(body), Craft{stock_engine});
}

Facts describe_craft(const App& app, BodyId craft) {
  const auto world = world_of(app);
  const CraftStatus status = world->craft(craft);
  Facts facts = craft_facts(status, world->settings().epoch);
  if (!status.reason.empty())
    facts.insert(facts.begin(),
                 {tr("Latest decision"), name_of_body(app, craft) + ' ' + tr(status.decision)});
  for (std::size_t k = 0; k < status.craft.orders.size(); ++k) {
    facts.emplace_back(k == status.order ? tr("Order {}, active", k + 1) : tr("Order {}", k + 1),
                       to_string(status.craft.orders[k], *world));
  }
  return facts;
}

void find_windows(App& app, BodyId target) {
  const auto world = world_of(app);
  const BodyId craft = craft_named(app, "");
  const Goal goal = goal_for(*world, craft, target);
  const auto grid =
      std::async(std::launch::async, [=] {
        // A little over one cycle, so that no window is cut in two for good.
        const Porkchop cycle = porkchop(*world, craft, goal, {.departures = 0});
        return porkchop(*world, craft, goal,
                        {cycle.first, std::lerp(cycle.first, cycle.last, 1.25), 0, 0, 150, 90});
      }).share();
  app.windows = {craft, goal,
                 tr("{} on the way to {}", name_of_body(app, craft), name_of_body(app, target)),
                 grid};
  app.shown(Layer::windows) = true;
  app.in_background([=] {
    try {
      return tr("The cheapest window. {}",
                cell_text(grid.get(), cheapest_cell(grid.get()), world->settings().epoch));
    } catch (const InputError& error) {
      return tr("There is no window: {}", tr(error.message()));
    }
  });
}

std::vector<Verb> craft_verbs() {
  return {
      {"launch", "NAME, ALTITUDE", N_("Add a craft on a circle around the followed body"), launch},
      {"order", "ORDER[; ORDER...]", N_("Give the craft new orders, such as transfer to Mars"),
       order},
      {"thrust", "SPEED [WAY]",
       N_("Run the craft's engine by hand: prograde, retrograde, normal or outward"), thrust},
      {"takeover", "[NAME]", N_("Switch a craft's autopilot off"),
       [](App& app, Operands name) {
         app.visit().edit(SetManual{craft_named(app, name), true});
       }},
      {"handback", "[NAME]", N_("Switch a craft's autopilot on again"),
       [](App& app, Operands name) {
         app.visit().edit(SetManual{craft_named(app, name), false});
       }},
      {"craft", "[NAME]", N_("Give a craft's fuel, plan and orders"), describe},
      {"windows", "NAME", N_("Find the craft's launch windows to a body"),
       [](App& app, Operands name) { find_windows(app, body_named(app, name)); }},
  };
}

}  // namespace orrery::client
