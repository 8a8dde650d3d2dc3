#pragma once

#include <string>

namespace orrery::client {

// Spells out the units after numbers, which a synthesiser would read as letters or as other words.
std::string for_speech(const std::string& text);

}  // namespace orrery::client
