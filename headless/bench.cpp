#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "common/scene_arguments.hpp"
#include "json.hpp"
#include "orrery/dump.hpp"
#include "pacer.hpp"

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

struct Timing {
  double seconds;
  std::string hash;
};

Timing time_steps(World world, std::int64_t steps) {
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
  scene.end = Steps{0};
  Run run = in_scene(name, [&] { return Run(take_bodies(scene), {}, wanted); });
  const auto steps = static_cast<std::int64_t>(
      arguments->count("steps", 1, most_steps).value_or(default_steps(run.world())));
  Pacer(run, true).next_sample();
  const World& start = run.world();

  const Timing warm_up = time_steps(start, steps);
  std::vector<double> each;
  for (ProgressBar bar(true); each.size() < repeats;) {
    bar.show(static_cast<double>(each.size() + 1) / static_cast<double>(repeats + 1));
    const Timing timing = time_steps(start, steps);
    if (timing.hash != warm_up.hash) throw FailedAssertion("two repeats gave different hashes");
    each.push_back(timing.seconds / static_cast<double>(steps));
  }
  std::ranges::sort(each);
  const double median = (each[each.size() / 2] + each[(each.size() - 1) / 2]) / 2;

  const auto [threads, simd] = start.execution();
  if (arguments->has("json")) {
    std::cout << json_line({{"scene", scene.name},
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
                            {"hash", warm_up.hash}});
  } else {
    std::cout << fmt::format(
        "{}: {} bodies, {}, up to {} thread{}\n{} a step (median of {} repeats of {} steps; best "
        "{}, "
        "worst {})\nhash {}\n",
        printable(scene.name), start.size(), name_of(simd), threads, threads == 1 ? "" : "s",
        wall_time(median), repeats, with_commas(steps), wall_time(each.front()),
        wall_time(each.back()), warm_up.hash);
  }
  return exit_status::fine;
}

}  // namespace orrery::cli
