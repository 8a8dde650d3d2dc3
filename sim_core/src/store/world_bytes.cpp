#include "orrery/archive.hpp"
#include "orrery/version.hpp"
#include "state/fields.hpp"
#include "store/frames.hpp"
#include "text/words.hpp"
#include "world/access.hpp"

namespace orrery {

std::string to_bytes(const World& world) {
  archive::TableWriter writer;
  save_fields(WorldAccess::own_state(world), writer);
  archive::Head head{archive_format, numerics_version};
  return archive::pack(head, archive::encode(writer.finish()));
}

World world_from_bytes(std::string_view bytes, const Execution& execution) {
  return text::in_context("the stored world", [&] {
    archive::TableReader reader(archive::unpack(bytes));
    State state = load_fields(reader);
    reader.require_all_read();
    return WorldAccess::restore(std::move(state), execution);
  });
}

}  // namespace orrery
