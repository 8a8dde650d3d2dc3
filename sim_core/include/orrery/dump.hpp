// Hashes and dumps: the world's exact bits, for comparing runs.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>

#include "orrery/world.hpp"

namespace orrery {

/// A hash of the whole state, as 16 hexadecimal digits. Names and settings stay out of it.
std::string hash(const World& world);

/// A dump is this header and then any number of samples.
void write_dump_header(std::ostream& out);
void write_dump_sample(std::ostream& out, const World& world);

struct Difference {
  std::int64_t step = 0;
  std::string subject;  ///< Such as `body 3 "Earth"` or `clock`.
  std::string field;    ///< Empty when only one dump has the subject.
  std::string a;        ///< The two values, for reading.
  std::string b;
  std::optional<std::uint64_t> ulps;  ///< Their distance, if both are doubles.
};

struct Comparison {
  std::int64_t equal_samples = 0;  ///< Before the first difference.
  std::optional<Difference> difference;
  int numerics_a = 0;
  int numerics_b = 0;
};

enum class Samples { all, shared };

/// Finds the first difference between two files, each a dump or an archive. Throws InputError.
Comparison compare_dumps(const std::string& path_a, const std::string& path_b,
                         Samples samples = Samples::all);

}  // namespace orrery
