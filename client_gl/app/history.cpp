#include "app/history.hpp"

namespace orrery::client {
namespace {

constexpr std::size_t most_samples = 1200;

}  // namespace

std::vector<Event> History::observe(const Moment& moment) {
  const Stage& stage = moment.stage();
  const Stamp now = moment.stamp();
  std::vector<Event> news;
  std::size_t at_seen = 0;
  std::size_t at_now = 0;
  for (const Event& message : stage.records.messages) {  // Those that a flood has pushed out.
    if (message.stamp > seen_ && message.stamp <= now &&
        message.stamp < stage.records.events[0].stamp)
      news.push_back(message);
  }
  for (const Event& event : stage.records.events) {
    if (event.stamp > now) break;
    if (event.stamp == now) ++at_now;
    if (event.stamp > seen_ || (event.stamp == seen_ && ++at_seen > events_at_seen_))
      news.push_back(event);
  }
  seen_ = now;
  events_at_seen_ = at_now;

  const Stamp step{now.step};
  while (!samples_.empty() && samples_.back().stamp > step) samples_.pop_back();
  if (stage.energy_error && (samples_.empty() || samples_.back().stamp < step)) {
    samples_.push_back({step, *stage.energy_error});
  }
  if (samples_.size() > most_samples) samples_.pop_front();
  return news;
}

}  // namespace orrery::client
