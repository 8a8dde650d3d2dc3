#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace orrery::archive {

// An open file, read and written by offset. Each call throws an InputError that names it.
class File {
 public:
  enum class Mode { read, update, create };

  // Any mode but `read` takes the lock that keeps other writers out.
  File(std::string path, Mode mode);
  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::uint64_t size() const;

  // Fewer bytes if the file ends first.
  [[nodiscard]] std::string read(std::uint64_t offset, std::size_t count) const;

  void write(std::uint64_t offset, std::string_view bytes);
  void truncate(std::uint64_t size);
  void sync();
  void rename(const std::string& path);  // Durably, and over any file that is there.

 private:
  [[noreturn]] void fail(std::string_view what) const;

  std::string path_;
  int descriptor_ = -1;
};

}  // namespace orrery::archive
