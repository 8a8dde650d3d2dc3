#include "integrate/radau_weights.hpp"

#include "math/polynomial.hpp"

namespace orrery::radau {
namespace {

Weights derive() {
  Weights all{};
  // The roots of P7 + P8, moved to [0, 1).
  all.nodes = {0,
               0.05626256053692215,
               0.18024069173689236,
               0.3526247171131696,
               0.5471536263305554,
               0.7342101772154105,
               0.8853209468390958,
               0.9775206135612875};
  for (std::size_t k = 1; k < block; ++k) {
    const math::Polynomial once = math::Polynomial::lagrange(all.nodes, k).integral();
    const math::Polynomial twice = once.integral();
    for (std::size_t node = 0; node < block; ++node) {
      all.offset[k][node] = twice(all.nodes[node]).high;
      all.velocity[k][node] = once(all.nodes[node]).high;
    }
    all.end_offset[k] = twice(1).high;
    all.end_velocity[k] = once(1).high;
    for (std::size_t n = 0; n < twice.terms.size(); ++n) all.course[k][n] = twice.terms[n].high;
  }
  return all;
}

}  // namespace

const Weights& weights() {
  static const Weights all = derive();
  return all;
}

}  // namespace orrery::radau
