// The user's settings. None of them reaches the simulation.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "app/keymap.hpp"

namespace orrery::client {

enum class Pref {
  speech,
  speech_rate,
  sound,
  volume,
  beacon,
  orbit_tones,
  language,
  text_size,
  safe_colours,
  reduced_motion,
  window
};

struct PrefInfo {
  struct Range {
    int least;
    int most;
    int step;
  };

  Pref pref;
  const char* name;
  const char* title;
  const char* usual;
  std::vector<std::string> choices{};  // Empty for a number.
  Range range{};
};

const std::vector<PrefInfo>& all_prefs();
const PrefInfo& info_of(Pref pref);
Pref pref_named(const std::string& name);  // Throws InputError.

// "1920x1080". Throws InputError.
Viewport parse_size(const std::string& text);

class Preferences {
 public:
  Preferences();

  [[nodiscard]] const std::string& operator[](Pref pref) const { return values_.at(pref); }
  [[nodiscard]] bool on(Pref pref) const { return (*this)[pref] != "off"; }
  [[nodiscard]] int number(Pref pref) const { return std::stoi((*this)[pref]); }
  [[nodiscard]] std::string text(Pref pref) const;  // The value, in the language.

  void set(Pref pref, const std::string& value);  // Throws InputError.
  void shift(Pref pref, int steps);               // Choices go round, and numbers stop.
  void toggle(Pref pref);                         // Off, or back to what it was. Throws too.

  friend bool operator==(const Preferences&, const Preferences&) = default;

  Keymap keys;
  std::set<Pref> touched;  // Since they were loaded or saved.

 private:
  std::map<Pref, std::string> values_;
  std::map<Pref, std::string> before_off_;
};

inline double scaled_for_text(double scale, const Preferences& preferences) {
  return std::clamp(scale * preferences.number(Pref::text_size) / 100, 0.5, 8.0);
}

inline std::string on_text(bool on) { return on ? tr("on") : tr("off"); }

}  // namespace orrery::client
