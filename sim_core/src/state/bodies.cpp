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
  result.traits = traits(i);
  return result;
}

std::shared_ptr<const Traits> Bodies::traits(std::size_t i) const {
  const auto found = std::ranges::lower_bound(specials_, i, {}, &Special::index);
  return found != specials_.end() && found->index == i ? found->traits : nullptr;
}

std::size_t Bodies::heaviest() const {
  return static_cast<std::size_t>(std::max_element(column(mass), column(mass) + size()) -
                                  column(mass));
}

void Bodies::reset_memory(std::size_t columns) {
  columns_ = memory + columns;
  numbers_.resize(memory * stride_);
  numbers_.resize(columns_ * stride_);
}

void Bodies::forget(std::size_t i) {
  for (std::size_t c = memory; c < columns_; ++c) column(c)[i] = 0;
}

void Bodies::gather(const Bodies& from, std::span<const std::size_t> indices) {
  columns_ = from.columns_;
  stride_ = column_stride(indices.size());
  numbers_.assign(columns_ * stride_, 0);
  ids_.resize(indices.size());
  parents_.resize(size());
  names_.resize(size());
  colours_.resize(size());
  specials_.clear();
  for (std::size_t k = 0; k < size(); ++k) {
    ids_[k] = from.ids_[indices[k]];
    parents_[k] = from.parents_[indices[k]];
    if (auto found = from.traits(indices[k])) specials_.push_back({k, std::move(found)});
    for (std::size_t c = 0; c < columns_; ++c) column(c)[k] = from.column(c)[indices[k]];
  }
}

void Bodies::reserve(std::size_t count) {
  if (count <= stride_) return;
  const std::size_t stride = column_stride(count);
  AlignedVector<double> numbers(columns_ * stride);
  for (std::size_t c = 0; c < columns_; ++c) {
    std::copy_n(column(c), size(), numbers.data() + c * stride);
  }
  numbers_ = std::move(numbers);
  stride_ = stride;
  ids_.reserve(count);
  parents_.reserve(count);
  names_.reserve(count);
  colours_.reserve(count);
}

void Bodies::resize(std::size_t count) {
  reserve(count);
  ids_.resize(count);
  parents_.resize(count, no_body);
  names_.resize(count);
  colours_.resize(count);
}

bool Bodies::append_traits(std::size_t i, std::shared_ptr<const Traits> traits) {
  if (!specials_.empty() && specials_.back().index >= i) return false;
  specials_.push_back({i, std::move(traits)});
  return true;
}

std::size_t Bodies::insert(BodyId id, const Body& body) {
  if (size() == stride_) reserve(size() + size() / 2 + 1);
  const auto place = std::ranges::lower_bound(ids_, id) - ids_.begin();
  const auto i = static_cast<std::size_t>(place);
  for (std::size_t c = 0; c < columns_; ++c) {
    std::copy_backward(column(c) + i, column(c) + size(), column(c) + size() + 1);
    column(c)[i] = 0;
  }
  ids_.insert(ids_.begin() + place, id);
  parents_.insert(parents_.begin() + place, body.parent.value_or(no_body));
  names_.insert(names_.begin() + place, body.name);
  colours_.insert(colours_.begin() + place, body.colour);
  const auto later = std::ranges::lower_bound(specials_, i, {}, &Special::index);
  std::for_each(later, specials_.end(), [](Special& special) { ++special.index; });
  if (body.traits) specials_.insert(later, {i, body.traits});
  column(mass)[i] = body.mass + 0.0;  // Never -0.
  column(radius)[i] = body.radius + 0.0;
  vectors(position).set(i, body.motion.position);
  vectors(velocity).set(i, body.motion.velocity);
  return i;
}

void Bodies::erase(std::span<const std::size_t> indices) {
  if (indices.empty()) return;
  const std::size_t count = size();
  for (std::size_t c = 0; c < columns_; ++c) close_gaps(column(c), count, indices);
  close_gaps(ids_.data(), count, indices);
  close_gaps(parents_.data(), count, indices);
  close_gaps(names_.data(), count, indices);
  close_gaps(colours_.data(), count, indices);
  std::erase_if(specials_, [&](const Special& special) {
    return std::ranges::binary_search(indices, special.index);
  });
  for (Special& special : specials_) {
    special.index -= static_cast<std::size_t>(std::ranges::lower_bound(indices, special.index) -
                                              indices.begin());
  }
  ids_.resize(count - indices.size());
  parents_.resize(size());
  names_.resize(size());
  colours_.resize(size());
}

}  // namespace orrery
