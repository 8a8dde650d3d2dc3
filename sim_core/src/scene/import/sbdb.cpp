#include "scene/import/sbdb.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "orrery/units.hpp"
#include "scene/draft.hpp"
#include "scene/import/jpl_forces.hpp"
#include "text/designation.hpp"
#include "text/words.hpp"

namespace orrery::listing {
namespace {

constexpr std::size_t full_precision = 9;  // Characters. By default the site rounds to four digits.

// Of two columns, the first unless only the second can serve.
std::string_view either(const Fields& fields, std::string_view first, std::string_view second) {
  return !fields.has(first) || (fields.cell(first).empty() && !fields.cell(second).empty()) ? second
                                                                                            : first;
}

std::string name_of(const Fields& fields, std::uint32_t line) {
  if (!fields.cell("full_name").empty()) return usual_name(fields.cell("full_name"));
  std::string code(fields.cell("pdes"));
  std::string word(fields.cell("name"));
  const bool numbered_comet =
      code.find(' ') == std::string::npos && code.find_first_of("PDI") != std::string::npos;
  if (!fields.cell("prefix").empty() && !numbered_comet) {
    return fmt::format("{}/{}{}", fields.cell("prefix"), code,
                       word.empty() ? "" : " (" + word + ")");
  }
  if (!code.empty()) return word.empty() ? code : code + (numbered_comet ? '/' : ' ') + word;
  if (!word.empty()) return word;
  return fields.cell("spkid").empty() ? fmt::format("line {}", line)
                                      : fmt::format("SPK {}", fields.cell("spkid"));
}

Motion motion_of(Fields& fields, const Date& epoch) {
  if (const auto equinox = fields.cell("equinox");
      !equinox.empty() && text::lower(equinox) != "j2000")
    throw InputError("the equinox must be J2000, not " + text::quote(equinox));
  OrbitInput input{};
  input.e = fields.number("e");
  input.i_deg = fields.number("i");
  input.node_deg = fields.number("om");
  input.argp_deg = fields.number("w");
  // Near a parabola, a and the mean anomaly lose their digits.
  const bool round = input.e < 0.9;
  const std::string_view size = round ? either(fields, "a", "q") : either(fields, "q", "a");
  (size == "a" ? input.a : input.q) = fields.number(size);
  if ((round ? either(fields, "ma", "tp") : either(fields, "tp", "ma")) == "ma") {
    input.mean_anom_deg = fields.number("ma");
  } else {
    input.tp = (fields.date("tp") - epoch).tu;
  }
  return Orbit(input).motion(1);
}

// Columns that a user may add.
double given_mass(Fields& fields) {
  using namespace units;
  double mass = 0;
  for (const auto& [title, per_sun] : {std::pair("mass_msun", 1.0),
                                       {"mass_kg", sun_kg},
                                       {"gm_km3_s2", gm_sun_km3_s2},
                                       {"mass_mearth", gm_sun_km3_s2 / gm_earth_km3_s2},
                                       {"mass_mjup", gm_sun_km3_s2 / gm_jupiter_km3_s2}}) {
    const double value = fields.number_if_any(title).value_or(0) / per_sun;
    if (value != 0 && mass != 0) throw InputError("the row gives its mass twice");
    mass += value;
  }
  if (!fields.cell("mass").empty())
    throw InputError("the column mass needs a unit: use mass_kg or mass_msun");
  return mass;
}

// It has a name of the database's or its angles, and none of the titles of Orrery's own tables.
std::optional<HeaderLine> sbdb_header(std::string_view text) {
  HeaderLine header = header_with(text, {"full_name", "pdes", "spkid", "name", "epoch", "e", "a",
                                         "q", "i", "om", "w", "ma", "tp", "h", "diameter"});
  const TitledRows titles(header);
  const auto has = [&](const char* title) { return titles.has(title); };
  const bool theirs = has("full_name") || has("pdes") || has("spkid") || (has("om") && has("w"));
  const bool ours = std::ranges::any_of(
      std::array{"x", "x_km", "x_au", "a_au", "a_km", "q_au", "q_km", "i_deg"}, has);
  return theirs && !ours ? std::optional(std::move(header)) : std::nullopt;
}

void read_sbdb(std::string_view text, Sink& sink, std::uint32_t& line) {
  const std::optional<HeaderLine> header = sbdb_header(text);
  if (!header) throw InputError("the header is too long");
  line = header->line;
  TitledRows rows(*header);
  SbdbReader reader;
  SbdbReader::require_columns(rows);
  while (!sink.full() && rows.next(line)) reader.read(rows, line, sink);
  rows.close(line);
  reader.tell(sink);
}

}  // namespace

void SbdbReader::require_columns(const Fields& fields) {
  std::vector<std::string_view> missing;
  for (const char* title : {"e", "i", "om", "w"}) {
    if (!fields.has(title)) missing.emplace_back(title);
  }
  if (!fields.has("a") && !fields.has("q")) missing.emplace_back("a or q");
  if (!fields.has("ma") && !fields.has("tp")) missing.emplace_back("ma or tp");
  if (!fields.has("epoch") && !fields.has("epoch_mjd")) missing.emplace_back("epoch");
  if (missing.empty()) return;
  throw InputError(fmt::format(
      "this SBDB export cannot place its bodies, since it lacks the columns {}; export "
      "it again with the fields epoch, e, q, i, om (node), w (peri) and tp, at full precision",
      fmt::join(missing, ", ")));
}

void SbdbReader::read(Fields& fields, std::uint32_t line, Sink& sink) {
  std::string name = name_of(fields, line);
  if (!sink.wants(name)) return;
  any_ = true;
  precise_ = precise_ || fields.cell("om").size() >= full_precision;
  const Date epoch = either(fields, "epoch", "epoch_mjd") == "epoch"
                         ? fields.date("epoch")
                         : Date{fields.number("epoch_mjd") + 2400000.5};
  Entry entry{
      {std::move(name), given_mass(fields),
       fields.number_if_any("diameter").value_or(0) / 2 / units::au_km, motion_of(fields, epoch)},
      epoch,
      fields.number_if_any("gm").value_or(0) / units::gm_sun_km3_s2};
  entry.alias = alias_in(fields.cell("full_name"));
  if (sink.wants_brightness())
    entry.brightness = brightness_of(fields.number_if_any("h"), fields.number_if_any("g"));
  Body& body = entry.body;
  body.parameters = jpl_forces(
      [&](std::string_view title) { return fields.number_if_any(text::lower(title)); }, body.name);
  if (body.parameters && body.parameters->comet && !states_laws && !fields.has("r0"))
    assumed_water_.add(body.name);
  if (fields.number_if_any("rho")) thermal_.add(body.name);
  sink.add(std::move(entry));
}

void SbdbReader::tell(Sink& sink) const {
  if (any_ && !precise_) sink.notice("its elements are rounded; export them at full precision");
  sink.mention("it gives no law of outgassing, so JPL's default, that of water, is taken for ",
               assumed_water_);
  sink.mention("JPL's thermal model of the Yarkovsky drift (RHO) is left out for ", thermal_);
}

const Format sbdb{"SBDB", [](std::string_view text) { return sbdb_header(text).has_value(); },
                  read_sbdb};

}  // namespace orrery::listing
