// The JSON replies of JPL's APIs: Horizons, and the SBDB's lookup and query. A file may hold
// several, in a list or one after another.
#include "scene/import/jpl_json.hpp"

#include <fmt/core.h>

#include <boost/interprocess/streams/bufferstream.hpp>
#include <nlohmann/json.hpp>

#include "scene/import/sbdb.hpp"
#include "text/words.hpp"

namespace orrery::listing {
namespace {

using Json = nlohmann::json;

constexpr int most_nesting = 32;

// A script or a notebook may have put comments or a fence round it.
std::string_view unwrapped(std::string_view text) {
  const auto is_wrapping = [](std::string_view rest) {
    return rest.starts_with('#') || rest.starts_with("//") || rest.starts_with("```");
  };
  while (is_wrapping(text = text::trim(text))) take_line(text);
  return text.ends_with("```") ? text.substr(0, text.size() - 3) : text;
}

bool is_json(std::string_view text) {
  text = unwrapped(text);
  const std::size_t brace = text.find_first_not_of("[ \t\r\n");
  return brace != std::string_view::npos && text[brace] == '{' &&
         text::trim(text.substr(brace + 1)).starts_with('"');
}

// Before the parser builds anything.
void require_limits(std::string_view text) {
  if (text.size() > largest_json_mib << 20)
    throw InputError(fmt::format("a JSON file has at most {} MiB", largest_json_mib));
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') quoted = !quoted;
    if (quoted && c == '\\') ++at;
    if (!quoted) depth += c == '[' || c == '{' ? 1 : (c == ']' || c == '}') && depth > 0 ? -1 : 0;
    if (depth > most_nesting)
      throw InputError(fmt::format("it is nested over {} deep", most_nesting));
  }
}

class Replies {
 public:
  explicit Replies(Sink& sink) : sink_(sink) { lookups_.states_laws = true; }

  void read(const Json& reply) {
    if (sink_.full()) return;
    if (reply.is_array()) {
      for (const Json& each : reply) read(each);
    } else if (reply.contains("result") &&
               cell_of(reply["result"]).find("$$SOE") != std::string::npos) {
      std::uint32_t line = 0;
      horizons.read(cell_of(reply["result"]), sink_, line);
      any_ = true;
    } else if (reply.contains("orbit")) {
      FieldMap fields = fields_of_lookup(reply);
      SbdbReader::require_columns(fields);
      lookups_.read(fields, 0, sink_);
      any_ = true;
    } else if (reply.contains("fields")) {
      read_query(reply);
      any_ = true;
    } else if (failure_.empty()) {
      const Json said = reply.value("error", reply.value("message", reply.value("result", Json())));
      failure_ = said.is_null() ? "this JSON is no reply of Horizons or the SBDB"
                                : "a reply has no orbit: " + text::quote(text::trim(cell_of(said)));
    }
  }

  void close() const {
    if (!any_ && !failure_.empty()) throw InputError(failure_);
    if (!failure_.empty()) sink_.notice(failure_);
    lookups_.tell(sink_);
    queries_.tell(sink_);
  }

 private:
  void read_query(const Json& reply) {
    FieldMap fields;
    std::vector<std::string*> cells;
    for (const Json& title : reply["fields"])
      cells.push_back(&fields.values[field_title(cell_of(title))]);
    SbdbReader::require_columns(fields);
    std::uint32_t count = 0;
    for (const Json& row : reply.at("data")) {
      if (sink_.full()) return;
      in_context(fmt::format("row {}", ++count), [&] {
        if (row.size() != cells.size())
          throw InputError("it does not have one value for each field");
        for (std::size_t k = 0; k < cells.size(); ++k) *cells[k] = cell_of(row.at(k));
        queries_.read(fields, count, sink_);
      });
    }
  }

  Sink& sink_;
  SbdbReader lookups_;
  SbdbReader queries_;
  bool any_ = false;
  std::string failure_;  // The first.
};

void read_json(std::string_view text, Sink& sink, std::uint32_t& /*line*/) {
  Replies replies(sink);
  for_each_reply(text, [&](const Json& reply) { replies.read(reply); });
  replies.close();
}

}  // namespace

std::string cell_of(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump();
}

void add_fields(const Json& list, FieldMap& fields) {
  for (const Json& item : list)
    fields.values[field_title(cell_of(item.at("name")))] = cell_of(item.at("value"));
}

FieldMap fields_of_lookup(const Json& reply) {
  FieldMap fields;
  const Json& orbit = reply.at("orbit");
  fields.values = {{"full_name", cell_of(reply.at("object").at("fullname"))},
                   {"epoch", cell_of(orbit.at("epoch"))},
                   {"equinox", cell_of(orbit.value("equinox", Json()))}};
  add_fields(orbit.at("elements"), fields);
  add_fields(orbit.value("model_pars", Json()), fields);
  for (const Json& item : reply.value("phys_par", Json())) {  // Its I, a thermal inertia, is not i.
    const std::string title = field_title(cell_of(item.at("name")));
    if (title == "gm" || title == "diameter" || title == "h" || title == "g")
      fields.values[title] = cell_of(item.at("value"));
  }
  return fields;
}

void for_each_reply(std::string_view text, FunctionRef<void(const Json&)> read) {
  text = unwrapped(text);
  require_limits(text);
  boost::interprocess::ibufferstream stream(text.data(), text.size());
  try {
    for (Json reply; !(stream >> std::ws).eof(); read(reply)) stream >> reply;
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw InputError(fmt::format("this is not the JSON that JPL writes: {}",
                                 text::quote(cause.substr(cause.find(']') + 2))));
  }
}

const Format jpl_json{"JPL JSON", is_json, read_json};

}  // namespace orrery::listing
