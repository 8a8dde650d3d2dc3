#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "cli/scene_arguments.hpp"
#include "orrery/dump.hpp"
#include "orrery/internal/json.hpp"
#include "soak_options.hpp"

namespace orrery::cli {
namespace {

Usage usage() {
  return {"bench",
          "[SCENE] [OPTIONS]",
          0,
          1,
          "Times stepping. Each repeat takes the same steps from the same start, after a warm-up,\n"
          "and must end with the same hash. The default scene is sol.",
          {{"Timing",
            {{"steps", "N", "Steps in each repeat; by default fewer for more bodies"},
             {"repeats", "N", "By default 7"},
             {"json", nullptr, "Print one JSON object"}}},
           scene_options(),
           speed_options()},
          "  orrery bench planets\n"
          "  orrery bench measure --count 4000 --threads 2 --json\n"};
}

// From the count of bodies and never from the clock, so that the hash is the same everywhere.
std::uint64_t default_steps(const World& world) {
  const std::size_t partners = world.gravity() == Gravity::tree ? 2000 : world.size() + 10;
  const std::size_t pairs = (world.size() + 10) * partners;
  std::uint64_t steps = 1;
  while (steps * 10 * pairs <= 2'000'000'000) steps *= 10;
  return steps;
}

// The seconds that they take, and the hash that they end with.
std::pair<double, std::string> time_steps(World world, std::int64_t steps) {
  const Stopwatch watch;
  world.step(steps);
  return {watch.seconds(), hash(world)};
}

}  // namespace

int bench_command(const Words& words) {
  const auto arguments = Arguments::parse(usage(), words);
  if (!arguments) return exit_status::fine;
  const std::string name = arguments->operands().empty() ? "sol" : arguments->operands()[0];
  const Execution wanted = read_execution(*arguments);
  const std::uint64_t repeats = arguments->count("repeats", 1, 1000).value_or(7);
  Scene scene = read_scene(name, *arguments);
  scene.end = Steps{0};  // It counts steps, which keeps their length.
  std::optional<ProgressBar> bar(true);
  Soak soak(std::move(scene), {}, wanted, {}, showing(*bar));
  const auto steps = static_cast<std::int64_t>(
      arguments->count("steps", 1, most_steps).value_or(default_steps(soak.run().world())));
  soak.next_sample();
  const World& start = soak.run().world();

  const std::string first_hash = time_steps(start, steps).second;  // The warm-up.
  std::vector<double> each;
  while (each.size() < repeats) {
    bar->show(static_cast<double>(each.size() + 1) / static_cast<double>(repeats + 1));
    const auto [seconds, end_hash] = time_steps(start, steps);
    if (end_hash != first_hash) throw FailedAssertion("two repeats gave different hashes");
    each.push_back(seconds / static_cast<double>(steps));
  }
  bar.reset();
  std::ranges::sort(each);
  const double median = (each[each.size() / 2] + each[(each.size() - 1) / 2]) / 2;

  const int threads = start.execution().threads;
  const Simd simd = start.execution().simd;
  if (arguments->has("json")) {
    std::cout << json_line({{"scene", soak.scene().name},
                            {"bodies", start.size()},
                            {"steps", steps},
                            {"repeats", repeats},
                            {"seconds_per_step", median},
                            {"best_seconds_per_step", each.front()},
                            {"worst_seconds_per_step", each.back()},
                            {"step_seconds", median * static_cast<double>(steps)},
                            {"gravity", name_of(start.gravity())},
                            {"simd", name_of(simd)},
                            {"threads", threads},
                            {"hash", first_hash}});
  } else {
    std::cout << fmt::format(
        "{}: {} bodies, {}, up to {} thread{}\n{} a step (median of {} repeats of {} steps; best "
        "{}, "
        "worst {})\nhash {}\n",
        printable(soak.scene().name), start.size(), name_of(simd), threads, threads == 1 ? "" : "s",
        wall_time(median), repeats, with_commas(steps), wall_time(each.front()),
        wall_time(each.back()), first_hash);
  }
  return exit_status::fine;
}

}  // namespace orrery::cli
