#include <random>

#include "app/controls.hpp"
#include "app/verbs.hpp"
#include "support.hpp"
#include "view/bodies.hpp"
#include "view/labels.hpp"

namespace orrery::client::test {
namespace {

using Kind = Input::Kind;

// A display at 150%.
constexpr Viewport scaled{1500, 900, 1000, 600, 1.5};

// Looks down on the origin from the distance at which 1 au spans 100 window units.
void look_down(App& app) {
  type(app, {"follow Star", "select", "from 90, -90"});
  app.view().camera.zoom_to(3 / std::tan(field_of_view / 2));
  app.view().camera.arrive();
  app.compose(scaled, true);
}

void drag(App& app, const WindowPoint& from, const WindowPoint& to, double notches = 0) {
  Controls controls;
  controls.handle(app, {Kind::press, from});
  controls.handle(app, {Kind::move, to});
  controls.handle(app, {.kind = Kind::wheel, .at = to, .notches = notches});
  controls.handle(app, {Kind::release, to});
  app.settle();
}

std::optional<std::size_t> click(App& app, const WindowPoint& at) {
  drag(app, at, at);
  return app.view().selected();
}

}  // namespace

TEST_CASE("a ray and a projection undo each other") {
  Camera camera;
  camera.turn_by(0.7, -0.9);
  camera.update(10, {30, -4, 1}, {}, 0);
  const Eye eye = camera.eye(scaled);
  CHECK(gap(eye.project(eye.sight({30, -4, 1})).value(), {750, 450}) < 1e-9);
  CHECK(gap(eye.project(3 * eye.ray({20, 811})).value(), {20, 811}) < 1e-9);
  CHECK_THAT(dot(eye.ray({750, 0}), eye.ray({750, 900})),
             WithinAbs(std::cos(field_of_view), 1e-12));
  CHECK_FALSE(eye.project(eye.axes.z));
}

TEST_CASE("zoom is smooth from hundreds of au to metres, at any frame rate") {
  const auto after = [](int frames, double seconds) {
    Camera camera;
    camera.zoom_to(500);
    camera.arrive();
    camera.zoom_to(3 * metre);
    for (int frame = 0; frame < frames; ++frame) {
      const double before = camera.eye({}).distance();
      camera.update(seconds / frames, {}, {}, 0);
      REQUIRE(camera.eye({}).distance() <= before);
    }
    return camera.eye({}).distance();
  };
  CHECK_THAT(after(3, 0.1), WithinRel(after(24, 0.1), 1e-9));
  CHECK(after(1, 0.01) > 1);
  CHECK_THAT(after(180, 3), WithinRel(3 * metre, 1e-6));
}

TEST_CASE("a flight starts where the camera is, keeps in touch with its way, and arrives") {
  Camera camera;
  camera.zoom_to(1e4 * km);
  camera.arrive();
  const Vec3 target{30, 0, 0};
  camera.fly_to(target, 20 * metre);
  for (int frame = 0; frame < 4000; ++frame) {
    const Eye before = camera.eye({});
    camera.update(1e-3, target, {}, 0);
    REQUIRE(norm(camera.eye({}).focus - before.focus) < 0.1 * before.distance());
  }
  CHECK(camera.eye({}).focus == target);
  CHECK_THAT(camera.eye({}).distance(), WithinRel(20 * metre, 1e-9));
}

TEST_CASE("the camera stays outside the body that it follows") {
  Client app(circle(0.01), {}, {});
  type(app, {"follow Planet", "distance 1 m"});
  app.update(1);
  CHECK(app.view().eye({}).distance() > 1e-5);
}

TEST_CASE("picking is right at 150%") {
  Client app(circle(0.01), {}, {});
  look_down(app);
  CHECK(click(app, {600, 300}) == 1);
  CHECK(click(app, {500, 300}) == 0);
  CHECK(click(app, {608, 306}) == 1);
  CHECK_FALSE(click(app, {625, 300}));
  CHECK_FALSE(click(app, {900, 450}));  // Where the planet is in pixels.
}

TEST_CASE("a body behind a globe can be neither picked nor labelled") {
  Client app(scene_of({{"Star", 1e-9, 1}, {"Behind", 0, 0.01, {{0.5, 0, -3}, {}}}}, 0.01), {}, {});
  look_down(app);
  const Picture& picture = app.composer().picture();
  CHECK(std::ranges::count(picture.labels, "Behind", &Label::text) == 0);
  const PixelPoint at = picture.eye.project(picture.eye.sight({0.5, 0, -3})).value();
  CHECK(click(app, {at.x / 1.5, at.y / 1.5}) == 0);
}

TEST_CASE("a drag spawns under the cursor, with the followed body's velocity plus the drag") {
  Scene scene = circle(0.01);
  scene.bodies[0].motion.velocity = {0, 0, 0.25};
  Client app(scene, {}, {});
  look_down(app);
  type(app, {"show spawner"});
  const double mass = app.spawner.mass;
  drag(app, {500, 100}, {390, 100}, 3);  // As long as a circular orbit needs.
  const Body body = app.visit().player.exact_world().body(2);
  CHECK(norm(body.motion.position - Vec3{0, 2, 0}) < 1e-9);
  CHECK(norm(body.motion.velocity - Vec3{-std::sqrt(0.5), 0, 0.25}) < 0.03);
  CHECK_THAT(body.motion.velocity.z, WithinAbs(0.25, 1e-12));
  CHECK_THAT(body.mass, WithinRel(10 * mass, 1e-12));
  CHECK(app.view().selected() == 2);
}

TEST_CASE("the swarm is where the moment has it, even metres from the eye") {
  SceneOptions options;
  options.count = 1003;
  Client app(load_scene("belt", options), {}, {});
  const Roster roster = app.visit().player.moment().roster();
  type(app, {"run 5.3 d", "follow " + roster.names[700],
             std::string("distance ") + GENERATE("5 m", "1000 km", "10 au")});
  const Picture& picture = app.compose(scaled, true);
  REQUIRE(picture.swarm.size() == roster.size());
  for (std::size_t i = 0; i < roster.size(); ++i) {
    const glm::vec3 expected =
        picture.eye.narrow(picture.eye.sight(app.visit().player.moment().position(i)));
    REQUIRE(glm::distance(picture.swarm[i], expected) < 1e-4F * glm::length(expected));
  }
}

TEST_CASE("a body of the swarm becomes a globe from close by") {
  SceneOptions options;
  options.count = 2000;
  Client app(load_scene("disk", options), {}, {});
  const Roster roster = app.visit().player.moment().roster();
  const std::size_t i = roster.size() - GENERATE(1U, 700U);
  REQUIRE(std::ranges::count(roster.featured, i) == 0);
  type(app, {"run 1.3 d", "go " + roster.names[i]});
  CHECK(std::ranges::count(app.compose(scaled, true).globes, roster.names[i], &Globe::name) == 1);
}

TEST_CASE("the osculating orbit that is drawn is the conic") {
  const double e = GENERATE(0.0, 0.9, 1.5);
  Scene scene = circle(1e-4);
  scene.bodies[1].motion = {{0, 1, 0}, {-1, e, 0}};  // On the conic r + e x = 1.
  Client app(scene, {}, {});
  app.view().overlays = {Layer::orbits};
  look_down(app);
  const Picture& picture = app.composer().picture();
  REQUIRE(picture.segments.size() > 20);
  for (const LineSegment& segment : picture.segments) {
    const glm::dvec3 point = picture.eye.distance() * glm::dvec3(segment.to);
    REQUIRE_THAT(std::hypot(point.x, point.y) + e * point.x, WithinAbs(1, 1e-4));
  }
}

TEST_CASE("labels overlap neither each other nor a panel") {
  std::mt19937 random(9);
  std::vector<Label> labels;
  labels.reserve(300);
  for (int i = 0; i < 300; ++i) {
    labels.push_back({std::string(1 + random() % 12, 'x'),
                      {static_cast<double>(random() % 700), static_cast<double>(random() % 500)},
                      4,
                      {255, 255, 255, 255}});
  }
  const Box panel{{0, 0}, 200, 300};
  const auto placed = place_labels(labels, scaled, {panel}, 16, [](const std::string& text) {
    return 8.0 * static_cast<double>(text.size());
  });
  CHECK(placed.size() > 30);
  for (std::size_t i = 0; i < placed.size(); ++i) {
    REQUIRE_FALSE(placed[i].box.overlaps(panel));
    for (std::size_t j = 0; j < i; ++j) REQUIRE_FALSE(placed[i].box.overlaps(placed[j].box));
  }
}

TEST_CASE("the Earth stands and turns as the almanac has it") {
  // At noon on the June solstice the Sun is over the Tropic of Cancer, and the equation of time
  // of -1.8 minutes puts it 0.45 degrees east of Greenwich.
  Client app(load_scene("planets"), {}, {});
  type(app, {"date 2026-06-21T12:00Z"});
  const Vec3 sun = pose_of("Earth", app.visit().player.moment().date())
                       .axes.to_local(unit(position_of(app, "Sun") - position_of(app, "Earth")));
  CHECK_THAT(std::asin(sun.z) / degree, WithinAbs(23.44, 0.02));
  CHECK_THAT(std::atan2(sun.y, sun.x) / degree, WithinAbs(0.45, 0.15));
}

TEST_CASE("an empty world and an empty window are harmless") {
  Client app(load_scene("planets"), {}, {});
  type(app, {"follow Earth", "frame Sun, Earth", "show prediction", "show barycentres",
             "show cells", "show step"});
  const Roster roster = app.visit().player.moment().roster();
  for (const std::string& name : roster.names) {
    type(app, {"delete " + name, "step"});
    app.compose(scaled, true);
  }
  CHECK(app.composer().picture().globes.empty());
  CHECK_FALSE(click(app, {500, 300}));
  app.compose({}, true);
  drag(app, {0, 0}, {50, 50}, 1);
  type(app, {"overview", "spawn Phoenix, 1 msun, 0", "step"});
  CHECK(app.compose(scaled, true).globes.size() == 1);
  CHECK(std::isfinite(norm(app.composer().picture().eye.sight({}))));
}

}  // namespace orrery::client::test
