// What a run reports when it ends, for people and as JSON.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/drift.hpp"
#include "orrery/dump.hpp"
#include "orrery/internal/tree_check.hpp"
#include "orrery/scene.hpp"
#include "orrery/world.hpp"

namespace orrery::cli {

struct Summary {
  std::int64_t steps = 0;  // From the start.
  double step_seconds = 0;
  std::int64_t timed_steps = 0;  // That were taken in those seconds.
  Drift drift;                   // From the epoch.
  std::int64_t event_count = 0;
  std::int64_t merge_count = 0;
  std::vector<Event> first_events;
  std::string halt;  // Why, if the run was halted.
  std::optional<TreeCheck> tree_check;
};

std::string report_difference(const Difference& difference, const std::string& a,
                              const std::string& b);
std::string report_tree(const TreeCheck& check);
std::string report_text(const Scene& scene, const World& end, const Summary& summary);
std::string report_json(const Scene& scene, const World& end, const Summary& summary);
std::string event_json(const Event& event, const Date& epoch);

}  // namespace orrery::cli
