// The vector kernels of direct summation. Each gives the same bits on every instruction set.
#pragma once

#include <cstddef>

#include "math/aligned.hpp"
#include "orrery/settings.hpp"

namespace orrery {

struct Sources {
  Columns3<const double> position;
  const double* mass;
  std::size_t count;
  double softening2;
};

// A run of bodies that starts on a block.
struct Range {
  std::size_t begin;
  std::size_t end;
};

// Evaluates each pair (i, j) with i < j and j in `rows`, and writes what those pairs add to the
// accelerations of all bodies before rows.end. Non-finite only if two bodies coincide.
void pull_pairs(Simd simd, const Sources& sources, Range rows, const Columns3<double>& out);

// Writes the acceleration at each target. A target's neighbours have no effect on its bits.
void pull_targets(Simd simd, const Sources& sources, const Columns3<const double>& targets,
                  Range range, const Columns3<double>& out);

// sum += part, over a range.
void add_vectors(Simd simd, const Columns3<double>& sum, const Columns3<double>& part, Range range);

// The sum of m / r at a point, leaving out the source `skip` and any at no distance.
double sum_mass_over_distance(Simd simd, const Sources& sources, const Vec3& point,
                              std::size_t skip);

}  // namespace orrery
