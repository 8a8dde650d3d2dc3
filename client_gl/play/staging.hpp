#pragma once

#include "play/stage.hpp"

namespace orrery::client {

// The part of a step that holds `fraction`. `before` and `after` are the step's ends, and `events`
// lie between them. Empty if a change of dt ended the step sooner.
std::optional<Stage> make_stage(const std::shared_ptr<const Cursor>& before, const Cursor& after,
                                const std::vector<Event>& events, const Log& log, double fraction);

// A stage of no length, for a run that cannot go on.
Stage last_stage(const std::shared_ptr<const Cursor>& before, std::string reason);

}  // namespace orrery::client
