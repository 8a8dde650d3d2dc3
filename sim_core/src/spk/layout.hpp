// A kernel is laid out as NAIF's "DAF Required Reading" says: in records of 1,024 bytes, of which a
// linked list holds the segments' summaries.
#pragma once

#include <cstddef>
#include <string_view>

namespace orrery::spk {

inline constexpr std::size_t record_words = 128;
inline constexpr std::size_t summary_words = 5;
inline constexpr double j2000_jd = 2451545;
inline constexpr int icrf_frame = 1;  // NAIF calls it J2000.

// A transfer as text changes the line endings of this, and of the numbers.
inline constexpr std::string_view transfer_test{"FTPSTR:\r:\n:\r\n:\r\0:\x81:\x10\xce:ENDFTP", 28};
inline constexpr std::size_t transfer_test_at = 699;

}  // namespace orrery::spk
