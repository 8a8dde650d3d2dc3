#include <fmt/core.h>

#include <cmath>

#include "common/terminal.hpp"
#include "orrery/dump.hpp"
#include "orrery/elements.hpp"
#include "orrery/internal/helpers.hpp"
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
  return std::abs(km) < 100 ? fmt::format("{:.3g} km", km) : with_commas(std::llround(km)) + " km";
}

std::string show_period(double tu) {
  const double days = tu * units::tu_s / units::day_s;
  return days < 1000 ? fmt::format("{:#.5g} d", days)
                     : fmt::format("{:#.5g} yr", days * units::day_s / units::year_s);
}

constexpr std::string_view body_row = "{:<12} {:<9} {:>13} {:>12} {:>13} {:>7} {:>8} {:>10}";

std::string show_body(const World& world, BodyId id) {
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
  std::string row = fmt::format(
      body_row, printable(body.name), printable(parent.name), show_length(norm(motion.position)),
      fmt::format("{:.3f} km/s", norm(motion.velocity) * units::speed_km_s), a, e, i, period);
  return row.erase(row.find_last_not_of(' ') + 1) + '\n';
}

std::string show_bodies(const World& world) {
  std::string text =
      fmt::format(body_row, "Body", "About", "Distance", "Speed", "a", "e", "i (deg)", "Period") +
      '\n';
  const std::vector<BodyId> ids = world.ids();
  const std::size_t listed = std::min(ids.size(), most_bodies_listed);
  for (std::size_t k = 0; k < listed; ++k) text += show_body(world, ids[k]);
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

std::string show_events(const Summary& summary, const Date& epoch) {
  std::string text;
  for (const Event& event : summary.first_events) {
    text += fmt::format("{}  {}\n", to_string(epoch + event.time), printable(event.text));
  }
  if (const auto more = summary.event_count - std::ssize(summary.first_events); more > 0) {
    text += fmt::format("and {} more events, which --events writes\n", with_commas(more));
  }
  return text.empty() ? text : text + '\n';
}

std::string show_speed(const World& world, const Summary& summary) {
  const double seconds = summary.step_seconds;
  const Execution execution = world.execution();
  const auto steps = static_cast<double>(summary.timed_steps);
  return fmt::format("{}{} ({}, up to {} thread{})", wall_time(seconds),
                     steps > 0 ? ", " + wall_time(seconds / steps) + " a step" : "",
                     name_of(execution.simd), execution.threads, execution.threads == 1 ? "" : "s");
}

}  // namespace

std::string report_tree(const TreeCheck& check) {
  return fmt::format(
      "Tree     force error on {} bodies: median {:.2g}, 99th percentile {:.2g}, largest {:.2g}\n"
      "         contacts in the next step, for {} bodies: {} by brute force, {} mismatches\n",
      check.sampled, check.median_error, check.p99_error, check.max_error, check.searched,
      check.contacts, check.mismatches);
}

std::string report_text(const Scene& scene, const World& end, const Summary& summary) {
  const Settings settings = end.settings();
  const Date start = scene.start.value_or(settings.epoch);
  const auto line = [](std::string_view label, const std::string& value) {
    return fmt::format("{:<9}{}\n", label, value);
  };
  const std::string about = scene.description.empty() ? "" : ": " + scene.description;
  return line("Scene", printable(scene.name + about)) +
         line("Method", fmt::format("{}, {} forces ({}), step {}, collisions {}",
                                    name_of(settings.integrator), name_of(settings.forces),
                                    name_of(end.gravity()), to_string(Duration{settings.dt}),
                                    name_of(settings.collisions))) +
         line("Start", show_date(start)) + line("End", show_date(end.date())) +
         line("Elapsed", fmt::format("{} in {} steps", to_string(end.date() - start),
                                     with_commas(summary.steps))) +
         '\n' + show_bodies(end) + '\n' + show_craft(end) + show_events(summary, settings.epoch) +
         line("Bodies", with_commas(static_cast<std::int64_t>(end.size()))) +
         line("Errors",
              fmt::format("energy {:.2g}, momentum {:.2g}, angular momentum {:.2g} (relative)",
                          summary.drift.energy, summary.drift.momentum,
                          summary.drift.angular_momentum)) +
         (summary.tree_check ? report_tree(*summary.tree_check) : "") +
         line("Took", show_speed(end, summary)) + line("Hash", hash(end));
}

}  // namespace orrery::cli
