#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/time.hpp"
#include "scene/draft.hpp"
#include "scene/import/admit.hpp"

namespace orrery {

inline constexpr std::size_t largest_table_mib = 4096;

// What the readers of a scene's parts add to.
struct Assembly {
  std::vector<Draft> drafts;
  std::optional<Date> epoch;  // Set by the first part that has one; the others must agree.
  std::vector<std::string> warnings;
  std::vector<listing::Source> catalogues;  // Their bodies come after all the drafts.
  std::uint64_t generators = 0;

  void require_epoch(const Date& date);
};

// Adds the bodies of a CSV table. `file` is its name in messages. Throws InputError.
void read_table(std::string_view text, const std::string& file, Assembly& assembly);

}  // namespace orrery
