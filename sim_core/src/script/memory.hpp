// The table `state` is all that a script keeps. Anything else would be lost with the machine.
#pragma once

#include <string>
#include <vector>

#include "script/keys.hpp"

namespace orrery::lua {

void push_state(lua_State* lua, const std::vector<Kept>& kept);

// From the global. It is a Lua error if it holds what cannot be saved.
std::vector<Kept> read_state(lua_State* lua);

// Every other value that the script can reach, so that a change can be named.
class Survey {
 public:
  explicit Survey(lua_State* lua);

  // The first variable that differs, or nothing.
  [[nodiscard]] std::string change_since(const Survey& before) const;

 private:
  struct Value {
    std::string name;
    int type = 0;
    std::uint64_t bits = 0;
    friend bool operator==(const Value&, const Value&) = default;
  };
  std::vector<Value> values_;
};

}  // namespace orrery::lua
