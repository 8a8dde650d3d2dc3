#include "words/language.hpp"

#include <algorithm>
#include <atomic>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/locale/gnu_gettext.hpp>
#include <regex>

#include "common/terminal.hpp"
#include "orrery/error.hpp"
#include "words/catalogues.hpp"

namespace orrery::client {
namespace {

using Messages = boost::locale::message_format<char>;

struct Language {
  std::string code;
  std::locale owner;  // Of the messages.
  const Messages* messages;
};

// Boost's reader, unlike the C library's, needs no locale and no files on the system.
Language load(const Catalogue& catalogue) {
  boost::locale::gnu_gettext::messages_info info;
  info.language = catalogue.language;
  info.encoding = "UTF-8";
  info.paths = {"."};
  info.domains.emplace_back("orrery");
  info.callback = [&](const std::string&, const std::string&) {
    return std::vector<char>(catalogue.compiled.begin(), catalogue.compiled.end());
  };
  Messages* messages = boost::locale::gnu_gettext::create_messages_facet<char>(info);
  return {info.language, std::locale(std::locale::classic(), messages), messages};
}

const std::vector<Language>& translations() {
  static const std::vector<Language> all = [] {
    std::vector<Language> loaded;
    for (const Catalogue& catalogue : catalogues()) loaded.push_back(load(catalogue));
    return loaded;
  }();
  return all;
}

std::atomic<const Language*> current = nullptr;  // Null for English.

const char* look_up(const char* context, const char* text) {
  const Language* chosen = current;
  return chosen != nullptr && *text != '\0' ? chosen->messages->get(0, context, text) : nullptr;
}

void swap_decimal_marks(std::string& text, char from, char to) {
  const auto is_digit = [&](std::size_t at) { return text[at] >= '0' && text[at] <= '9'; };
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    if (text[at] == from && is_digit(at - 1) && is_digit(at + 1)) text[at] = to;
  }
}

char decimal_mark() { return tr_in("decimal mark", ".")[0]; }

}  // namespace

std::vector<std::string> languages() {
  std::vector<std::string> codes{"en"};
  for (const Catalogue& catalogue : catalogues()) codes.emplace_back(catalogue.language);
  return codes;
}

void use_language(std::string_view wishes) {
  std::vector<std::string> locales;
  boost::split(locales, wishes, boost::is_any_of(":"));
  for (const std::string& locale : locales) {
    const std::string code = locale.substr(0, locale.find_first_of("_.@"));
    if (code == "en") break;
    const auto found = std::ranges::find(translations(), code, &Language::code);
    if (found == translations().end()) continue;
    current = &*found;
    return;
  }
  current = nullptr;
}

std::string language() {
  const Language* chosen = current;
  return chosen != nullptr ? chosen->code : "en";
}

std::string tr(const char* text) {
  const char* found = look_up(nullptr, text);
  return found != nullptr ? found : text;
}

std::string tr_in(const char* context, const std::string& text) {
  const char* found = look_up(context, text.c_str());
  return found != nullptr ? found : text;
}

std::string tr_plural(const char* one, const char* several, bool is_one) {
  const Language* chosen = current;
  const char* found =
      chosen != nullptr ? chosen->messages->get(0, nullptr, one, is_one ? 1 : 2) : nullptr;
  return found != nullptr ? found : is_one ? one : several;
}

std::string title_of(const std::string& name) { return tr_in("body", name); }

std::string local_number(std::string digits) {
  swap_decimal_marks(digits, '.', decimal_mark());
  return digits;
}

std::string count_text(std::int64_t count) {
  return decimal_mark() == '.' ? cli::with_commas(count) : std::to_string(count);
}

void refuse_thousands(const std::string& typed) {
  static const std::regex grouped(R"((^|[^0-9.])([1-9][0-9]{0,2})\.([0-9]{3})([^0-9]|$))");
  std::smatch parts;
  if (decimal_mark() == '.' || !std::regex_search(typed, parts, grouped)) return;
  throw InputError(
      tr("{0}.{1} can be read in two ways; write {0}{1} or {0}.{1}0", parts.str(2), parts.str(3)));
}

std::string plain_quantity(std::string typed) {
  refuse_thousands(typed);
  swap_decimal_marks(typed, decimal_mark(), '.');
  for (const auto& [shown, unit] : {std::pair(tr_in("unit", "au"), "au"),
                                    {tr_in("unit", "yr"), "yr"},
                                    {tr_in("unit", "Earths"), "mearth"},
                                    {tr_in("unit", "Suns"), "msun"}}) {
    if (typed.ends_with(shown)) return typed.substr(0, typed.size() - shown.size()) + unit;
  }
  return typed;
}

}  // namespace orrery::client
