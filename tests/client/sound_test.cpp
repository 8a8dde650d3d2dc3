// Listens to the mixer through OpenAL's loopback device.
#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

#include <complex>

#include "sound/hearing.hpp"
#include "sound/mixer.hpp"
#include "support.hpp"

namespace orrery::client::test {
namespace {

using Samples = std::vector<double>;

// With a minute for each frame the governor drops no time, however busy the machine is.
const PlayerOptions unhurried{.limits = {.budget = 60}};

struct Recording {
  Samples left;
  Samples right;

  [[nodiscard]] Samples both() const {
    Samples sum(left.size());
    std::ranges::transform(left, right, sum.begin(), std::plus());
    return sum;
  }
};

// With no limiter or dither, which would hide clipping and silence.
Recording record(App& app, double seconds, int frames_per_second = 60) {
  ALCdevice* device = alcLoopbackOpenDeviceSOFT(nullptr);
  REQUIRE(device != nullptr);
  const ALCint format[]{ALC_FORMAT_CHANNELS_SOFT,
                        ALC_STEREO_SOFT,
                        ALC_FORMAT_TYPE_SOFT,
                        ALC_FLOAT_SOFT,
                        ALC_FREQUENCY,
                        sample_rate,
                        ALC_OUTPUT_LIMITER_SOFT,
                        ALC_FALSE,
                        ALC_HRTF_SOFT,
                        ALC_FALSE,
                        0};
  ALCcontext* context = alcCreateContext(device, format);
  alcMakeContextCurrent(context);
  Recording sound;
  {
    Mixer mixer;
    Hearing hearing;
    const int count = sample_rate / frames_per_second;
    std::vector<float> frame(2 * static_cast<std::size_t>(count));
    for (int k = 0; k < seconds * frames_per_second; ++k) {
      app.update(1.0 / frames_per_second);
      app.settle();
      mixer.play(hearing.listen(app, 1.0 / frames_per_second));
      alcRenderSamplesSOFT(device, frame.data(), count);
      for (std::size_t at = 0; at < frame.size(); ++at)
        (at % 2 == 0 ? sound.left : sound.right).push_back(frame[at]);
    }
    CHECK(alGetError() == AL_NO_ERROR);
  }
  alcMakeContextCurrent(nullptr);
  alcDestroyContext(context);
  alcCloseDevice(device);
  return sound;
}

double peak(const Samples& samples) {
  return std::abs(std::ranges::max(samples, {}, [](double x) { return std::abs(x); }));
}

// The amplitude of one frequency, under a Hann window.
double amplitude(std::span<const double> samples, double hertz) {
  std::complex<double> sum;
  const auto count = static_cast<double>(samples.size());
  for (std::size_t k = 0; k < samples.size(); ++k) {
    const auto at = static_cast<double>(k);
    sum += samples[k] * (1 - std::cos(turn * at / count)) *
           std::polar(2 / count, turn * hertz * at / sample_rate);
  }
  return std::abs(sum);
}

// The seconds at which a frequency peaks above half of its most. A short tick of a nearby pitch
// spills into it, as Callisto's does into Ganymede's, so it must also stand above its neighbours.
std::vector<double> beats(const Samples& samples, double hertz) {
  constexpr std::size_t window = 1764;
  constexpr std::size_t hop = 220;
  const auto level = [&](std::size_t k, double pitch) {
    return amplitude(std::span(samples).subspan(k * hop, window), pitch * hertz);
  };
  Samples levels;
  for (std::size_t k = 0; k * hop + window < samples.size(); ++k) levels.push_back(level(k, 1));
  const double threshold = peak(levels) / 2;
  std::vector<double> times;
  for (std::size_t k = 1; k + 1 < levels.size(); ++k) {
    if (levels[k] > threshold && levels[k] > levels[k - 1] && levels[k] >= levels[k + 1] &&
        levels[k] > level(k, 0.85) && levels[k] > level(k, 1.15))
      times.push_back(static_cast<double>(k * hop) / sample_rate);
  }
  return times;
}

Recording beacon(const std::string& from, const std::string& distance) {
  const auto app = opened(circle(0.1));
  type(*app, {"follow Star", "from " + from, "distance " + distance, "select Planet"});
  app->take_noises();
  return record(*app, 0.5);
}

TEST_CASE("the beacon pans to the body's side") {
  const Recording right = beacon("0, 270", "0.1 au");
  CHECK(peak(right.right) > 4 * peak(right.left));
  const Recording left = beacon("0, 90", "0.1 au");
  CHECK(peak(left.left) > 4 * peak(left.right));
  const Recording ahead = beacon("0, 180", "0.1 au");
  CHECK_THAT(peak(ahead.left), WithinRel(peak(ahead.right), 0.01));
}

TEST_CASE("the beacon falls by 2.5 dB for each tenfold distance") {
  const double near = peak(beacon("0, 0", "1.1 au").left);
  CHECK_THAT(20 * std::log10(near / peak(beacon("0, 0", "2 au").left)), WithinAbs(2.5, 0.1));
  CHECK_THAT(20 * std::log10(near / peak(beacon("0, 0", "11 au").left)), WithinAbs(5, 0.1));
}

TEST_CASE("the beacon is duller from behind") {
  const auto brightness = [](const Recording& sound) {
    const Samples all = sound.both();
    const auto start = std::span(all).first(sample_rate / 10);
    return amplitude(start, 3 * 523) / amplitude(start, 523);
  };
  CHECK(brightness(beacon("0, 0", "1.5 au")) > 0.1);
  CHECK(brightness(beacon("0, 0", "0.5 au")) < 0.001);
}

// JPL's periods are 1.769, 3.551 and 7.155 days. The pericentres regress by 0.74 degrees a day.
TEST_CASE("Io, Europa and Ganymede beat as 1:2:4, an octave apart") {
  const int frames_per_second = GENERATE(60, 15);
  const auto app = opened(load_scene("sky"), unhurried);
  type(*app, {"go Jupiter", "select", "prefer orbit-tones on", "speed 4 d", "play"});
  app->take_noises();
  const Samples sound = record(*app, 8, frames_per_second).both();
  for (const auto& [days, hertz] : {std::pair(1.769, 660.0), {3.551, 329.0}, {7.155, 163.0}}) {
    INFO(days);
    CHECK(amplitude(std::span(sound).first(8820), hertz) >
          5 * amplitude(std::span(sound).first(8820), 1.2 * hertz));
  }
  // A tick sounds an octave above its tone, and so on the next moon's; each has risen over that.
  for (const auto& [days, hertz] : {std::pair(1.769, 1320.0), {3.551, 658.0}, {7.155, 326.0}}) {
    INFO(days);
    const std::vector<double> times = beats(sound, hertz);
    REQUIRE(static_cast<double>(times.size()) >= std::floor(30 / days));
    for (std::size_t k = 1; k < times.size(); ++k)
      CHECK_THAT(4 * (times[k] - times[k - 1]), WithinRel(days, 0.06));
  }
}

TEST_CASE("a storm of collisions at full volume is loud, and does not clip") {
  std::vector<Body> bodies{{"Target", 1e-9, 1}};
  for (int k = 0; k < 600; ++k) {
    const Vec3 way = toward(2.4 * k, std::asin(k / 300.0 - 1));
    bodies.push_back({fmt::format("Rock {}", k), 0, 1e-6, {(1.2 + k / 600.0) * way, -1 * way}});
  }
  const auto app = opened(scene_of(bodies, 0.01), unhurried);
  type(*app,
       {"follow Target", "turn 60, 0", "pan 300, 0", "prefer volume 100", "speed 1 tu", "play"});
  const Recording sound = record(*app, 2);
  REQUIRE(app->visit().player.moment().roster().ids.size() == 1);
  CHECK(std::max(peak(sound.left), peak(sound.right)) > 0.2);
  CHECK(std::max(peak(sound.left), peak(sound.right)) < 1);
}

TEST_CASE("it starts quiet, and the mute key silences it") {
  const auto app = opened(load_scene("moon-transfer"));
  type(*app, {"takeover", "thrust 1 km/s", "speed 1 s", "play"});
  const double usual = peak(record(*app, 1).both());
  CHECK(usual > 0.01);
  CHECK(usual < 0.2);
  type(*app, {"M", "menu"});
  CHECK(peak(record(*app, 1).both()) == 0);
}

TEST_CASE("listening leaves the world as it is") {
  Scene scene = load_scene("moon-transfer");
  const auto app = opened(scene);
  type(*app, {"prefer orbit-tones on", "speed 3 d", "play"});
  CHECK(peak(record(*app, 1.5).both()) > 0);
  type(*app, {"pause"});
  scene.end = app->visit().player.moment().stamp();
  CHECK(hash_of(*app) == hash(run_to_end(scene)));
}

}  // namespace
}  // namespace orrery::client::test
