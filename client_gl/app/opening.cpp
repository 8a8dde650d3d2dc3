#include "app/opening.hpp"

#include "orrery/archive.hpp"
#include "orrery/error.hpp"
#include "words/retelling.hpp"

namespace orrery::client {

Itinerary archive_itinerary(const std::string& path, Scene& scene) {
  const Archive archive(path);
  // Its commands stay in the scene, as they are in the records.
  scene.view.opens_at = View::Opening::start;
  for (std::size_t index = archive.size(); index-- > 0;) {
    try {
      const Record record = archive.record(index);
      const bool by_time = std::holds_alternative<Duration>(record.end);
      if (record.last && !by_time) {
        scene.end = record.end;
      } else if (by_time || scene.start) {
        scene.end = record.sample().date();
      } else {
        scene.end = record.stamp;
      }
      return {.start = scene.start, .to_end = true, .archive = path};
    } catch (const InputError& error) {
      scene.warnings.emplace_back(error.what());
    }
  }
  return {.start = scene.start};
}

void open_named(App& app, const std::string& name) {
  const bool archived = is_archive(name);
  Scene scene = archived ? Archive(name).scene() : load_scene(name);
  if (archived) scene.warnings = Archive(name).notices();
  const Itinerary itinerary =
      archived ? archive_itinerary(name, scene) : itinerary_of(scene, app.live);
  for (const std::string& warning : scene.warnings)
    app.tell(Message::Kind::problem, retold(warning));
  app.open(std::move(scene), itinerary);
}

}  // namespace orrery::client
