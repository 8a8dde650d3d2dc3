#include "state/bodies.hpp"

#include <algorithm>

namespace orrery {
namespace {

// Closes the gaps at `indices` in an array of `count` items.
template <class T>
void close_gaps(T* items, std::size_t count, std::span<const std::size_t> indices) {
  T* to = items + indices.front();
  for (std::size_t k = 0; k < indices.size(); ++k) {
    const std::size_t stop = k + 1 < indices.size() ? indices[k + 1] : count;
    to = std::move(items + indices[k] + 1, items + stop, to);
  }
  std::fill(to, items + count, T{});
}

}  // namespace

std::optional<std::size_t> Bodies::index_of(BodyId id) const {
  const auto found = std::ranges::lower_bound(ids_, id);
  if (found == ids_.end() || *found != id) return std::nullopt;
  return static_cast<std::size_t>(found - ids_.begin());
}

Body Bodies::body(std::size_t i) const {
  Body result{names_[i], column(mass)[i], column(radius)[i], motion(i)};
  if (parents_[i] != no_body) result.parent = parents_[i];
  result.colour = colours_[i];
  return result;
}

void Bodies::reserve(std::size_t count) {
  if (count <= stride_) return;
  const std::size_t stride = column_stride(count);
  AlignedVector<double> numbers(column_count * stride);
  for (std::size_t c = 0; c < column_count; ++c) {
    std::copy_n(column(c), size(), numbers.data() + c * stride);
  }
  numbers_ = std::move(numbers);
  stride_ = stride;
  ids_.reserve(count);
  parents_.reserve(count);
  names_.reserve(count);
  colours_.reserve(count);
}

std::size_t Bodies::insert(BodyId id, const Body& body) {
  if (size() == stride_) reserve(size() + size() / 2 + 1);
  const auto place = std::ranges::lower_bound(ids_, id) - ids_.begin();
  const auto i = static_cast<std::size_t>(place);
  for (std::size_t c = 0; c < column_count; ++c) {
    std::copy_backward(column(c) + i, column(c) + size(), column(c) + size() + 1);
    column(c)[i] = 0;
  }
  ids_.insert(ids_.begin() + place, id);
  parents_.insert(parents_.begin() + place, body.parent.value_or(no_body));
  names_.insert(names_.begin() + place, body.name);
  colours_.insert(colours_.begin() + place, body.colour);
  column(mass)[i] = body.mass + 0.0;  // Never -0.
  column(radius)[i] = body.radius + 0.0;
  vectors(position).set(i, body.motion.position);
  vectors(velocity).set(i, body.motion.velocity);
  return i;
}

void Bodies::erase(std::span<const std::size_t> indices) {
  if (indices.empty()) return;
  const std::size_t count = size();
  for (std::size_t c = 0; c < column_count; ++c) close_gaps(column(c), count, indices);
  close_gaps(ids_.data(), count, indices);
  close_gaps(parents_.data(), count, indices);
  close_gaps(names_.data(), count, indices);
  close_gaps(colours_.data(), count, indices);
  ids_.resize(count - indices.size());
  parents_.resize(size());
  names_.resize(size());
  colours_.resize(size());
}

}  // namespace orrery
