#include "encounters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "orrery/internal/event_details.hpp"
#include "orrery/internal/scene_index.hpp"
#include "orrery/units.hpp"

namespace orrery::cli {
namespace {

constexpr double same_encounter_days = 30;

bool is_impact(const Event& event) {
  using enum Event::Kind;
  return event.kind == merge || event.kind == crash || event.kind == halt;
}

void add_spread(const std::vector<Json>& passes, const std::string& axis, Json& totals) {
  const auto count = static_cast<double>(passes.size());
  double mean = 0;
  double variance = 0;
  for (const Json& pass : passes) mean += pass[axis + "_km"].get<double>() / count;
  for (const Json& pass : passes) {
    const double off = pass[axis + "_km"].get<double>() - mean;
    variance += off * off / std::max(count - 1, 1.0);
  }
  totals[axis + "_km"] = mean;
  totals[axis + "_sd_km"] = std::sqrt(variance);
}

}  // namespace

Json nearest_encounter(const Archive& archive, const Scene& scene,
                       const std::vector<BodyId>& bodies) {
  const auto is_cloned = [&](std::optional<BodyId> id) {
    return id && std::ranges::count(bodies, *id) > 0;
  };
  std::optional<Event> nearest;
  const auto consider = [&](const Event& event) {
    if ((is_impact(event) || event.kind == Event::Kind::approach) &&
        (is_cloned(event.body) || is_cloned(event.other)) &&
        (!nearest || event.distance < nearest->distance))
      nearest = event;
  };
  for (std::size_t index = 0; index < archive.size() && !bodies.empty(); ++index) {
    Record record = archive.record(index);
    std::ranges::for_each(record.events, consider);
    if (index + 1 == archive.size())
      std::ranges::for_each(std::move(record).sample().take_events(), consider);
  }
  if (!nearest) return Json::object();
  const BodyId other = (is_cloned(nearest->body) ? nearest->other : nearest->body).value();
  Json all{{"hit", is_impact(*nearest) ? "true" : "false"},
           {"encounter_with", other < first_scripted_id ? SceneIndex().body(scene, other).name
                                                        : fmt::format("#{}", other)},
           {"encounter_jd_tdb", (scene.settings.epoch + nearest->time).jd}};
  if (!is_impact(*nearest)) all["encounter_km"] = nearest->distance * units::au_km;
  for (const auto& [name, value] : details_of(*nearest, scene.settings.epoch)) all[name] = value;
  return all;
}

Json sum_up_encounters(const std::vector<Json>& outcomes) {
  Json totals = Json::object();
  std::vector<Json> passes;
  std::size_t ended = 0;
  std::size_t hits = 0;
  bool any = false;
  for (const Json& one : outcomes) {
    ended += one.contains("hash") ? 1U : 0U;
    hits += one.value("hit", "") == "true" ? 1U : 0U;
    any = any || one.contains("hit");
    if (!one.contains("b_xi_km")) continue;
    const Json& first = passes.empty() ? one : passes[0];
    if (one["encounter_with"] == first["encounter_with"] &&
        std::abs(one["encounter_jd_tdb"].get<double>() - first["encounter_jd_tdb"].get<double>()) <
            same_encounter_days)
      passes.push_back(one);
  }
  if (!any) return totals;
  totals["hits"] = hits;
  totals["hit_share"] = static_cast<double>(hits) / static_cast<double>(ended);
  if (passes.empty()) return totals;
  totals["encounter"] = fmt::format("{} on {}", passes[0]["encounter_with"].get<std::string>(),
                                    to_string(Date{passes[0]["encounter_jd_tdb"].get<double>()}));
  totals["passes"] = passes.size();
  add_spread(passes, "b_xi", totals);
  add_spread(passes, "b_zeta", totals);
  return totals;
}

}  // namespace orrery::cli
