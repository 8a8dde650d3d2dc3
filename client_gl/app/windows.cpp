#include "app/windows.hpp"

#include <algorithm>

#include "orrery/error.hpp"
#include "view/readouts.hpp"
#include "words/language.hpp"

namespace orrery::client {

const Porkchop* Windows::ready() const {
  if (!grid.valid() || grid.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
    return nullptr;
  try {
    return &grid.get();
  } catch (const InputError&) {  // It has been told.
    return nullptr;
  }
}

std::size_t cheapest_cell(const Porkchop& grid) {
  return static_cast<std::size_t>(std::ranges::min_element(grid.cells, {}, total_of) -
                                  grid.cells.begin());
}

std::string cell_text(const Porkchop& grid, std::size_t cell, const Date& epoch) {
  const Porkchop::Cell& trip = grid.cells[cell];
  const std::string when =
      tr("Leave {}, fly {}", minute_text(epoch + Duration{grid.departure(cell / grid.flights)}),
         time_text(grid.flight(cell % grid.flights)));
  if (!std::isfinite(total_of(trip))) return tr("{}: there is no such trip", when);
  return tr("{}: {} to leave and {} to arrive, {} in all", when, speed_text(trip.departure),
            speed_text(trip.arrival), speed_text(total_of(trip)));
}

Goal goal_for(const World& world, BodyId craft, BodyId target) {
  Goal goal{world.body(target).mass > 0 ? Goal::Kind::transfer : Goal::Kind::rendezvous, target};
  for (const Order& standing : world.craft(craft).craft.orders) {
    if (standing.goal.target == target && standing.goal.point == 0) goal = standing.goal;
  }
  goal.leaving = goal.arriving = std::nullopt;
  return goal;
}

SetOrders with_goal(const World& world, BodyId craft, const Goal& goal) {
  SetOrders change{craft, world.craft(craft).craft.orders};
  std::erase_if(change.orders,
                [](const Order& order) { return order.condition == Order::If::always; });
  change.orders.push_back({goal});
  return change;
}

std::string orders_text(const CraftStatus& status, const World& world) {
  std::string all;
  for (const Order& order : status.craft.orders)
    all.append(all.empty() ? "" : "; ").append(to_string(order, world));
  return all;
}

SetOrders orders_for(const Windows& windows, std::size_t cell, const World& world) {
  const Porkchop& grid = windows.grid.get();
  // Through words, so that the dates are whole seconds and read well.
  const auto date = [&](double tu) {
    const std::string whole = to_string(world.settings().epoch + Duration{tu});
    return whole.starts_with("JD") ? whole : whole.substr(0, whole.rfind('.')) + " TDB";
  };
  const double leaving = grid.departure(cell / grid.flights);
  Goal goal = windows.goal;
  goal.leaving = (parse_date(date(leaving)) - world.settings().epoch).tu;
  goal.arriving =
      (parse_date(date(leaving + grid.flight(cell % grid.flights))) - world.settings().epoch).tu;
  return with_goal(world, windows.craft, goal);
}

}  // namespace orrery::client
