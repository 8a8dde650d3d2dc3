#include "app/verbs.hpp"
#include "orrery/error.hpp"
#include "orrery/quantity.hpp"

namespace orrery::client {
namespace {

std::string spawn(App& app, const std::string& text) {
  const auto parts =
      split_operands(text, 3, "NAME, MASS, DISTANCE, such as Vulcan, 1 mearth, 0.2 au");
  Visit& visit = app.visit();
  const Moment moment = visit.player.moment();
  const Roster& roster = moment.roster();
  Body body = new_body(visit, parse_quantity(parts[1], Dimension::mass));
  body.name = parts[0];
  const double distance = parse_quantity(parts[2], Dimension::length);
  if (body.mass < 0 || distance < 0)
    throw InputError("the mass and the distance must not be negative");
  body.motion = visit.focus() + Motion{{distance, 0, 0}, {}};
  if (const auto parent = visit.followed(); parent && roster.masses[*parent] > 0 && distance > 0) {
    body.parent = roster.ids[*parent];
    body.motion.velocity.y += std::sqrt((roster.masses[*parent] + body.mass) / distance);
  }
  add_body(visit, std::move(body));
  return "";
}

std::string burn(App& app, const std::string& text) {
  app.visit().edit(Burn{
      body_named(app, ""), {parse_quantity(text, Dimension::speed), 0, 0}, Burn::Frame::orbit});
  return "";
}

std::string mass(App& app, const std::string& text) {
  app.visit().edit(SetMass{body_named(app, ""), parse_quantity(text, Dimension::mass)});
  return "";
}

std::string remove(App& app, const std::string& name) {
  app.visit().edit(Delete{body_named(app, name)});
  return "";
}

}  // namespace

std::vector<Verb> edit_verbs() {
  return {
      {"spawn", "NAME, MASS, DISTANCE", "Add a body on a circle around the followed one", spawn},
      {"burn", "SPEED", "Push the selected body prograde, or retrograde if negative", burn},
      {"mass", "MASS", "Change the selected body's mass", mass},
      {"delete", "[NAME]", "Remove a body", remove},
  };
}

}  // namespace orrery::client
