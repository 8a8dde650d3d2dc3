#include "json.hpp"
#include "orrery/dump.hpp"
#include "orrery/internal/helpers.hpp"
#include "orrery/units.hpp"
#include "orrery/version.hpp"
#include "summary.hpp"

namespace orrery::cli {

std::string report_json(const Scene& scene, const World& end, const Summary& summary) {
  const Settings settings = end.settings();
  const Duration elapsed = end.date() - scene.start.value_or(settings.epoch);
  Json all{{"scene", scene.name},
           {"steps", summary.steps},
           {"bodies", end.size()},
           {"hash", hash(end)},
           {"energy_error", summary.drift.energy},
           {"momentum_error", summary.drift.momentum},
           {"angular_momentum_error", summary.drift.angular_momentum},
           {"events", summary.event_count},
           {"merges", summary.merge_count},
           {"t", end.time().tu},
           {"jd_tdb", end.date().jd},
           {"date", to_string(end.date())},
           {"calendar", calendar_note(end.date())},
           {"elapsed_years", elapsed.tu * units::tu_s / units::year_s},
           {"dt", settings.dt},
           {"integrator", name_of(settings.integrator)},
           {"forces", name_of(settings.forces)},
           {"gravity", name_of(end.gravity())},
           {"halted", end.halted()},
           {"step_seconds", summary.step_seconds},
           {"simd", name_of(end.execution().simd)},
           {"threads", end.execution().threads},
           {"version", version()},
           {"numerics_version", numerics_version}};
  for (const BodyId id : end.craft_ids()) {
    const CraftStatus status = end.craft(id);
    all["craft"].push_back({{"id", id},
                            {"name", end.body(id).name},
                            {"fuel_kg", status.craft.engine.fuel_kg},
                            {"spent_km_s", status.spent * units::speed_km_s},
                            {"reserve_km_s", status.reserve * units::speed_km_s},
                            {"phase", status.phase},
                            {"reason", status.reason}});
  }
  if (const auto& check = summary.tree_check) {
    all["tree_check"] = {{"sampled", check->sampled},      {"median_error", check->median_error},
                         {"p99_error", check->p99_error},  {"max_error", check->max_error},
                         {"searched", check->searched},    {"contacts", check->contacts},
                         {"mismatches", check->mismatches}};
  }
  return json_line(all);
}

std::string event_json(const Event& event, const Date& epoch) {
  Json line{{"kind", name_of(event.kind)},
            {"step", event.stamp.step},
            {"fraction", event.stamp.fraction},
            {"t", event.time.tu},
            {"jd_tdb", (epoch + event.time).jd}};
  if (event.body) line["body"] = *event.body;
  if (event.other) line["other"] = *event.other;
  if (event.speed > 0 || (event.other && event.kind < Event::Kind::ignition) ||
      event.kind == Event::Kind::burn || event.kind == Event::Kind::escape) {
    line["speed"] = event.speed;
    line["speed_km_s"] = event.speed * units::speed_km_s;
  }
  if (event.distance > 0 || event.kind == Event::Kind::eclipse) {
    line["distance"] = event.distance;
    line["distance_km"] = event.distance * units::au_km;
  }
  line["text"] = event.text;
  return json_line(line);
}

}  // namespace orrery::cli
