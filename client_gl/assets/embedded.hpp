// The shaders, the star catalogue and the templates, which the build compiles in.
#pragma once

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace orrery::client {

struct EmbeddedFile {
  std::string_view path;
  std::string_view text;
};

std::span<const EmbeddedFile> embedded_files();

inline std::string embedded(const std::string& path) {
  const auto files = embedded_files();
  const auto file = std::ranges::find(files, path, &EmbeddedFile::path);
  if (file == files.end()) throw std::logic_error(path + " is not compiled in");
  return std::string(file->text);
}

}  // namespace orrery::client
