// An ensemble's files.
#pragma once

#include <filesystem>

#include "design.hpp"
#include "json.hpp"

namespace orrery::cli {

// Each throws InputError.
class Folder {
 public:
  explicit Folder(std::filesystem::path path) : path_(std::move(path)) {}
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  // Makes it, keeps other jobs out, and refuses it if it holds a different ensemble. With `force`,
  // it removes what any ensemble has left there.
  void claim(const Json& plan, bool force);

  [[nodiscard]] std::string file(const std::string& name) const { return path_ / name; }
  [[nodiscard]] std::string file(std::size_t member, const std::string& ending) const;
  [[nodiscard]] std::string archive(std::size_t member) const { return file(member, ".orrery"); }

  // A member's outcome is its last file, and marks that it has ended. It has the sizes of the
  // files with these endings, and is null unless they still have them.
  [[nodiscard]] Json outcome(std::size_t member) const;
  void keep_outcome(std::size_t member, Json outcome, const Words& endings) const;

  void write_summary(const Design& design, const std::vector<Json>& outcomes) const;

 private:
  [[nodiscard]] std::vector<std::filesystem::path> files_of(const Json& plan,
                                                            bool unfinished) const;

  std::filesystem::path path_;
  int lock_ = -1;
};

}  // namespace orrery::cli
