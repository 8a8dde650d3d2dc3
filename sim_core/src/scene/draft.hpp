// Bodies as files describe them, before they are composed into a system.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "orrery/body.hpp"
#include "orrery/elements.hpp"
#include "orrery/vec3.hpp"

namespace orrery {

// A place in the input, for messages.
struct Where {
  std::shared_ptr<const std::string> file;
  std::uint32_t line = 0;

  [[nodiscard]] std::string text() const;  // "file:line"
  [[noreturn]] void fail(std::string_view cause) const;
};

class Orbit {
 public:
  explicit Orbit(const OrbitInput& input);  // Throws InputError.
  explicit Orbit(const Elements& elements) : elements_(elements) {}

  // A mean anomaly becomes a time only once mu is known.
  [[nodiscard]] Motion motion(double mu) const;

  void scale_plane_angles(double factor);

 private:
  Elements elements_;
  std::optional<double> mean_anom_deg_;
  bool tp_given_ = false;
};

// The first body of a system that is built from elements needs no place of its own.
struct AtOrigin {};

struct Draft {
  std::string name;
  std::string parent;  // Empty for the default.
  double mass = 0;
  double radius = 0;
  std::variant<AtOrigin, Motion, Orbit> place;  // A Motion is absolute.
  bool barycentre = false;  // `place` is that of the body together with its satellites.
  bool free = false;        // It has no default parent.
  std::optional<Colour> colour;
  std::shared_ptr<const Traits> traits;
  Where where;
};

}  // namespace orrery
