// What a frame of the client costs the CPU, and how many draw calls it takes.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstring>

#include "app/verbs.hpp"
#include "cli/terminal.hpp"
#include "platform/offscreen.hpp"
#include "render/renderer.hpp"

namespace {

using namespace orrery;
using namespace orrery::client;

constexpr Viewport full_hd{1920, 1080};

Scene scene_of(const char* name, std::int64_t count) {
  SceneOptions options;
  options.count = count;
  Scene scene = load_scene(name, options);
  scene.end = Steps{3};
  return scene;
}

// Part of the way through a step, so that every position has to be blended.
void open_midway(App& app) {
  app.settle();
  app.visit().player.seek({3, 0.4});
  app.settle();
}

template <class Work>
double seconds_of(const Work& work) {
  const Stopwatch watch;
  work();
  benchmark::ClobberMemory();
  return watch.seconds();
}

// All that comes between the physics and GL, against one copy of the positions. Both are timed
// with warm caches, and in turn.
void prepare(benchmark::State& state, const char* name) {
  Client app(scene_of(name, state.range(0)), {.to_end = true}, {});
  open_midway(app);
  const std::vector<Vec3> positions(app.visit().player.moment().roster().size(), {1, 2, 3});
  std::vector<Vec3> copies(positions.size());
  const auto copy = [&] {
    std::memcpy(copies.data(), positions.data(), positions.size() * sizeof(Vec3));
    benchmark::DoNotOptimize(copies.data());
  };
  const auto frame = [&] {
    app.view().camera.turn_by(0.01, 0);
    app.update(1.0 / 60);
    benchmark::DoNotOptimize(app.compose(full_hd, false));
  };
  double copying = 0;
  double preparing = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    copy();
    copying += seconds_of(copy);
    frame();
    const double seconds = seconds_of(frame);
    preparing += seconds;
    state.SetIterationTime(seconds);
  }
  state.counters["copies"] = preparing / copying;
}

PFNGLDRAWARRAYSINSTANCEDPROC real_draw = nullptr;
int draw_calls = 0;

// Whole frames at 1080p, to the last pixel.
void draw(benchmark::State& state, const char* name, bool trails, std::size_t views) {
  Client app(scene_of(name, state.range(0)), {.to_end = true}, {});
  open_midway(app);
  app.shown(Layer::trails) = app.shown(Layer::orbits) = trails;
  app.visit().split(views);
  const OffscreenContext context;
  real_draw = glad_glDrawArraysInstanced;  // The one function that the renderer draws with.
  glad_glDrawArraysInstanced = [](GLenum mode, GLint first, GLsizei count, GLsizei instances) {
    ++draw_calls;
    real_draw(mode, first, count, instances);
  };
  Packs packs({}, {});
  Renderer renderer(packs, true);
  const gl::Target target(full_hd.width, full_hd.height, GL_RGBA8);
  const auto frame = [&] {
    draw_calls = 0;
    renderer.draw(app.compose_all(full_hd, false), full_hd, &target);
    glFinish();
  };
  frame();
  for ([[maybe_unused]] const auto iteration : state) frame();
  state.counters["draw_calls"] = draw_calls;
  state.counters["segments"] = static_cast<double>(app.composer().picture().segments.size());
  state.counters["fps"] = {1, benchmark::Counter::kIsIterationInvariantRate};
  state.SetLabel(reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
}

void sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(1000)->Arg(100'000)->Arg(1'000'000);
  benchmark->Iterations(5)->UseRealTime()->Unit(benchmark::kMillisecond);
}

void large(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(100'000)->Iterations(500)->UseManualTime()->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(prepare, belt, "belt")->Apply(large);
BENCHMARK_CAPTURE(prepare, disk, "disk")->Apply(large);
BENCHMARK_CAPTURE(prepare, plummer, "plummer")->Apply(large);
BENCHMARK_CAPTURE(draw, belt, "belt", true, 1)->Apply(sizes);
BENCHMARK_CAPTURE(draw, belt_from_two_viewpoints, "belt", true, 2)->Apply(sizes);
BENCHMARK_CAPTURE(draw, belt_without_trails, "belt", false, 1)->Apply(sizes);

}  // namespace

BENCHMARK_MAIN();
