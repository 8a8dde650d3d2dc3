// Starting states from an SPK kernel.
#include <fmt/format.h>

#include <algorithm>

#include "orrery/error.hpp"
#include "orrery/internal/helpers.hpp"
#include "orrery/units.hpp"
#include "scene/import/listing.hpp"
#include "scene/real_bodies.hpp"
#include "spk/kernel.hpp"
#include "spk/names.hpp"

namespace orrery::listing {
namespace {

// A kernel has no sizes or pushes, so a small body of the catalogue takes them from there.
Body body_for(int id, const std::vector<Draft>& catalogue) {
  Body body{spk::name_of_id(id)};
  const auto known = std::ranges::find(catalogue, spk::catalogue_name(id), &Draft::name);
  if (known == catalogue.end() || known->mass > 0) return body;
  body.radius = known->radius;
  body.parameters = known->parameters;
  return body;
}

// A small body's short path may run on past an impact, and mean nothing there. So for a later time
// it gives its first date.
double date_to_take(int id, const std::vector<spk::Segment>& segments, double time) {
  constexpr int first_small_body = 1'000'000;
  const double first = std::ranges::min(segments, {}, &spk::Segment::first).first;
  const double last = std::ranges::max(segments, {}, &spk::Segment::last).last;
  if (id >= first_small_body && time > last && last - first < units::year_s) return first;
  double nearest = HUGE_VAL;
  for (const spk::Segment& segment : segments) {
    const double own = std::clamp(time, segment.first, segment.last);
    if (std::abs(own - time) < std::abs(nearest - time)) nearest = own;
  }
  return nearest;
}

// The first of a body's centres that a scene may have.
int known_centre(const spk::Kernel& kernel, int target, double time) {
  int centre = kernel.find(target, time)->centre;
  for (int left = 100; centre != spk::barycentre_id && !spk::catalogue_name(centre); --left) {
    const spk::Segment* next = kernel.find(centre, time);
    if (next == nullptr || left == 0) {
      throw InputError(fmt::format(
          "body {} is given about body {}, which the kernel does not link to a planet or the Sun",
          target, centre));
    }
    centre = next->centre;
  }
  return centre;
}

void read_kernel(std::string_view path, Sink& sink, std::uint32_t& /*line*/) {
  const spk::Kernel kernel{std::string(path)};
  const double epoch = spk::seconds_of(sink.epoch());
  const std::vector<Draft> catalogue = real_bodies(RealModel::sky);
  Mention beyond;
  for (const auto& [id, segments] : kernel.targets()) {
    Body body = body_for(id, catalogue);
    if (sink.full() || id == spk::barycentre_id || !sink.wants(body.name)) continue;
    const double time = date_to_take(id, segments, epoch);
    const int centre = known_centre(kernel, id, time);
    const auto [position, velocity] = kernel.motion(id, centre, time);
    if (time != epoch && (spk::is_minor(id) || !spk::catalogue_name(id))) beyond.add(body.name);
    body.motion = {equatorial_to_ecliptic(position / units::au_km),
                   equatorial_to_ecliptic(velocity / units::speed_km_s)};
    sink.add({.body = std::move(body),
              .epoch = time == epoch ? sink.epoch() : spk::date_of(time),
              .minor = spk::is_minor(id),
              .centre = {centre == spk::barycentre_id ? Centre::Kind::origin
                         : spk::is_system(centre)     ? Centre::Kind::system
                                                      : Centre::Kind::body,
                         spk::catalogue_name(centre).value_or("")}});
  }
  sink.mention("the scene's epoch is outside the kernel, so these start from a date inside it: ",
               beyond);
}

}  // namespace

const Format spk_kernel{"SPK", nullptr, read_kernel};

}  // namespace orrery::listing
