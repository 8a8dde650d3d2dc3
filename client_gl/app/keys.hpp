#pragma once

#include <string_view>

namespace orrery::client {

struct Binding {
  std::string_view key;
  std::string_view line;  // Of the command language.
  std::string_view help;  // Empty for a second key to the same command.
};

inline constexpr Binding key_table[] = {
    {"Space", "toggle pause", "Play or pause"},
    {"+", "speed up", "Faster"},
    {"=", "speed up", ""},
    {"-", "speed down", "Slower"},
    {"1", "speed 1 s", "Real time"},
    {"r", "reverse", "Reverse time"},
    {"Right", "step", "One step later"},
    {"Left", "step -1", "One step earlier"},
    {"Home", "rewind", "Rewind to the beginning"},
    {"f", "follow", "Follow the selected body"},
    {"g", "go", "Fly to it"},
    {"0", "overview", "See the whole scene"},
    {"Delete", "delete", "Delete the selected body"},
    {"n", "toggle spawner", "Add bodies"},
    {"t", "toggle trails", "Trails"},
    {"o", "toggle orbits", "Osculating orbits"},
    {"p", "toggle prediction", "Predicted path"},
    {"b", "toggle barycentres", "Barycentres"},
    {"c", "toggle cells", "Cells of the tree"},
    {"l", "toggle labels", "Labels"},
    {"i", "toggle step", "Step inspector"},
    {"e", "toggle events", "Events"},
    {"w", "toggle windows", "Launch windows"},
    {"Tab", "toggle panels", "Hide or show the panels"},
    {"/", "show palette", "Find a body or a command"},
    {"Ctrl+S", "show scenes", "Save or open a scene"},
    {"F1", "toggle keys", "This help"},
    {"?", "toggle keys", ""},
    {"Ctrl+Q", "quit", "Quit"},
};

}  // namespace orrery::client
