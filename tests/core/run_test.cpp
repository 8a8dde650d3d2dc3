#include "support.hpp"

namespace orrery::test {
namespace {

Scene circle() {
  Scene scene = table("name,m,a\nstar,1,\nplanet,0,1\n");
  scene.settings.dt = 1e-3;
  return scene;
}

Vec3 on_circle(double t) { return {std::cos(t), std::sin(t), 0}; }

}  // namespace

TEST_CASE("a backward orbit sampled every quarter gives five samples") {
  Scene scene = circle();
  scene.end = parse_duration("-6.283185307179586 tu");
  const char* quarter =
      GENERATE("1.5707963267948966 tu", "1.57079632679489 tu", "1.5707963267949 tu");
  const std::vector<World> samples = samples_of(scene, parse_duration(quarter));
  REQUIRE(samples.size() == 5);
  CHECK(norm(samples[1].body(1).motion.position - Vec3{0, -1, 0}) < 1e-6);
  CHECK(samples[4].time().tu == -2 * pi);
}

TEST_CASE("a whole number of steps is recognised although dt was rounded") {
  Scene scene = load_scene("planets");
  for (const int days : {1, 7, 365, 1461}) {
    scene.end = parse_duration(std::to_string(days) + " d");
    CHECK(end_of(scene).now() == Stamp{days});
  }
}

TEST_CASE("sampling by steps gives the start, each multiple and the end") {
  Scene scene = circle();
  scene.end = Steps{25};
  std::vector<std::int64_t> steps;
  for (const World& sample : samples_of(scene, Steps{10})) steps.push_back(sample.now().step);
  CHECK(steps == std::vector<std::int64_t>{0, 10, 20, 25});
  scene.end = Steps{0};
  CHECK(samples_of(scene, Steps{10}).size() == 1);
}

TEST_CASE("a start on either side of the epoch is reached, and the run goes either way from it") {
  Scene scene = circle();
  const double start = GENERATE(0.77777, -0.77777, 0.5);
  const double span = GENERATE(1.0, -1.0, 0.0);
  scene.start = default_epoch + Duration{start};
  scene.end = Duration{span};
  const std::vector<World> samples = samples_of(scene, Duration{0.25});
  REQUIRE(samples.size() == (span == 0 ? 1 : 5));
  double t = start;
  for (const World& sample : samples) {
    CHECK_THAT(sample.time().tu, WithinAbs(t, 1e-15));
    CHECK(norm(sample.body(1).motion.position - on_circle(t)) < 1e-6);
    t += span / 4;
  }
}

TEST_CASE("a start on the way to the end does not change the end") {
  Scene scene = load_scene("sol");
  scene.end = parse_date("2026-01-20");
  const std::string direct = hash(end_of(scene));
  scene.start = parse_date("2026-01-09T03:00");
  CHECK(hash(end_of(scene)) == direct);
}

TEST_CASE("the size of the slices changes nothing, and progress only rises") {
  Scene scene = circle();
  scene.start = default_epoch + Duration{0.1};
  scene.end = Duration{0.20005};
  Run run(scene);
  const World* sample = nullptr;
  for (double before = 0; sample == nullptr; before = run.progress()) {
    const std::int64_t step = run.world().now().step;
    sample = run.advance(7);
    REQUIRE(run.world().now().step <= step + 7);
    REQUIRE(run.progress() > before);
  }
  CHECK(run.steps() == 200);
  CHECK(hash(*sample) == hash(end_of(scene)));
}

TEST_CASE("samples keep their times across a change of step") {
  Scene scene = circle();
  scene.commands = {{Stamp{99, 0.5}, SetStep{7e-4}}, {Stamp{200}, SetStep{3e-4}}};
  scene.end = Duration{0.3};
  const std::vector<World> samples = samples_of(scene, Duration{0.0999});
  REQUIRE(samples.size() == 5);
  CHECK_THAT(samples[1].time().tu, WithinAbs(0.0999, 1e-16));
  CHECK_THAT(samples[3].time().tu, WithinAbs(0.2997, 1e-16));
  CHECK(norm(samples[4].body(1).motion.position - on_circle(0.3)) < 1e-7);
}

TEST_CASE("an event is reported once, also when it falls in the last part of a step") {
  Scene scene = circle();
  scene.commands = {
      {Stamp{2, 0.1}, Burn{1, {}}}, {Stamp{5, 0.2}, Burn{1, {}}}, {Stamp{5, 0.9}, Burn{1, {}}}};
  scene.end = Duration{0.0055};
  std::size_t events = 0;
  for (Run run(scene, Duration{0.0003}); !run.done(); events += run.take_events().size())
    run.advance();
  CHECK(events == 2);
}

TEST_CASE("a run goes on for a million years") {
  Scene scene = table("name,m,a\nstar,1,\ncomet,0,10000\n");  // Its period is a million years.
  scene.settings.dt = parse_duration("100 yr").tu;
  scene.end = parse_duration("1e6 yr");
  const World end = end_of(scene);
  CHECK(end.now() == Stamp{10000});
  CHECK(norm(end.body(1).motion.position - 1e4 * on_circle(end.time().tu / 1e6)) < 0.1);
}

TEST_CASE("runs that cannot end are refused") {
  Scene scene = circle();
  CHECK_THROWS_AS(Run(scene, Duration{}), InputError);
  CHECK_THROWS_AS(Run(scene, Steps{0}), InputError);
  scene.end = Duration{1e20};
  CHECK_THROWS_WITH(Run(scene), Contains("1e+23 steps"));
  scene.end = Duration{1};
  scene.commands = {{Stamp{3}, SetStep{-1e-3}}};
  CHECK_THROWS_WITH(end_of(scene), Contains("turn time away"));
}

}  // namespace orrery::test
