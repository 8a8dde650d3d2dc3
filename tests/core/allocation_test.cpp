#include <dlfcn.h>

#include <atomic>
#include <new>

#include "support.hpp"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#include <sanitizer/allocator_interface.h>
#define ORRERY_SANITIZED
#endif
#endif

namespace {

std::atomic<long> allocations = 0;

}  // namespace

#ifdef ORRERY_SANITIZED
extern "C" void __sanitizer_malloc_hook(const volatile void*, std::size_t) { ++allocations; }
#else
// Counts, and then calls the operator that this one hides.
template <class... Arguments>
static void* count_and_call(const char* symbol, Arguments... arguments) {
  static const auto next = reinterpret_cast<void* (*)(Arguments...)>(dlsym(RTLD_NEXT, symbol));
  ++allocations;
  return next(arguments...);
}

// NOLINTBEGIN(misc-new-delete-overloads): the hidden operators' own deletes still match.
void* operator new(std::size_t size) { return count_and_call("_Znwm", size); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return count_and_call("_ZnwmSt11align_val_t", size, alignment);
}
// NOLINTEND(misc-new-delete-overloads)
#endif

namespace orrery::test {

TEST_CASE("stepping does not allocate") {
  const std::string name =
      GENERATE("planets", "sol", "sky", "pythagorean", "measure", "plummer", "belt");
  const int threads = GENERATE(1, 2);
  const long at_first = allocations;
  World world = make_world(load_scene(name), {threads});
  world.step(20);  // Sizes the scratch space.
  const long before = allocations;
  world.step(world.size() > 100 ? 20 : 2000);
  const long after = allocations;
  CHECK(before > at_first);
  CHECK(after == before);
}

}  // namespace orrery::test
