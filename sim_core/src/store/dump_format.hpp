// What the writer and the reader of dumps agree on. docs/determinism.md describes the format.
#pragma once

#include <string_view>

namespace orrery::dump {

inline constexpr std::string_view magic = "orrery-dump";
inline constexpr int format_version = 1;

inline constexpr std::string_view first_section = "clock";  // Opens each sample.
inline constexpr std::string_view hashes = "hashes";        // The row of each section's hash.
inline constexpr std::string_view last_section = "world";   // Closes it, with the whole hash.

}  // namespace orrery::dump
