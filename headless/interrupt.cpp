#include "interrupt.hpp"

#include <atomic>

namespace orrery::cli {
namespace {

std::atomic<int> received = 0;

void note(int number) { received = number; }

}  // namespace

void defer_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // As under nohup.
    action.sa_handler = note;
    action.sa_flags = number == SIGPIPE ? 0 : static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(number, &action, nullptr);
  }
}

void throw_if_interrupted() {
  if (received != 0) throw Interrupted(received);
}

}  // namespace orrery::cli
