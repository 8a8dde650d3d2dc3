#include "orrery/dump.hpp"
#include "orrery/internal/helpers.hpp"
#include "orrery/internal/json.hpp"
#include "orrery/units.hpp"
#include "orrery/version.hpp"
#include "summary.hpp"

namespace orrery::cli {

// An infinite time is null.
void add_chaos(Json& summary, const World& world) {
  const Chaos chaos = world.chaos();
  summary["megno"] = chaos.megno;
  summary["lyapunov_time"] = chaos.lyapunov_time;
}

std::string report_json(const Soak& soak, const World& end, const Summary& summary) {
  const Settings settings = end.settings();
  const Duration elapsed = end.date() - soak.scene().start.value_or(settings.epoch);
  Json all{{"scene", soak.scene().name},
           {"steps", soak.run().steps()},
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
           {"calendar", calendar_note(end.date()).english()},
           {"elapsed_years", elapsed.tu * units::tu_s / units::year_s},
           {"dt", settings.dt},
           {"integrator", name_of(settings.integrator)},
           {"forces", name_of(end.forces())},
           {"softening", settings.softening},
           {"gravity", name_of(end.gravity())},
           {"halted", end.halted()},
           {"step_seconds", soak.step_seconds()},
           {"simd", name_of(end.execution().simd)},
           {"threads", end.execution().threads},
           {"version", version()},
           {"numerics_version", numerics_version}};
  if (settings.boundary != Boundary::open) {
    all["boundary"] = name_of(settings.boundary);
    all["box"] = {settings.box.x, settings.box.y, settings.box.z};
    all["omega"] = settings.omega;
  }
  if (settings.megno) add_chaos(all, end);
  if (!soak.scene().stop_on.empty()) all["stopped"] = soak.run().stopped();
  for (const auto& [path, checksum] : settings.ephemeris.files)
    all["ephemeris"].push_back({{"path", path}, {"checksum", checksum}});
  if (settings.tolerance != 0) all["tolerance"] = settings.tolerance;
  for (const Lag& lag : orbit_lags(end, end.time()))
    all["not_followed"].push_back(
        {{"id", lag.body}, {"name", end.body(lag.body).name}, {"degrees", lag.degrees}});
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
  if (const auto cluster = reported_cluster(end)) {
    const auto& [centre, core_radius, radii, binaries] = *cluster;
    all["cluster"] = {{"centre", {centre.x, centre.y, centre.z}},
                      {"core_radius", core_radius},
                      {"mass_fractions", ClusterStructure::mass_fractions},
                      {"lagrangian_radii", radii},
                      {"binaries", Json::array()}};
    for (const auto& [first, second, a, e, hardness] : binaries) {
      all["cluster"]["binaries"].push_back({{"first", end.body(first).name},
                                            {"second", end.body(second).name},
                                            {"a", a},
                                            {"e", e},
                                            {"hardness", hardness}});
    }
  }
  if (const auto& check = summary.tree_check) {
    all["tree_check"] = {{"sampled", check->sampled},      {"median_error", check->median_error},
                         {"p99_error", check->p99_error},  {"max_error", check->max_error},
                         {"searched", check->searched},    {"contacts", check->contacts},
                         {"mismatches", check->mismatches}};
  }
  return json_line(all);
}

}  // namespace orrery::cli
