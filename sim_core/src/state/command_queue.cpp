#include "state/command_queue.hpp"

#include <algorithm>
#include <tuple>

namespace orrery {
namespace {

bool later(const Queued& a, const Queued& b) {
  return std::tuple(a.stamp, !a.scripted, a.serial) > std::tuple(b.stamp, !b.scripted, b.serial);
}

}  // namespace

void CommandQueue::push(Queued command) {
  command.serial = submitted++;
  const auto place = std::ranges::lower_bound(waiting, command, later);
  waiting.insert(place, std::move(command));
}

Queued CommandQueue::pop() {
  Queued next = std::move(waiting.back());
  waiting.pop_back();
  return next;
}

void CommandQueue::restamp(const Clock& clock, const Stamp& ended_at) {
  for (Queued& command : waiting) {
    if (command.time && command.stamp != ended_at) {
      command.stamp = clock.stamp_at(*command.time).value_or(Stamp{last_step});
    } else {
      command.stamp = std::max(command.stamp, clock.now);
    }
  }
  std::ranges::sort(waiting, later);
}

}  // namespace orrery
