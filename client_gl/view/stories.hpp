// The words of events, scripts and scenes, in the language.
#pragma once

#include <optional>
#include <string>

#include "orrery/scene.hpp"
#include "play/stage.hpp"

namespace orrery::client {

std::string event_text(const Event& event);
const Event* latest_message(const Moment& moment);  // A script's; null if there is none.
std::optional<std::string> lesson_text(const Moment& moment);

std::string builtin_description(const std::string& name);  // In English.
std::string description_of(const Scene& scene);
bool is_lesson(const std::string& scene_name);  // A built-in one.

}  // namespace orrery::client
