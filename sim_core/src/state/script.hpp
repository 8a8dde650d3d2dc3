// A mission script between two calls. The Lua machine is made anew for each, and is no state.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "orrery/command.hpp"

namespace orrery {

inline constexpr std::size_t largest_script_mib = 1;

// One entry of the script's table, or of a table in it. They are listed depth first, by key.
struct Kept {
  struct Table {
    std::size_t size = 0;  // Its entries follow.
  };
  using Value = std::variant<bool, std::int64_t, double, std::string, Table>;
  Value key;
  Value value;
};

struct Timer {
  double time = 0;  // tu from the epoch.
  std::string name;
};

struct ScriptState {
  static constexpr std::size_t most_kept = 100'000;
  static constexpr std::size_t deepest = 32;
  static constexpr std::size_t longest_text = 1 << 16;
  static constexpr std::size_t most_timers = 10'000;

  std::shared_ptr<const Script> script{};  // Null if there is none.
  std::uint64_t handled = 0;  // A bit for each kind of event that it has a handler for.
  std::vector<Kept> kept{};
  std::vector<Timer> timers{};  // The earliest first.
  std::uint64_t draws = 0;      // Of random numbers.

  // Its bodies have ids of their own, so that no id depends on when a command was submitted.
  BodyId next_id = first_scripted_id;
};

}  // namespace orrery
