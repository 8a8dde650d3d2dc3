#include "spk/chebyshev.hpp"

#include <utility>

#include "math/elementary.hpp"

namespace orrery::spk {

ChebyshevFit::ChebyshevFit(std::size_t terms) : terms_(terms), cosines_(2 * (terms - 1)) {
  for (std::size_t k = 0; k < cosines_.size(); ++k)
    cosines_[k] =
        math::sin_cos_deg(360 * static_cast<double>(k) / static_cast<double>(cosines_.size())).cos;
}

// A discrete cosine transform. It works on offsets from the first sample, which keep more digits.
std::vector<Vec3> ChebyshevFit::series(std::span<const Vec3> samples) const {
  const std::size_t last = terms_ - 1;
  const auto weight = [&](std::size_t k) { return k == 0 || k == last ? 0.5 : 1; };
  std::vector<Vec3> all(terms_);
  for (std::size_t n = 0; n < terms_; ++n) {
    for (std::size_t k = 1; k < terms_; ++k)
      all[n] = all[n] +
               (weight(k) * cosines_[n * (last - k) % cosines_.size()]) * (samples[k] - samples[0]);
    all[n] = (2 * weight(n) / static_cast<double>(last)) * all[n];
  }
  all[0] = all[0] + samples[0];
  return all;
}

// By Clenshaw's recurrence.
Vec3 value_of(std::span<const Vec3> series, double moment) {
  const double x = 2 * moment - 1;
  Vec3 next;
  Vec3 after;
  for (std::size_t n = series.size(); n-- > 1;)
    after = std::exchange(next, series[n] + ((2 * x) * next - after));
  return series[0] + (x * next - after);
}

}  // namespace orrery::spk
