// A body's traits as scene files and tables give them.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>

#include "orrery/body.hpp"

namespace orrery {

inline constexpr std::array<std::string_view, 9> trait_numbers{"j2",   "j3", "j4", "j5", "j6",
                                                               "beta", "a1", "a2", "a3"};

inline std::array<double, 9> numbers_of(const Traits& traits) {
  const auto& [j2, j3, j4, j5, j6] = traits.zonal;
  return {j2, j3, j4, j5, j6, traits.beta, traits.push.x, traits.push.y, traits.push.z};
}

struct TraitsInput {
  std::array<std::optional<double>, 9> numbers{};
  std::optional<double> j_radius{};
  std::optional<double> pole_ra_deg{};  // In the ICRF.
  std::optional<double> pole_dec_deg{};
  std::optional<Vec3> pole{};
  bool comet = false;
  friend bool operator==(const TraitsInput&, const TraitsInput&) = default;
};

// Null if nothing is given. `radius` is the body's. Throws InputError.
std::shared_ptr<const Traits> make_traits(const TraitsInput& input, double radius);

}  // namespace orrery
