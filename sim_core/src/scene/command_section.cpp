#include <algorithm>
#include <deque>

#include "scene/scene_parts.hpp"
#include "state/clock.hpp"

namespace orrery {
namespace {

const std::initializer_list<std::string_view> common_keys{"action", "at", "step", "fraction"};

class CommandReader {
 public:
  explicit CommandReader(const Scene& scene) : epoch_(scene.settings.epoch) {
    for (const Body& body : scene.bodies) know(body);
  }

  Command read(const Section& section) {
    const std::string action = section.need("action", section.string("action"));
    if (action == "spawn") return {when(section), spawn(section)};
    if (action == "burn") return {when(section), burn(section)};
    if (action == "delete") {
      section.allow({common_keys, {"body"}});
      return {when(section), Delete{body(section, "body")}};
    }
    if (action == "set_mass") {
      section.allow({common_keys, {"body", "mass"}});
      return {when(section),
              SetMass{body(section, "body"),
                      section.need("mass", section.amount("mass", Dimension::mass))}};
    }
    if (action == "set_step") {
      section.allow({common_keys, {"dt"}});
      const double dt = section.need("dt", section.duration("dt")).tu;
      if (dt == 0) section.fail("dt", "must not be zero");
      return {when(section), SetStep{dt}};
    }
    if (action == "set_method") {
      section.allow({common_keys, {"integrator", "forces"}});
      const SetMethod change{section.choice<Integrator>("integrator"),
                             section.choice<Forces>("forces")};
      if (!change.integrator && !change.forces) section.fail("", "give an integrator or forces");
      return {when(section), change};
    }
    section.fail("action", "expected spawn, delete, set_mass, burn, set_step or set_method, got " +
                               text::quote(action));
  }

 private:
  void know(const Body& known) {
    names_.emplace_back(known.name);
    masses_.push_back(known.mass);
  }

  [[nodiscard]] std::variant<Stamp, Duration> when(const Section& section) const {
    if (section.has("at") == section.has("step") ||
        (section.has("at") && section.has("fraction"))) {
      section.fail("", "a command needs either at, or step with an optional fraction");
    }
    if (const auto time = section.moment("at", epoch_)) return *time;
    const std::uint64_t step = section.need("step", section.count("step"));
    const double fraction = section.amount("fraction", Dimension::none).value_or(0);
    if (step >= last_step) section.fail("step", "is too large");
    if (fraction >= 1) section.fail("fraction", "must be below 1");
    return Stamp{static_cast<std::int64_t>(step), fraction};
  }

  [[nodiscard]] BodyId body(const Section& section, std::string_view key) const {
    const std::string name = section.need(key, section.string(key));
    return static_cast<BodyId>(section.at(key, [&] { return text::index_of_name(name, names_); }));
  }

  Spawn spawn(const Section& section) {
    const Draft draft =
        read_body(section, epoch_, {"action", "at", "step", "fraction", "relative"});
    if (draft.barycentre) section.fail("barycentre", "a spawned body has no satellites");
    if (std::ranges::find(names_, draft.name) != names_.end()) {
      section.fail("name", text::quote(draft.name) + " is already used");
    }
    Spawn result{{draft.name, draft.mass, draft.radius}, section.has("parent")};
    if (result.relative) result.body.parent = body(section, "parent");
    result.body.colour = draft.colour;
    result.body.traits = draft.traits;
    if (const auto* motion = std::get_if<Motion>(&draft.place)) {
      result.body.motion = *motion;
      result.relative = result.relative && section.flag("relative").value_or(true);
    } else if (const auto* orbit = std::get_if<Orbit>(&draft.place)) {
      if (section.has("relative")) section.fail("relative", "elements are always relative");
      const BodyId parent = result.body.parent.value_or(0);
      result.relative = true;
      result.body.parent = parent;
      result.body.motion =
          section.at("", [&] { return orbit->motion(masses_[parent] + draft.mass); });
    } else {
      section.fail("", "a spawn needs a position and velocity, or elements");
    }
    know(spawned_.emplace_back(result.body));
    return result;
  }

  [[nodiscard]] Burn burn(const Section& section) const {
    section.allow({common_keys, {"body", "delta_v", "prograde", "normal", "outward"}});
    const bool along_orbit =
        section.has("prograde") || section.has("normal") || section.has("outward");
    if (along_orbit == section.has("delta_v")) {
      section.fail("", "a burn needs either delta_v, or any of prograde, normal and outward");
    }
    if (const auto delta_v = section.vector("delta_v", Dimension::speed)) {
      return {body(section, "body"), *delta_v, Burn::Frame::inertial};
    }
    const auto part = [&](const char* key) {
      return section.quantity(key, Dimension::speed).value_or(0);
    };
    return {body(section, "body"),
            {part("prograde"), part("normal"), part("outward")},
            Burn::Frame::orbit};
  }

  Date epoch_;
  std::vector<std::string_view> names_;  // By id.
  std::vector<double> masses_;
  std::deque<Body> spawned_;  // Keeps their names in place.
};

}  // namespace

void read_commands(const std::vector<Section>& sections, Scene& scene) {
  if (sections.empty()) return;
  CommandReader reader(scene);
  for (const Section& section : sections) scene.commands.push_back(reader.read(section));
}

}  // namespace orrery
