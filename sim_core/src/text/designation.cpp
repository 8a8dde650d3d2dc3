#include "text/designation.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>

#include "text/words.hpp"

namespace orrery::listing {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

std::size_t leading_digits(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
}

// "2014 AB1", "2040 P-L" or "3138 T-1".
bool is_provisional(std::string_view name) {
  if (leading_digits(name) != 4 || name.size() < 7 || name[4] != ' ' || !is_capital(name[5]))
    return false;
  return name[6] == '-' ? name.size() == 8
                        : is_capital(name[6]) && leading_digits(name.substr(7)) == name.size() - 7;
}

// Lower-case words, each with a blank on both sides.
std::string spaced(std::string_view name) {
  std::string words = " ";
  for (const char c : text::lower(name) + ' ') {
    const bool gap = c == ' ' || c == '(' || c == ')' || c == '/';
    if (!gap || words.back() != ' ') words += gap ? ' ' : c;
  }
  return words;
}

}  // namespace

std::string usual_name(std::string_view written) {
  if (written.find("\u00a0") != std::string_view::npos) {
    std::string plain(written);
    boost::replace_all(plain, "\u00a0", " ");
    return usual_name(plain);
  }
  written = text::trim(written);
  const std::size_t open = written.find('(');
  const std::size_t close = written.find(')');
  if (open == std::string_view::npos || close == std::string_view::npos || close < open)
    return std::string(written);
  const std::string_view before = text::trim(written.substr(0, open));
  const std::string_view inside = written.substr(open + 1, close - open - 1);
  if (before.empty()) return std::string(inside).append(written.substr(close + 1));
  if (before.find('/') != std::string_view::npos || leading_digits(before) == before.size())
    return std::string(written);
  if (inside.find('/') != std::string_view::npos)
    return std::string(inside).append(" (").append(before).append(")");
  return std::string(before);
}

Designation designation_of(std::string_view name) {
  const std::size_t digits = leading_digits(name);
  if (const std::size_t slash = name.find('/'); slash < 9) {
    if (digits == 0) return {0, std::string(name.substr(0, name.find(" ("))), {}, true};
    // JPL puts a fragment's letters after the name, and the MPC before it.
    const std::string_view tail = name.substr(std::min(name.rfind('-'), name.size()));
    const bool fragment = tail.size() >= 2 && tail.size() <= 3 &&
                          name.size() - tail.size() > slash &&
                          std::ranges::all_of(tail.substr(1), is_capital);
    return {0, std::string(name.substr(0, slash)).append(fragment ? tail : ""),
            name.substr(slash + 1), true};
  }
  const bool numbered = digits > 0 && digits < 9 && (digits == name.size() || name[digits] == ' ');
  if (!numbered || is_provisional(name)) return {0, std::string(name)};
  Designation found{0, {}, text::trim(name.substr(digits))};
  std::from_chars(name.data(), name.data() + digits, found.number);
  if (found.number == 0) found.code = name;
  return found;
}

std::string alias_in(std::string_view written) {
  written = text::trim(written);
  const std::size_t open = written.rfind('(');
  if (open == std::string_view::npos || open == 0 || !written.ends_with(')')) return "";
  const std::string_view inside = written.substr(open + 1, written.size() - open - 2);
  return std::string(is_provisional(inside) || inside.find('/') == 1 ? inside : "");
}

// From the MPC's lists of interstellar and of dual-status objects.
Designation canonical(Designation designation) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> interstellar{
      {{"/2017 U1", "1I"}, {"/2019 Q4", "2I"}, {"/2025 N1", "3I"}}};
  constexpr std::array<std::pair<std::string_view, std::uint32_t>, 9> dual{{{"95P", 2060},
                                                                            {"107P", 4015},
                                                                            {"133P", 7968},
                                                                            {"174P", 60558},
                                                                            {"176P", 118401},
                                                                            {"282P", 323137},
                                                                            {"288P", 300163},
                                                                            {"362P", 457175},
                                                                            {"433P", 248370}}};
  if (designation.code.find('/') == 1) designation.code.erase(0, 1);
  for (const auto& [first, numbered] : interstellar) {
    if (designation.code == first) designation.code = numbered;
  }
  for (const auto& [comet, asteroid] : dual) {
    if (designation.code == comet) designation.number = asteroid;
  }
  return designation;
}

std::string unpack_provisional(std::string_view packed) {
  if (packed.size() != 7) return "";
  if (packed[2] == 'S' && (packed[0] == 'P' || packed[0] == 'T'))  // The Palomar-Leiden surveys.
    return fmt::format("{} {}-{}", packed.substr(3), packed[0], packed[1]);
  if (std::ranges::any_of(packed.substr(1), [](char c) { return unpack_digit(c) < 0; })) return "";
  const auto digit = [&](std::size_t k) { return unpack_digit(packed[k]); };
  if (packed[0] == '_') {  // From the 620th cycle of letters in a half month.
    const int order = ((digit(3) * 62 + digit(4)) * 62 + digit(5)) * 62 + digit(6);
    return fmt::format("{} {}{}{}", 2000 + digit(1), packed[2],
                       "ABCDEFGHJKLMNOPQRSTUVWXYZ"[order % 25], 620 + order / 25);
  }
  const int cycle = 10 * digit(4) + digit(5);
  std::string name = fmt::format("{}{} {}{}{}", digit(0), packed.substr(1, 2), packed[3], packed[6],
                                 cycle > 0 ? std::to_string(cycle) : "");
  return is_provisional(name) && is_digit(packed[5]) ? name : "";
}

int unpack_digit(char letter) {
  if (is_digit(letter)) return letter - '0';
  if (is_capital(letter)) return letter - 'A' + 10;
  return letter >= 'a' && letter <= 'z' ? letter - 'a' + 36 : -1;
}

std::uint32_t unpack_number(std::string_view packed) {
  if (packed.size() != 5) return 0;
  const bool extended = packed[0] == '~';
  const int base = extended ? 62 : 10;
  int number = extended ? 0 : unpack_digit(packed[0]);
  for (const char letter : packed.substr(1)) {
    const int digit = unpack_digit(letter);
    if (number < 0 || digit < 0 || digit >= base) return 0;
    number = number * base + digit;
  }
  return static_cast<std::uint32_t>(extended ? 620000 + number : number);
}

NamePattern::NamePattern(std::string_view pattern) : glob_('*' + spaced(pattern) + '*') {}

bool NamePattern::matches(std::string_view name) const {
  return fnmatch(glob_.c_str(), spaced(name).c_str(), FNM_NOESCAPE) == 0;
}

}  // namespace orrery::listing
