#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "arguments.hpp"
#include "orrery/version.hpp"

namespace orrery::cli {
namespace {

std::string roff(std::string_view text) {
  std::string escaped(text);
  for (const auto& [special, plain] :
       {std::pair(R"(\\)", R"(\e)"), {"-", R"(\-)"}, {"(^|\n)([.'])", R"($1\&$2)"}})
    escaped = std::regex_replace(escaped, std::regex(special), plain);
  return escaped;
}

// The description up to its first stop, colon or comma.
std::string headline(std::string_view about) {
  std::string words(about.substr(0, about.find_first_of(".:,")));
  std::ranges::replace(words, '\n', ' ');
  return words;
}

}  // namespace

std::string man_page(const Usage& usage) {
  const auto with_command = [&](std::string_view joint) {
    return roff(
        fmt::format("{}{}{}", program_name(), usage.command.empty() ? "" : joint, usage.command));
  };
  std::string page = fmt::format(
      ".TH {0} 1 \"\" \"Orrery {1}\" \"User Commands\"\n.SH NAME\n{0} \\- {2}\n"
      ".SH SYNOPSIS\n.B {3}\n{4}\n.SH DESCRIPTION\n{5}\n",
      with_command("-"), version(), roff(headline(usage.about)), with_command(" "),
      roff(usage.operands), roff(usage.about));
  if (!usage.groups.empty()) page += ".SH OPTIONS\n";
  for (const OptionGroup& group : usage.groups) {
    page += fmt::format(".SS {}\n", roff(group.title));
    for (const auto& [name, value, help] : group.options) {
      page += fmt::format(".TP\n\\fB\\-\\-{}\\fR \\fI{}\\fR\n{}\n", roff(name),
                          roff(value != nullptr ? value : ""), roff(help));
    }
  }
  return page + fmt::format(
                    ".SH EXAMPLES\n.EX\n{}.EE\n.SH SEE ALSO\n.BR {} (1),\n"
                    "and the manual in share/doc/orrery.\n",
                    roff(usage.examples),
                    with_command("-") == "orrery" ? "orrery\\-view" : "orrery");
}

}  // namespace orrery::cli
