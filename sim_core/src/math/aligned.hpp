// Storage for the vector kernels.
#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <vector>

#include "orrery/vec3.hpp"

namespace orrery {

// The logical vector width. Sums are ordered by it, whatever the hardware's width is.
inline constexpr std::size_t block = 8;

constexpr std::size_t round_up(std::size_t count, std::size_t multiple = block) {
  return (count + multiple - 1) / multiple * multiple;
}

// The distance between columns that hold `count` doubles: an odd number of cache lines, so that
// columns read together do not compete for one set of the cache.
constexpr std::size_t column_stride(std::size_t count) { return round_up(count) | block; }

template <class T>
struct CacheLineAllocator {
  using value_type = T;
  static constexpr std::align_val_t alignment{64};

  CacheLineAllocator() = default;
  template <class U>
  explicit CacheLineAllocator(const CacheLineAllocator<U>& /*other*/) {}

  T* allocate(std::size_t n) { return static_cast<T*>(::operator new(n * sizeof(T), alignment)); }
  void deallocate(T* p, std::size_t /*n*/) { ::operator delete(p, alignment); }
  friend bool operator==(const CacheLineAllocator&, const CacheLineAllocator&) = default;
};

template <class T>
using AlignedVector = std::vector<T, CacheLineAllocator<T>>;

// Three aligned columns that hold a vector for each body. Not an owner.
template <class T>
struct Columns3 {
  T* x;
  T* y;
  T* z;

  [[nodiscard]] std::array<T*, 3> axes() const { return {x, y, z}; }
  [[nodiscard]] Vec3 get(std::size_t i) const { return {x[i], y[i], z[i]}; }
  void set(std::size_t i, const Vec3& v) const {
    x[i] = v.x;
    y[i] = v.y;
    z[i] = v.z;
  }
};

}  // namespace orrery
