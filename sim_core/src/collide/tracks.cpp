#include "collide/tracks.hpp"

#include <algorithm>

namespace orrery {

void Tracks::forget() {
  for (const History& old : histories_) slots_[old.tracks.front().body] = 0;
  histories_.clear();
}

Tracks::History& Tracks::touch(std::size_t body) {
  if (slots_.size() < size()) slots_.resize(size());
  if (slots_[body] == 0) {
    histories_.push_back({{first(body)}, {}});
    slots_[body] = static_cast<std::uint32_t>(histories_.size());
  }
  return histories_[slots_[body] - 1];
}

// An heir is at least as heavy as what it absorbs, so the mass doubles with each link of a chain.
std::size_t Tracks::holder(std::size_t body) const {
  while (!alive(body)) body = history(body)->heir.value_or(body);
  return body;
}

Track Tracks::at(std::size_t body, double when) const {
  while (!alive(body) && latest(body).end <= when) body = history(body)->heir.value_or(body);
  const History* found = history(body);
  if (found == nullptr) return first(body);
  return *(std::ranges::upper_bound(found->tracks, when, {}, &Track::begin) - 1);
}

void Tracks::continue_with(const Track& next) {
  std::vector<Track>& tracks = touch(next.body).tracks;
  tracks.back().end = next.begin;
  tracks.push_back(next);
}

void Tracks::absorb(std::size_t body, std::size_t heir, double when) {
  History& ended = touch(body);
  ended.tracks.back().end = when;
  ended.heir = heir;
}

}  // namespace orrery
