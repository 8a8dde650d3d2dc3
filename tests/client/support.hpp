#pragma once

#include <filesystem>

#include "app/controls.hpp"
#include "app/verbs.hpp"
#include "catch.hpp"
#include "orrery/dump.hpp"
#include "orrery/error.hpp"
#include "orrery/run.hpp"

namespace orrery::client::test {

using Catch::Contains;
using Catch::WithinAbs;
using Catch::WithinRel;

inline constexpr double km = 1 / units::au_km;
inline constexpr double metre = km / 1000;

struct Folder {
  Folder() {
    path = std::filesystem::temp_directory_path() / "orrery-XXXXXX";
    REQUIRE(mkdtemp(path.data()) != nullptr);
  }
  ~Folder() { std::filesystem::remove_all(path); }
  std::string path;
};

inline Scene scene_of(std::vector<Body> bodies, double dt) {
  Scene scene;
  scene.settings.dt = dt;
  scene.settings.integrator = Integrator::verlet;
  scene.bodies = std::move(bodies);
  return scene;
}

// A massless planet on the unit circle, so that its angle is the time.
inline Scene circle(double dt) {
  return scene_of({{"Star", 1, 0.005}, {"Planet", 0, 1e-5, {{1, 0, 0}, {0, 1, 0}}, 0}}, dt);
}

// Each line, to its end.
inline void type(App& app, std::initializer_list<std::string> lines) {
  for (const std::string& line : lines) {
    app.settle();
    take_line(app, line);
    app.settle();
    app.view().camera.arrive();
  }
}

inline std::unique_ptr<App> opened(Scene scene, const PlayerOptions& options = {}) {
  const Itinerary itinerary = itinerary_of(scene, false);
  auto app = std::make_unique<Client>(std::move(scene), itinerary, options);
  app->settle();
  return app;
}

// All that was told since the last call, as lines.
inline std::string heard(App& app) {
  std::string all;
  for (const Announcement& message : app.take_messages()) all += message.text + '\n';
  return all;
}

struct InGerman {
  InGerman() { use_language("de"); }
  ~InGerman() { use_language("en"); }
};

inline std::string hash_of(const App& app) { return hash(app.visit().player.exact_world()); }

// As the headless program runs it.
inline World run_to_end(const Scene& scene) {
  std::optional<World> last;
  for (Run run(scene, {}); !run.done();) {
    if (const World* sample = run.advance()) last = *sample;
  }
  return std::move(last).value();
}

inline std::size_t index_of(const App& app, const std::string& name) {
  return app.visit().player.moment().roster().index_of(body_named(app, name)).value();
}

inline Vec3 position_of(const App& app, const std::string& name) {
  return app.visit().player.moment().position(index_of(app, name));
}

// The phrases in a message that have words, and that the language leaves as they are.
inline std::vector<std::string> untranslated(const Message& message) {
  std::vector<std::string> all;
  const bool has_words =
      std::ranges::any_of(message.words, [](char c) { return c >= 'a' && c <= 'z'; });
  if (message.type == Message::Type::phrase && has_words &&
      tr(message.words.c_str()) == message.words)
    all.push_back(message.words);
  for (const Message& argument : message.arguments)
    std::ranges::move(untranslated(argument), std::back_inserter(all));
  return all;
}

}  // namespace orrery::client::test
