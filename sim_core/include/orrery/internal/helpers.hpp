// Small things that Orrery's own programs share with the core. Like all of this folder it is not
// installed, and may change.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

#include "orrery/body.hpp"
#include "orrery/time.hpp"

namespace orrery {

class Run;
class World;

// The run's own world then stays on a whole step, even at an end between two. That costs a copy.
void keep_whole_steps(Run& run);

// Names the calendar in which `to_string` shows this date, and explains years before 1 AD.
std::string calendar_note(const Date& date);

Colour parse_colour(std::string_view text);  // "#rrggbb". Throws InputError.

// From the ICRF to Orrery's frame, the ecliptic of J2000.
Vec3 equatorial_to_ecliptic(const Vec3& v);

// Quoted if need be, and with an apostrophe before what a spreadsheet would run as a formula.
std::string csv_cell(std::string_view text);

// A whole file of `id,name,ax,ay,az`, in simulation units.
void write_csv_accelerations(std::ostream& out, const World& world);

std::string checkpoint_of(const std::string& archive);  // The file beside it.

struct CatalogueInfo {
  std::string format;
  std::size_t bodies = 0;
  Date earliest;  // Of their epochs.
  Date latest;
};

// Empty unless it is a file from Horizons, the MPC or the SBDB. Throws InputError.
std::optional<CatalogueInfo> describe_catalogue(const std::string& path);

}  // namespace orrery
