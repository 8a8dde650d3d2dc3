#include "orrery/internal/ensemble.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "math/elementary.hpp"
#include "math/random.hpp"
#include "orrery/error.hpp"
#include "world/access.hpp"

namespace orrery {
namespace {

Vec3 gaussian(math::Random& random) {
  return {random.gaussian(), random.gaussian(), random.gaussian()};  // Braces fix the order.
}

// For each body of a shard, its id in the whole scene. They rise.
std::vector<BodyId> whole_ids(const Scene& scene, std::size_t index, std::size_t count) {
  std::vector<BodyId> ids;
  std::size_t massless = 0;
  for (BodyId id = 0; id < scene.bodies.size(); ++id) {
    if (scene.bodies[id].mass > 0 || massless++ % count == index) ids.push_back(id);
  }
  return ids;
}

struct MergedRow {
  BodyId id;  // In the whole scene, like the parent.
  std::optional<BodyId> parent;
  const Bodies* group;
  std::size_t index;
};

BodyId whole_id(const std::vector<BodyId>& ids, BodyId own) {
  if (own >= ids.size()) throw InputError("the record is not one of that shard");
  return ids[own];
}

void list_rows(const Bodies& group, const std::vector<BodyId>& ids, std::vector<MergedRow>& rows) {
  for (std::size_t i = 0; i < group.size(); ++i) {
    const BodyId parent = group.parents()[i];
    rows.push_back({whole_id(ids, group.ids()[i]),
                    parent == no_body ? std::nullopt : std::optional(whole_id(ids, parent)), &group,
                    i});
  }
}

Bodies joined(std::vector<MergedRow> rows, bool varied) {
  std::ranges::sort(rows, {}, &MergedRow::id);
  Bodies all;
  all.reserve(rows.size());
  if (varied) all.reset_variation();
  if (!rows.empty()) all.reset_memory(rows[0].group->memory_columns());
  for (const MergedRow& row : rows) {
    if (row.group->memory_columns() != all.memory_columns() || row.group->has_variation() != varied)
      throw InputError("the shards have different integrators");
    Body body = row.group->body(row.index);
    body.parent = row.parent;
    body.parameters = row.group->parameters(row.index);
    const std::size_t i = all.insert(row.id, body);
    all.copy_columns(i, *row.group, row.index);
    if (body.parameters && body.mass > 0) all.set_evolving(i, row.group->evolving(row.index));
  }
  return all;
}

// What the massive bodies do among themselves is in every shard, and is taken from the first.
void list_events(const Scene& scene, const Record& shard, const std::vector<BodyId>& ids,
                 bool is_first, std::vector<Event>& events) {
  for (Event event : shard.events) {
    bool is_own = is_first;
    for (std::optional<BodyId>* id : {&event.body, &event.other}) {
      if (!*id) continue;
      *id = whole_id(ids, **id);
      is_own = is_own || scene.bodies[**id].mass == 0;
    }
    if (is_own) events.push_back(std::move(event));
  }
}

}  // namespace

void perturb(Scene& scene, BodyId body, double position, double velocity, std::uint64_t seed) {
  if (body >= scene.bodies.size()) throw InputError(fmt::format("there is no body {}", body));
  math::Random random(math::Random(math::Random(seed).next() + body).next());
  Motion& motion = scene.bodies[body].motion;
  motion.position = motion.position + position * gaussian(random);
  motion.velocity = motion.velocity + velocity * gaussian(random);
}

Scene shard_of(const Scene& scene, std::size_t index, std::size_t count) {
  if (index >= count) throw InputError(fmt::format("there is no shard {} of {}", index, count));
  if (!scene.commands.empty() || !scene.stop_on.empty())
    throw InputError("a scene with commands, craft, a script or stop_on cannot be cut into shards");
  const std::vector<BodyId> ids = whole_ids(scene, index, count);
  const auto own_id = [&](BodyId id) {
    return static_cast<BodyId>(std::ranges::lower_bound(ids, id) - ids.begin());
  };
  Scene shard{scene.name, scene.description, scene.settings, {}, {}, scene.start, scene.end, {},
              {},         scene.picked};
  for (const BodyId id : ids) {
    Body& body = shard.bodies.emplace_back(scene.bodies[id]);
    if (body.parent) body.parent = own_id(*body.parent);
  }
  for (Force& force : shard.settings.added_forces) {
    if (force.about) force.about = own_id(*force.about);
  }
  shard.settings.watches.clear();
  for (const Watch& watch : scene.settings.watches) {
    if (std::max(watch.body, watch.other) >= scene.bodies.size() ||
        scene.bodies[watch.body].mass + scene.bodies[watch.other].mass == 0)
      throw InputError("in shards, one body of a watch must have mass");
    if (std::ranges::binary_search(ids, watch.body) && std::ranges::binary_search(ids, watch.other))
      shard.settings.watches.push_back(
          {watch.kind, own_id(watch.body), own_id(watch.other), watch.within});
  }
  return shard;
}

Record merge_shards(const Scene& scene, const std::vector<Record>& shards) {
  if (shards.empty()) throw InputError("there is no shard to merge");
  const Record& first = shards[0];
  std::vector<MergedRow> massive;
  std::vector<MergedRow> massless;
  std::vector<Event> events;
  for (std::size_t k = 0; k < shards.size(); ++k) {
    if (shards[k].stamp != first.stamp) throw InputError("the records are of different moments");
    const State& part = WorldAccess::own_state(shards[k].world);
    const std::vector<BodyId> ids = whole_ids(scene, k, shards.size());
    if (k == 0) list_rows(part.massive, ids, massive);
    list_rows(part.massless, ids, massless);
    list_events(scene, shards[k], ids, k == 0, events);
  }
  std::ranges::stable_sort(events, {}, [&](const Event& event) {
    const bool is_massless = event.body && scene.bodies[*event.body].mass == 0;
    return std::pair(event.stamp, is_massless ? *event.body : 0);
  });
  State state = WorldAccess::own_state(first.world);
  state.massive = joined(std::move(massive), state.settings.megno);
  state.massless = joined(std::move(massless), state.settings.megno);
  for (Force& force : state.settings.added_forces) {
    if (force.about) force.about = whole_id(whole_ids(scene, 0, shards.size()), *force.about);
  }
  state.next_id = static_cast<BodyId>(scene.bodies.size());
  if (state.first_spawned != 0) state.first_spawned = state.next_id;
  state.settings.watches = scene.settings.watches;
  return {first.stamp, WorldAccess::restore(std::move(state), first.world.execution()),
          std::move(events), first.last, first.end};
}

}  // namespace orrery
