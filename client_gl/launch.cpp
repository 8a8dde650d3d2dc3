#include "launch.hpp"

#include "app/saving.hpp"
#include "app/verbs.hpp"
#include "cli/scene_arguments.hpp"
#include "orrery/archive.hpp"
#include "orrery/dump.hpp"
#include "orrery/internal/interrupt.hpp"
#include "orrery/internal/setup.hpp"
#include "orrery/quantity.hpp"
#include "platform/ffmpeg.hpp"
#include "platform/system.hpp"

namespace orrery::client {
namespace {

using cli::Arguments;
using cli::has_unit;

constexpr double long_wait = 30;  // Seconds.

std::string scene_name(const Arguments& arguments) {
  return arguments.operands().empty() ? "sky" : arguments.operands()[0];
}

std::vector<std::string> saved_name(const Arguments& arguments) {
  const auto name = arguments.text("save");
  if (!name) return {};
  return {names_archive(*name) ? *name : as_scene_file(*name)};
}

double positive(double value) {
  if (!(value > 0)) throw InputError("must be above zero");
  return value;
}

double read_distance(const std::string& text) {
  return positive(parse_quantity(has_unit(text) ? text : text + " km", Dimension::length));
}

PlayerOptions read_options(const Arguments& arguments) {
  PlayerOptions options{cli::read_execution(arguments), {}};
  PaceLimits& limits = options.limits;
  const auto milliseconds = [](const std::string& text) {
    return positive(parse_quantity(text.substr(0, text.find("ms")), Dimension::none)) / 1000;
  };
  const auto speed = [](const std::string& text) {
    const std::string span = text.substr(0, text.find("/s"));
    return std::max(positive(parse_duration(has_unit(span) ? span : span + " yr").tu) * units::tu_s,
                    1.0);
  };
  limits.budget =
      std::min(arguments.get("physics-budget", milliseconds).value_or(limits.budget), 1.0);
  limits.max_speed = arguments.get("max-speed", speed).value_or(limits.max_speed);
  return options;
}

}  // namespace

Scene read_scene(const Arguments& arguments) {
  Scene scene = cli::read_scene(scene_name(arguments), arguments);
  if (!is_archive(scene_name(arguments))) require_served(scene);
  cli::read_end(arguments, scene);
  return scene;
}

Itinerary read_itinerary(const Arguments& arguments, Scene& scene, bool live) {
  Itinerary itinerary = itinerary_of(scene, live);
  if (const std::string name = scene_name(arguments); is_archive(name)) {
    scene.warnings.clear();
    itinerary = archive_itinerary(name, scene);
    std::ranges::for_each(scene.warnings, cli::warn);
    cli::read_end(arguments, scene);
  }
  const std::string archive = itinerary.archive;
  if (arguments.has("start")) itinerary = {.start = scene.start, .play = live};
  if (arguments.has("steps") || arguments.has("for") || arguments.has("until"))
    itinerary = {.start = scene.start, .to_end = true};
  // With other settings, the records are of another run.
  const bool changed =
      std::ranges::any_of(cli::scene_options().options, [&](const cli::Option& option) {
        return arguments.has(option.name) && option.name != std::string_view("start");
      });
  itinerary.archive = changed ? "" : archive;
  itinerary.as_built_in =
      !changed && std::ranges::count(builtin_scenes(), scene_name(arguments)) > 0;
  itinerary.jump = arguments.has("jump");
  if (itinerary.jump && !itinerary.start) throw InputError("--jump needs --start");
  return itinerary;
}

std::optional<double> read_scale(const Arguments& arguments) {
  const auto scale = arguments.number("ui-scale");
  if (scale && !(*scale >= 0.5 && *scale <= 8))
    throw InputError("--ui-scale: must be from 0.5 to 8");
  return scale;
}

Preferences read_preferences(const Arguments& arguments, Preferences preferences) {
  if (arguments.has("speech")) preferences.set(Pref::speech, "on");
  if (arguments.has("mute")) preferences.set(Pref::sound, "off");
  if (const auto code = arguments.text("language"))
    in_context("--language", [&] { preferences.set(Pref::language, *code); });
  for (const std::string& wish : arguments.all("prefer")) {
    in_context("--prefer " + wish, [&] {
      const std::size_t sign = wish.find('=');
      if (sign == std::string::npos) throw InputError("expected SETTING=VALUE");
      preferences.set(pref_named(wish.substr(0, sign)), wish.substr(sign + 1));
    });
  }
  preferences.touched.clear();
  return preferences;
}

Viewport read_picture_size(const Arguments& arguments, const Preferences& preferences) {
  Viewport viewport = arguments.get("size", parse_size).value_or(Viewport{1280, 720});
  viewport.scale = read_scale(arguments).value_or(scaled_for_text(
      std::max(std::min(viewport.width, viewport.height) / 900.0, 1.0), preferences));
  return viewport;
}

Packs read_packs(const Arguments& arguments) {
  return {arguments.all("assets"), system_assets(!arguments.has("no-system-maps"))};
}

std::unique_ptr<App> launch(const Arguments& arguments, Scene scene, const Itinerary& itinerary) {
  const PlayerOptions options = read_options(arguments);
  const auto distance = arguments.get("distance", read_distance);
  auto app = in_context(scene_name(arguments), [&] {
    return std::make_unique<Client>(std::move(scene), itinerary, options);
  });
  app->shown(Layer::panels) = app->shown(Layer::labels) = !arguments.has("no-ui");
  app->capture.encoder = start_ffmpeg;
  app->then([&self = *app, &arguments, distance] {
    if (const auto body = arguments.get(
            "follow", [&](const std::string& name) { return body_named(self, name); })) {
      self.view().select(body);
      self.view().approach(*body);
    }
    if (distance) self.view().camera.zoom_to(*distance);
    self.view().camera.arrive();
  });
  for (const std::string& line : arguments.all("do")) {
    app->then([&self = *app, line] {
      in_context("--do " + line, [&] { perform(self, line); });
      self.arrive();
    });
  }
  return app;
}

void settle(App& app, const std::function<void(double)>& show_progress) {
  bool advised = false;
  app.settle([&] {
    throw_if_interrupted();
    const Player& player = app.visit().player;
    const double total = player.seconds_busy() / player.progress();
    if (player.trip() && player.seconds_busy() > 1 && std::isfinite(total) && total > long_wait &&
        !std::exchange(advised, true)) {
      cli::warn(
          tr("integrating to that date takes about {}; --jump, or the command jump, gets "
             "there at once but is approximate",
             cli::wall_time(std::round(total))));
    }
    show_progress(player.progress());
  });
}

Results::Results(const Arguments& arguments, const Scene& scene)
    : safeguard{scene.inputs, arguments.has("force")},
      files(safeguard, saved_name(arguments)),
      save_(arguments.text("save")) {
  for (const std::string& name : saved_name(arguments))
    OutputFiles(safeguard).open(name, Output::original);
  if (const auto path = arguments.text("dump")) dump_ = &files.open(*path);
}

void Results::write(App& app) {
  if (dump_ != nullptr) {
    write_dump_header(*dump_);
    write_dump_sample(*dump_, app.visit().player.exact_world());
  }
  files.commit();
  if (!save_) return;
  if (names_archive(*save_)) {
    archive_visit(app.visit(), *save_, safeguard.force)();
  } else {
    save_visit(app.visit(), *save_, safeguard.force);
  }
}

}  // namespace orrery::client
