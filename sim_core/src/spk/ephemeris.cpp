#include "spk/ephemeris.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <filesystem>

#include "orrery/error.hpp"
#include "orrery/internal/helpers.hpp"
#include "orrery/internal/say.hpp"
#include "orrery/units.hpp"
#include "spk/names.hpp"
#include "text/file.hpp"
#include "time/wide_time.hpp"

namespace orrery {
namespace {

// In pieces, since the mapping would keep every page that it had read.
std::string checksum_of(const std::string& path) {
  std::ifstream file = text::open_input(path);
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> sum(XXH3_createState(),
                                                                     XXH3_freeState);
  XXH3_64bits_reset(sum.get());
  std::vector<char> piece(1 << 18);
  while (file.read(piece.data(), std::ssize(piece)).gcount() > 0)
    XXH3_64bits_update(sum.get(), piece.data(), static_cast<std::size_t>(file.gcount()));
  return fmt::format("{:016x}", XXH3_64bits_digest(sum.get()));
}

bool has_same_bytes(const Ephemeris& a, const Ephemeris& b) {
  return std::ranges::equal(a.files, b.files, {}, &Ephemeris::File::checksum,
                            &Ephemeris::File::checksum);
}

// Names the first link that is missing, if one is.
void require_linked(const spk::Kernel& kernel, int target, double time) {
  for (int body = target, left = 100; body != spk::barycentre_id && left > 0; --left) {
    const auto found = kernel.targets().find(body);
    if (found == kernel.targets().end()) {
      throw InputError(
          say("the ephemeris gives {} about {}, which it lacks; add a kernel of the planets",
              spk::name_of_id(target), spk::name_of_id(body)));
    }
    if (const spk::Segment* segment = kernel.find(body, time)) {
      body = segment->centre;
      continue;
    }
    throw InputError(say(
        "the ephemeris has no place for {} on {}; its dates run from {} to {}",
        spk::name_of_id(body), to_string(spk::date_of(time)),
        to_string(spk::date_of(std::ranges::min(found->second, {}, &spk::Segment::first).first)),
        to_string(spk::date_of(std::ranges::max(found->second, {}, &spk::Segment::last).last))));
  }
}

}  // namespace

std::string to_string(const Ephemeris& ephemeris) {
  std::vector<std::string> all;
  for (const auto& [path, checksum] : ephemeris.files)
    all.push_back(fmt::format("{} (checksum {})", path, checksum));
  return fmt::format("{}", fmt::join(all, ", "));
}

Ephemeris open_ephemeris(const std::vector<std::string>& paths) {
  Ephemeris ephemeris;
  std::shared_ptr<spk::Kernel> all;
  for (const std::string& path : paths) {
    std::error_code ignored;
    if (std::filesystem::is_other(path, ignored))
      throw InputError(path + ": a kernel is read in place, so it must be an ordinary file");
    text::open_input(path);
    spk::Kernel one = in_context(path, [&] { return spk::Kernel(path); });
    if (all) all->append(one);
    if (!all) all = std::make_shared<spk::Kernel>(std::move(one));
    ephemeris.files.push_back({std::filesystem::absolute(path, ignored), checksum_of(path)});
  }
  ephemeris.kernel = std::move(all);
  return ephemeris;
}

void spk::supply(Ephemeris& stored, const Ephemeris& offered) {
  if (stored.kernel || (stored.empty() && offered.empty())) return;
  if (stored.empty()) throw InputError("this run follows no ephemeris");
  if (!offered.empty()) {
    if (!has_same_bytes(stored, offered))
      throw InputError(say("this run follows the ephemeris {}, and not {}", to_string(stored),
                           to_string(offered)));
    stored.kernel = offered.kernel;
    return;
  }
  std::vector<std::string> paths;
  for (const Ephemeris::File& file : stored.files) paths.push_back(file.path);
  try {
    const Ephemeris found = open_ephemeris(paths);
    if (has_same_bytes(stored, found)) stored.kernel = found.kernel;
  } catch (const InputError&) {  // What was stored can be read without it.
  }
}

const spk::Kernel& spk::kernel_of(const Ephemeris& ephemeris) {
  if (!ephemeris.kernel) {
    throw InputError(
        say("this run needs the ephemeris {}, which is missing or has changed; give it with "
            "--ephemeris",
            to_string(ephemeris)));
  }
  return *ephemeris.kernel;
}

// A time in seconds rounds by up to 1e-6 s, in which a planet moves by centimetres.
Motion spk::motion_at(const Ephemeris& ephemeris, int target, const Date& date) {
  const Kernel& kernel = kernel_of(ephemeris);
  const double time = seconds_of(date);
  const double rest = (wide(date) - wide(date_of(time))).high * units::day_s;
  try {
    const auto [position, velocity] = kernel.motion(target, barycentre_id, time);
    return {equatorial_to_ecliptic((position + rest * velocity) / units::au_km),
            equatorial_to_ecliptic(velocity / units::speed_km_s)};
  } catch (const InputError&) {
    require_linked(kernel, target, time);
    throw;
  }
}

}  // namespace orrery
