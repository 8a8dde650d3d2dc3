// Reads a table of bodies.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/time.hpp"
#include "scene/frames.hpp"
#include "scene/import/admit.hpp"

namespace orrery {

inline constexpr std::size_t largest_table_mib = 4096;

// What the readers of a scene's parts add to.
struct Assembly {
  std::vector<Draft> drafts;
  std::vector<Centred> centred;
  std::vector<Claim> claims;
  std::optional<Date> epoch;  // Set by the first part that has one; the others must agree.
  std::vector<std::string> warnings;
  std::vector<std::string> inputs;
  std::vector<listing::Source> catalogues;  // Their bodies come after all the drafts.
  std::optional<listing::Host> host;        // If the system is from Mercury6.
  std::uint64_t generators = 0;
  Settings settings;  // The scene's, as the options leave them. A generator may give it its box.
  bool used_columns = false;  // Some table had no header.
  bool used_match = false;    // To choose a star with its planets.

  // The real bodies are drafted for the default epoch. Each of these moves some to another.
  std::vector<std::function<void(Assembly&, const Date&, const SceneOptions&)>> movers;
  std::size_t real = 0;      // How many drafts they move.
  bool at_start = false;     // The catalogue would have the epoch move to the start.
  bool keeps_epoch = false;  // Commands count their times from it.

  [[nodiscard]] bool has_only_real() const {
    return real > 0 && real == drafts.size() && !keeps_epoch;
  }

  void require_epoch(const Date& date);
};

// Adds the bodies of a CSV table. `file` is its name in messages, and `columns` its header if it
// has none. Throws InputError.
void read_table(std::string_view text, const std::string& file, Assembly& assembly,
                std::string_view columns = {});

}  // namespace orrery
