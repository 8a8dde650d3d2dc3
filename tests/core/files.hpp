#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>

#include "support.hpp"

namespace orrery::test {

class Folder {
 public:
  Folder() : path_(std::filesystem::temp_directory_path() / "orrery-XXXXXX") {
    REQUIRE(mkdtemp(path_.data()) != nullptr);
  }
  ~Folder() { std::filesystem::remove_all(path_); }

  std::string operator/(const std::string& name) const { return path_ + '/' + name; }

  std::string write(const std::string& name, std::string_view bytes) const {  // NOLINT(*-nodiscard)
    std::ofstream(*this / name, std::ios::binary) << bytes;
    return *this / name;
  }

 private:
  std::string path_;
};

inline std::string contents(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

}  // namespace orrery::test
