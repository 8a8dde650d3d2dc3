// The names of the public enumerations, as options and scene files spell them.
#include <fmt/format.h>

#include <array>
#include <string_view>

#include "orrery/command.hpp"
#include "orrery/settings.hpp"
#include "text/words.hpp"

namespace orrery {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t longest_list = 200;

// In the order of the enumerators.
constexpr auto names(Integrator /*kind*/) {
  return std::array{"verlet"sv, "multistep"sv, "adaptive"sv, "wh"sv};
}
constexpr auto names(Forces /*kind*/) {
  return std::array{"newton"sv,
                    "relativity"sv,
                    "oblateness"sv,
                    "relativity+oblateness"sv,
                    "nongravitational"sv,
                    "relativity+nongravitational"sv,
                    "oblateness+nongravitational"sv,
                    "full"sv};
}
constexpr auto names(Substeps /*kind*/) { return std::array{"auto"sv, "on"sv, "off"sv}; }
constexpr auto names(Watch::Kind /*kind*/) {
  return std::array{"approach"sv, "apsides"sv, "eclipse"sv};
}
constexpr auto names(Gravity /*kind*/) { return std::array{"auto"sv, "direct"sv, "tree"sv}; }
constexpr auto names(Collisions /*kind*/) {
  return std::array{"merge"sv, "bounce"sv, "halt"sv, "off"sv};
}
constexpr auto names(Units /*kind*/) { return std::array{"km"sv, "au"sv, "sim"sv}; }
constexpr auto names(Simd /*kind*/) {
  return std::array{"auto"sv, "avx512"sv, "avx2"sv, "neon"sv, "scalar"sv};
}
constexpr auto names(Event::Kind /*kind*/) {
  return std::array{"spawn"sv,      "delete"sv,   "set_mass"sv,   "burn"sv,       "set_step"sv,
                    "rejected"sv,   "merge"sv,    "bounce"sv,     "halt"sv,       "escape"sv,
                    "set_method"sv, "approach"sv, "pericentre"sv, "apocentre"sv,  "eclipse"sv,
                    "ignition"sv,   "cutoff"sv,   "dry"sv,        "crash"sv,      "sphere"sv,
                    "orders"sv,     "decision"sv, "achieved"sv,   "impossible"sv, "script"sv,
                    "signal"sv,     "message"sv,  "cue"sv};
}

}  // namespace

template <class Choice>
std::string_view name_of(Choice choice) {
  return names(choice).at(static_cast<std::size_t>(choice));
}

template <class Choice>
Choice parse_choice(std::string_view name) {
  if constexpr (std::is_same_v<Choice, Forces>) {
    if (const std::size_t mark = name.find_first_of("+,"); mark != std::string_view::npos) {
      if (name.size() > longest_list) throw InputError("that is too long a list of forces");
      return parse_choice<Forces>(name.substr(0, mark)) |
             parse_choice<Forces>(name.substr(mark + 1));
    }
  }
  const auto all = names(Choice{});
  const std::string wanted = text::lower(text::trim(name));
  std::vector<std::string_view> single;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i] == wanted) return static_cast<Choice>(i);
    if (all[i].find('+') == std::string_view::npos) single.push_back(all[i]);
  }
  throw InputError(
      fmt::format("expected {}, got {}", fmt::join(single, " or "), text::quote(name)));
}

template <class Choice>
std::vector<Choice> choices() {
  std::vector<Choice> all;
  while (all.size() < names(Choice{}).size()) all.push_back(static_cast<Choice>(all.size()));
  return all;
}

#define ORRERY_CHOICE(Choice)                     \
  template std::vector<Choice> choices<Choice>(); \
  template std::string_view name_of(Choice);      \
  template Choice parse_choice<Choice>(std::string_view)

ORRERY_CHOICE(Integrator);
ORRERY_CHOICE(Forces);
ORRERY_CHOICE(Substeps);
ORRERY_CHOICE(Watch::Kind);
ORRERY_CHOICE(Gravity);
ORRERY_CHOICE(Collisions);
ORRERY_CHOICE(Units);
ORRERY_CHOICE(Simd);
ORRERY_CHOICE(Event::Kind);

}  // namespace orrery
