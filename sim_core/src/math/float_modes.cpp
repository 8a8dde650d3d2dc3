#include "math/float_modes.hpp"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

#include <cstdint>

#include "orrery/error.hpp"

namespace orrery {
namespace {

bool modes_are_default() {
#if defined(__x86_64__)
  constexpr unsigned flush_rounding_and_denormals_are_zero = 0xe040;
  return (_mm_getcsr() & flush_rounding_and_denormals_are_zero) == 0;
#elif defined(__aarch64__)
  constexpr std::uint64_t flush_and_rounding = 0x1c00003;
  std::uint64_t control = 0;
  asm volatile("mrs %0, fpcr" : "=r"(control));
  return (control & flush_and_rounding) == 0;
#else
#error "Orrery supports x86-64 and ARM64"
#endif
}

}  // namespace

void require_default_float_modes() {
  if (!modes_are_default()) {
    throw SimulationError(
        "this thread's floating-point modes would change the results: Orrery needs rounding to "
        "nearest, with flush-to-zero off");
  }
}

}  // namespace orrery
