#include "scene/import/admit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "math/finite.hpp"
#include "scene/import/carry.hpp"
#include "scene/import/roll.hpp"
#include "scene/pick.hpp"
#include "spk/kernel.hpp"
#include "text/designation.hpp"
#include "text/file.hpp"
#include "text/words.hpp"

namespace orrery::listing {
namespace {

class Gate : public Sink {
 public:
  Gate(const SceneOptions& options, Scene& scene)
      : options_(options),
        scene_(scene),
        residents_(scene.bodies.size()),
        roll_(scene.bodies),
        patterns_(options.match.begin(), options.match.end()),
        gap_(options.max_gap ? std::abs(options.max_gap->tu) : HUGE_VAL) {}

  void read(const Source& source) {
    file_ = source.file;
    host_ = source.host;
    taken_ = 0;
    centre_.reset();
    is_kernel_ = source.format == &spk_kernel;
    doubled_ = renewed_ = coasting_ = weighed_ = {};
    if (patterns_.empty() && !options_.limit && source.format == &mpcorb) {
      scene_.bodies.reserve(scene_.bodies.size() + source.text.size() / 203 + 1);
    }
    listing::read(*source.format, source.text, file_, *this);
    if (taken_ + doubled_.count == 0 && patterns_.empty())
      throw InputError(file_ + ": it lists no body");
    matched_ = matched_ || taken_ + doubled_.count > 0;
    mention("left out, as the scene has them already: ", doubled_);
    mention("the scene has these already, and takes their orbits from this file: ", renewed_);
    mention("massless, although a GM is listed, which --masses would use: ", weighed_);
    if (coasting_.count > 0) {
      notice(
          fmt::format("moved along conics, which is approximate, as their epochs are over {} from "
                      "the scene's: {}",
                      to_string(Duration{gap_}), coasting_.text()));
    }
  }

  void close() {
    if (!matched_)
      throw InputError(fmt::format("no added body matches {}", fmt::join(options_.match, " or ")));
    if (!options_.given.forces)
      use_figures(std::span(scene_.bodies).subspan(residents_), scene_.settings);
    Mention left_out;
    renew_residents(left_out);
    for (const BodyId id : carry(scene_, residents_, std::move(travellers_), options_.progress))
      left_out.add(std::exchange(scene_.bodies[id].name, ""));
    scene_.bodies.erase(
        std::remove_if(scene_.bodies.begin() + static_cast<std::ptrdiff_t>(residents_),
                       scene_.bodies.end(), [](const Body& body) { return body.name.empty(); }),
        scene_.bodies.end());
    if (left_out.count == 0) return;
    scene_.warnings.push_back(
        "left out, as they hit another body between their epochs and the scene's (a --start before "
        "that shows it): " +
        left_out.text());
  }

  [[nodiscard]] bool full() const override { return options_.limit && taken_ >= *options_.limit; }

  [[nodiscard]] bool wants(std::string_view name) const override {
    return patterns_.empty() || std::ranges::any_of(patterns_, [&](const NamePattern& pattern) {
             return pattern.matches(name);
           });
  }

  [[nodiscard]] bool wants_brightness() const override { return options_.on_brightness != nullptr; }

  void notice(const std::string& text) override { scene_.warnings.push_back(file_ + ": " + text); }

  [[nodiscard]] Date epoch() const override { return scene_.settings.epoch; }
  [[nodiscard]] std::optional<Host> host() const override { return host_; }

  void add(Entry entry) override {
    Body& body = entry.body;
    if (body.name.empty()) throw InputError("the body has no name");
    if (!is_finite(body.motion) || body.mass < 0 || body.radius < 0 || entry.listed_mass < 0) {
      throw InputError("the state is out of range, or a mass or size is negative");
    }
    const bool is_new = roll_.enrol(entry);
    const auto twin = is_new ? std::nullopt : renewable_twin(entry);
    if (!is_new && !twin) return doubled_.add(body.name);
    if (entry.brightness && wants_brightness())
      options_.on_brightness(twin ? scene_.bodies[*twin].name : body.name, *entry.brightness);
    if (entry.centre != centre_) find_centre(entry.centre);
    const auto id = static_cast<BodyId>(scene_.bodies.size());
    if (body.mass == 0 && options_.masses) body.mass = entry.listed_mass;
    if (body.mass == 0 && entry.listed_mass > 0 && !twin) weighed_.add(body.name);
    if (twin) {
      renewals_[*twin] = id;
      renewed_.add(body.name);
    }
    body.parent = parent_;
    const Traveller traveller{id, reference_, entry.epoch - scene_.settings.epoch};
    const bool far = std::abs(traveller.time.tu) > gap_;
    if (far) coasting_.add(body.name);
    scene_.bodies.push_back(std::move(body));
    ++taken_;
    if (far || traveller.time.tu == 0) return coast(scene_, residents_, traveller);
    (twin ? renewing_ : travellers_).push_back(traveller);
  }

