// Craft and their planning. These join the benchmarks of step_bench.cpp.
#include <benchmark/benchmark.h>

#include <string>

#include "orrery/dump.hpp"
#include "orrery/elements.hpp"
#include "orrery/flight.hpp"
#include "orrery/scene.hpp"
#include "orrery/units.hpp"

namespace {

using namespace orrery;

constexpr std::int64_t steps_in_day = 144;

// A day of `sky`, in which each craft plans, burns and looks out for impacts.
void fleet(benchmark::State& state) {
  World first = make_world(load_scene("sky"), {1});
  const BodyId earth = first.id_of("Earth");
  const std::vector<Order> orders{parse_order("if impact is predicted, evade", first),
                                  parse_order("orbit at 2000 km inclination 30 deg", first)};
  for (int k = 0; k < state.range(0); ++k) {
    const Elements elements{
        .q = (6700.0 + k % 100) / units::au_km, .i_deg = 10, .argp_deg = 7.0 * k};
    const Body body{.name = std::to_string(k),
                    .motion = to_motion(elements, first.body(earth).mass),
                    .parent = earth};
    first.submit({Stamp{}, Spawn{body, true, Craft{{1000, 3000, 12000, 320}, orders}}});
  }
  World world = first;
  for ([[maybe_unused]] const auto iteration : state) (world = first).step(steps_in_day);
  state.SetItemsProcessed(state.range(0) * state.iterations());
  state.SetLabel(hash(world));
}

void year_of_sky(benchmark::State& state) {
  const World first = make_world(load_scene("sky"), {1});
  World world = first;
  for ([[maybe_unused]] const auto iteration : state) (world = first).step(1461 * steps_in_day / 4);
  state.SetLabel(hash(world));
}

void porkchop_200_by_200(benchmark::State& state) {
  World world = make_world(load_scene("moon-transfer"), {1});
  const Goal goal = parse_order("transfer to Mars at 400 km", world).goal;
  for ([[maybe_unused]] const auto iteration : state)
    benchmark::DoNotOptimize(porkchop(world, world.craft_ids().at(0), goal));
}

void script_at_each_step(benchmark::State& state) {
  World world = make_world(load_scene("planets"), {1});
  world.submit({Stamp{}, Script{"", "function on.start() sim.timer(0) end on.timer = on.start"}});
  for ([[maybe_unused]] const auto iteration : state) world.step();
  state.SetLabel(hash(world));
}

BENCHMARK(script_at_each_step)->Iterations(2000)->Unit(benchmark::kMillisecond);
BENCHMARK(fleet)->Arg(100)->Arg(300)->Arg(1000)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(year_of_sky)->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK(porkchop_200_by_200)->Iterations(3)->Unit(benchmark::kMillisecond);

}  // namespace
