#include "spk/segment.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "math/finite.hpp"
#include "orrery/error.hpp"
#include "orrery/internal/helpers.hpp"
#include "orrery/internal/say.hpp"
#include "spk/layout.hpp"

namespace orrery::spk {
namespace {

constexpr int ecliptic_frame = 17;
constexpr std::size_t most_terms = 64;  // SPICE allows a degree of 27, and 25 differences.

// The sum of a Chebyshev series and its derivative by x, by Clenshaw's recurrence.
Motion chebyshev_sum(const Words& coefficients, std::size_t terms, double x) {
  Motion next{};
  Motion after{};
  for (std::size_t k = terms; k-- > 1;) {
    const Motion now =
        Motion{coefficients.vector(k, terms), 2 * next.position} + ((2 * x) * next - after);
    after = next;
    next = now;
  }
  return Motion{coefficients.vector(0, terms), next.position} + (x * next - after);
}

// Types 2 and 3: records of equal length in time, with series for the position, or for both.
Motion from_chebyshev(const Words& data, std::size_t series, double time) {
  const Words trailer = data.part(data.size() - 4, 4);
  const std::size_t size = trailer.count(2);
  const std::size_t records = trailer.count(3);
  if (size < 2 + series || (size - 2) % series != 0 || records == 0 ||
      size * records + 4 != data.size() || !(trailer[1] > 0))
    fail_damaged();
  const double place =
      std::clamp((time - trailer[0]) / trailer[1], 0.0, static_cast<double>(records - 1));
  const Words record = data.part(static_cast<std::size_t>(place) * size, size);
  const double radius = record[1];
  const double x = (time - record[0]) / radius;
  if (!(radius > 0 && std::abs(x) < 1.001)) fail_damaged();
  const std::size_t terms = (size - 2) / series;
  const Motion sum = chebyshev_sum(record.part(2, 3 * terms), terms, x);
  if (series == 3) return {sum.position, sum.velocity / radius};
  return {sum.position, chebyshev_sum(record.part(2 + 3 * terms, 3 * terms), terms, x).position};
}

// How many of some rising times are before this one.
std::size_t count_before(const Words& times, double time) {
  std::size_t low = 0;
  for (std::size_t high = times.size(); low < high;) {
    const std::size_t middle = (low + high) / 2;
    times[middle] < time ? low = middle + 1 : high = middle;
  }
  return low;
}

// Type 13: Hermite's polynomial through a window of states, by Newton's divided differences.
Motion from_hermite(const Words& data, double time) {
  const std::size_t count = data.count(data.size() - 1);
  const std::size_t window = data.count(data.size() - 2) + 1;
  if (window > count || 2 * window > most_terms || 7 * count + (count - 1) / 100 + 2 != data.size())
    fail_damaged();
  const Words times = data.part(6 * count, count);
  // An even window has the time in its middle, and an odd one the nearest state.
  std::size_t middle = count_before(times, time);
  if (window % 2 == 1 && middle > 0 &&
      (middle == count || time - times[middle - 1] < times[middle] - time))
    --middle;
  const std::size_t first = std::min(middle - std::min(middle, window / 2), count - window);
  const auto node = [&](std::size_t k) { return times[first + k / 2]; };
  std::array<Vec3, most_terms> differences;
  for (std::size_t k = 0; k < 2 * window; ++k) differences[k] = data.vector(6 * (first + k / 2));
  for (std::size_t order = 1; order < 2 * window; ++order) {
    for (std::size_t k = 2 * window - 1; k >= order; --k) {
      differences[k] = order == 1 && k % 2 == 1
                           ? data.vector(6 * (first + k / 2) + 3)
                           : (differences[k] - differences[k - 1]) / (node(k) - node(k - order));
    }
  }
  Motion sum{};
  for (std::size_t k = 2 * window; k-- > 0;)
    sum = Motion{differences[k], sum.position} + (time - node(k)) * sum;
  return sum;
}

// Type 21: the steps of JPL's integrator, as Krogh's modified divided differences. At a time t
// after the record's own, the acceleration is the sum of D_j p_j(t), where
//     p_0 = 1,   p_(j+1) = p_j (t + g_(j-1)) / g_j,   g_(-1) = 0,
// and g are the distances to the steps before. That is integrated twice, power by power.
Motion from_differences(const Words& data, double time) {
  const std::size_t count = data.count(data.size() - 1);
  const std::size_t room = data.count(data.size() - 2);
  const std::size_t size = 4 * room + 11;
  if (count == 0 || room > most_terms || (size + 1) * count + count / 100 + 2 != data.size())
    fail_damaged();
  const std::size_t place = std::min(count_before(data.part(size * count, count), time), count - 1);
  const Words record = data.part(place * size, size);
  const Words gaps = record.part(1, room);
  const Words table = record.part(room + 7, 3 * room);
  const std::array orders{record.count(size - 3), record.count(size - 2), record.count(size - 1)};
  const std::size_t terms = std::ranges::max(orders);
  if (terms > room) fail_damaged();

  const double since = time - record[0];
  std::array<double, most_terms> powers{1};  // Of p_j, in t / since.
  Motion sum{};
  for (std::size_t j = 0; j < terms; ++j) {
    for (std::size_t k = j + 1; j > 0 && k-- > 0;) {
      powers[k] = ((k > 0 ? since * powers[k - 1] : 0) + (j > 1 ? gaps[j - 2] * powers[k] : 0)) /
                  gaps[j - 1];
    }
    double once = 0;
    double twice = 0;
    for (std::size_t k = 0; k <= j; ++k) {
      once += powers[k] / static_cast<double>(k + 1);
      twice += powers[k] / static_cast<double>((k + 1) * (k + 2));
    }
    const auto along = [&](std::size_t axis) {
      return j < orders[axis] ? table[axis * room + j] : 0;
    };
    const Vec3 difference{along(0), along(1), along(2)};
    sum = sum + Motion{twice * difference, once * difference};
  }
  const Vec3 velocity = record.vector(room + 2, 2);
  return {record.vector(room + 1, 2) + since * (velocity + since * sum.position),
          velocity + since * sum.velocity};
}

}  // namespace

void fail_damaged() { throw InputError("the kernel is damaged or cut short; fetch it again"); }

template <class Value>
Value Words::read(std::size_t k) const {
  if (k >= bytes_.size() / sizeof(Value)) fail_damaged();
  std::array<char, sizeof(Value)> own{};
  bytes_.copy(own.data(), own.size(), k * own.size());
  if (swapped_) std::ranges::reverse(own);
  return std::bit_cast<Value>(own);
}

double Words::operator[](std::size_t k) const {
  const auto value = read<double>(k);
  if (!std::isfinite(value)) fail_damaged();
  return value;
}

int Words::integer(std::size_t k) const { return read<std::int32_t>(k); }

std::size_t Words::count(std::size_t k) const {
  const double value = (*this)[k];
  if (value < 0 || value >= 0x1p31 || value != std::floor(value)) fail_damaged();
  return static_cast<std::size_t>(value);
}

Vec3 Words::vector(std::size_t k, std::size_t stride) const {
  return {(*this)[k], (*this)[k + stride], (*this)[k + 2 * stride]};
}

Words Words::part(std::size_t first, std::size_t count) const {
  if (first > size() || count > size() - first) fail_damaged();
  return {bytes_.substr(first * sizeof(double), count * sizeof(double)), swapped_};
}

Motion Segment::at(double time) const {
  if (type != 2 && type != 3 && type != 13 && type != 21)
    throw InputError(
        say("body {} has a segment of type {}; Orrery reads types 2, 3, 13 and 21", target, type));
  if (frame != icrf_frame && frame != ecliptic_frame) {
    throw InputError(say("body {} is given in frame {}; Orrery reads J2000 (1) and ECLIPJ2000 (17)",
                         target, frame));
  }
  const Motion motion = type == 21   ? from_differences(data, time)
                        : type == 13 ? from_hermite(data, time)
                                     : from_chebyshev(data, type == 2 ? 3 : 6, time);
  if (!is_finite(motion)) fail_damaged();
  if (frame == icrf_frame) return motion;
  return {ecliptic_to_equatorial(motion.position), ecliptic_to_equatorial(motion.velocity)};
}

}  // namespace orrery::spk
