// The files that astronomers download: JPL Horizons tables, the MPC's orbits and SBDB queries.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "orrery/body.hpp"
#include "orrery/time.hpp"

namespace orrery::listing {

struct Centre {
  enum class Kind { body, system, origin };  // A system is a planet's, with its moons.
  Kind kind = Kind::body;
  std::string name = "Sun";
  friend bool operator==(const Centre&, const Centre&) = default;
};

struct Entry {
  Body body;  // Its motion is about the centre, in the ecliptic. It has a mass only if the user
              // gave one.
  Date epoch;
  double listed_mass = 0;
  bool minor = true;  // An asteroid or a comet, whose name follows the MPC's rules.
  Centre centre{};
};

class Sink {
 public:
  virtual ~Sink() = default;
  [[nodiscard]] virtual bool full() const = 0;
  [[nodiscard]] virtual bool wants(std::string_view name) const = 0;
  virtual void add(Entry entry) = 0;
  virtual void notice(const std::string& text) = 0;
};

// `read` keeps `line` at the one that it is reading, and throws InputError.
struct Format {
  std::string_view name;
  bool (*recognises)(std::string_view text);
  void (*read)(std::string_view text, Sink& sink, std::uint32_t& line);
};

extern const Format horizons;
extern const Format mpcorb;
extern const Format comet_els;
extern const Format sbdb;

const Format* format_of(std::string_view text);  // Null for any other text.
void read(const Format& format, std::string_view text, const std::string& file, Sink& sink);

// A Julian date as it was written, with all its digits.
Date parse_julian(std::string_view text);

}  // namespace orrery::listing
