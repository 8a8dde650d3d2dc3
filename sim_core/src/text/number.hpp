#pragma once

#include <string>
#include <string_view>

namespace orrery::text {

// The whole text as a finite decimal number. Allows a plus sign, a typeset minus and Fortran's
// exponent letter D. Throws InputError.
double parse_number(std::string_view text);

struct Measure {
  double value;
  std::string unit;  // In lower case; may be empty.
};

// A number and whatever follows it: "1.5 au", "30d".
Measure parse_measure(std::string_view text);

}  // namespace orrery::text
