#include "words/retelling.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/split.hpp>
#include <map>
#include <regex>

#include "words/catalogues.hpp"
#include "words/language.hpp"

namespace orrery::client {
namespace {

constexpr std::size_t longest_sentence = 2000;
constexpr std::size_t most_parts = 2000;  // That are tried in one sentence.

struct Template {
  std::string id;
  std::vector<std::string> pieces;  // The words before, between and after the gaps.
};

// Its gaps are those of fmt, or of Lua's string.format.
Template template_of(const std::string& id) {
  static const std::regex gap(R"(\{[^}]*\}|%[.0-9]*[dfgs])");
  Template form{id, {""}};
  std::string rest = id;
  for (std::smatch found; std::regex_search(rest, found, gap); rest = found.suffix()) {
    form.pieces.back() = found.prefix();
    form.pieces.emplace_back();
  }
  form.pieces.back() = rest;
  for (std::string& piece : form.pieces) piece = std::regex_replace(piece, std::regex("%%"), "%");
  return form;
}

std::vector<Template> templates_of(std::string_view literals, std::vector<std::string> ids) {
  for (std::size_t end = 0; (end = literals.find('\0')) != std::string_view::npos;
       literals.remove_prefix(end + 1))
    ids.emplace_back(literals.substr(0, end));
  std::vector<Template> all;
  all.reserve(ids.size());
  for (const std::string& id : ids) all.push_back(template_of(id));
  return all;
}

const std::vector<Template>& templates_of(Speaker speaker) {
  static const auto core = templates_of(
      core_literals(), {N_("{}; did you mean {}?"), N_("a whole number from {} to {}")});
  static const auto lesson = templates_of(lesson_literals(), {});
  return speaker == Speaker::core ? core : lesson;
}

// Finds the reading that leaves the fewest letters untranslated.
class Reader {
 public:
  explicit Reader(Speaker speaker) : speaker_(speaker) {}

  Retelling read(const std::string& text) {
    if (const auto known = known_.find(text); known != known_.end()) return known->second;
    Retelling best = read_word(text);
    if (best.unknown.empty() || known_.size() >= most_parts) return best;
    known_[text] = best;
    for (const Template& form : templates_of(speaker_)) {
      if (!text.starts_with(form.pieces.front()) || !text.ends_with(form.pieces.back())) continue;
      if (const std::string local = tr(form.id.c_str()); local != form.id)
        fill(text, form.pieces, local, form.pieces[0].size(), {}, best);
    }
    if (speaker_ == Speaker::core) {
      fill(text, {"", ": ", ""}, "{}: {}", 0, {}, best);  // A context, and what is wrong there.
      const std::size_t name = text.starts_with('"') ? text.find("\" ") : std::string::npos;
      if (name != std::string::npos)  // A craft, and its decision.
        consider("{} {}", {text.substr(0, name + 1), text.substr(name + 2)}, best);
    }
    return known_[text] = best;
  }

 private:
  static std::size_t letters_left(const Retelling& reading) {
    std::size_t sum = 0;
    for (const std::string& part : reading.unknown) sum += part.size();
    return sum;
  }

  // A name in quotes, a quantity or a date; or else it is unknown.
  static Retelling read_word(const std::string& text) {
    static const std::regex quantity(R"(([-+]?[0-9][-+0-9.e]*)( [a-zA-Z/]{1,4})?)");
    static const std::regex date(R"((JD)?[-+0-9:.T ]+( TDB| UTC)?)");
    if (text.starts_with('"') && text.size() > 1 && text.find('"', 1) == text.size() - 1)
      return {'"' + title_of(text.substr(1, text.size() - 2)) + '"'};
    if (std::smatch parts; std::regex_match(text, parts, quantity)) {
      const std::string unit = parts[2];
      return {local_number(parts[1]) + (unit.empty() ? "" : ' ' + tr_in("unit", unit.substr(1)))};
    }
    if (text.empty() || std::regex_match(text, date)) return {text};
    return {text, {text}};
  }

  // Tries each way to cut the text from `at` on into the gaps that are left.
  void fill(const std::string& text, const std::vector<std::string>& pieces,
            const std::string& local, std::size_t at, std::vector<std::string> gaps,
            Retelling& best) {
    if (gaps.size() + 1 == pieces.size()) {
      if (at == text.size()) consider(local, gaps, best);
      return;
    }
    const std::string& next = pieces[gaps.size() + 1];
    const bool last = gaps.size() + 2 == pieces.size();
    gaps.emplace_back();
    for (std::size_t end = text.find(next, last ? std::max(at, text.size() - next.size()) : at);
         end != std::string::npos && !best.unknown.empty() && ++tries_ < 50 * most_parts;
         end = text.find(next, end + 1)) {
      gaps.back() = text.substr(at, end - at);
      fill(text, pieces, local, end + next.size(), gaps, best);
    }
  }

  void consider(const std::string& local, const std::vector<std::string>& gaps, Retelling& best) {
    Retelling reading;
    fmt::dynamic_format_arg_store<fmt::format_context> values;
    for (const std::string& gap : gaps) {
      const Retelling part = read(gap);
      values.push_back(part.text);
      reading.unknown.insert(reading.unknown.end(), part.unknown.begin(), part.unknown.end());
    }
    if (letters_left(reading) >= letters_left(best)) return;
    reading.text = fmt::vformat(local, values);
    best = std::move(reading);
  }

  Speaker speaker_;
  std::map<std::string, Retelling> known_;
  std::size_t tries_ = 0;
};

}  // namespace

Retelling retell(const std::string& english, Speaker speaker) {
  if (language() == "en" || english.size() > longest_sentence) return {english};
  return Reader(speaker).read(english);
}

std::string plain_answer(const std::string& typed) {
  // The translation lists the words that mean the same, with bars between them.
  const std::pair<const char*, std::string> meanings[]{{"out", tr_in("answer", "out")},
                                                       {"years", tr_in("answer", "years")},
                                                       {"millions", tr_in("answer", "millions")},
                                                       {"hundred", tr_in("answer", "hundred")},
                                                       {"next", tr_in("answer", "next")}};
  std::vector<std::string> words;
  boost::split(words, plain_quantity(typed), boost::is_space());
  for (std::string& word : words) {
    for (const auto& [english, local] : meanings) {
      if (boost::icontains('|' + local + '|',
                           '|' + word.substr(0, word.find_first_of(".,!")) + '|'))
        word = english;
    }
  }
  return fmt::to_string(fmt::join(words, " "));
}

}  // namespace orrery::client
