// Fits series to a run. A window of time is sampled, and halved for the bodies that one series does
// not hold. So a slow body gets long pieces, and a flyby or a burn short ones.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "orrery/internal/helpers.hpp"
#include "orrery/internal/methods.hpp"
#include "orrery/spk.hpp"
#include "orrery/units.hpp"
#include "orrery/version.hpp"
#include "scene/run_access.hpp"
#include "spk/chebyshev.hpp"
#include "spk/kernel.hpp"
#include "spk/names.hpp"
#include "spk/writer.hpp"
#include "world/access.hpp"

namespace orrery {
namespace {

// A series holds a path once its last few terms are each below this. Even across a kink, the error
// is then under a metre.
constexpr double negligible_km = 2e-5;
constexpr std::size_t judged_terms = 4;
constexpr double shortest_window = 1.0 / 64 / units::tu_s;
constexpr std::size_t most_windows_in_step = 1 << 12;
constexpr int first_unnamed_id = -100'000;

using Ids = std::set<BodyId>;

// Takes the world to the whole step before that time, and returns its sample.
World sample_at(World& world, const Duration& time) {
  const RunPlan plan{time, Duration{}, world.settings().dt < 0};
  Run run = RunAccess::restore(plan, std::move(world));
  const World* found = nullptr;
  while (found == nullptr) found = run.advance();
  World sample = *found;
  world = std::move(RunAccess::world(run));
  return sample;
}

// Test particles change nothing else, unless something reads them.
World without(const World& world, const Ids& ids) {
  State state = WorldAccess::own_state(world);
  if (state.script.script || !state.commands.waiting.empty() || !state.fleet.empty()) return world;
  std::vector<std::size_t> gone;
  for (const BodyId id : ids) {
    if (const auto i = state.massless.index_of(id)) gone.push_back(*i);
  }
  state.massless.erase(gone);
  return WorldAccess::restore(std::move(state), world.execution());
}

// Drops the terms that do not matter. False if the last ones do.
bool shorten(std::vector<Vec3>& series) {
  const double least = std::max(negligible_km, 1e-15 * norm(series[0]));
  const std::size_t all = series.size();
  while (series.size() > 1 && norm(series.back()) < least) series.pop_back();
  return series.size() + judged_terms <= all;
}

class PathFitter {
 public:
  PathFitter(bool smooth, double whole_length, const std::function<void(double)>& progress)
      : fit_(smooth ? 25 : 11), smooth_(smooth), whole_length_(whole_length), progress_(progress) {}

  // The world stands on a whole step at or before the window, and is left on one near its end.
  void fit(World& world, const Duration& from, double length) {
    windows_ = 0;
    world = fit(world, from, length, {});
  }

  std::vector<spk::Trajectory> finish() && {
    std::vector<spk::Trajectory> all;
    std::set<int> taken;
    for (auto& [id, body] : bodies_) {
      if (body.pieces.empty()) continue;
      if (body.target == 0 || !taken.insert(body.target).second)
        body.target = first_unnamed_id - static_cast<int>(all.size());
      std::ranges::sort(body.pieces, {}, &spk::Piece::first);
      all.push_back(std::move(body));
    }
    return all;
  }

 private:
  World fit(const World& first, const Duration& from, double length, Ids done) {
    if (!smooth_ && ++windows_ > most_windows_in_step)
      throw InputError(
          fmt::format("the paths of this run are too rough for a kernel; use the integrator {}",
                      methods_with(&MethodInfo::is_smooth)));
    World world = first;
    std::optional<World> middle;
    std::map<BodyId, std::vector<Vec3>> places;
    for (std::size_t k = 0; k < fit_.terms(); ++k) {
      // What happens at the very end belongs to the next window.
      const double early =
          k + 1 == fit_.terms()
              ? std::copysign(1e-9 * std::min(std::abs(length), std::abs(world.settings().dt)),
                              length)
              : 0;
      World sample = sample_at(world, from + Duration{fit_.moment(k) * length} - Duration{early});
      note(sample, early, done, places);
      for (World* source : {&world, &sample}) {
        for (const Event& event :
             source->take_events()) {  // One may come and go between two samples.
          if (event.kind == Event::Kind::spawn && (event.time - from).tu / length > 0 &&
              !done.contains(event.body.value()))
            places.try_emplace(event.body.value());
        }
      }
      if (2 * k + 1 == fit_.terms()) middle = world;
    }
    const bool is_shortest = std::abs(length) < shortest_window;
    bool halves = false;
    for (auto& [id, samples] : places) {
      if (keep(id, samples, world.settings().epoch + from, length, is_shortest)) done.insert(id);
      halves = halves || (!is_shortest && !done.contains(id));
    }
    if (halves) {
      fit(without(first, done), from, length / 2, done);
      fit(without(middle.value(), done), from + Duration{length / 2}, length / 2, done);
    } else if (progress_) {
      progress_(std::min((covered_ += length) / whole_length_, 1.0));
    }
    return world;
  }

