#include <fmt/core.h>

#include <boost/algorithm/string/predicate.hpp>
#include <filesystem>

#include "cli/scene_arguments.hpp"
#include "launch.hpp"
#include "studio.hpp"

namespace orrery::client {
namespace {

constexpr double most_frames = 1e6;
constexpr double frame_seconds = 1.0 / 30;  // For what moves in real time, such as sparks.

// Only problems are told, on standard error, since a picture may go to standard output.
void arrive(App& app) {
  cli::ProgressBar bar(true);
  settle(app, [&](double share) { bar.show(share); });
  app.arrive();
  app.update(0);
  for (const Announcement& message : app.take_messages()) {
    if (message.kind == Announcement::Kind::problem) cli::warn(message.text);
  }
}

Duration length_of(const Scene& scene, const Date& start, double dt) {
  if (const auto* steps = std::get_if<Steps>(&scene.end)) return steps->count * Duration{dt};
  if (const auto* date = std::get_if<Date>(&scene.end)) return *date - start;
  if (const auto* span = std::get_if<Duration>(&scene.end))
    return dt < 0 && span->tu > 0 ? -1 * *span : *span;
  throw InputError("--frames needs --for, --steps or --until for this scene");
}

void film(const cli::Arguments& arguments, App& app, Studio& studio) {
  Player& player = app.visit().player;
  const Duration start = player.moment().time();
  const Duration length = length_of(player.scene(), player.moment().date(), player.dt());
  const Run::Interval interval = arguments.get("every", cli::read_interval).value();
  const auto* steps = std::get_if<Steps>(&interval);
  Duration every =
      steps != nullptr ? steps->count * Duration{player.dt()} : std::get<Duration>(interval);
  if ((every.tu < 0) != (length.tu < 0)) every = -1 * every;
  const double last = std::floor(length.tu / every.tu + 1e-9);
  if (last >= most_frames)
    throw InputError(
        fmt::format("--frames: that is {:.3g} pictures, and the limit is a million", last + 1));

  const std::filesystem::path folder = arguments.text("frames").value();
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw InputError(fmt::format("--frames {}: {}", folder.string(), error.message()));
  cli::ProgressBar bar(true);
  for (std::int64_t frame = 0; static_cast<double>(frame) <= last; ++frame) {
    if (frame > 0) player.travel({start + frame * every, length.tu < 0});
    arrive(app);
    app.visit().bursts.age(frame_seconds);
    app.visit().seconds_played += frame_seconds;
    if (frame > 0) app.film_now();
    OutputFiles file({player.scene().inputs, arguments.has("force")});
    write_png(file.open(folder / fmt::format("frame-{:06}.png", frame)), studio.shoot(app, true));
    file.commit();
    bar.show(static_cast<double>(frame + 1) / (last + 1));
  }
  player.travel({start + length, length.tu != 0 ? length.tu < 0 : player.dt() < 0});
  arrive(app);
}

}  // namespace

void run_to_files(const cli::Arguments& arguments) {
  const Preferences preferences = read_preferences(arguments, {});  // Never the saved ones.
  read_picture_size(arguments, preferences);  // So that a bad one is known before the work.
  Scene scene = read_scene(arguments);
  Itinerary itinerary = read_itinerary(arguments, scene, false);
  if (arguments.has("frames")) {
    itinerary.to_end = false;
  } else if (!itinerary.to_end) {
    itinerary.to_end = true;
    scene.end = Steps{0};
  }
  Results results(arguments, scene);
  std::ostream* picture = nullptr;
  if (const auto path = arguments.text("screenshot")) {
    const std::string extension = std::filesystem::path(*path).extension();
    if (!extension.empty() && !boost::iequals(extension, ".png"))
      throw InputError("--screenshot: only PNG is written, so the name must end in .png");
    picture = &results.files.open(*path);
  }
  const auto app = launch(arguments, std::move(scene), itinerary);
  app->preferences = preferences;
  app->apply_language();
  Studio studio(arguments, preferences);
  app->shoot = [&] { return studio.shoot(*app, false); };
  arrive(*app);
  if (arguments.has("frames")) film(arguments, *app, studio);
  if (picture != nullptr) write_png(*picture, studio.shoot(*app, true));
  app->capture.stop_film();
  results.write(*app);
}

}  // namespace orrery::client
