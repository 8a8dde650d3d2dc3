// A Lua machine with budgets, made for one delivery and then thrown away.
#pragma once

#include <clocale>
#include <cstdint>
#include <lua.hpp>
#include <memory>
#include <string>

#include "orrery/command.hpp"
#include "orrery/error.hpp"

namespace orrery::lua {

class Machine {
 public:
  explicit Machine(const Script& script);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  ~Machine() = default;

  static Machine& of(lua_State* lua);

  // Runs `body` with a fresh count of instructions. Throws an InputError with the file and line.
  void run(lua_CFunction body, void* argument);

  // Pushes the script as a function.
  void load(lua_State* lua) const;

  // For work that is done outside the machine.
  void charge(lua_State* lua, std::size_t instructions);
  [[nodiscard]] bool is_exhausted() const;

  // "file:line: " of the innermost function of the script that is running, if any.
  [[nodiscard]] std::string position(lua_State* lua) const;

  [[nodiscard]] const Script& script() const { return script_; }

 private:
  // Lua reads and writes numbers, and compares strings, by the thread's locale.
  struct PlainLocale {
    PlainLocale() : plain(newlocale(LC_ALL_MASK, "C", nullptr)), before(uselocale(plain)) {}
    PlainLocale(const PlainLocale&) = delete;
    PlainLocale& operator=(const PlainLocale&) = delete;
    ~PlainLocale() {
      uselocale(before);
      freelocale(plain);
    }
    locale_t plain;
    locale_t before;
  };

  static void* allocate(void* machine, void* block, std::size_t old_size, std::size_t new_size);

  const Script& script_;
  PlainLocale locale_;
  std::size_t bytes_ = 0;
  std::size_t instructions_ = 0;
  std::unique_ptr<lua_State, void (*)(lua_State*)> lua_;
};

// Raises a Lua error.
[[noreturn]] void fail(lua_State* lua, std::string_view cause);

// Lets a function for Lua throw InputError.
template <lua_CFunction function>
int guarded(lua_State* lua) {
  std::string cause;
  try {
    return function(lua);
  } catch (const InputError& error) {
    cause = error.what();
  }
  fail(lua, cause);
}

// The value there must be a string.
std::string_view text_at(lua_State* lua, int index);
void push(lua_State* lua, std::string_view text);

}  // namespace orrery::lua
