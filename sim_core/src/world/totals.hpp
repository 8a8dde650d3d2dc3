// The conserved totals, and the ledger of what is added to them by anything but gravity.
#pragma once

#include "orrery/world.hpp"
#include "world/simulation.hpp"

namespace orrery {

Totals measure_totals(const Simulation& sim);

// A change to a massive body is booked by booking it out before and in after. Booking out leaves
// the body with no mass, so that its pairs with others that change are counted once.
void book_out(Simulation& sim, std::size_t index);
void book_in(Simulation& sim, std::size_t index, double mass);

// Those book only Newton's terms. The rest is booked for all bodies together, with a sign of -1
// before their changes and of 1 after.
void book_extra_energy(Simulation& sim, double sign);

}  // namespace orrery