  void note(const World& sample, double early, const Ids& done,
            std::map<BodyId, std::vector<Vec3>>& places) {
    const Bodies& massive = WorldAccess::own_state(sample).massive;
    for (const BodyId id : sample.ids()) {
      if (done.contains(id)) continue;
      const auto [position, velocity] = sample.motion(id);
      places[id].push_back(units::au_km * ecliptic_to_equatorial(position + early * velocity));
      if (bodies_.contains(id)) continue;
      const Body body = sample.body(id);
      const bool has_moons = body.mass > 0 && std::ranges::count(massive.parents(), id) > 0;
      const std::vector<int> ids = spk::ids_of(body, has_moons);
      bodies_[id] = {ids.empty() ? 0 : ids[0], body.name, {}};
    }
  }

  bool keep(BodyId id, std::vector<Vec3>& samples, const Date& from, double length, bool anyway) {
    if (samples.size() < fit_.terms()) return false;
    if (length < 0) std::ranges::reverse(samples);
    std::vector<Vec3> series = fit_.series(samples);
    if (!shorten(series) && !anyway) return false;
    bytes_ += sizeof(Vec3) * (series.size() + 1);
    if (bytes_ > spk::largest_written_mib << 20) spk::fail_too_large();
    bodies_.at(id).pieces.push_back({spk::seconds_of(from + Duration{std::min(length, 0.0)}),
                                     std::abs(length) * units::tu_s, series});
    return true;
  }

  spk::ChebyshevFit fit_;
  bool smooth_;
  double whole_length_;
  const std::function<void(double)>& progress_;
  std::map<BodyId, spk::Trajectory> bodies_;
  double covered_ = 0;
  std::size_t bytes_ = 0;
  std::size_t windows_ = 0;
};

// A method of low order has a kink at each step, so the steps are its windows. The first and the
// last are whole too, which keeps them in one segment with the rest, unless the world may halt in
// one.
void fit_steps(PathFitter& fitter, World& world, const Duration& end) {
  const double dt = world.settings().dt;
  const double steps = (end - world.time()).tu / dt;
  if (steps * static_cast<double>(world.size()) * 4 * sizeof(Vec3) > spk::largest_written_mib << 20)
    spk::fail_too_large();
  for (Duration from = world.time(); (end - from).tu / dt > 1e-9;) {
    sample_at(world, from);
    const State& state = WorldAccess::own_state(world);
    const Duration next = state.clock.time_at({state.clock.now.step + 1});
    const bool may_halt = state.settings.collisions == Collisions::halt;
    const Duration to = may_halt && (next - end).tu / dt > 1e-9 ? end : next;
    fitter.fit(world, from, (to - from).tu);
    from = to;
  }
}

}  // namespace

void write_spk(std::ostream& out, Scene scene, const Duration& end, const Execution& execution,
               const std::function<void(double)>& progress) {
  const Duration start = scene.start ? *scene.start - scene.settings.epoch : Duration{};
  const double length = (end - start).tu;
  if (std::abs(length) < shortest_window)
    throw InputError("a kernel needs a run that lasts some time");
  for (const Command& command : scene.commands) {
    if (const auto* change = std::get_if<SetStep>(&command.action);
        change != nullptr && change->dt * length < 0)
      throw InputError("a kernel cannot hold a run that turns time around");
  }
  const std::string about = fmt::format("Orrery {}: {}", version(), scene.name);
  settle(scene);
  // A script may act on a watch's events.
  if (scene.commands.empty()) scene.settings.watches.clear();
  scene.stop_on.clear();
  scene.end = end - start;
  Run run = RunAccess::begin(std::move(scene), Steps{1}, execution);
  while (run.advance() == nullptr) {
  }
  World& world = RunAccess::world(run);
  world.take_events();
  const bool smooth = method_info(world.settings().integrator).is_smooth;
  PathFitter fitter(smooth, length, progress);
  smooth ? fitter.fit(world, start, length) : fit_steps(fitter, world, end);
  const std::vector<spk::Trajectory> all = std::move(fitter).finish();
  if (all.empty()) throw InputError("the run has no body for a kernel");
  spk::write_kernel(out, all, about);
}

}  // namespace orrery
