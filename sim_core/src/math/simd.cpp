#include "math/simd.hpp"

#include <fmt/core.h>
#include <hwy/targets.h>

#include <algorithm>

#include "orrery/error.hpp"

namespace orrery {

std::vector<Simd> available_simd() {
  static const std::int64_t usable = hwy::SupportedTargets() & HWY_TARGETS;
  std::vector<Simd> found;
  if ((usable & HWY_AVX3) != 0) found.push_back(Simd::avx512);
  if ((usable & HWY_AVX2) != 0) found.push_back(Simd::avx2);
  if ((usable & HWY_NEON) != 0) found.push_back(Simd::neon);
  found.push_back(Simd::scalar);
  return found;
}

Simd choose_simd(Simd wish) {
  const std::vector<Simd> available = available_simd();
  if (wish == Simd::automatic) return available.front();
  if (std::ranges::find(available, wish) == available.end()) {
    throw InputError(fmt::format("this CPU cannot run {}; its fastest is {}", name_of(wish),
                                 name_of(available.front())));
  }
  return wish;
}

}  // namespace orrery
