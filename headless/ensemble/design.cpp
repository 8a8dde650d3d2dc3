#include "design.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/crc.hpp>
#include <charconv>
#include <cmath>
#include <limits>
#include <sstream>

#include "orrery/internal/clones.hpp"
#include "orrery/internal/ensemble.hpp"
#include "orrery/internal/helpers.hpp"
#include "orrery/internal/interrupt.hpp"
#include "orrery/internal/setup.hpp"
#include "variations.hpp"

namespace orrery::cli {
namespace {

constexpr std::size_t most_members = 1'000'000;

// clang-format off
constexpr auto variable_options = std::to_array<std::string_view>({
    "dt", "integrator", "forces", "substeps", "gravity", "theta",
    "tree-threshold", "softening", "collisions", "restitution", "escape-radius", "count",
    "seed", "incl-scale", "script", "start", "steps", "for",
    "until", "stride", "tolerance", "min-fragment-mass", "omega", "restitution-speed"});
// clang-format on

// Whether it ran as a member must not depend on when.
void refuse_now(const Arguments& arguments) {
  for (const std::string option : {"start", "until"}) {
    if (arguments.all(option) == Words{"now"})
      throw InputError(fmt::format("--{}: an ensemble needs a date, and not now", option));
  }
}

// Along such an axis, another option may count for some members and not for others.
bool decides_effect(std::string_view axis) {
  constexpr std::array deciding{"count", "integrator", "gravity", "tree-threshold", "collisions"};
  return std::ranges::find(deciding, axis) != deciding.end();
}

Arguments with_method(Arguments arguments, const Settings& settings) {
  const auto keep = [&](const char* option, const std::string& value) {
    if (!arguments.has(option)) arguments.set(option, value);
  };
  keep("integrator", std::string(name_of(settings.integrator)));
  keep("forces", std::string(name_of(settings.forces)));
  keep("dt", fmt::format("{} tu", settings.dt));
  keep("softening", fmt::to_string(settings.softening));
  return arguments;
}

// A number, and the unit that follows it.
std::pair<double, std::string> split_unit(const std::string& text) {
  const std::string plain = plain_marks(text);
  double value = 0;
  const char* end = plain.data() + plain.size();
  const auto [rest, error] = std::from_chars(plain.data(), end, value);
  if (error != std::errc() || !std::isfinite(value))
    throw InputError("expected a range such as 5au..6au:11");
  return {value, plain_marks({rest, end})};
}

// One value; or A..B for whole numbers, A..B:N, or A..B:Nlog. Twelve digits hide the last bits, in
// which machines may differ.
Words values_of(const std::string& text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string::npos || text.find_first_of("0123456789") > dots ||
      text.find("../") != std::string::npos)
    return {text};
  const std::size_t colon = text.find(':', dots);
  const auto [first, first_unit] = split_unit(text.substr(0, dots));
  const auto [last, unit] = split_unit(text.substr(0, colon).substr(dots + 2));
  if (!first_unit.empty() && first_unit != unit)
    throw InputError("give both ends of a range in one unit");
  const bool by_factor = text.ends_with("log");
  if (by_factor && !(first * last > 0)) throw InputError("a logarithmic range cannot reach zero");
  if (colon == std::string::npos && !(first == std::floor(first) && last == std::floor(last) &&
                                      first < last && last - first < most_members))
    throw InputError("give the number of values, as in 5au..6au:11");
  const std::uint64_t count =
      colon == std::string::npos
          ? static_cast<std::uint64_t>(last - first) + 1
          : parse_count(text.substr(colon + 1, text.size() - colon - (by_factor ? 4 : 1)), 2,
                        most_members);
  Words all;
  for (std::uint64_t k = 0; k < count; ++k) {
    const auto [before, after] =
        std::pair(static_cast<double>(k), static_cast<double>(count - 1 - k));
    const double value = by_factor ? first * std::pow(last / first, before / (before + after))
                                   : (after * first + before * last) / (before + after);
    const bool is_zero = !by_factor && std::abs(value) < 1e-14 * std::abs(last - first);
    all.push_back(fmt::format("{:.12g}{}", is_zero ? 0 : value, unit));
  }
  return all;
}

}  // namespace

