#include "collide/impacts.hpp"

#include <algorithm>
#include <atomic>
#include <tuple>

namespace orrery {
namespace {

bool sooner(const Impact& a, const Impact& b) {
  return std::tie(a.when, a.target) < std::tie(b.when, b.target);
}

std::optional<Impact> impact_on(const Sweep& sweep, std::size_t target, const Arc& arc,
                                double radius, double from) {
  for (std::size_t number = 0; number <= sweep.tracks().changes(target); ++number) {
    const Track track = sweep.tracks().track(target, number);
    if (from > track.end) continue;
    const Arc relative = arc - track.arc;
    if (const auto when = first_contact(relative, radius + track.radius, sweep.length(),
                                        std::max(from, track.begin), track.end)) {
      return Impact{*when, target, relative.at(*when * sweep.length())};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Impact> first_impact(const Sweep& sweep, const Arc& arc, double radius, double from) {
  std::optional<Impact> first;
  for (std::size_t target = 0; target < sweep.tracks().size(); ++target) {
    const auto impact = impact_on(sweep, target, arc, radius, from);
    if (impact && (!first || sooner(*impact, *first))) first = impact;
  }
  return first;
}

void ImpactSearch::search(const Sweep& sweep, const Bodies& massless, const Path& path,
                          FunctionRef<void(std::size_t, const Impact&)> found) {
  const double* radius = massless.column(Bodies::radius);
  std::atomic<bool> any = false;
  sweep.broad_phase().overlaps_with(
      boxes_, [&](std::size_t part, std::size_t body, std::size_t target) {
        if (const auto impact = impact_on(sweep, target, path.arc(body), radius[body], 0)) {
          hits_[part].push_back({body, *impact});
          any = true;
        }
      });
  if (!any) return;
  // All of one body's hits are in one part.
  for (std::vector<Hit>& hits : hits_) {
    std::ranges::sort(hits, [](const Hit& a, const Hit& b) {
      return a.body != b.body ? a.body < b.body : sooner(a.impact, b.impact);
    });
    for (std::size_t k = 0; k < hits.size(); ++k) {
      if (k == 0 || hits[k].body != hits[k - 1].body) found(hits[k].body, hits[k].impact);
    }
    hits.clear();
  }
}

}  // namespace orrery
