// Lua's own order of keys changes from run to run. Here it is false, true, the numbers and the
// strings, each rising.
#pragma once

#include <vector>

#include "script/machine.hpp"
#include "state/script.hpp"

namespace orrery::lua {

// Of a boolean, a number or a string. Any other is a Lua error.
Kept::Value plain_at(lua_State* lua, int index);
void push_plain(lua_State* lua, const Kept::Value& value);

bool comes_before(const Kept::Value& a, const Kept::Value& b);
std::vector<Kept::Value> sorted_keys(lua_State* lua, int table);

// As it follows a table's name: ".name" or "[3]".
std::string key_text(const Kept::Value& key);

}  // namespace orrery::lua
