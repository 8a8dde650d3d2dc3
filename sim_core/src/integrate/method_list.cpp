// The methods that there are.
#include <algorithm>

#include "orrery/internal/methods.hpp"
#include "text/words.hpp"

namespace orrery {

// One line for each folder here that defines a method, in the order that help lists them.
// clang-format off
#define ORRERY_METHODS(METHOD) \
  METHOD(verlet) \
  METHOD(multistep) \
  METHOD(radau) \
  METHOD(wh) \
  METHOD(hybrid) \
  METHOD(hermite) \
  /* The end of the list. */
// clang-format on

#define ORRERY_DECLARE_METHOD(name) MethodInfo name##_method();
#define ORRERY_LIST_METHOD(name) name##_method(),
ORRERY_METHODS(ORRERY_DECLARE_METHOD)

namespace {

const std::vector<MethodInfo>& all_methods() {
  static const std::vector<MethodInfo> all{ORRERY_METHODS(ORRERY_LIST_METHOD)
                                               MethodInfo{.id = Integrator::automatic,
                                                          .name = "auto",
                                                          .allows_tree = true,
                                                          .is_smooth = true,
                                                          .varies = true,
                                                          .serves_boxes = true,
                                                          .most_tolerance = 1e-4}};
  return all;
}

}  // namespace

const MethodInfo& method_info(Integrator integrator) {
  const auto found = std::ranges::find(all_methods(), integrator, &MethodInfo::id);
  if (found == all_methods().end()) throw InputError("there is no such integrator");
  return *found;
}

const MethodInfo& simplest_method() { return method_info(Integrator::verlet); }
const MethodInfo& safest_method() { return method_info(Integrator::adaptive); }
bool is_left_open(Integrator integrator) { return integrator == Integrator::automatic; }

Message methods_with(bool MethodInfo::*fact, bool value) {
  Message names;
  for (const MethodInfo& method : all_methods()) {
    if (method.*fact != value || is_left_open(method.id)) continue;
    names = names.words.empty() ? verbatim(std::string(method.name))
                                : say("{} or {}", names, method.name);
  }
  return names;
}

template <>
std::string_view name_of(Integrator choice) {
  return method_info(choice).name;
}

template <>
std::vector<Integrator> choices() {
  std::vector<Integrator> all;
  for (const MethodInfo& method : all_methods()) all.push_back(method.id);
  return all;
}

template <>
Integrator parse_choice(std::string_view name) {
  std::vector<std::string_view> names;
  for (const MethodInfo& method : all_methods()) names.push_back(method.name);
  return all_methods()[text::index_of_choice(name, names)].id;
}

}  // namespace orrery
