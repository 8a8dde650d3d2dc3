// The real bodies that are compiled in, at any date.
#pragma once

#include <functional>
#include <vector>

#include "orrery/time.hpp"
#include "scene/draft.hpp"

namespace orrery {

enum class RealModel {
  sky,    // The planets with their moons, and five small bodies.
  de440,  // The planets' systems, Earth and the Moon, and all of DE440's perturbers.
};

std::vector<Draft> real_bodies(RealModel model);  // At the default epoch.
void set_rotating(std::vector<Draft>& sky);  // Earth and the Moon get DE440's figures and tides.

// Integrates them to a date from the nearest one that is stored, with the whole model. So the
// result depends on the date alone.
void move_real_bodies(RealModel model, std::vector<Draft>& all, const Date& date,
                      const std::function<void(double)>& progress);

}  // namespace orrery
