#include "app/narrator.hpp"

#include "view/readouts.hpp"
#include "view/sky_chart.hpp"
#include "words/language.hpp"

namespace orrery::client {
namespace {

constexpr double long_wait = 1.5;  // Seconds.

// "ahead and to the left", of a direction along the camera's axes.
std::string bearing_text(const Vec3& local) {
  const double across = std::atan2(std::abs(local.x), -local.z) / degree;
  const double up = std::atan2(local.y, std::hypot(local.x, local.z)) / degree;
  if (std::abs(up) > 75) return up > 0 ? tr("straight above") : tr("straight below");
  const bool left = local.x < 0;
  std::string words = tr("behind");
  if (across < 177) words = left ? tr("behind and to the left") : tr("behind and to the right");
  if (across < 112.5) words = left ? tr("to the left") : tr("to the right");
  if (across < 67.5) words = left ? tr("ahead and to the left") : tr("ahead and to the right");
  if (across < 3) words = tr("ahead");
  if (std::abs(up) < 15) return words;
  return up > 0 ? tr("{}, above", words) : tr("{}, below", words);
}

}  // namespace

std::string field_text(const Viewpoint& view) {
  const double degrees = view.eye({}).field.value_or(field_of_view) / degree;
  return angle_text(degrees, degrees < 1 ? 2 : degrees < 10 ? 1 : 0);
}

std::string place_text(const Visit& visit, std::size_t index) {
  const Moment moment = visit.player.moment();
  if (const auto footing = visit.view().footing()) {
    const std::string name = moment.roster().title(index);
    if (index == footing->body) return tr("{}, underfoot", name);
    const auto [azimuth, elevation] = bearing_of(moment, *footing, index);
    const std::string height = angle_text(std::abs(elevation), 1);
    const std::string way = fmt::format("{} ({})", compass_text(azimuth), angle_text(azimuth, 1));
    return elevation < 0 ? tr("{}, {} below the horizon, {}", name, height, way)
                         : tr("{}, {} high, {}", name, height, way);
  }
  Camera camera = visit.view().camera;
  camera.arrive();
  const Eye eye = camera.eye({});
  const Vec3 sight = eye.sight(moment.position(index));
  return tr("{}, {} away, {}", moment.roster().title(index), rough_length_text(norm(sight)),
            bearing_text(eye.axes.to_local(sight)));
}

std::string clock_text(const Player& player) {
  std::string words = pace_text(player.pace.asked());
  if (player.dt() < 0) words = tr("{} backward", words);
  return player.paused ? tr("paused, {}", words) : words;
}

void Narrator::take_as_known(const Visit& visit) {
  *this = {};
  clock_ = clock_text(visit.player);
  paused_ = visit.player.paused;
  stamp_ = visit.player.moment().stamp();
}

std::vector<std::string> Narrator::observe(const Visit& visit) {
  const Player& player = visit.player;
  if (player.busy()) {
    travelled_ = travelled_ || player.trip();
    if (player.seconds_busy() < long_wait || std::exchange(told_wait_, true)) return {};
    return {tr("Computing the steps")};
  }
  told_wait_ = false;
  const Moment moment = player.moment();
  std::vector<std::string> news;
  const bool moved = std::exchange(stamp_, moment.stamp()) != moment.stamp();
  const bool arrived = std::exchange(travelled_, false);
  const std::string clock = clock_text(player);
  if (std::exchange(clock_, clock) != clock) news.push_back(clock);
  const bool has_stopped = !std::exchange(paused_, player.paused) && player.paused;
  if ((moved && player.paused) || has_stopped || arrived) news.push_back(date_text(moment.date()));

  const auto index = visit.view().selected();
  const auto body = index ? std::optional(moment.roster().ids[*index]) : std::nullopt;
  if (std::exchange(selected_, body) != body)
    news.push_back(index ? place_text(visit, *index) : tr("Nothing is selected"));
  return news;
}

}  // namespace orrery::client
