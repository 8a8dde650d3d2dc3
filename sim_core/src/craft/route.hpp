// Prices the trips of one leg, with conics between the forecast's true positions.
#pragma once

#include <limits>

#include "craft/place.hpp"
#include "orbit/osculating.hpp"

namespace orrery {

// The next leg toward the goal of a transfer, a rendezvous or a hold.
Leg next_leg(const Situation& situation, const Goal& goal);

struct Trip {
  double departure = std::numeric_limits<double>::infinity();
  double arrival = std::numeric_limits<double>::infinity();
  Vec3 excess{};  // The velocity after the departure, less the origin's or the craft's before it.

  [[nodiscard]] double total() const { return departure + arrival; }
};

class Route {
 public:
  Route(const Situation& situation, const Leg& leg, const Goal& goal);

  // Whether the craft goes round so often that it can leave from any point of its orbit.
  [[nodiscard]] bool is_parked() const { return parked_; }
  [[nodiscard]] BodyId home() const { return leg_.origin.value_or(leg_.centre); }
  [[nodiscard]] double period() const { return period_; }    // The craft's.
  [[nodiscard]] double hohmann() const { return hohmann_; }  // The time of that transfer.
  [[nodiscard]] double cycle() const { return cycle_; }      // After which the chances repeat.
  [[nodiscard]] bool is_chase() const { return chase_; }     // Along much the same orbit.

  [[nodiscard]] Window whole_window(double earliest) const;

  // Before any of the following, for the times up to the window's end.
  void look_ahead(const Window& window);
  [[nodiscard]] Forecast& forecast() const { return *forecast_; }

  // Without `in_plane`, an escape starts from the best plane and not from the craft's.
  [[nodiscard]] Trip price(double leaving, double flight, bool in_plane) const;

  // A first guess at the burn for that trip, no earlier than `earliest`.
  [[nodiscard]] Manoeuvre departure(double leaving, double arriving, double earliest) const;

 private:
  [[nodiscard]] Motion end_at(double time) const;
  [[nodiscard]] Osculating parking_at(double time) const;
  [[nodiscard]] Trip arc(const Motion& start, const Motion& end, double flight) const;
  [[nodiscard]] Trip descent(const Motion& start) const;
  [[nodiscard]] Vec3 escape_burn(const Motion& start, const Vec3& excess) const;
  [[nodiscard]] Manoeuvre along_orbit(double time, const Motion& start, const Vec3& delta_v) const;

  const Situation& situation_;
  Leg leg_;
  std::optional<Place> place_;
  double high_;  // The radius of the apocentre to arrive in.
  double mu_;
  Osculating parking_;
  bool parked_ = false;
  bool chase_ = false;
  double period_ = 0;
  double hohmann_ = 0;
  double cycle_ = 0;
  std::unique_ptr<Forecast> forecast_;
  Flight coast_;
};

}  // namespace orrery
