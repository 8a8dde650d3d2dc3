#include "platform/ffmpeg.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <span>

#include "orrery/error.hpp"
#include "words/language.hpp"

namespace orrery::client {
namespace {

class Ffmpeg final : public Film {
 public:
  Ffmpeg(const std::string& path, int width, int height);
  ~Ffmpeg() override { close(); }

  void add(const Image& image) override;
  void finish() override;

 private:
  bool close();  // Returns whether it ended well.

  int socket_ = -1;
  pid_t encoder_ = 0;
};

// A socket and not a pipe, since writing to it can be kept from raising SIGPIPE. The encoder has a
// process group of its own, so that Ctrl+C lets it finish the file.
Ffmpeg::Ffmpeg(const std::string& path, int width, int height) {
  std::vector<std::string> words{"ffmpeg",
                                 "-loglevel",
                                 "error",
                                 "-n",
                                 "-f",
                                 "rawvideo",
                                 "-pixel_format",
                                 "rgb0",
                                 "-video_size",
                                 fmt::format("{}x{}", width, height),
                                 "-framerate",
                                 std::to_string(frames_per_second),
                                 "-i",
                                 "pipe:0"};
  // Players want 4:2:0, which needs even sides.
  if (!boost::iends_with(path, ".gif"))
    words.insert(words.end(), {"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p"});
  words.push_back("file:" + path);  // So that no name is an option or a protocol.
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw InputError(tr("ffmpeg could not write the film"));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error =
      posix_spawnp(&encoder_, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  ::close(ends[1]);
  socket_ = ends[0];
  if (error == 0) return;
  ::close(socket_);
  throw InputError(tr("a film needs the program ffmpeg, which is not installed"));
}

void Ffmpeg::add(const Image& image) {
  for (auto rest = std::as_bytes(std::span(image.cells)); !rest.empty();) {
    const ssize_t sent = send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) throw InputError(tr("ffmpeg could not write the film"));
    rest = rest.subspan(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
  }
}

void Ffmpeg::finish() {
  if (!close()) throw InputError(tr("ffmpeg could not write the film"));
}

bool Ffmpeg::close() {
  if (socket_ < 0) return true;
  ::close(std::exchange(socket_, -1));
  int status = -1;
  while (waitpid(encoder_, &status, 0) < 0 && errno == EINTR) {
  }
  return status == 0;
}

}  // namespace

std::unique_ptr<Film> start_ffmpeg(const std::string& path, int width, int height) {
  return std::make_unique<Ffmpeg>(path, width, height);
}

}  // namespace orrery::client
