// Writes paths as an SPK kernel, in segments of type 2 about the barycentre of the solar system.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "orrery/vec3.hpp"

namespace orrery::spk {

inline constexpr std::size_t largest_written_mib = 4096;
[[noreturn]] void fail_too_large();

struct Piece {
  double first;              // TDB seconds from J2000.
  double length;             // s
  std::vector<Vec3> series;  // km, in the ICRF.
};

struct Trajectory {
  int target = 0;
  std::string name;
  std::vector<Piece> pieces;  // In order of time.
};

// `about` is the first line of its comments. Throws InputError.
void write_kernel(std::ostream& out, const std::vector<Trajectory>& all, const std::string& about);

bool is_own_kernel(std::string_view start);  // By its first bytes: whether that wrote it.

}  // namespace orrery::spk
