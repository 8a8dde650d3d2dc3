#pragma once

#include <filesystem>
#include <fstream>
#include <list>
#include <string>
#include <vector>

namespace orrery::cli {

// A command's outputs. Each is written beside its destination and takes its place only on commit,
// so a command that fails leaves existing files as they were.
class OutputFiles {
 public:
  // No output may be one of the `inputs`.
  explicit OutputFiles(std::vector<std::string> inputs) : inputs_(std::move(inputs)) {}
  OutputFiles(const OutputFiles&) = delete;
  OutputFiles& operator=(const OutputFiles&) = delete;
  ~OutputFiles();

  // "-" is standard output. Each of these throws InputError if a file cannot be written.
  std::ostream& open(const std::string& path) { return open(path, false); }
  void check();
  void flush();
  void commit();

  // A file that is written where it is. Nothing in it changes before `keep_only` has cut it.
  std::ostream& open_in_place(const std::string& path) { return open(path, true); }
  void keep_only(const std::ostream& stream, std::uint64_t bytes);
  std::uint64_t secure(const std::ostream& stream);  // Returns its size, once that is on disk.

  [[nodiscard]] bool uses_standard_output() const { return standard_output_; }

 private:
  struct File {
    std::string name;  // As given.
    std::filesystem::path destination;
    std::filesystem::path temporary;  // Empty for a device or a pipe, which is written directly.
    std::ofstream stream;
    bool in_place = false;
    bool unused = false;  // It was made to be written in place, and is removed unless it is.
  };

  std::ostream& open(const std::string& path, bool in_place);
  File* find_in_place(const std::ostream& stream);

  std::vector<std::string> inputs_;
  std::list<File> files_;
  bool standard_output_ = false;
};

}  // namespace orrery::cli
