#include "collide/axis_order.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace orrery {

// An insertion sort, which gives up where a full sort would be quicker.
bool AxisOrder::repair(const float* low) {
  Entry* entries = entries_.data();
  const std::size_t count = entries_.size();
  std::size_t moves = 0;
  for (std::size_t k = 0; k < count; ++k) {
    const Entry entry{low[entries[k].index], entries[k].index};
    std::size_t place = k;
    for (; place > 0 && entry.low < entries[place - 1].low; --place) {
      entries[place].low = entries[place - 1].low;
      entries[place].index = entries[place - 1].index;
      if (++moves > 64 * count) return false;
    }
    entries[place].low = entry.low;
    entries[place].index = entry.index;
  }
  return true;
}

void AxisOrder::rebuild(const float* low, std::size_t count) {
  entries_.resize(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    // A path that overflows has no box. Its step is about to fail.
    entries_[i] = {std::isnan(low[i]) ? std::numeric_limits<float>::infinity() : low[i], i};
  }
  std::ranges::sort(entries_, {},
                    [](const Entry& entry) { return std::pair(entry.low, entry.index); });
}

void AxisOrder::find_overlaps(const Boxes& boxes, Boxes::FoundPair found) {
  const Edges edges = boxes.edges();
  const std::size_t count = boxes.size();
  if (entries_.size() != count || !repair(edges.low(0))) rebuild(edges.low(0), count);
  const auto overlap = [&](std::size_t axis, std::size_t i, std::size_t j) {
    return std::max(edges.low(axis)[i], edges.low(axis)[j]) <=
           std::min(edges.high(axis)[i], edges.high(axis)[j]);
  };
  const Entry* end = entries_.data() + count;
  for (const Entry* one = entries_.data(); one != end; ++one) {
    const std::size_t i = one->index;
    const float high = edges.high(0)[i];
    for (const Entry* other = one + 1; other != end && other->low <= high; ++other) {
      const std::size_t j = other->index;
      if (overlap(1, i, j) && overlap(2, i, j)) found(std::min(i, j), std::max(i, j));
    }
  }
}

}  // namespace orrery
