// One body's motion about another over a span of time, as a segment of an SPK kernel has it
// (NAIF's "SPK Required Reading"). Times are TDB seconds from J2000, and states km and km/s.
#pragma once

#include <cstddef>
#include <string_view>

#include "orrery/vec3.hpp"

namespace orrery::spk {

// A run of a kernel's doubles. Each function throws InputError where it would leave the run.
class Words {
 public:
  Words(std::string_view bytes, bool swapped) : bytes_(bytes), swapped_(swapped) {}

  [[nodiscard]] std::size_t size() const { return bytes_.size() / sizeof(double); }
  [[nodiscard]] double operator[](std::size_t k) const;
  [[nodiscard]] std::size_t count(std::size_t k) const;  // A double that holds a whole number.
  [[nodiscard]] int integer(std::size_t k) const;        // Two fit in a double's place.
  [[nodiscard]] Vec3 vector(std::size_t k, std::size_t stride = 1) const;
  [[nodiscard]] Words part(std::size_t first, std::size_t count) const;

 private:
  template <class Value>
  [[nodiscard]] Value read(std::size_t k) const;

  std::string_view bytes_;
  bool swapped_;
};

[[noreturn]] void fail_damaged();

struct Segment {
  int target;
  int centre;
  int frame;
  int type;
  double first;
  double last;
  Words data;
  std::size_t file = 0;  // Its place among the files of a kernel that was joined from several.

  // In the ICRF. Throws InputError for a type or a frame that it does not know.
  [[nodiscard]] Motion at(double time) const;
};

}  // namespace orrery::spk
