#include "scene/import/listing.hpp"

#include <algorithm>
#include <cmath>

#include "scene/draft.hpp"
#include "text/number.hpp"
#include "text/words.hpp"
#include "time/wide_time.hpp"

namespace orrery::listing {

const Format* format_of(std::string_view text) {
  constexpr std::size_t longest_preamble = 1 << 16;
  for (const Format* format : {&horizons, &mpcorb, &comet_els, &sbdb}) {
    if (format->recognises(text.substr(0, longest_preamble))) return format;
  }
  return nullptr;
}

void read(const Format& format, std::string_view text, const std::string& file, Sink& sink) {
  Where where{std::make_shared<const std::string>(file)};
  try {
    format.read(text, sink, where.line);
  } catch (const InputError& error) {
    where.fail(error.what());
  }
}

Date parse_julian(std::string_view text) {
  const double whole = text::parse_number(text);
  if (!(std::abs(whole) < 1e9)) throw InputError(text::quote(text) + " is not a Julian date");
  const std::size_t point = text.find('.');
  if (whole < 1 || point == std::string_view::npos ||
      text.find_first_of("eEdD") != std::string_view::npos) {
    return {whole, 0};
  }
  return as_date(math::Wide{text::parse_number(text.substr(0, point))} +
                 math::Wide{text::parse_number(std::string("0").append(text.substr(point)))});
}

}  // namespace orrery::listing
