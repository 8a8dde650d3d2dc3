// An SPK kernel: NAIF's file of ephemerides. It is mapped, so only what is asked for is read.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "orrery/time.hpp"
#include "spk/segment.hpp"

namespace orrery::spk {

inline constexpr int barycentre_id = 0;  // Of the solar system.

// By its first bytes. NAIF's other binary kernels count, so that they are refused by their kind.
bool is_kernel(const std::string& path);

double seconds_of(const Date& date);
Date date_of(double seconds);

// Bodies go by NAIF's ids. Each function throws InputError.
class Kernel {
 public:
  explicit Kernel(const std::string& path);
  void append(const Kernel& later);

  // Each body's segments, in the order of the file.
  [[nodiscard]] const std::map<int, std::vector<Segment>>& targets() const { return targets_; }

  // The last that covers the time, or null.
  [[nodiscard]] const Segment* find(int target, double time) const;

  // Through a chain of centres, as far as the first that the two share. As Segment::at.
  [[nodiscard]] Motion motion(int target, int centre, double time) const;

 private:
  void read_summaries(std::string_view bytes);

  std::vector<std::shared_ptr<const void>> mappings_;
  std::map<int, std::vector<Segment>> targets_;
};

}  // namespace orrery::spk
