#include "scene/scene_parts.hpp"

namespace orrery {

Watch make_watch(const Scene& scene, Watch::Kind kind, const std::string& body,
                 const std::string& other) {
  std::vector<const Body*> bodies;
  bodies.reserve(scene.bodies.size());
  for (const Body& each : scene.bodies) bodies.push_back(&each);
  for (const Command& command : scene.commands) {
    if (const auto* spawn = std::get_if<Spawn>(&command.action)) bodies.push_back(&spawn->body);
  }
  std::vector<std::string_view> names;
  names.reserve(bodies.size());
  for (const Body* each : bodies) names.emplace_back(each->name);
  const auto id = static_cast<BodyId>(text::index_of_name(body, names));
  std::optional<BodyId> second = kind == Watch::Kind::apsides ? bodies[id]->parent : std::nullopt;
  if (!other.empty()) second = static_cast<BodyId>(text::index_of_name(other, names));
  if (!second || *second == id)
    throw InputError("the watch needs a second body beside " + text::quote(body));
  return {kind, id, *second};
}

void read_watches(const std::vector<Section>& sections, Scene& scene) {
  for (const Section& section : sections) {
    section.allow({{"kind", "body", "other", "within"}});
    const Watch::Kind kind = section.need("kind", section.choice<Watch::Kind>("kind"));
    const std::string body = section.need("body", section.string("body"));
    const std::string other = section.string("other").value_or("");
    Watch watch = section.at("", [&] { return make_watch(scene, kind, body, other); });
    watch.within = section.amount("within", Dimension::length).value_or(0);
    scene.settings.watches.push_back(watch);
  }
}

}  // namespace orrery
