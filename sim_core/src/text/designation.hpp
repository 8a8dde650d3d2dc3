// The names of asteroids and comets, which each source writes in its own way.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace orrery::listing {

// "(1) Ceres" and "1 Ceres (A801 AA)" become "1 Ceres"; "ATLAS (C/2019 E3)" becomes "C/2019 E3
// (ATLAS)".
std::string usual_name(std::string_view written);

// What two lists of the same body agree on.
struct Designation {
  std::uint32_t number = 0;  // Of an asteroid that has one.
  std::string code{};        // Of any other: "2014 AB1", "1P", "73P-B" or "C/2019 E3".
  std::string_view word{};   // Its proper name, if it has one.
  bool comet = false;
};

Designation designation_of(std::string_view usual);

// The "2004 MN4" of "99942 Apophis (2004 MN4)", or nothing.
std::string alias_in(std::string_view written);

// The one designation that stands for all that a body has. A comet keeps its year and letters when
// its prefix changes, an interstellar body gets a number later, and a few asteroids are comets too.
Designation canonical(Designation designation);

// "K14A01B" is "2014 AB1". Empty if the MPC's seven characters are no such designation.
std::string unpack_provisional(std::string_view packed);

// The MPC's five characters: "00433", "a0001" or "~000z". Zero if they are not a number.
std::uint32_t unpack_number(std::string_view packed);
int unpack_digit(char letter);  // In base 62, or -1.

// Whether a name has a pattern's words in a row, in any letter case. `*` and `?` are wildcards.
class NamePattern {
 public:
  explicit NamePattern(std::string_view pattern);
  [[nodiscard]] bool matches(std::string_view name) const;

 private:
  std::string glob_;
};

}  // namespace orrery::listing
