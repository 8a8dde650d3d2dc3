// Conversions between TDB and what a clock shows in each time scale.
#pragma once

#include "orrery/time.hpp"

namespace orrery {

struct ClockReading {
  double midnight_jd;  // The Julian date at which the day begins, in the clock's own scale.
  double seconds;      // Since then. Passes 86,400 in a leap second.
};

// In seconds: 86,400 except on a day that ends with a step of UTC.
double day_length(double midnight_jd, TimeScale scale);

Date to_date(const ClockReading& reading, TimeScale scale);
ClockReading read_clock(const Date& date, TimeScale scale);

}  // namespace orrery
