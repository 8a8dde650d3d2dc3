#include "craft/situation.hpp"

#include <fmt/core.h>

#include "craft/spheres.hpp"
#include "text/words.hpp"

namespace orrery {
namespace {

std::string with_unit(double value, std::string_view unit) {
  return fmt::format(
      fmt::runtime(std::abs(value) >= 1000 && std::abs(value) < 1e9 ? "{:.0f} {}" : "{:.4g} {}"),
      value, unit);
}

}  // namespace

Situation::Situation(const State& state, const Predictor& predictor, const CraftState& craft)
    : id(craft.id),
      engine(craft.rocket.engine),
      performance(engine),
      now(state.clock.time_at(state.clock.now).tu),
      dt(state.clock.dt),
      state_(state),
      predictor_(predictor) {}

Slot Situation::slot_of(BodyId body) const {
  const auto slot = state_.find(body);
  if (!slot) throw InputError(fmt::format("there is no body {}", body));
  return *slot;
}

BodyId Situation::centre() const {
  const auto ruler = host(id);
  if (!ruler) throw InputError("there is nothing to orbit");
  return *ruler;
}

Motion Situation::motion(BodyId body) const {
  const Slot slot = slot_of(body);
  return state_.group(slot).motion(slot.index);
}

double Situation::mass(BodyId body) const {
  const Slot slot = slot_of(body);
  return state_.group(slot).column(Bodies::mass)[slot.index];
}

double Situation::system_mass(BodyId body) const {
  double sum = mass(body);
  for (std::size_t i = 0; i < state_.massive.size(); ++i) {
    if (state_.massive.parents()[i] == body) sum += state_.massive.column(Bodies::mass)[i];
  }
  return sum;
}

double Situation::radius(BodyId body) const {
  const Slot slot = slot_of(body);
  return state_.group(slot).column(Bodies::radius)[slot.index];
}

double Situation::sphere(BodyId body) const {
  const Slot slot = slot_of(body);
  return slot.massive ? sphere_radius(state_.massive, slot.index) : 0;
}

std::optional<BodyId> Situation::host(BodyId body) const {
  const Slot slot = slot_of(body);
  if (!slot.massive) return ruler_at(state_.massive, motion(body).position);
  const BodyId parent = state_.massive.parents()[slot.index];
  return parent == no_body ? std::nullopt : std::optional(parent);
}

Vec3 Situation::pole(BodyId body) const {
  const Slot slot = slot_of(body);
  const auto traits = state_.group(slot).traits(slot.index);
  return traits ? traits->pole : Traits{}.pole;
}

double Situation::flattening(BodyId body, double distance) const {
  const Slot slot = slot_of(body);
  const auto traits = state_.group(slot).traits(slot.index);
  if (!traits || !includes(state_.settings.forces, Forces::oblateness)) return 0;
  return traits->zonal[0] * (traits->zonal_radius / distance) * (traits->zonal_radius / distance);
}

double Situation::radius_at(BodyId body, std::optional<double> altitude) const {
  const double surface = radius(body) + radius(id);
  if (altitude) return surface + *altitude;
  return surface > 0 ? 1.1 * surface : 0.01 * std::min(sphere(body), norm(about(body).position));
}

std::unique_ptr<Forecast> Situation::forecast(std::optional<BodyId> target, double until) const {
  if (target) (void)slot_of(*target);
  return predictor_.forecast(id, target, until);
}

Flight Situation::fly(Forecast& forecast, std::vector<Manoeuvre> burns, double until) const {
  return forecast.fly({engine, std::move(burns)}, until);
}

void Situation::require_reserve(double speed, std::string_view purpose) const {
  if (speed <= performance.reserve()) return;
  const double fuel = engine.dry_kg * (math::exp(std::min(speed / performance.exhaust, 100.0)) - 1);
  throw InputError(fmt::format("{} needs {}, and the fuel gives {}; it would take {} of fuel",
                               purpose, speed_text(speed), speed_text(performance.reserve()),
                               with_unit(fuel, "kg")));
}

std::string Situation::name(BodyId body) const {
  const Slot slot = slot_of(body);
  return text::quote(state_.group(slot).names()[slot.index]);
}

std::string Situation::date(double time) const {
  std::string whole = to_string(state_.clock.epoch + Duration{time});
  const std::size_t seconds = whole.rfind(':');
  return seconds == std::string::npos ? whole : whole.substr(0, seconds) + " TDB";
}

std::string length_text(double au) {
  const double km = au * units::au_km;
  if (std::abs(au) >= 0.1) return with_unit(au, "au");
  return std::abs(km) < 1 ? with_unit(1000 * km, "m") : with_unit(km, "km");
}

std::string speed_text(double au_tu) {
  const double km_s = au_tu * units::speed_km_s;
  return std::abs(km_s) < 1 ? with_unit(1000 * km_s, "m/s") : with_unit(km_s, "km/s");
}

std::string span_text(double tu) {
  const double s = tu * units::tu_s;
  if (s >= 3 * units::year_s) return with_unit(s / units::year_s, "yr");
  if (s >= 2 * units::day_s) return with_unit(s / units::day_s, "d");
  return s >= 7200  ? with_unit(s / 3600, "h")
         : s >= 120 ? with_unit(s / 60, "min")
                    : with_unit(s, "s");
}

}  // namespace orrery
