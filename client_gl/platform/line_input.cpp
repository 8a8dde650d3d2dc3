#include "platform/line_input.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>

#include "orrery/error.hpp"

namespace orrery::client {
namespace {

constexpr std::size_t longest_line = 64 << 10;

}  // namespace

std::optional<std::string> LineInput::next(std::chrono::milliseconds patience) {
  while (!closed_ && text_.find('\n') == std::string::npos) {
    if (text_.size() > longest_line) throw InputError("a command is longer than 64 KiB");
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (poll(&input, 1, static_cast<int>(patience.count())) <= 0) return std::nullopt;
    std::array<char, 4096> bytes{};
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    closed_ = count <= 0;
    if (!closed_) text_.append(bytes.data(), static_cast<std::size_t>(count));
  }
  if (text_.empty()) return std::nullopt;
  std::string line = text_.substr(0, text_.find('\n'));
  text_.erase(0, line.size() + 1);
  return line;
}

bool LineInput::is_terminal() { return isatty(STDIN_FILENO) != 0; }

}  // namespace orrery::client
