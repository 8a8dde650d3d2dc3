#include <dlfcn.h>

#include <atomic>
#include <new>

#include "support.hpp"

namespace {

std::atomic<long> allocations = 0;

// Counts, and then calls the operator that this one hides, which may be a sanitizer's.
template <class... Arguments>
void* count_and_call(const char* symbol, Arguments... arguments) {
  static const auto next = reinterpret_cast<void* (*)(Arguments...)>(dlsym(RTLD_NEXT, symbol));
  ++allocations;
  return next(arguments...);
}

}  // namespace

// NOLINTBEGIN(misc-new-delete-overloads): the hidden operators' own deletes still match.
void* operator new(std::size_t size) { return count_and_call("_Znwm", size); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return count_and_call("_ZnwmSt11align_val_t", size, alignment);
}
// NOLINTEND(misc-new-delete-overloads)

namespace orrery::test {

TEST_CASE("stepping does not allocate") {
  const std::string name = GENERATE("planets", "sol", "measure", "plummer", "belt");
  const int threads = GENERATE(1, 2);
  const long at_first = allocations;
  World world = make_world(load_scene(name), {threads});
  world.step();  // Sizes the scratch space.
  const long before = allocations;
  world.step(world.size() > 100 ? 20 : 2000);
  const long after = allocations;
  CHECK(before > at_first);
  CHECK(after == before);
}

}  // namespace orrery::test
