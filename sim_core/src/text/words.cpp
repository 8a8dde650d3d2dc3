#include "text/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

namespace orrery::text {
namespace {

constexpr std::size_t longest_quoted = 120;

}  // namespace

std::size_t edits(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replace = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replace, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

std::string_view trim(std::string_view text) {
  const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

std::string quote(std::string_view text) {
  return fmt::format("{:?}{}", text.substr(0, longest_quoted),
                     text.size() > longest_quoted ? "..." : "");
}

bool looks_like_date(std::string_view text) {
  const std::string typed = lower(trim(text));
  // A duration is one number and one word.
  const std::size_t after_number = typed.find_first_not_of("0123456789", 1);
  return typed.starts_with("jd") || std::ranges::count(typed, ' ') > 1 ||
         (after_number != std::string::npos &&
          (typed[after_number] == '-' || typed[after_number] == '/'));
}

std::string suggestion(std::string_view word, std::span<const std::string_view> candidates) {
  const std::string wanted = lower(word.substr(0, longest_quoted));
  std::optional<std::string_view> best;
  std::size_t fewest = std::min(wanted.size(), 2 + wanted.size() / 2);
  for (const std::string_view candidate : candidates) {
    const std::size_t distance = edits(wanted, lower(candidate.substr(0, longest_quoted)));
    if (distance < fewest) {
      fewest = distance;
      best = candidate;
    }
  }
  return best ? fmt::format("; did you mean {}?", quote(*best)) : "";
}

std::size_t index_of_name(std::string_view name, std::span<const std::string_view> names) {
  auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    const auto alike = [wanted = lower(name)](std::string_view other) {
      return other.size() == wanted.size() && lower(other) == wanted;
    };
    if (std::ranges::count_if(names, alike) != 1) {
      throw InputError(fmt::format("no body is named {}{}", quote(name), suggestion(name, names)));
    }
    found = std::ranges::find_if(names, alike);
  }
  return static_cast<std::size_t>(found - names.begin());
}

}  // namespace orrery::text
