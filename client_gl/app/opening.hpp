#pragma once

#include <string>

#include "app/app.hpp"

namespace orrery::client {

// Makes an archive's scene end at its last sound record, and returns the way there.
Itinerary archive_itinerary(const std::string& path, Scene& scene);

// Opens a built-in scene, a scene file, a table, a catalogue or an archive. Throws InputError.
void open_named(App& app, const std::string& name);

}  // namespace orrery::client
