#include "time/scales.hpp"

#include <erfa.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "math/elementary.hpp"
#include "orrery/units.hpp"
#include "time/wide_time.hpp"

namespace orrery {
namespace {

using math::Wide;
using units::day_s;

constexpr double tt_minus_tai = 32.184;

// The series of USNO Circular 179 (Kaplan 2005, eq. 2.6), good to 10 us from 1600 to 2200.
// ERFA's longer one calls libm, so it must not decide a state.
double tdb_minus_tt(double jd) {
  struct Term {
    double amplitude, rate, phase;
  };
  constexpr std::array<Term, 6> terms{{{1657e-6, 628.3076, 6.2401},
                                       {22e-6, 575.3385, 4.2970},
                                       {14e-6, 1256.6152, 6.1969},
                                       {5e-6, 606.9777, 4.0212},
                                       {5e-6, 52.9691, 0.4444},
                                       {2e-6, 21.3299, 5.5431}}};
  const double centuries = (jd - 2451545) / 36525;
  double sum = 10e-6 * std::clamp(centuries, -100.0, 100.0) *
               math::sin_cos(628.3076 * centuries + 4.2490).sin;
  for (const Term& term : terms) {
    sum += term.amplitude * math::sin_cos(term.rate * centuries + term.phase).sin;
  }
  return sum;
}

// TAI - UTC at a day's start (0) or end (1). It is zero before 1960 and keeps its last value after
// the table ends. The table's values are multiples of 0.1 us; rounding to them removes any trace
// of how ERFA was compiled.
double tai_minus_utc(double midnight_jd, double day_fraction) {
  int year = 0;
  int month = 0;
  int day = 0;
  double unused = 0;
  double seconds = 0;
  eraJd2cal(midnight_jd, 0, &year, &month, &day, &unused);
  eraDat(year, month, day, day_fraction, &seconds);
  return std::round(seconds * 1e7) / 1e7;
}

double tt_minus_utc(const ClockReading& utc) {
  const double first = tai_minus_utc(utc.midnight_jd, 0);
  const double drift = tai_minus_utc(utc.midnight_jd, 1) - first;  // Zero since 1972.
  return tt_minus_tai + first + drift * (utc.seconds / day_s);
}

}  // namespace

double day_length(double midnight_jd, TimeScale scale) {
  if (scale != TimeScale::utc) return day_s;
  return day_s + (tai_minus_utc(midnight_jd + 1, 0) - tai_minus_utc(midnight_jd, 1));
}

Date to_date(const ClockReading& reading, TimeScale scale) {
  Wide seconds{reading.seconds};
  if (scale == TimeScale::utc) seconds = seconds + Wide{tt_minus_utc(reading)};
  if (scale != TimeScale::tdb) {
    seconds = seconds + Wide{tdb_minus_tt(reading.midnight_jd + seconds.high / day_s)};
  }
  return as_date(Wide{reading.midnight_jd} + seconds / Wide{day_s});
}

ClockReading read_clock(const Date& date, TimeScale scale) {
  // Start a day late, since a scale may be ahead of TDB, and go back to the day that holds the
  // date.
  double midnight = std::floor(date.jd - 0.5) + 1.5;
  while (to_date({midnight, 0}, scale) > date) midnight -= 1;
  ClockReading reading{midnight, 0};
  for (int pass = 0; pass < 2; ++pass) {
    reading.seconds += (wide(date) - wide(to_date(reading, scale))).high * day_s;
  }
  return reading;
}

}  // namespace orrery