OptionGroup design_options() {
  return {"The members (each combination of these is one)",
          {{"seeds", "A..B", "Each seed from A to B, for the generated bodies"},
           {"vary", "NAME=X,Y...",
            "Each value of an option such as dt, of a body's property such as Jupiter.a, or of "
            "force.KEY. A..B:N is N values from A to B, and A..B:Nlog spaces them by a factor; may "
            "be repeated"},
           {"clones", "N", "N copies, of which all but the first are perturbed"},
           {"covariance", "FILE",
            "Draw them from the uncertainty of an orbit, in a reply of JPL's SBDB"},
           {"perturb", "BODY,LENGTH,SPEED...",
            "The standard deviations of that noise; * is every body; may be repeated"},
           {"shards", "N", "In place of all those: one scene's massless bodies, in N parts"}}};
}

Design::Axis Design::read_seeds(const std::string& text) {
  constexpr auto most = std::numeric_limits<std::uint64_t>::max();
  const std::size_t dots = text.find("..");
  const std::uint64_t first = parse_count(text.substr(0, dots), 0, most);
  const std::uint64_t last =
      dots == std::string::npos ? first : parse_count(text.substr(dots + 2), first, most);
  return {Axis::Kind::option, "seed", std::min(last - first, most_members) + 1, {}, first};
}

Design::Axis Design::read_grid(const std::string& text) {
  const std::size_t sign = text.find('=');
  Words values;
  for (const std::string& listed : split_list(text.substr(sign + 1)))
    std::ranges::copy(values_of(listed), std::back_inserter(values));
  if (sign == std::string::npos || std::ranges::count(values, "") > 0)
    throw InputError("expected a name and its values, such as dt=1d,2d or Jupiter.a=5au..6au:11");
  const std::string name = text.substr(0, sign);
  const bool is_option = name.find('.') == std::string::npos;
  if (is_option && std::ranges::count(variable_options, name) == 0) {
    throw InputError(fmt::format("expected BODY.KEY or one of {}, got \"{}\"",
                                 fmt::join(variable_options, ", "), name));
  }
  return {is_option ? Axis::Kind::option : Axis::Kind::body, name, values.size(), values};
}

void Design::add(Axis axis) {
  if (std::ranges::count(axes_, axis.name, &Axis::name) > 0 || arguments_.has(axis.name))
    throw InputError(fmt::format("{} is given twice", axis.name));
  size_ *= axis.size;
  if (size_ > most_members)
    throw InputError(fmt::format("an ensemble has at most {} members", most_members));
  axes_.push_back(std::move(axis));
}

Design::Design(const Arguments& arguments, std::optional<Settings> begun)
    : arguments_(arguments), begun_(std::move(begun)) {
  if (auto seeds = arguments.get("seeds", read_seeds)) add(*std::move(seeds));
  for (const std::string& text : arguments.all("vary"))
    add(in_context("--vary " + text, [&] { return read_grid(text); }));
  if (const auto clones = arguments.count("clones", 1, most_members))
    add({Axis::Kind::clone, "clone", *clones});
  if (arguments.has("clones") != (arguments.has("perturb") || arguments.has("covariance")))
    throw InputError("--clones goes together with --perturb or --covariance");
  if (const auto shards = arguments.count("shards", 1, most_members)) {
    if (!axes_.empty()) throw InputError("--shards cuts one scene, and takes no variants");
    add({Axis::Kind::shard, "shard", *shards});
  }
  if (axes_.empty()) throw InputError("give --seeds, --vary, --clones or --shards");
}

Words Design::names() const {
  Words all;
  for (const Axis& axis : axes_) all.push_back(axis.name);
  return all;
}

Words Design::values(std::size_t member) const {
  Words all(axes_.size());
  for (std::size_t k = axes_.size(); k-- > 0; member /= axes_[k].size) {
    const Axis& axis = axes_[k];
    const std::size_t place = member % axis.size;
    all[k] = axis.listed.empty() ? std::to_string(axis.first + place) : axis.listed[place];
  }
  return all;
}

