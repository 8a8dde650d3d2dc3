#pragma once

#include "files.hpp"
#include "orrery/archive.hpp"

namespace orrery::test {

inline Scene eccentric(Integrator integrator, std::int64_t steps) {
  Scene scene = table("name,m,a,e\nStar,1,,0\nPlanet,1e-3,1,0.9\nDust,0,3,0.1\n");
  scene.settings.integrator = integrator;
  scene.settings.dt = 2e-4;
  scene.end = Steps{steps};
  return scene;
}

// Returns the last sample's hash.
inline std::string complete(ArchivedRun run) {
  std::string last;
  while (!run.run().done()) {
    if (const World* sample = run.advance()) last = hash(*sample);
  }
  run.finish();
  return last;
}

inline std::string archived(const std::string& path, const Scene& scene,
                            std::optional<Run::Interval> every) {
  complete(ArchivedRun(path, scene, {.every = every, .overwrite = true}));
  return contents(path);
}

}  // namespace orrery::test
