// Small things that Orrery's own programs share with the core. Like all of this folder it is not
// installed, and may change.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/body.hpp"
#include "orrery/message.hpp"
#include "orrery/time.hpp"

namespace orrery {

class Run;
class World;

// A body that a fixed step has not followed, and the angle by which it is off along its orbit.
struct Lag {
  BodyId body = 0;
  double degrees = 0;
};

// Those that are a degree off or more after this time, the worst first, if the method can tell.
std::vector<Lag> orbit_lags(const World& world, const Duration& elapsed);

// Throws InputError if the body has a parameter that no force could use.
void require_used(const Body& body);

// The run's own world then stays on a whole step, even at an end between two. That costs a copy.
void keep_whole_steps(Run& run);

double cube_root(double x);  // With the same bits on every machine.

int default_threads();  // The cores that this process may use, or its quota of them if that is
                        // less.

// Names the calendar in which `to_string` shows this date, and explains years before 1 AD.
Message calendar_note(const Date& date);

// When a clock that shows UTC has moved on by so much, to the microsecond. It skips leap seconds.
Date later_in_utc(const Date& date, const Duration& by);

bool looks_like_date(std::string_view text);  // Rather than like a duration.

// Trimmed, and with the dashes and spaces of typeset text as a keyboard has them.
std::string plain_marks(std::string_view text);

// The catalogue has its minor planets without their numbers: "4" and "4 Vesta" give "Vesta".
std::string without_number(const std::string& name);

Colour parse_colour(std::string_view text);  // "#rrggbb". Throws InputError.

// From the ICRF to Orrery's frame, the ecliptic of J2000, and back.
Vec3 equatorial_to_ecliptic(const Vec3& v);
Vec3 ecliptic_to_equatorial(const Vec3& v);

// Quoted if need be, and with an apostrophe before what a spreadsheet would run as a formula.
std::string csv_cell(std::string_view text);

// A whole file of `id,name,ax,ay,az`, in simulation units.
void write_csv_accelerations(std::ostream& out, const World& world);

// The nearest date for which the real solar system's state is built in, and the time between two.
Date nearest_stored_date(const Date& date);
inline constexpr double days_between_stored = 7305;

// The files beside an archive: while its run goes on, and once that has ended.
std::string checkpoint_of(const std::string& archive);
std::string outputs_of(const std::string& archive);

// As an absolute path, since a host program may change its folder.
void note_input(std::vector<std::string>& inputs, const std::string& path);

struct CatalogueInfo {
  std::string format;
  std::size_t bodies = 0;
  Date earliest;  // Of their epochs.
  Date latest;
};

// Empty unless it is a catalogue. Throws InputError.
std::optional<CatalogueInfo> describe_catalogue(const std::string& path);

}  // namespace orrery
