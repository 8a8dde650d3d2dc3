#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "cli/terminal.hpp"
#include "orrery/dump.hpp"
#include "orrery/elements.hpp"
#include "orrery/internal/helpers.hpp"
#include "orrery/internal/methods.hpp"
#include "orrery/internal/say.hpp"
#include "orrery/sky.hpp"
#include "orrery/units.hpp"
#include "summary.hpp"

namespace orrery::cli {
namespace {

constexpr std::size_t most_bodies_listed = 40;

std::string show_date(const Date& date) {
  constexpr Date first_utc{2436934.5};  // 1960
  constexpr Date last_utc{2524593.5};   // 2200, by when unknown leap seconds have long ruled it.
  const bool with_utc = date > first_utc && date < last_utc;
  return fmt::format("{}{} ({})", to_string(date),
                     with_utc ? " = " + to_string(date, TimeScale::utc) : "", calendar_note(date));
}

std::string show_length(double au) {
  const double km = au * units::au_km;
  if (std::abs(au) >= 0.05) return fmt::format("{:#.5g} au", au);
  if (std::abs(km) < 1 && km != 0) return fmt::format("{:.3g} m", 1000 * km);
  return std::abs(km) < 100 ? fmt::format("{:.3g} km", km) : with_commas(std::llround(km)) + " km";
}

std::string show_speed(double speed) {
  const double km_s = speed * units::speed_km_s;
  return km_s < 0.01 && km_s != 0 ? fmt::format("{:.3g} m/s", 1000 * km_s)
                                  : fmt::format("{:.3f} km/s", km_s);
}

std::string show_period(double tu) {
  const double days = tu * units::tu_s / units::day_s;
  return days < 1000 ? fmt::format("{:#.5g} d", days)
                     : fmt::format("{:#.5g} yr", days * units::day_s / units::year_s);
}

constexpr std::string_view body_row = "{:<{}} {:<9} {:>13} {:>12} {:>13} {:>7} {:>8} {:>10}";

std::string show_body(const World& world, BodyId id, std::size_t width) {
  const Body body = world.body(id);
  const Body parent = body.parent ? world.body(*body.parent) : Body{.name = "origin"};
  const Motion motion = body.motion - parent.motion;
  const double mu = body.parent ? parent.mass + body.mass : 0;
  std::string a, e, i, period;
  if (const auto elements = to_elements(motion, mu)) {
    e = fmt::format("{:.4f}", elements->e);
    i = fmt::format("{:.2f}", elements->i_deg);
    if (elements->e != 1) a = show_length(semi_major_axis(*elements));
    if (elements->e < 1) period = show_period(360 / mean_motion_deg(*elements, mu));
  }
  std::string row = fmt::format(body_row, printable(body.name), width, printable(parent.name),
                                show_length(norm(motion.position)),
                                show_speed(norm(motion.velocity)), a, e, i, period);
  return row.erase(row.find_last_not_of(' ') + 1) + '\n';
}

std::string show_bodies(const World& world) {
  const std::vector<BodyId> ids = world.ids();
  const std::size_t listed = std::min(ids.size(), most_bodies_listed);
  std::size_t width = 12;  // Of the names.
  for (std::size_t k = 0; k < listed; ++k)
    width = std::clamp<std::size_t>(world.body(ids[k]).name.size(), width, 24);
  std::string text = fmt::format(body_row, "Body", width, "About", "Distance", "Speed", "a", "e",
                                 "i (deg)", "Period") +
                     '\n';
  for (std::size_t k = 0; k < listed; ++k) text += show_body(world, ids[k], width);
  if (listed < ids.size()) {
    text += fmt::format("and {} more, which --csv writes\n",
                        with_commas(std::ssize(ids) - static_cast<std::int64_t>(listed)));
  }
  return text;
}

std::string show_craft(const World& world) {
  constexpr std::string_view row = "{:<12} {:>11} {:>12} {:>12}  {}\n";
  std::vector<BodyId> ids = world.craft_ids();
  if (ids.empty()) return "";
  std::string text = fmt::format(row, "Craft", "Fuel", "Spent", "In reserve", "Latest word");
  const auto speed = [](double value) {
    return fmt::format("{:.4f} km/s", value * units::speed_km_s);
  };
  const std::size_t count = ids.size();
  ids.resize(std::min(count, most_bodies_listed));
  for (const BodyId id : ids) {
    const CraftStatus status = world.craft(id);
    text += fmt::format(row, printable(world.body(id).name),
                        fmt::format("{:.1f} kg", status.craft.engine.fuel_kg), speed(status.spent),
                        speed(status.reserve),
                        status.reason.empty() ? "none" : printable(status.reason));
  }
  return text + (count > ids.size()
                     ? fmt::format("and {} more, which --json lists\n\n", count - ids.size())
                     : "\n");
}

std::string show_site(const Site& site) {
  return fmt::format("{:.3f} {}, {:.3f} {}", std::abs(site.lat_deg), site.lat_deg < 0 ? 'S' : 'N',
                     std::abs(site.lon_deg), site.lon_deg < 0 ? 'W' : 'E');
}

// Indented lines, below the event's own.
std::string show_encounter(const Event& event, const Date& date) {
  std::string text;
  if (event.landing) {
    const auto [ground, entry] = place_of(*event.landing, date);
    text = fmt::format("  at {}, on {}\n", show_site(ground), to_string(date, TimeScale::utc));
    if (entry) {
      text += fmt::format("  100 km up at {}, on {}\n", show_site(entry->site),
                          to_string(entry->date, TimeScale::utc));
    }
  }
  // Far off, the two bodies are on no hyperbola about each other.
  if (const auto& plane = event.b_plane; plane && event.distance < 0.05) {
    text += fmt::format("  b-plane: xi {:.1f} km, zeta {:.1f} km\n", plane->xi * units::au_km,
                        plane->zeta * units::au_km);
  }
  return text;
}

std::string show_events(const Summary& summary, const Date& epoch) {
  std::string text;
  for (const Event& event : summary.first_events) {
    text += fmt::format("{}  {}\n", to_string(epoch + event.time), printable(event.text));
    text += show_encounter(event, epoch + event.time);
  }
  if (const auto more = summary.event_count - std::ssize(summary.first_events); more > 0) {
    text += fmt::format("and {} more events, which --events writes\n", with_commas(more));
  }
  return text.empty() ? text : text + '\n';
}

std::string show_method(const World& world) {
  const Settings settings = world.settings();
  return fmt::format(
      "{}, {} forces ({}), step {}, {}collisions {}", name_of(settings.integrator),
      name_of(world.forces()), name_of(world.gravity()), to_string(Duration{settings.dt}),
      settings.softening > 0 ? fmt::format("softening {:.3g} au, ", settings.softening) : "",
      name_of(settings.collisions));
}

std::string show_lags(const World& world) {
  constexpr std::size_t most_named = 30;
  constexpr std::size_t line_length = 90;
  const std::vector<Lag> lags = orbit_lags(world, world.time());
  if (lags.empty()) return "";
  std::string text =
      "Step     Verlet's step cannot follow these bodies for so long. Each may be off along its "
      "orbit\n"
      "         by about this angle; --integrator auto follows them all.";
  std::size_t column = line_length;
  const auto append = [&](const std::string& words) {
    if (column + words.size() >= line_length) {
      text += "\n        ";
      column = 0;
    }
    text += ' ' + words;
    column += words.size() + 1;
  };
  for (std::size_t k = 0; k < std::min(lags.size(), most_named); ++k) {
    const double degrees = lags[k].degrees;
    append(fmt::format("{} ({}){}", printable(world.body(lags[k].body).name),
                       degrees < 180 ? fmt::format("{:.0f} deg", degrees) : "anywhere",
                       k + 1 < lags.size() ? "," : ""));
  }
  if (lags.size() > most_named) append(fmt::format("and {} more", lags.size() - most_named));
  return text + '\n';
}

std::string show_cluster(const World& world) {
  if (!census_of(world).is_cluster() || world.settings().boundary != Boundary::open) return "";
  const bool softened = world.settings().softening > 0;
  std::string text =
      softened ? "Model    collisionless: the softening leaves out close encounters and binaries\n"
               : "Model    collisional: the stars are points\n";
  const auto cluster = reported_cluster(world);
  if (!cluster) return text;
  const auto& radii = cluster->lagrangian_radii;
  text += fmt::format(
      "Radii    core {:.3g} au; {:.3g}, {:.3g} and {:.3g} au hold 10%, 50% and 90% of the mass\n",
      cluster->core_radius, radii[2], radii[4], radii[6]);
  if (cluster->binaries.empty()) return text;
  const Binary& hardest = cluster->binaries[0];
  return text +
         fmt::format(
             "Binaries {} hard; the hardest is {} with {}: a {:.3g} au, e {:.2f}, {:.3g} kT\n",
             cluster->binaries.size(), printable(world.body(hardest.first).name),
             printable(world.body(hardest.second).name), hardest.a, hardest.e, hardest.hardness);
}

// What the forces change by themselves is no error of the method.
std::string show_drift(const World& world, const Drift& drift) {
  const Conserved conserved = world.conserved();
  std::array<std::vector<std::string>, 2> parts;
  for (const auto& [name, value, kept] :
       {std::tuple("energy", drift.energy, conserved.energy),
        {"momentum", drift.momentum, conserved.momentum},
        {"angular momentum", drift.angular_momentum, conserved.angular_momentum}})
    parts[kept ? 0 : 1].push_back(fmt::format("{} {:.2g}", name, value));
  return (parts[0].empty() ? ""
                           : fmt::format("Errors   {} (relative)\n", fmt::join(parts[0], ", "))) +
         (parts[1].empty()
              ? ""
              : fmt::format("Changes  {} (relative; the forces {})\n", fmt::join(parts[1], ", "),
                            conserved.energy ? "change these" : "do work"));
}

std::string show_chaos(const World& world) {
  if (!world.settings().megno) return "";
  const auto [megno, lyapunov_time] = world.chaos();
  if (megno < 3) return fmt::format("Chaos    MEGNO {:.3f}: regular so far\n", megno);
  return fmt::format("Chaos    MEGNO {:.3f}: {}\n", megno,
                     megno < 5 || !std::isfinite(lyapunov_time)
                         ? "perhaps chaotic; a longer run will tell"
                         : "chaotic, with a Lyapunov time of " + show_period(lyapunov_time));
}

std::string show_box(const Settings& settings) {
  if (settings.boundary == Boundary::open) return "";
  const auto [x, y, z] = settings.box;
  return fmt::format("Box      {}, {} by {}{}{}\n", name_of(settings.boundary), show_length(x),
                     show_length(y), z > 0 ? " by " + show_length(z) : "",
                     settings.omega > 0
                         ? ", turning once in " + show_period(2 * std::numbers::pi / settings.omega)
                         : "");
}

std::string show_speed(const World& world, const Soak& soak) {
  const double seconds = soak.step_seconds();
  const Execution execution = world.execution();
  const auto steps = static_cast<double>(soak.timed_steps());
  return fmt::format("{}{} ({}, up to {} thread{})", wall_time(seconds),
                     steps > 0 ? ", " + wall_time(seconds / steps) + " a step" : "",
                     name_of(execution.simd), execution.threads, execution.threads == 1 ? "" : "s");
}

}  // namespace

std::optional<ClusterStructure> reported_cluster(const World& world) {
  const Census census = census_of(world);
  if (!census.is_cluster() || census.massive > 100'000 ||
      world.settings().boundary != Boundary::open)
    return std::nullopt;
  return cluster_structure(world);
}

std::string report_tree(const TreeCheck& check) {
  return fmt::format(
      "Tree     force error on {} bodies: median {:.2g}, 99th percentile {:.2g}, largest {:.2g}\n"
      "         contacts in the next step, for {} bodies: {} by brute force, {} mismatches\n",
      check.sampled, check.median_error, check.p99_error, check.max_error, check.searched,
      check.contacts, check.mismatches);
}

std::string report_text(const Soak& soak, const World& end, const Summary& summary) {
  const Scene& scene = soak.scene();
  const std::int64_t steps = soak.run().steps();
  const Settings settings = end.settings();
  const Date start = scene.start.value_or(settings.epoch);
  const auto line = [](std::string_view label, const std::string& value) {
    return fmt::format("{:<9}{}\n", label, value);
  };
  const std::string about = scene.description.empty() ? "" : ": " + scene.description;
  return line("Scene", printable(scene.name + about)) + line("Method", show_method(end)) +
         (settings.ephemeris.empty() ? ""
                                     : line("Follows", printable(to_string(settings.ephemeris)))) +
         show_box(settings) + line("Start", show_date(start)) +
         line("End",
              show_date(end.date()) + (soak.run().stopped() ? ", stopped at an event" : "")) +
         line("Elapsed", fmt::format("{} in {} step{}", to_string(end.date() - start),
                                     with_commas(steps), steps == 1 ? "" : "s")) +
         '\n' + show_bodies(end) + '\n' + show_craft(end) + show_events(summary, settings.epoch) +
         line("Bodies", with_commas(static_cast<std::int64_t>(end.size()))) + show_cluster(end) +
         show_drift(end, summary.drift) + show_chaos(end) + show_lags(end) +
         (summary.tree_check ? report_tree(*summary.tree_check) : "") +
         line("Took", show_speed(end, soak)) + line("Hash", hash(end));
}

}  // namespace orrery::cli
