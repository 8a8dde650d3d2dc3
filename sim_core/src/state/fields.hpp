// The one list of the state's fields. Hashes and dumps are made from it, never from raw structs.
//
// The state is a list of named sections, each a list of rows. A section with no rows adds nothing
// to the hash, so a new feature leaves the hashes of runs that do not use it alone.
#pragma once

#include <cstdint>
#include <string_view>

#include "state/state.hpp"

namespace orrery {

class FieldVisitor {
 public:
  virtual ~FieldVisitor() = default;

  virtual void row(std::string_view section) = 0;
  virtual void number(std::string_view field, double value) = 0;
  virtual void integer(std::string_view field, std::int64_t value) = 0;
  virtual void label(std::string_view field, std::string_view text) = 0;  // Stays out of the hash.
};

void visit_fields(const State& state, FieldVisitor& visitor);

}  // namespace orrery
