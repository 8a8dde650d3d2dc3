#include "spk/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "orrery/internal/helpers.hpp"
#include "text/designation.hpp"
#include "text/words.hpp"

namespace orrery::spk {
namespace {

// An asteroid's id is its number and one of these.
constexpr int old_asteroids = 2'000'000;
constexpr int new_asteroids = 20'000'000;

constexpr int earth_id = 399;
constexpr int halley_id = 1'000'036;
constexpr double least_earth_with_moon = 3.02e-6;  // Solar masses.

using Named = std::pair<int, std::string_view>;
constexpr auto catalogue_ids = std::to_array<Named>(
    {{10, "Sun"},          {199, "Mercury"},    {299, "Venus"},     {399, "Earth"},
     {301, "Moon"},        {499, "Mars"},       {401, "Phobos"},    {402, "Deimos"},
     {599, "Jupiter"},     {501, "Io"},         {502, "Europa"},    {503, "Ganymede"},
     {504, "Callisto"},    {699, "Saturn"},     {601, "Mimas"},     {602, "Enceladus"},
     {603, "Tethys"},      {604, "Dione"},      {605, "Rhea"},      {606, "Titan"},
     {607, "Hyperion"},    {608, "Iapetus"},    {799, "Uranus"},    {701, "Ariel"},
     {702, "Umbriel"},     {703, "Titania"},    {704, "Oberon"},    {705, "Miranda"},
     {899, "Neptune"},     {801, "Triton"},     {999, "Pluto"},     {901, "Charon"},
     {2000001, "Ceres"},   {2000002, "Pallas"}, {2000004, "Vesta"}, {2099942, "Apophis"},
     {halley_id, "Halley"}});

std::optional<int> asteroid_number(int id) {
  if (id > old_asteroids && id < 3'000'000) return id - old_asteroids;
  if (id > new_asteroids && id < 50'000'000) return id - new_asteroids;
  return std::nullopt;
}

std::vector<int> ids_of_asteroid(int number) {
  if (number >= 1'000'000) return {new_asteroids + number};
  return {old_asteroids + number, new_asteroids + number};
}

// With no moons beside it, a planet stands for its system. Earth does so only with the Moon's mass.
std::vector<int> ids_of_planet(int id, double mass, bool has_moons) {
  const int system = id / 100;
  if (has_moons || id < earth_id) return {id, system};
  if (id == earth_id) return {mass > least_earth_with_moon ? system : id};
  return {system, id};
}

}  // namespace

bool is_minor(int id) { return asteroid_number(id) || id == halley_id; }

std::optional<std::string> catalogue_name(int id) {
  if (const auto number = asteroid_number(id)) id = ids_of_asteroid(*number).front();
  const auto* found =
      std::ranges::find(catalogue_ids, is_system(id) ? 100 * id + 99 : id, &Named::first);
  return found != catalogue_ids.end() ? std::optional<std::string>(found->second) : std::nullopt;
}

std::string name_of_id(int id) {
  const auto name = catalogue_name(id);
  if (id == earth_id / 100) return "Earth-Moon Barycenter";
  if (id == halley_id) return "1P/Halley";
  if (const auto number = asteroid_number(id))
    return std::to_string(*number) + (name ? ' ' + *name : "");
  return !name ? fmt::format("SPK {}", id) : is_system(id) ? *name + " Barycenter" : *name;
}

std::vector<int> ids_of(const Body& body, bool has_moons) {
  const std::string name = listing::usual_name(body.name);
  const listing::Designation designation = listing::designation_of(name);
  if (designation.number != 0) return ids_of_asteroid(static_cast<int>(designation.number));
  if (designation.code == "1P") return {halley_id};
  if (int id = 0;
      name.starts_with("SPK ") &&
      std::from_chars(&name[4], name.data() + name.size(), id).ptr == name.data() + name.size() &&
      id != 0)
    return {id};
  for (int id = 1; is_system(id) && name.ends_with(" Barycenter"); ++id) {
    if (name == name_of_id(id)) return {id};
  }
  const std::string lower = text::lower(name);
  for (const auto& [id, known] : catalogue_ids) {
    if (known.size() != lower.size() || text::lower(known) != lower) continue;
    if (const auto number = asteroid_number(id)) return ids_of_asteroid(*number);
    return id < 1000 && id % 100 == 99 ? ids_of_planet(id, body.mass, has_moons) : std::vector{id};
  }
  return {};
}

std::vector<bool> having_moons(const std::vector<Body>& bodies) {
  std::vector<bool> all(bodies.size());
  for (const Body& body : bodies) {
    if (body.mass > 0 && body.parent) all.at(*body.parent) = true;
  }
  return all;
}

}  // namespace orrery::spk

std::string orrery::without_number(const std::string& name) {
  const listing::Designation designation = listing::designation_of(name);
  const auto number = static_cast<int>(designation.number);
  const auto known = number == 134340 ? "Pluto" : spk::catalogue_name(spk::new_asteroids + number);
  const bool agrees =
      known && (designation.word.empty() || text::lower(designation.word) == text::lower(*known));
  return agrees ? *known : name;
}
