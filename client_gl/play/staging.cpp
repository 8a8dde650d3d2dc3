#include "play/staging.hpp"

#include <algorithm>

#include "words/language.hpp"

namespace orrery::client {
namespace {

// A contact's moment is rounded, so the states on either side of it are taken this far away.
constexpr double margin = 1e-7;

// In a larger world a cut for each collision would cost too many partial steps. Its bodies change
// at the end of the step instead.
constexpr std::size_t most_bodies_to_cut = 2000;

// What a watch finds changes nothing.
bool is_sighting(const Event& event) {
  using enum Event::Kind;
  return event.kind == approach || event.kind == pericentre || event.kind == apocentre ||
         event.kind == eclipse;
}

bool is_collision(const Event& event) {
  return event.kind == Event::Kind::merge || event.kind == Event::Kind::bounce;
}

// Its moment is a rounded one, so what it does shows only a little later.
bool is_rounded(const Event& event) {
  return is_collision(event) ||
         (event.kind >= Event::Kind::ignition && event.kind <= Event::Kind::crash);
}

// With substeps, a body can go round many times in one step. It is then drawn in pieces of this
// many radians at most, for which a cubic will do.
constexpr double longest_turn = 0.5;
constexpr double most_pieces = 4096;

double pieces_of(const Cursor& cursor) {
  const World& world = cursor.world;
  const Settings settings = world.settings();
  const bool fixed = settings.integrator == Integrator::verlet && settings.substeps != Substeps::on;
  const Roster& roster = *cursor.roster;
  double most = 1;
  for (const std::size_t i : roster.featured) {
    const auto anchor = roster.anchor_of(i);
    if (!anchor || world.size() > most_bodies_to_cut || (fixed && !roster.is_craft(roster.ids[i])))
      continue;
    const double r =
        norm(world.motion(roster.ids[i]).position - world.motion(roster.ids[*anchor]).position);
    most = std::max(most, std::abs(settings.dt) * std::sqrt(roster.masses[*anchor] / (r * r * r)) /
                              longest_turn);
  }
  return std::min(std::exp2(std::ceil(std::log2(most))), most_pieces);
}

// A body that is gone from `later` goes on along its parabola.
void set_ends(Stage& stage, const World& later) {
  stage.from = stage.world->motions();
  stage.to = later.motions();
  const std::vector<BodyId> ids = later.ids();
  if (ids == stage.roster->ids) return;
  const double span = (stage.to_fraction - stage.from_fraction) * stage.dt;
  std::vector<Motion> aligned;
  aligned.reserve(stage.from.size());
  std::size_t j = 0;
  for (const BodyId id : stage.roster->ids) {
    while (j < ids.size() && ids[j] < id) ++j;
    if (j < ids.size() && ids[j] == id) {
      aligned.push_back(stage.to[j]);
    } else {
      const auto& [position, velocity] = stage.from[aligned.size()];
      const Vec3 gain = span * stage.world->acceleration(id);
      aligned.push_back({position + span * (velocity + 0.5 * gain), velocity + gain});
    }
  }
  stage.to = std::move(aligned);
}

Stage whole_step(const std::shared_ptr<const Cursor>& before, const Records& records) {
  Stage stage;
  stage.step = before->world.now().step;
  stage.end = stage.to_fraction = 1;
  stage.next = {stage.step + 1};
  stage.before = before;
  stage.world = {before, &before->world};
  stage.roster = before->roster;
  stage.dt = before->world.settings().dt;
  stage.records = records;
  return stage;
}

void begin_with(Stage& stage, World world) {
  stage.from_fraction = world.now().fraction;
  stage.roster = std::make_shared<const Roster>(world, stage.before->first_spawned);
  stage.world = std::make_shared<const World>(std::move(world));
}

void stop(Stage& stage, std::string reason) {
  stage.begin = stage.end = stage.to_fraction = stage.from_fraction;
  stage.next = {stage.step, stage.begin};
  stage.stopped = std::move(reason);
  set_ends(stage, *stage.world);
}

}  // namespace

Stage last_stage(const std::shared_ptr<const Cursor>& before, std::string reason) {
  Stage stage = whole_step(before, before->records);
  stop(stage, std::move(reason));
  return stage;
}

std::optional<Stage> make_stage(const std::shared_ptr<const Cursor>& before, const Cursor& after,
                                const std::vector<Event>& events, const Log& log, double fraction) {
  Stage stage = whole_step(before, after.records);
  if (after.world.halted() && after.world.now() <= Stamp{stage.step, fraction}) {
    begin_with(stage, after.world);
    const auto& all = after.records.events;
    const auto halt = std::ranges::find(all.rbegin(), all.rend(), Event::Kind::halt, &Event::kind);
    stop(stage, halt != all.rend() ? halt->text : tr("two bodies touch"));
    return stage;
  }

  const double pieces = pieces_of(*before);
  double from = stage.begin = std::floor(fraction * pieces) / pieces;
  stage.end = stage.to_fraction = from + 1 / pieces;
  if (stage.end < 1) stage.next = {stage.step, stage.end};
  for (const Event& event : events) {
    if (is_collision(event) && before->world.size() > most_bodies_to_cut) continue;
    if (event.kind == Event::Kind::escape || is_sighting(event)) continue;
    const double at = event.stamp.step > stage.step ? 1 : event.stamp.fraction;
    const bool ends_step = event.kind == Event::Kind::step_change;
    if (at <= fraction) {
      if (ends_step) return std::nullopt;
      stage.begin = std::max(stage.begin, at);
      from = std::max(from, is_rounded(event) ? at + margin : at);
    } else if (at <= stage.end) {
      stage.end = at;
      stage.to_fraction = at - margin;
      stage.next = ends_step || at == 1 ? Stamp{stage.step + 1} : Stamp{stage.step, at};
    }
  }

  const auto world_at = [&](double part) {
    Cursor copy = *before;
    copy.submit(log, end_of(stage.step));
    return std::move(copy.world).ahead(part);
  };
  if (from > 0) begin_with(stage, world_at(std::min(from, std::nextafter(stage.end, 0.0))));
  if (stage.to_fraction == 1) {
    set_ends(stage, after.world);
  } else if (stage.to_fraction > stage.from_fraction + margin) {
    set_ends(stage, world_at(stage.to_fraction));
  } else {
    stage.to_fraction = stage.from_fraction;
    set_ends(stage, *stage.world);
  }
  return stage;
}

}  // namespace orrery::client
