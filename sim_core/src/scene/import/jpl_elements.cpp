// JPL's ELEMENTS.NUMBR, ELEMENTS.UNNUM and ELEMENTS.COMET: fixed columns, which a rule of dashes
// marks. The epoch is a modified Julian date, and the time of perihelion is YYYYMMDD.ddd.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "orrery/elements.hpp"
#include "scene/import/fields.hpp"
#include "text/designation.hpp"
#include "text/number.hpp"
#include "text/words.hpp"

namespace orrery::listing {
namespace {

struct Span {
  std::string title;
  std::size_t begin;
  std::size_t end;
};

// Each run of what is not blank.
std::vector<Span> word_spans(std::string_view line) {
  std::vector<Span> words;
  for (std::size_t at = line.find_first_not_of(' '); at != none;
       at = line.find_first_not_of(' ', words.back().end)) {
    const std::size_t end = std::min(line.find(' ', at), line.size());
    words.push_back({text::lower(line.substr(at, end - at)), at, end});
  }
  return words;
}

// Leaves `text` after the rule. The name is all that comes before the epoch.
std::vector<Span> take_header(std::string_view& text, std::uint32_t& line) {
  constexpr std::uint32_t most_lines_above = 100;
  std::string_view above;
  for (line = 1; line <= most_lines_above && !text.empty(); ++line) {
    const std::string_view row = take_line(text);
    if (text::trim(row).empty()) continue;
    const std::vector<Span> titles = word_spans(std::exchange(above, row));
    const auto has = [&](const char* title) {
      return std::ranges::count(titles, title, &Span::title) == 1;
    };
    if (row.find_first_not_of("- ") != none || !has("epoch") || !has("node") || !has("w")) continue;
    std::vector<Span> spans;
    for (Span& span : word_spans(row)) {
      const auto title = std::ranges::find_if(
          titles, [&](const Span& word) { return word.end > span.begin && word.begin < span.end; });
      span.title = title != titles.end() ? title->title : "";
      if (!spans.empty() || span.title == "epoch") spans.push_back(span);
    }
    return spans;
  }
  return {};
}

Date perihelion_of(std::string_view written) {
  const std::size_t point = std::min(written.find('.'), written.size());
  if (point < 5) throw InputError("tp: expected YYYYMMDD.ddd, got " + text::quote(written));
  return date_of(text::parse_number(written.substr(0, point - 4)),
                 text::parse_number(written.substr(point - 4, 2)),
                 text::parse_number(written.substr(point - 2)));
}

void read_row(std::string_view row, const std::vector<Span>& spans, FieldMap& fields, Sink& sink) {
  std::string written(text::trim(row.substr(0, spans[0].begin)));
  written.erase(std::unique(written.begin(), written.end(),
                            [](char a, char b) { return a == ' ' && b == ' '; }),
                written.end());
  std::string name = usual_name(written);
  if (!sink.wants(name)) return;
  for (const auto& [title, begin, end] : spans) {
    if (title == "h" || title == "g")  // A line may end before them.
      fields.values[title] = text::trim(row.substr(std::min(begin, row.size()), end - begin));
    if (title == "h" || title == "g" || title == "ref") continue;
    if (row.size() < end) throw InputError("the line is cut short");
    // A long number may take the blank before it.
    const std::size_t first =
        begin > 1 && row[begin - 2] == ' ' && row[begin - 1] == '-' ? begin - 1 : begin;
    if ((first > 0 && row[first - 1] != ' ') || (row.size() > end && row[end] != ' '))
      throw InputError(fmt::format("columns {}-{} ({}): the number is not under its title",
                                   begin + 1, end, title));
    fields.values[title] = row.substr(first, end - first);
  }
  const Date epoch{fields.number("epoch") + 2400000.5};
  OrbitInput orbit{};
  orbit.e = fields.number("e");
  orbit.i_deg = fields.number("i");
  orbit.node_deg = fields.number("node");
  orbit.argp_deg = fields.number("w");
  if (fields.has("tp")) {
    orbit.q = fields.number("q");
    orbit.tp = (perihelion_of(fields.cell("tp")) - epoch).tu;
  } else {
    orbit.a = fields.number("a");
    orbit.mean_anom_deg = fields.number("m");
  }
  Entry entry{{std::move(name), 0, 0, motion_on(orbit, 1)}, epoch};
  if (sink.wants_brightness())
    entry.brightness = brightness_of(fields.number_if_any("h"), fields.number_if_any("g"));
  sink.add(std::move(entry));
}

void read_elements(std::string_view text, Sink& sink, std::uint32_t& line) {
  std::vector<Span> spans = take_header(text, line);
  if (spans.empty()) throw InputError("the header is too long");
  FieldMap fields;
  while (!text.empty() && !sink.full()) {
    const std::string_view from_here = text;
    const std::string_view row = take_line(text);
    ++line;
    if (row.find(" Epoch ") != none) {  // The files of asteroids and of comets have been joined.
      std::uint32_t lines = 0;
      text = from_here;
      spans = take_header(text, lines);
      if (spans.empty()) throw InputError("the rule of dashes under the titles is missing");
      line += lines - 1;
      fields = {};
    } else if (!text::trim(row).empty() && !is_comment(row)) {
      read_row(row, spans, fields, sink);
    }
  }
}

bool is_elements(std::string_view text) {
  std::uint32_t line = 0;
  return !take_header(text, line).empty();
}

}  // namespace

const Format jpl_elements{"JPL ELEMENTS", is_elements, read_elements};

}  // namespace orrery::listing
