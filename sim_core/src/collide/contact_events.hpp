// The events that contacts give. They have yet to be stamped.
#pragma once

#include "collide/impacts.hpp"
#include "state/state.hpp"

namespace orrery {

// Of body i of one group with body j of another, which may be the same.
Event contact_event(Event::Kind kind, const Bodies& bodies, std::size_t i, const Bodies& others,
                    std::size_t j, double speed);
Event collision_event(const State& state, const Collision& collision, double length);
// The impact is this much `later` than the massive bodies stand.
Event impact_event(const State& state, std::size_t massless, const Impact& impact, double later);

}  // namespace orrery
