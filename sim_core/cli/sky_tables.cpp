#include "cli/sky_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <cmath>

#include "orrery/internal/helpers.hpp"
#include "orrery/internal/scene_index.hpp"
#include "orrery/units.hpp"

namespace orrery::cli {
namespace {

constexpr std::int64_t steps_between_looks = 1000;
constexpr double most_sightings = 1e6;
constexpr double no_value = NAN;

std::string utc_of(const Date& date) {
  std::string text = to_string(date, TimeScale::utc);
  return text.ends_with(" UTC") ? text.erase(text.size() - 4) : text;
}

std::optional<Site> read_site(const Arguments& arguments) {
  return arguments.get("site", parse_site);
}

// `ephemeris` is the truer and the quicker, but lacks the outer moons, Halley and Apophis, and
// the centres of the planets about which an added file may be given.
std::string scene_with(const std::string& body, const Arguments& arguments) {
  if (arguments.has("scene") || arguments.has("add"))
    return arguments.text("scene").value_or("sky");
  const auto has = [&](const char* scene) {
    return std::ranges::any_of(load_scene(scene).bodies,
                               [&](const Body& each) { return boost::iequals(each.name, body); });
  };
  return has("sky") && !has("ephemeris") ? "sky" : "ephemeris";
}

Scene scene_for(const SceneSource& source, const Arguments& arguments, const Progress& progress,
                SkyTable& table) {
  Scene scene = build_scene(source, arguments, progress);
  require_effect(arguments, scene);
  table.warnings = scene.warnings;
  table.inputs = scene.inputs;
  return scene;
}

// With no span it is now, and with a start alone it is that moment. Returns whether times count by
// the clock, as they do from a start in UTC.
bool read_sighting_span(const Arguments& arguments, Scene& scene) {
  const std::optional<End> end = read_end(arguments);
  const bool starts_now = !end && !scene.start;
  if (starts_now) scene.start = read_date("now");
  if (end || !arguments.has("every"))
    scene.end = end.value_or(arguments.has("rise-set") ? parse_duration("1 d") : Duration{});
  const auto is_utc = [](const std::string& text) {
    return !boost::icontains(text, "JD") && !boost::iends_with(text, "TDB") &&
           !boost::iends_with(text, "TT");
  };
  if (!arguments.get("start", is_utc).value_or(starts_now)) return false;
  if (const auto* span = std::get_if<Duration>(&scene.end);
      span != nullptr && span->tu != 0 && scene.settings.dt > 0)
    scene.end = later_in_utc(scene.start.value(), *span);
  return true;
}

// A start is reached far sooner than an end.
Arguments with_only_date_as_start(const Arguments& arguments) {
  const auto has = [&](const char* option) { return arguments.has(option); };
  if (!has("until") ||
      std::ranges::any_of(std::array{"start", "every", "rise-set", "for", "steps"}, has))
    return arguments;
  read_end(arguments);  // For its errors.
  Arguments::Values values = arguments.values();
  values["start"] = values.extract("until").mapped();
  return Arguments(std::move(values));
}

// In the real solar system each comes from the nearest stored state, however long the span is.
std::vector<Eclipse> eclipses_between(const Date& from, const Date& to, const Arguments& arguments,
                                      const Progress& progress, SkyTable& table) {
  const auto has = [&](const char* option) { return arguments.has(option); };
  const bool is_real = std::ranges::none_of(std::array{"scene", "add", "ephemeris", "script"}, has);
  const Date last = nearest_stored_date(to);
  std::vector<Eclipse> all;
  for (Date begin = from, stored = nearest_stored_date(from); begin < to;
       stored.jd += days_between_stored) {
    const Date end = is_real && stored < last ? Date{stored.jd + days_between_stored / 2} : to;
    Arguments own = arguments;
    if (is_real) own.set("start", fmt::format("JD{}", stored.jd));
    Scene scene = scene_for(source_named(arguments.text("scene").value_or("ephemeris")), own,
                            progress, table);
    const auto part = [&](double share) {
      progress(((begin - from).tu + share * (end - begin).tu) / (to - from).tu);
    };
    std::ranges::move(find_eclipses(std::move(scene), begin, end, read_site(arguments),
                                    read_execution(arguments), part),
                      std::back_inserter(all));
    begin = end;
  }
  return all;
}

void require_few_rows(const Scene& scene, const Run::Interval& every) {
  const auto length = [&](const auto& span) {
    using Span = std::decay_t<decltype(span)>;
    if constexpr (std::is_same_v<Span, Steps>)
      return static_cast<double>(span.count) * scene.settings.dt;
    if constexpr (std::is_same_v<Span, Stamp>)
      return static_cast<double>(span.step) * scene.settings.dt;
    if constexpr (std::is_same_v<Span, Duration>) return span.tu;
    if constexpr (std::is_same_v<Span, Date>)
      return (span - scene.start.value_or(scene.settings.epoch)).tu;
  };
  if (std::abs(std::visit(length, scene.end) / std::visit(length, every)) > most_sightings)
    throw InputError("a table has at most a million rows; give a longer --every");
}

void list_crossings(Scene scene, BodyId id, const std::optional<Site>& site,
                    const Arguments& arguments, const Progress& progress, SkyTable& table) {
  if (!site) throw InputError("--rise-set needs a --site on the ground");
  if (arguments.has("every") || arguments.has("refraction"))
    throw InputError(
        "--rise-set finds its own times and always has refraction, so leave out --every and "
        "--refraction");
  table.columns = {{"utc", {}}, {"jd_tdb", 5}, {"name", {}}, {"event", {}}, {"az_deg", 1}};
  const std::string name = SceneIndex().body(scene, id).name;
  for (const auto& [date, rises, az_deg] :
       find_horizon_crossings(std::move(scene), id, *site, read_execution(arguments), progress))
    table.rows.push_back({utc_of(date), date.jd, name, rises ? "rise" : "set", az_deg});
}

}  // namespace

SkyTable sightings_table(const std::string& typed, const Arguments& given,
                         const Progress& progress) {
  const Arguments arguments = with_only_date_as_start(given);
  SkyTable table{{{"utc", {}},
                  {"jd_tdb", 5},
                  {"name", {}},
                  {"ra_deg", 6},
                  {"dec_deg", 6},
                  {"ra_app_deg", 6},
                  {"dec_app_deg", 6},
                  {"az_deg", 4},
                  {"el_deg", 4},
                  {"range_au", 9},
                  {"range_rate_km_s", 4},
                  {"elongation_deg", 3},
                  {"phase_deg", 3},
                  {"diameter_arcsec", 3},
                  {"magnitude", 2}}};
  const std::optional<Site> site = read_site(arguments);
  const auto every = arguments.get("every", read_interval);
  const bool refracts = arguments.has("refraction");
  if (refracts && !site) throw InputError("--refraction needs a --site on the ground");
  if (refracts) table.columns.push_back({"el_refracted_deg", 4});
  std::map<std::string, Brightness> listed;
  const auto source = [&](SceneOptions options) {
    options.on_brightness = [&](const std::string& name, const Brightness& own) {
      listed[name] = own;
    };
    return source_named(scene_with(without_number(typed), arguments))(options);
  };
  Scene scene = scene_for(source, arguments, progress, table);
  const bool by_clock =
      read_sighting_span(arguments, scene) && every && std::holds_alternative<Duration>(*every);
  settle(scene);
  require_served(scene);
  const bool is_exact = std::ranges::count(scene.bodies, typed, &Body::name) > 0;
  const BodyId id = in_context("the scene " + scene.name, [&] {
    return id_by_words(scene, is_exact ? typed : without_number(typed));
  });
  if (arguments.has("rise-set")) {
    list_crossings(std::move(scene), id, site, arguments, progress, table);
    return table;
  }
  const std::string name = SceneIndex().body(scene, id).name;
  const auto brightness = listed.contains(name) ? std::optional(listed[name]) : std::nullopt;
  const Date start = scene.start.value_or(scene.settings.epoch);
  if (every) require_few_rows(scene, *every);
  std::optional<Date> last;
  for (Run run(std::move(scene), every, read_execution(arguments)); !run.done();) {
    const World* sample = run.advance(steps_between_looks);
    progress(run.progress());
    for (const Message& warning : run.take_warnings()) table.warnings.push_back(warning.english());
    if (sample == nullptr) continue;
    if (!sample->contains(id) && !last && !run.done()) continue;  // It may be launched later.
    if (!sample->contains(id)) {
      table.warnings.push_back(name + " is not there on " +
                               to_string(sample->date(), TimeScale::utc));
      break;
    }
    const Date date =
        by_clock && !run.done() ? later_in_utc(start, sample->date() - start) : sample->date();
    if (run.done() && last && std::abs((date - *last).tu) * units::tu_s < 1e-4) break;
    last = date;
    const Sighting seen = observe(*sample, id, site, brightness, date - sample->date());
    auto& row = table.rows.emplace_back(std::vector<SkyTable::Cell>{
        utc_of(seen.date), seen.date.jd, name, seen.ra_deg, seen.dec_deg, seen.ra_app_deg,
        seen.dec_app_deg, seen.az_deg.value_or(no_value), seen.el_deg.value_or(no_value),
        seen.range, seen.range_rate * units::speed_km_s, seen.elongation_deg, seen.phase_deg,
        seen.diameter_arcsec > 0 ? seen.diameter_arcsec : no_value,
        seen.magnitude.value_or(no_value)});
    if (refracts) row.emplace_back(refracted_elevation(seen.el_deg.value()));
  }
  return table;
}

SkyTable eclipses_table(const Arguments& arguments, const Progress& progress) {
  constexpr std::array types{"total", "annular", "hybrid", "partial", "penumbral"};
  SkyTable table{{{"kind", {}},
                  {"type", {}},
                  {"jd_tdb", 5},
                  {"utc", {}},
                  {"gamma", 4},
                  {"magnitude", 4},
                  {"lat_deg", 2},
                  {"lon_deg", 2},
                  {"duration_s", 0}}};
  const std::optional<Site> site = read_site(arguments);
  if (site)
    table.columns.insert(
        table.columns.end(),
        {{"el_deg", 1}, {"c1_utc", {}}, {"c2_utc", {}}, {"c3_utc", {}}, {"c4_utc", {}}});
  const auto own_start = [&] {
    return arguments.has("scene") ? scene_for(source_named(arguments.text("scene").value()),
                                              arguments, progress, table)
                                        .start
                                  : std::nullopt;
  };
  const auto given = arguments.get("start", read_date);
  const Date start = (given ? given : own_start()).value_or(read_date("now"));
  const End end = read_end(arguments).value_or(parse_duration("3 yr"));
  const Date until =
      std::holds_alternative<Date>(end) ? std::get<Date>(end) : start + std::get<Duration>(end);
  for (const Eclipse& eclipse : eclipses_between(std::min(start, until), std::max(start, until),
                                                 arguments, progress, table)) {
    auto& row = table.rows.emplace_back(std::vector<SkyTable::Cell>{
        eclipse.is_solar ? "solar" : "lunar", types.at(static_cast<std::size_t>(eclipse.type)),
        eclipse.date.jd, utc_of(eclipse.date), eclipse.gamma, eclipse.magnitude, eclipse.lat_deg,
        eclipse.lon_deg, eclipse.duration ? eclipse.duration->tu * units::tu_s : no_value});
    if (!site) continue;
    row.emplace_back(eclipse.el_deg.value());
    for (const std::optional<Date>& contact : eclipse.contacts)
      row.emplace_back(contact ? utc_of(*contact) : "");
  }
  return table;
}

}  // namespace orrery::cli