// With the best orbit of a covariance, and a watch on its approaches to Earth.
SceneSource Design::source(const Arguments& own, bool is_shared) const {
  SceneSource plain = source_named(own.operands()[0]);
  const auto path = own.text("covariance");
  if (!path) return plain;
  return [=, this, watches = own.has("watch")](SceneOptions options) {
    options.epoch_at_start = true;
    Scene scene = plain(options);
    const auto [id, bodies] =
        draw_clones(scene, *path, 0, is_shared ? axes_.back().size : 1, options.progress);
    const std::string name = scene.bodies[id].name;
    if (!watches && scene.settings.watches.empty() &&
        std::ranges::count(scene.bodies, "Earth", &Body::name) > 0)
      scene.settings.watches.push_back({Watch::Kind::approach, id, id_of(scene, "Earth")});
    const std::scoped_lock lock(loading_);
    if (is_shared) clones_ = bodies;
    cloned_name_ = name;
    return scene;
  };
}

std::vector<BodyId> Design::cloned(const Scene& scene) const {
  const std::scoped_lock lock(loading_);
  if (!cloned_name_.empty()) return {id_of(scene, cloned_name_)};
  std::vector<BodyId> all;
  for (const std::string& text : arguments_.all("perturb")) {
    if (const std::string name = perturbed_name(text); name != "*")
      all.push_back(id_of(scene, name));
  }
  return all;
}

std::shared_ptr<const Scene> Design::loaded(std::size_t member) const {
  Arguments own = arguments_;
  const Words chosen = values(member);
  for (std::size_t k = 0; k < axes_.size(); ++k) {
    if (axes_[k].kind == Axis::Kind::option) own.set(axes_[k].name, chosen[k]);
  }
  const bool is_shared = own.values() == arguments_.values();
  const auto load = [&] {
    refuse_now(own);
    Scene scene = build_scene(source(own, is_shared), begun_ ? with_method(own, *begun_) : own,
                              [](double) { throw_if_interrupted(); });
    read_end(own, scene);
    settle(scene);
    if (!begun_) require_served(scene);
    if (!begun_ && std::ranges::none_of(axes_, decides_effect, &Axis::name))
      require_effect(own, scene);
    for (Body& body : scene.bodies) {
      if (begun_ && body.parameters && body.parameters->lumped)
        body.parameters.reset();  // Numerics 1 had none.
    }
    return std::make_shared<const Scene>(std::move(scene));
  };
  if (!is_shared) return load();
  const std::scoped_lock lock(loading_);
  if (!shared_) shared_ = load();
  return shared_;
}

Scene Design::scene(std::size_t member) const {
  if (has_shards())
    return in_context("--shards", [&] { return shard_of(*loaded(0), member, size_); });
  const Words chosen = values(member);
  Properties properties;
  for (std::size_t k = 0; k < axes_.size(); ++k) {
    if (axes_[k].kind == Axis::Kind::body) properties.emplace_back(axes_[k].name, chosen[k]);
  }
  Scene scene = *loaded(member);
  const std::uint64_t clone = member % axes_.back().size;  // If there are any.
  if (const auto path = arguments_.text("covariance"); path && clone > 0) {
    if (clones_.empty())
      draw_clones(scene, *path, clone, 1, [](double) { throw_if_interrupted(); });
    if (!clones_.empty()) scene.bodies[cloned(scene).at(0)] = clones_[clone];
  }
  scene = with_properties(std::move(scene), properties);
  std::uint64_t draw = 0;
  for (const std::string& text : arguments_.all("perturb"))
    in_context("--perturb " + text, [&] { add_noise(scene, text, clone, draw++); });
  return scene;
}

Words Design::fingerprints() const {
  Words all{fingerprint(scene(0))};
  if (has_shards()) return {fingerprint(*loaded(0))};
  if (arguments_.has("covariance")) all.push_back(fingerprint(scene(size_ - 1)));
  std::size_t stride = size_;
  for (const Axis& axis : axes_) {
    stride /= axis.size;
    for (std::size_t place = 1; place < axis.listed.size(); ++place)
      all.push_back(fingerprint(scene(place * stride)));
  }
  return all;
}

std::string fingerprint(const Scene& scene) {
  std::ostringstream text;
  write_scene(text, scene, "bodies.csv");
  write_table(text, scene.bodies);
  boost::crc_optimal<64, 0x42f0e1eba9ea3693> sum;  // ECMA-182.
  sum.process_bytes(text.view().data(), text.view().size());
  return fmt::format("{:016x}", sum.checksum());
}

}  // namespace orrery::cli
