// Users' text in CSV cells.
#pragma once

#include <string>
#include <string_view>

namespace orrery::text {

// Quotes the text if it needs it. Text that a spreadsheet would run as a formula gets an apostrophe
// in front, and so does such text that already has some, which keeps the change reversible.
std::string to_cell(std::string_view text);

// Takes that apostrophe off a cell that has been unquoted.
std::string_view from_cell(std::string_view cell);

}  // namespace orrery::text
