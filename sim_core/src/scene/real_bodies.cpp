#include "scene/real_bodies.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "math/elementary.hpp"
#include "orrery/internal/helpers.hpp"
#include "orrery/units.hpp"
#include "scene/compose.hpp"
#include "scene/csv_rows.hpp"
#include "scene/embedded.hpp"
#include "scene/table.hpp"
#include "text/number.hpp"

namespace orrery {
namespace {

// The stored dates, counted from the default epoch: 1606 to 2506.
constexpr double first_stored = -21;
constexpr double last_stored = 24;

std::vector<Draft> drafts_in(std::initializer_list<std::string_view> files) {
  Assembly catalogue;
  for (const std::string_view file : files)
    read_table(embedded_text(file), "the catalogue", catalogue);
  for (Draft& draft : catalogue.drafts) draft.frame = Frame::origin;
  return std::move(catalogue.drafts);
}

// The bodies of `sky`.
std::vector<Draft> stored_at(const Date& date) {
  std::vector<Draft> all = real_bodies(RealModel::sky);
  for (CsvRows rows(embedded_text("stored_states.csv"), ','); rows.next();) {
    const std::vector<std::string>& cells = rows.cells();
    const auto number = [&](std::size_t k) { return text::parse_number(cells.at(k)); };
    if (number(0) != date.jd) continue;
    std::ranges::find(all, cells[1], &Draft::name)->place =
        Motion{Vec3{number(2), number(3), number(4)} / units::au_km,
               Vec3{number(5), number(6), number(7)} / units::speed_km_s};
  }
  return all;
}

void integrate(std::vector<Draft>& all, const char* method, const char* step, const Date& from,
               const Date& to, const std::function<void(double)>& progress) {
  constexpr std::int64_t steps_at_once = 4096;
  const Duration span = to - from;
  if (span.tu == 0) return;
  World world({.epoch = from,
               .dt = std::copysign(parse_duration(step).tu, span.tu),
               .integrator = parse_choice<Integrator>(method),
               .forces = Forces::full,
               .collisions = Collisions::off},
              compose(all, {}, 1), {.threads = 1});
  const Stamp end = world.stamp_at(span).value();
  while (world.now().step < end.step) {
    world.step(std::min(steps_at_once, end.step - world.now().step));
    if (progress) progress(static_cast<double>(world.now().step) / static_cast<double>(end.step));
  }
  world = std::move(world).ahead(end.fraction);
  for (BodyId id = 0; id < all.size(); ++id) {
    all[id].place = world.motion(id);
    all[id].mass = world.body(id).mass;
  }
}

void take_places(std::vector<Draft>& all, const std::vector<Draft>& from) {
  std::map<std::string_view, const Draft*> by_name;
  for (const Draft& draft : from) by_name[draft.name] = &draft;
  for (Draft& draft : all) {
    if (const auto found = by_name.find(draft.name); found != by_name.end())
      draft.place = found->second->place;
  }
}

// Only their pull matters, so the perturbers are not stored, and a quick method brings them.
void set_de440_at(std::vector<Draft>& all, const Date& date) {
  std::vector<Draft> rough = lump_systems(all);
  for (Draft& draft : rough) draft.parameters.reset();
  integrate(rough, "wh", "8 d", default_epoch, date, {});
  take_places(all, rough);
  std::vector<Draft> stored = stored_at(date);
  take_places(all, lump_systems(stored));
  std::erase_if(stored,
                [](const Draft& draft) { return draft.name != "Earth" && draft.name != "Moon"; });
  take_places(all, stored);
  Draft& sun = all.front();
  sun.mass += sun.mass *
              math::expm1((date - default_epoch).tu / force_parameter("tau_m").of(*sun.parameters));
}

}  // namespace

Date nearest_stored_date(const Date& date) {
  const double count = std::round((date.jd - default_epoch.jd) / days_between_stored);
  return {default_epoch.jd + std::clamp(count, first_stored, last_stored) * days_between_stored};
}

std::vector<Draft> real_bodies(RealModel model) {
  return model == RealModel::de440 ? drafts_in({"de440_planets.csv", "de440_perturbers.csv"})
                                   : drafts_in({"solar_system.csv"});
}

void set_rotating(std::vector<Draft>& sky) {
  const std::vector<Draft> model = drafts_in({"de440_planets.csv"});
  for (const char* name : {"Earth", "Moon"}) {
    std::ranges::find(sky, name, &Draft::name)->parameters =
        std::ranges::find(model, name, &Draft::name)->parameters;
  }
}

void move_real_bodies(RealModel model, std::vector<Draft>& all, const Date& date,
                      const std::function<void(double)>& progress) {
  const Date stored = nearest_stored_date(date);
  if (model == RealModel::de440) {
    if (stored != default_epoch) set_de440_at(all, stored);
    return integrate(all, "multistep", "3 h", stored, date, progress);
  }
  std::vector<Draft> whole = stored_at(stored);
  set_rotating(whole);
  integrate(whole, "multistep", "10 min", stored, date, progress);
  take_places(all, whole);
}

}  // namespace orrery
