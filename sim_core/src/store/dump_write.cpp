#include <fmt/format.h>

#include <bit>
#include <iterator>
#include <nlohmann/json.hpp>
#include <ostream>

#include "orrery/dump.hpp"
#include "orrery/version.hpp"
#include "state/fields.hpp"
#include "store/dump_format.hpp"
#include "store/hash.hpp"
#include "world/access.hpp"

namespace orrery {
namespace {

class RowWriter : public FieldVisitor {
 public:
  explicit RowWriter(std::ostream& out) : out_(out) {}

  void row(std::string_view section) override {
    finish();
    line_ = section;
  }
  void number(std::string_view field, double value) override {
    bits(field, std::bit_cast<std::uint64_t>(value));
  }
  void integer(std::string_view field, std::int64_t value) override {
    fmt::format_to(std::back_inserter(line_), " {}={}", field, value);
  }
  void label(std::string_view field, std::string_view text) override {
    fmt::format_to(
        std::back_inserter(line_), " {}={}", field,
        nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }
  void bits(std::string_view field, std::uint64_t value) {
    fmt::format_to(std::back_inserter(line_), " {}={:016x}", field, value);
  }

  void finish() {
    if (!line_.empty()) out_ << line_ << '\n';
  }

 private:
  std::ostream& out_;
  std::string line_;
};

}  // namespace

void write_dump_header(std::ostream& out) {
  out << fmt::format("{} format={} numerics={}\n", dump::magic, dump::format_version,
                     numerics_version);
}

void write_dump_sample(std::ostream& out, const World& world) {
  const State& state = WorldAccess::state(world);
  RowWriter writer(out);
  visit_fields(state, writer);
  const StateHash hashes = hash_state(state);
  writer.row(dump::hashes);
  for (const auto& [section, value] : hashes.sections) writer.bits(section, value);
  writer.row(dump::last_section);
  writer.bits("hash", hashes.whole);
  writer.finish();
}

}  // namespace orrery
