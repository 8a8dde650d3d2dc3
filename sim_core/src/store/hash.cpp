#include "store/hash.hpp"

#define XXH_STATIC_LINKING_ONLY  // For a hash state on the stack.
#include <fmt/core.h>
#include <xxhash.h>

#include <bit>

#include "orrery/dump.hpp"
#include "state/fields.hpp"
#include "world/access.hpp"

namespace orrery {
namespace {

static_assert(std::endian::native == std::endian::little);

class Hasher {
 public:
  Hasher() { XXH3_64bits_reset(&state_); }
  void add(const void* bytes, std::size_t size) { XXH3_64bits_update(&state_, bytes, size); }
  [[nodiscard]] std::uint64_t digest() const { return XXH3_64bits_digest(&state_); }

 private:
  XXH3_state_t state_{};
};

class SectionHasher : public FieldVisitor {
 public:
  void row(std::string_view section) override {
    if (section != section_) close_section();
    section_ = section;
  }
  void number(std::string_view /*field*/, double value) override { hasher_.add(&value, 8); }
  void integer(std::string_view /*field*/, std::int64_t value) override { hasher_.add(&value, 8); }
  void label(std::string_view /*field*/, std::string_view /*text*/) override {}

  std::vector<SectionHash> finish() {
    close_section();
    return std::move(done_);
  }

 private:
  void close_section() {
    if (!section_.empty()) done_.push_back({section_, hasher_.digest()});
    hasher_ = Hasher();
  }

  Hasher hasher_;
  std::string_view section_;
  std::vector<SectionHash> done_;
};

}  // namespace

StateHash hash_state(const State& state) {
  SectionHasher visitor;
  visit_fields(state, visitor);
  StateHash result{visitor.finish(), 0};
  Hasher whole;
  for (const auto& [section, value] : result.sections) {
    whole.add(section.data(), section.size());
    whole.add(&value, 8);
  }
  result.whole = whole.digest();
  return result;
}

std::string hash(const World& world) {
  return fmt::format("{:016x}", hash_state(WorldAccess::state(world)).whole);
}

}  // namespace orrery
