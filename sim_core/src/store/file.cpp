#include "store/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <utility>

#include "orrery/error.hpp"

namespace orrery::archive {

File::File(std::string path, Mode mode) : path_(std::move(path)) {
  const int access = mode == Mode::read ? O_RDONLY : O_RDWR | (mode == Mode::create ? O_CREAT : 0);
  descriptor_ = open(path_.c_str(), access | O_CLOEXEC | O_NONBLOCK, 0666);
  if (descriptor_ < 0) fail(mode == Mode::read ? "read" : "written");
  struct stat held {};
  struct stat named {};
  const bool regular = fstat(descriptor_, &held) == 0 && S_ISREG(held.st_mode);
  // Some network file systems have no locks. A writer that has just renamed the file still owns it.
  const bool taken =
      mode != Mode::read && ((flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
                             stat(path_.c_str(), &named) != 0 || named.st_ino != held.st_ino);
  if (regular && !taken) return;
  close(descriptor_);
  throw InputError(
      path_ + (regular ? ": another run is writing it" : ": an archive must be an ordinary file"));
}

File::File(File&& other) noexcept
    : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, -1)) {}

File& File::operator=(File&& other) noexcept {
  std::swap(path_, other.path_);
  std::swap(descriptor_, other.descriptor_);
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

void File::fail(std::string_view what) const {
  throw InputError(
      fmt::format("{}: cannot be {}: {}", path_, what, std::generic_category().message(errno)));
}

std::uint64_t File::size() const {
  struct stat status {};
  if (fstat(descriptor_, &status) != 0) fail("read");
  return static_cast<std::uint64_t>(status.st_size);
}

std::string File::read(std::uint64_t offset, std::size_t count) const {
  std::string bytes(count, '\0');
  std::size_t done = 0;
  while (done < count) {
    const auto got =
        pread(descriptor_, &bytes[done], count - done, static_cast<off_t>(offset + done));
    if (got < 0) fail("read");
    if (got == 0) break;
    done += static_cast<std::size_t>(got);
  }
  bytes.resize(done);
  return bytes;
}

void File::write(std::uint64_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    const auto put = pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (put < 0) fail("written");
    bytes.remove_prefix(static_cast<std::size_t>(put));
    offset += static_cast<std::uint64_t>(put);
  }
}

void File::truncate(std::uint64_t size) {
  if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail("written");
}

void File::sync() {
  if (fdatasync(descriptor_) != 0) fail("written");
}

void File::rename(const std::string& path) {
  sync();
  const std::string before = std::exchange(path_, path);
  if (::rename(before.c_str(), path.c_str()) != 0) fail("written");
  const int folder =
      open(std::filesystem::absolute(path).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

}  // namespace orrery::archive
