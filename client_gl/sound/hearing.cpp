#include "sound/hearing.hpp"

#include "orrery/elements.hpp"

namespace orrery::client {
namespace {

constexpr std::size_t most_orbits = 8;
constexpr double highest_hertz = 660;
constexpr double lowest_hertz = 110;
constexpr double tick_latency = 0.1;     // Seconds. A frame that is shorter keeps the rhythm exact.
constexpr double quickest_ticks = 0.08;  // Seconds.
constexpr double loudest_km = 1e4;

constexpr double nearly_round = 0.02;
constexpr double most_correction = 0.15;  // Of a period.

Note note_of(Chime chime) {
  constexpr std::array<Note, 4> notes{{{Timbre::blip, 0.1, 1},        // Move.
                                       {Timbre::blip, 0.15, 1.5},     // Choose.
                                       {Timbre::blip, 0.15, 0.75},    // Back.
                                       {Timbre::sheen, 0.3, 0.16}}};  // Problem.
  return notes.at(static_cast<std::size_t>(chime));
}

std::optional<Note> note_of(const Event& event, const Moment& moment, const Eye& eye) {
  using enum Event::Kind;
  const auto body = moment.roster().index_of(event.kind == crash ? event.other : event.body);
  const Vec3 direction = body ? unit(eye.sight(moment.position(*body))) : Vec3{};
  const double force = std::log10(1 + event.speed * units::speed_km_s);
  switch (event.kind) {
    case merge:
    case halt:
    case crash:
      return Note{Timbre::thud, std::min(0.3 + 0.1 * force, 0.5), 1, direction};
    case bounce:
      return Note{Timbre::thud, 0.25, 2, direction};
    case burn:
    case ignition:
      return Note{Timbre::whoosh, 0.35, 1, direction};
    case message:
    case achieved:
      return Note{Timbre::ping, 0.25, 1.5};
    case rejection:
    case impossible:
      return note_of(Chime::problem);
    default:
      return std::nullopt;
  }
}

// The followed body's satellites or, if it has none, it and its siblings.
std::vector<std::size_t> choir_of(const Roster& roster, std::optional<std::size_t> centre) {
  if (!centre && !roster.featured.empty()) centre = roster.featured[0];
  std::vector<std::size_t> choir;
  for (; centre && choir.empty(); centre = roster.anchor_of(*centre)) {
    for (const std::size_t i : roster.featured) {
      if (roster.anchor_of(i) == centre && choir.size() < most_orbits) choir.push_back(i);
    }
  }
  return choir;
}

// Of the selected or the followed craft.
Note engine_note(const Visit& visit, const Eye& eye) {
  const Moment moment = visit.player.moment();
  for (const auto i : {visit.view().selected(), visit.view().followed()}) {
    if (!i || visit.player.paused || !moment.roster().is_craft(moment.roster().ids[*i])) continue;
    if (moment.segment().world->craft(moment.roster().ids[*i]).thrust != Vec3{})
      return {Timbre::rumble, 0.4, 1, unit(eye.sight(moment.position(*i)))};
  }
  return {Timbre::rumble, 0};
}

}  // namespace

Score Hearing::listen(App& app, double seconds) {
  const Visit& visit = app.visit();
  const Preferences& preferences = app.preferences;
  const Moment moment = visit.player.moment();
  const Eye eye = visit.view().eye({});
  Score score{eye.axes, std::pow(preferences.number(Pref::volume) / 100.0, 1.5)};
  score.held.push_back(engine_note(visit, eye));

  since_ping_ += seconds;
  const auto selected = visit.view().selected();
  if (selected && preferences.on(Pref::beacon)) add_beacon(score, moment, eye, *selected);
  if (!selected) beacon_.reset();
  if (!preferences.on(Pref::orbit_tones) || visit.player.busy()) clocks_.clear();
  if (preferences.on(Pref::orbit_tones)) add_orbits(score, visit, eye, seconds);
  for (const App::Noise& noise : app.take_noises()) {
    if (const auto note = noise.chime ? note_of(*noise.chime) : note_of(noise.event, moment, eye))
      score.struck.push_back(*note);
  }
  if (!preferences.on(Pref::sound)) score.volume = 0;
  return score;
}

// Space spans too many decades for the inverse square, so each costs 2.5 dB and slows the beat.
void Hearing::add_beacon(Score& score, const Moment& moment, const Eye& eye, std::size_t index) {
  const Vec3 sight = eye.sight(moment.position(index));
  const double decades = std::clamp(std::log10(norm(sight) * units::au_km / loudest_km), 0.0, 8.0);
  const bool is_new = std::exchange(beacon_, moment.roster().ids[index]) != beacon_;
  if (!is_new && since_ping_ < 0.8 + 0.3 * decades) return;
  since_ping_ = 0;
  const double gain = 0.5 * std::pow(10, -0.125 * decades);
  const double ahead = ramp(-0.5, 0.5, -dot(unit(sight), eye.axes.z));
  score.struck.push_back({Timbre::ping, gain, 1, unit(sight)});
  score.struck.push_back({Timbre::sheen, 0.7 * gain * ahead, 1, unit(sight)});
}

// Pitch is in proportion to the orbit's frequency, so a 2:1 resonance is an octave.
void Hearing::add_orbits(Score& score, const Visit& visit, const Eye& eye, double seconds) {
  const Moment moment = visit.player.moment();
  const Roster& roster = moment.roster();
  const double elapsed = (moment.time() - std::exchange(time_, moment.time())).tu;
  const auto earlier = std::exchange(clocks_, {});
  std::vector<std::pair<std::size_t, std::optional<double>>> passages;
  double shortest = HUGE_VAL;
  for (const std::size_t i : choir_of(roster, visit.view().followed())) {
    const std::size_t anchor = roster.anchor_of(i).value();
    const auto known = earlier.find(roster.ids[i]);
    PericentreClock& clock = clocks_[roster.ids[i]];
    if (known != earlier.end()) clock = known->second;
    passages.emplace_back(i, clock.advance(moment.motion(i) - moment.motion(anchor),
                                           roster.masses[i] + roster.masses[anchor],
                                           known != earlier.end() ? elapsed : 0));
    if (clock.period() > 0) shortest = std::min(shortest, clock.period());
  }
  for (const auto& [i, share] : passages) {
    const double period = clocks_[roster.ids[i]].period();
    double hertz = period > 0 ? highest_hertz * shortest / period : lowest_hertz;
    while (hertz > 0 && hertz < lowest_hertz) hertz *= 2;
    const double pitch = hertz / tone_hertz;
    const Vec3 direction = unit(eye.sight(moment.position(i)));
    score.held.push_back({Timbre::tone, period > 0 ? 0.035 : 0, pitch, direction});
    if (!share || (period > 0 && period * seconds < quickest_ticks * std::abs(elapsed))) continue;
    const double delay = std::max(tick_latency - *share * seconds, 0.0);
    score.struck.push_back({Timbre::tick, 0.25, pitch, direction, tick_silence - delay * pitch});
  }
}

std::optional<double> PericentreClock::advance(const Motion& relative, double mu, double elapsed) {
  const auto orbit = to_elements(relative, mu);
  period_ = orbit && orbit->e < 1 ? 360 / mean_motion_deg(*orbit, mu) : 0;
  if (!orbit || elapsed == 0) return std::nullopt;
  if (std::exchange(backward_, elapsed < 0) != backward_) wait_.reset();
  const double span = std::abs(elapsed);
  const double nearest = backward_ ? -orbit->tp : orbit->tp;  // Negative once it has passed.
  const double last = nearest <= 0 || period_ == 0 ? -nearest : period_ - nearest;
  if (orbit->e > nearly_round || !wait_) {
    wait_ = period_ - last;
    return last >= 0 && last < span ? std::optional(last / span) : std::nullopt;
  }
  double& wait = *wait_ -= span;
  if (wait < period_ / 2 && !std::exchange(corrected_, true)) {
    const double correction = std::remainder(nearest - wait, period_);
    if (std::abs(correction) < most_correction * period_) wait += correction;
  }
  if (wait > 0) return std::nullopt;
  const double since = std::fmod(-wait, period_);
  wait = period_ - since;
  corrected_ = false;
  return std::min(since / span, 1.0);
}

}  // namespace orrery::client
