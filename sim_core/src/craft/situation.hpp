// What one craft's planning sees of the world. Where a plan cannot be made, an InputError says why.
#pragma once

#include <string>

#include "craft/engine.hpp"
#include "craft/predictor.hpp"
#include "state/state.hpp"

namespace orrery {

inline constexpr double metre = 1e-3 / units::au_km;
inline constexpr double metre_per_second = 1e-3 / units::speed_km_s;

class Situation {
 public:
  Situation(const State& state, const Predictor& predictor, const CraftState& craft);

  [[nodiscard]] BodyId centre() const;  // What the craft orbits.
  [[nodiscard]] Motion about(BodyId body) const { return motion(id) - motion(body); }

  [[nodiscard]] Motion motion(BodyId body) const;
  [[nodiscard]] double mass(BodyId body) const;
  [[nodiscard]] double system_mass(BodyId body) const;  // With its satellites.
  [[nodiscard]] double radius(BodyId body) const;
  [[nodiscard]] double sphere(BodyId body) const;
  [[nodiscard]] std::optional<BodyId> host(BodyId body) const;  // What it orbits.
  [[nodiscard]] Vec3 pole(BodyId body) const;
  [[nodiscard]] double flattening(BodyId body, double distance) const;  // J2 (R / r)^2, if it acts.

  // The radius of an orbit or a pass at this altitude, by default one that is safe.
  [[nodiscard]] double radius_at(BodyId body, std::optional<double> altitude) const;

  [[nodiscard]] std::unique_ptr<Forecast> forecast(std::optional<BodyId> target,
                                                   double until) const;
  [[nodiscard]] Flight fly(Forecast& forecast, std::vector<Manoeuvre> burns, double until) const;

  // Throws unless the fuel gives this much.
  void require_reserve(double speed, std::string_view purpose) const;

  [[nodiscard]] std::string name(BodyId body) const;  // In quotes.
  [[nodiscard]] std::string date(double time) const;

  const BodyId id;
  const Engine engine;
  const Performance performance;
  const double now;
  const double dt;

 private:
  [[nodiscard]] Slot slot_of(BodyId body) const;

  const State& state_;
  const Predictor& predictor_;
};

// With four digits, in a unit that suits them.
std::string length_text(double au);
std::string speed_text(double au_tu);
std::string span_text(double tu);

}  // namespace orrery
