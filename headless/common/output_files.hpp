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
  std::ostream& open(const std::string& path);
  void check();
  void flush();
  void commit();

  [[nodiscard]] bool uses_standard_output() const { return standard_output_; }

 private:
  struct File {
    std::string name;  // As given.
    std::filesystem::path destination;
    std::filesystem::path temporary;  // Empty for a device or a pipe, which is written directly.
    std::ofstream stream;
  };

  std::vector<std::string> inputs_;
  std::list<File> files_;
  bool standard_output_ = false;
};

}  // namespace orrery::cli
