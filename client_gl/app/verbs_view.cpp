#include <fmt/format.h>

#include <boost/algorithm/string/predicate.hpp>

#include "app/verbs.hpp"
#include "orrery/error.hpp"
#include "orrery/quantity.hpp"
#include "view/readouts.hpp"

namespace orrery::client {
namespace {

constexpr std::size_t most_listed = 100;

std::string select(App& app, const std::string& name) {
  app.visit().select(name.empty() ? std::nullopt : std::optional(body_named(app, name)));
  return name.empty() ? "" : "Selected " + name_of_body(app, body_named(app, name));
}

std::string follow(App& app, const std::string& name) {
  const BodyId body = body_named(app, name);
  app.visit().select(body);
  app.visit().follow(body);
  return "Following " + name_of_body(app, body);
}

std::string go(App& app, const std::string& name) {
  std::string answer = follow(app, name);
  app.visit().approach(body_named(app, name));
  return answer;
}

std::string overview(App& app, const std::string& /*operands*/) {
  app.visit().overview();
  return "";
}

std::string distance(App& app, const std::string& text) {
  const double length = parse_quantity(text, Dimension::length);
  if (length <= 0) throw InputError("the distance must be above zero");
  app.visit().camera.zoom_to(length);
  return "";
}

Vec3 read_direction(const std::string& text) {
  const auto parts = split_operands(text, 2, "LATITUDE, LONGITUDE in degrees");
  const double latitude = parse_quantity(parts[0], Dimension::none);
  if (std::abs(latitude) > 90) throw InputError("a latitude lies between -90 and 90");
  return toward(parse_quantity(parts[1], Dimension::none) * degree, latitude * degree);
}

std::string above(App& app, const std::string& text) {
  const Moment moment = app.visit().player.moment();
  const auto i = app.visit().followed();
  if (!i) throw InputError("no body is followed");
  app.visit().camera.look_from(
      pose_of(moment.roster().names[*i], moment.date()).axes.to_world(read_direction(text)));
  return "";
}

std::string from(App& app, const std::string& text) {
  const auto turning = app.visit().player.moment().frame(app.visit().frame());
  app.visit().camera.look_from((turning ? turning->axes : Basis{}).to_world(read_direction(text)));
  return "";
}

std::string frame(App& app, const std::string& text) {
  if (text.empty()) {
    app.visit().turn_with(std::nullopt);
    return "The frame is fixed to the stars";
  }
  const auto names = split_operands(text, 2, "two names with a comma between them");
  const Pair pair{body_named(app, names[0]), body_named(app, names[1])};
  if (pair.first == pair.second) throw InputError("a frame needs two different bodies");
  app.visit().turn_with(pair);
  return fmt::format("The frame turns with {} and {}", name_of_body(app, pair.first),
                     name_of_body(app, pair.second));
}

bool& layer_named(App& app, const std::string& name) {
  std::vector<std::string_view> names;
  for (const LayerName& entry : layer_names) {
    if (boost::iequals(entry.name, name)) return app.layers[entry.layer];
    names.push_back(entry.name);
  }
  throw InputError(
      fmt::format("there is no layer \"{}\"; expected one of {}", name, fmt::join(names, ", ")));
}

std::string set_layer(App& app, const std::string& name, bool shown) {
  layer_named(app, name) = shown;
  return "";
}

std::string toggle(App& app, const std::string& name) {
  bool& shown = boost::iequals(name, "pause") ? app.visit().player.paused : layer_named(app, name);
  shown = !shown;
  return "";
}

std::string info(App& app, const std::string& name) {
  const Moment moment = app.visit().player.moment();
  const std::size_t i = moment.roster().index_of(body_named(app, name)).value();
  std::string text = moment.roster().names[i];
  for (const Facts& facts : {state_facts(moment, i), orbit_facts(moment, i)}) {
    for (auto [label, value] : facts) {
      std::ranges::replace(value, '\n', ' ');
      text += fmt::format("\n{}: {}", label, value);
    }
  }
  return text;
}

std::string list(App& app, const std::string& part) {
  const Moment moment = app.visit().player.moment();
  std::vector<std::string_view> names;
  std::size_t count = 0;
  for (const std::string& name : moment.roster().names) {
    if (boost::icontains(name, part) && ++count <= most_listed) names.emplace_back(name);
  }
  if (count == 0) return "No bodies";
  return fmt::format("{}{}", fmt::join(names, ", "),
                     count > most_listed ? fmt::format(" and {} more", count - most_listed) : "");
}

}  // namespace

std::vector<Verb> view_verbs() {
  using Text = const std::string&;
  return {
      {"select", "[NAME]", "Select a body, or none", select},
      {"follow", "[NAME]", "Keep a body in the middle", follow},
      {"go", "[NAME]", "Fly to a body's lit side", go},
      {"overview", "", "Fly out to see the whole scene", overview},
      {"distance", "LENGTH", "Set the camera's distance", distance},
      {"above", "LAT, LON", "Look down on a place of the followed body", above},
      {"from", "LAT, LON", "Look from a direction in the ecliptic or the turning frame", from},
      {"frame", "[NAME, NAME]", "Turn with two bodies, or stop doing so", frame},
      {"show", "LAYER", "Show an overlay or a panel",
       [](App& app, Text name) { return set_layer(app, name, true); }},
      {"hide", "LAYER", "Hide one",
       [](App& app, Text name) { return set_layer(app, name, false); }},
      {"toggle", "LAYER|pause", "Switch one on or off", toggle},
      {"info", "[NAME]", "Give a body's state and orbit", info},
      {"list", "[TEXT]", "Name the bodies, or those with this in their names", list},
  };
}

}  // namespace orrery::client
