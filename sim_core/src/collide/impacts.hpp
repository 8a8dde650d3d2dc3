// Massless bodies that meet massive ones. These read a resolved sweep, and change nothing in it.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "collide/sweep.hpp"

namespace orrery {

struct Impact {
  double when = 0;         // A fraction of the interval.
  std::size_t target = 0;  // Index of the massive body.
  Motion apart{};          // About that.
};

std::optional<Impact> first_impact(const Sweep& sweep, const Arc& arc, double radius, double from);

class ImpactSearch {
 public:
  explicit ImpactSearch(Simd simd) : boxes_(simd) {}

  // Returns whether any of the bodies has a radius.
  bool bound(const Bodies& massless, const Path& path, double length) {
    return boxes_.fill(path, massless.column(Bodies::radius), massless.size(), length);
  }

  // Calls `found` with the first impact of each massless body that has one.
  void search(const Sweep& sweep, const Bodies& massless, const Path& path,
              FunctionRef<void(std::size_t, const Impact&)> found);

 private:
  struct Hit {
    std::size_t body;
    Impact impact;
  };

  Boxes boxes_;
  std::array<std::vector<Hit>, BroadPhase::parts> hits_;
};

}  // namespace orrery
