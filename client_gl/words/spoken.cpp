#include "words/spoken.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <map>

#include "words/language.hpp"

namespace orrery::client {
namespace {

std::map<std::string, std::string> unit_words(bool one) {
  return {{"mm", tr_plural("millimetre", "millimetres", one)},
          {"m", tr_plural("metre", "metres", one)},
          {"km", tr_plural("kilometre", "kilometres", one)},
          {tr_in("unit", "au"), tr_plural("astronomical unit", "astronomical units", one)},
          {"kg", tr_plural("kilogram", "kilograms", one)},
          {"s", tr_plural("second", "seconds", one)},
          {"min", tr_plural("minute", "minutes", one)},
          {"h", tr_plural("hour", "hours", one)},
          {"d", tr_plural("day", "days", one)},
          {tr_in("unit", "yr"), tr_plural("year", "years", one)}};
}

std::string spell_out(const std::string& word, bool one) {
  for (const auto& [symbol, name] : unit_words(one)) {
    if (!word.starts_with(symbol)) continue;
    const bool rate = word.substr(symbol.size()).starts_with("/s");
    const std::string rest = word.substr(symbol.size() + (rate ? 2 : 0));
    if (rest.find_first_not_of(".,:;?)") == std::string::npos)
      return (rate ? tr("{} a second", name) : name) + rest;
  }
  return word;
}

}  // namespace

std::string for_speech(const std::string& text) {
  std::vector<std::string> words;
  boost::split(words, text, boost::is_any_of(" "));
  for (std::size_t k = 1; k < words.size(); ++k) {
    const std::string& number = words[k - 1];
    if (!number.empty() && number.back() >= '0' && number.back() <= '9')
      words[k] = spell_out(words[k], number == "1");
  }
  return fmt::to_string(fmt::join(words, " "));
}

}  // namespace orrery::client
