// Helpers for reading what users type, and for quoting it back to them.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "orrery/error.hpp"

namespace orrery::text {

std::string_view trim(std::string_view text);
std::string lower(std::string_view text);  // ASCII only, whatever the locale.

// In quotes, with control characters escaped, and cut short if it is very long.
std::string quote(std::string_view text);

// Rather than like a duration.
bool looks_like_date(std::string_view text);

// Levenshtein's distance.
std::size_t edits(std::string_view a, std::string_view b);

// "; did you mean ...?" with the candidate that is fewest edits away, or nothing if none is close.
std::string suggestion(std::string_view word, std::span<const std::string_view> candidates);

// Finds a body's name or, failing that, the only one that differs from it in letter case.
// Throws an InputError with a suggestion.
std::size_t index_of_name(std::string_view name, std::span<const std::string_view> names);

// Calls `function`, and puts `context` before the message of any InputError that it throws.
template <class Function>
auto in_context(std::string_view context, const Function& function) {
  try {
    return function();
  } catch (const InputError& error) {
    throw InputError(std::string(context) + ": " + error.what());
  }
}

}  // namespace orrery::text
