// Polynomials in double-double, from which the integrators derive their weights to the last bit.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "math/wide.hpp"

namespace orrery::math {

struct Polynomial {
  std::vector<Wide> terms;  // The constant first.

  // One at nodes[k], and zero at the others.
  static Polynomial lagrange(std::span<const double> nodes, std::size_t k) {
    std::vector<Wide> terms{{1}};
    for (std::size_t other = 0; other < nodes.size(); ++other) {
      if (other == k) continue;
      const Wide gap = exact_sum(nodes[k], -nodes[other]);
      terms.emplace_back();
      for (std::size_t n = terms.size(); n-- > 0;) {
        terms[n] = ((n > 0 ? terms[n - 1] : Wide{}) - Wide{nodes[other]} * terms[n]) / gap;
      }
    }
    return {terms};
  }

  // From zero.
  [[nodiscard]] Polynomial integral() const {
    Polynomial result{{Wide{}}};
    for (const Wide& term : terms) {
      result.terms.push_back(term / Wide{static_cast<double>(result.terms.size())});
    }
    return result;
  }

  [[nodiscard]] Wide operator()(double x) const {
    Wide value;
    for (std::size_t n = terms.size(); n-- > 0;) value = value * Wide{x} + terms[n];
    return value;
  }
};

}  // namespace orrery::math
