// What scripts/cmake/catalogues.cmake compiles in.
#pragma once

#include <span>
#include <string_view>

namespace orrery::client {

struct Catalogue {
  std::string_view language;
  std::string_view compiled;  // A .mo file.
};

std::span<const Catalogue> catalogues();

// The literals of the files that sources.txt names, each ended by a zero byte.
std::string_view core_literals();
std::string_view lesson_literals();

}  // namespace orrery::client