 private:
  // A perturber's orbit is only rough, and a kernel is the better source for any small body.
  [[nodiscard]] std::optional<BodyId> renewable_twin(const Entry& entry) const {
    const auto id = roll_.find_same(entry);
    if (!id || renewals_.contains(*id)) return std::nullopt;
    const Body& twin = scene_.bodies[*id];
    return twin.semi_active || (is_kernel_ && twin.mass == 0) ? id : std::nullopt;
  }

  // These travel first, while their twins pull on nothing.
  void renew_residents(Mention& left_out) {
    std::vector<Body>& bodies = scene_.bodies;
    std::map<BodyId, double> masses;
    for (const auto& [twin, added] : renewals_) masses[twin] = std::exchange(bodies[twin].mass, 0);
    const std::vector<BodyId> lost =
        carry(scene_, residents_, std::move(renewing_), options_.progress);
    for (const auto& [twin, added] : renewals_) {
      const Body fresh = std::exchange(bodies[added], {});
      bodies[twin].mass = fresh.mass > 0 ? fresh.mass : masses[twin];
      if (std::ranges::binary_search(lost, added)) {
        left_out.add(fresh.name);
        continue;
      }
      bodies[twin].motion = fresh.motion;
      if (fresh.radius > 0) bodies[twin].radius = fresh.radius;
      if (fresh.parameters) bodies[twin].parameters = fresh.parameters;
    }
  }

  void find_centre(const Centre& centre) {
    const auto residents = std::span(scene_.bodies).first(residents_);
    const auto heaviest = std::ranges::max_element(residents, {}, &Body::mass);
    if (heaviest->mass == 0) throw InputError("the scene has no body with mass");
    parent_ = static_cast<BodyId>(heaviest - residents.begin());
    centre_ = centre;
    reference_ = {};
    if (centre.kind == Centre::Kind::origin) return;
    std::optional<BodyId> id = roll_.find(centre.name);
    if (!id) id = roll_.find_minor(centre.name);
    if (!id)
      throw InputError(
          fmt::format("the centre is {}, which the scene lacks", text::quote(centre.name)));
    reference_ = {id, centre.kind == Centre::Kind::system};
    const Body& body = residents[*id];
    parent_ = body.mass > 0 ? *id : body.parent.value_or(parent_);
    constexpr std::array with_moons{"Earth", "Jupiter", "Saturn", "Uranus", "Neptune", "Pluto"};
    if (centre.kind == Centre::Kind::body &&
        std::ranges::find(with_moons, centre.name) != with_moons.end() &&
        std::ranges::none_of(residents, [&](const Body& each) { return each.parent == id; })) {
      notice(fmt::format(
          "the scene's {0} has no moons, so it may stand for their barycentre and not for the "
          "centre of {0}; a file about the Sun avoids that error",
          centre.name));
    }
  }

  const SceneOptions& options_;
  Scene& scene_;
  std::size_t residents_;
  Roll roll_;
  std::vector<NamePattern> patterns_;
  double gap_;
  std::vector<Traveller> travellers_;
  std::vector<Traveller> renewing_;
  std::map<BodyId, BodyId> renewals_;  // From a resident to the added body whose orbit it takes.
  bool matched_ = false;

  // Of the file that is being read.
  std::string file_;
  std::optional<Host> host_;
  std::uint64_t taken_ = 0;
  std::optional<Centre> centre_;
  Reference reference_;
  BodyId parent_ = 0;
  bool is_kernel_ = false;
  Mention doubled_;
  Mention renewed_;
  Mention coasting_;
  Mention weighed_;
};

}  // namespace

Source read_source(const std::string& path, std::size_t most_mib) {
  if (spk::is_kernel(path)) return {&spk_kernel, path, path};
  std::string text = text::read_file(path, most_mib);
  const Format* format = format_of(text);
  return {format, path, std::move(text)};
}

void admit(std::vector<Source> sources, const SceneOptions& options, Scene& scene) {
  if (sources.empty()) {
    const char* unused = options.limit            ? "a limit"
                         : !options.match.empty() ? "a match"
                         : options.masses         ? "masses"
                         : options.max_gap        ? "a gap"
                                                  : nullptr;
    if (unused == nullptr) return;
    throw InputError(
        fmt::format("{} would need a file of small bodies, as from JPL or the MPC", unused));
  }
  if (options.incl_scale != 1)
    throw InputError("the inclinations of a catalogue's bodies cannot be scaled");
  Gate gate(options, scene);
  for (Source& source : sources) gate.read(std::exchange(source, {}));  // Frees its text.
  gate.close();
}

}  // namespace orrery::listing
