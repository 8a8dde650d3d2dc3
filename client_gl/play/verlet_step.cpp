#include "play/verlet_step.hpp"

namespace orrery::client {

std::optional<VerletStep> dissect_step(const Stage& stage, BodyId body) {
  const World& before = stage.before->world;
  const Roster& roster = *stage.before->roster;
  const auto index = roster.index_of(body);
  if (!index || !stage.stopped.empty()) return std::nullopt;
  const Settings settings = before.settings();
  World after = before;
  if (settings.integrator != Integrator::verlet)
    after.submit({after.now(), SetMethod{Integrator::verlet}});
  after.step();
  std::optional<BodyId> anchor;
  if (const auto found = roster.anchor_of(*index)) anchor = roster.ids[*found];
  if (!after.contains(body) || (anchor && !after.contains(*anchor))) return std::nullopt;
  const auto pull = [&](const World& world) {
    return world.acceleration(body) - (anchor ? world.acceleration(*anchor) : Vec3{});
  };
  const Motion start = before.motion(body) - (anchor ? before.motion(*anchor) : Motion{});
  return VerletStep{body,  anchor,       stage.step,  settings.dt,
                    start, pull(before), pull(after), settings.integrator};
}

}  // namespace orrery::client
