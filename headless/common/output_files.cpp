#include "output_files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <iostream>

#include "interrupt.hpp"
#include "orrery/error.hpp"

namespace orrery::cli {
namespace {

namespace fs = std::filesystem;

// Reading it clears it for a moment, so that is done before there are threads.
const mode_t file_mask = [] {
  const mode_t mask = umask(0);
  umask(mask);
  return mask;
}();

[[noreturn]] void cannot_write(std::string_view name) {
  const std::string cause = std::generic_category().message(errno);
  throw_if_interrupted();  // A closed pipe is no error.
  throw InputError(fmt::format("{}: cannot be written: {}", name, cause));
}

// With the permissions that the destination has, or would get.
fs::path make_temporary(const fs::path& destination, const std::string& name) {
  struct stat existing {};
  if (stat(destination.c_str(), &existing) == 0) {
    if (access(destination.c_str(), W_OK) != 0) cannot_write(name);
  } else if (errno == ENOENT) {
    existing.st_mode = 0666 & ~file_mask;
  } else {
    cannot_write(name);
  }
  std::string path = destination.parent_path() /
                     (destination.filename().string().substr(0, 200) + ".partial-XXXXXX");
  const int descriptor = mkstemp(path.data());
  if (descriptor < 0) cannot_write(name);
  fchmod(descriptor, existing.st_mode & 0777);
  close(descriptor);
  return path;
}

bool reach_disk(const fs::path& path) {
  const int descriptor = ::open(path.c_str(), O_WRONLY);
  return descriptor >= 0 && fsync(descriptor) == 0 && close(descriptor) == 0;
}

}  // namespace

OutputFiles::~OutputFiles() {
  for (const File& file : files_) {
    if (!file.temporary.empty()) unlink(file.temporary.c_str());
    if (file.unused) unlink(file.destination.c_str());
  }
}

std::ostream& OutputFiles::open(const std::string& path, bool in_place) {
  defer_signals();
  if (path == "-" || path == "/dev/stdout") {
    if (standard_output_) throw InputError("only one output can go to standard output");
    standard_output_ = true;
    return std::cout;
  }
  std::error_code error;
  File file{path, fs::weakly_canonical(fs::absolute(path), error), {}, {}};
  if (error) file.destination = fs::absolute(path);
  const bool direct = fs::exists(path, error) && !fs::is_regular_file(path, error);
  for (const std::string& input : inputs_) {
    if (!direct &&
        (fs::equivalent(input, path, error) ||
         (in_place && fs::weakly_canonical(fs::absolute(input), error) == file.destination))) {
      throw InputError(fmt::format("{}: this is an input, and would be overwritten", path));
    }
  }
  for (const File& other : files_) {
    if (!direct && other.destination == file.destination) {
      throw InputError(fmt::format("{}: two outputs cannot share a file", path));
    }
  }
  if (file.destination.filename().empty())
    throw InputError(fmt::format("{}: this is a folder, not a file", path));
  file.in_place = in_place && !direct;
  file.unused = file.in_place && !fs::exists(path, error);
  if (!direct && !in_place) file.temporary = make_temporary(file.destination, path);
  File& kept = files_.emplace_back(std::move(file));
  kept.stream.open(kept.temporary.empty() ? fs::path(path) : kept.temporary,
                   kept.in_place ? std::ios::binary | std::ios::app : std::ios::binary);
  if (!kept.stream) cannot_write(path);
  return kept.stream;
}

OutputFiles::File* OutputFiles::find_in_place(const std::ostream& stream) {
  for (File& file : files_) {
    if (&file.stream == &stream && file.in_place) return &file;
  }
  return nullptr;
}

void OutputFiles::keep_only(const std::ostream& stream, std::uint64_t bytes) {
  File* file = find_in_place(stream);
  if (file == nullptr) return;
  file->unused = false;
  if (truncate(file->destination.c_str(), static_cast<off_t>(bytes)) != 0) cannot_write(file->name);
}

std::uint64_t OutputFiles::secure(const std::ostream& stream) {
  const File* file = find_in_place(stream);
  if (file == nullptr) return 0;
  struct stat status {};
  if (!reach_disk(file->destination) || stat(file->destination.c_str(), &status) != 0)
    cannot_write(file->name);
  return static_cast<std::uint64_t>(status.st_size);
}

void OutputFiles::check() {
  if (!std::cout) cannot_write("standard output");
  for (const File& file : files_) {
    if (!file.stream) cannot_write(file.name);
  }
}

void OutputFiles::flush() {
  std::cout.flush();
  for (File& file : files_) file.stream.flush();
  check();
}

void OutputFiles::commit() {
  flush();
  for (File& file : files_) {
    if (file.in_place) secure(file.stream);
    file.stream.close();
    if (!file.stream || !(file.temporary.empty() || reach_disk(file.temporary)))
      cannot_write(file.name);
  }
  throw_if_interrupted();
  for (File& file : files_) {
    if (!file.temporary.empty() && rename(file.temporary.c_str(), file.destination.c_str()) != 0) {
      cannot_write(file.name);
    }
    file.temporary.clear();
  }
}

}  // namespace orrery::cli
