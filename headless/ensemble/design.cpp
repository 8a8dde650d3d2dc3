#include "design.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/crc.hpp>
#include <limits>
#include <sstream>

#include "common/interrupt.hpp"
#include "orrery/internal/ensemble.hpp"
#include "variations.hpp"

namespace orrery::cli {
namespace {

constexpr std::size_t most_members = 1'000'000;

constexpr std::array<std::string_view, 19> variable_options{
    "dt",        "integrator", "forces",      "substeps",      "gravity", "theta", "tree-threshold",
    "softening", "collisions", "restitution", "escape-radius", "count",   "seed",  "incl-scale",
    "script",    "start",      "steps",       "for",           "until"};

// Whether it ran as a member must not depend on when.
void refuse_now(const Arguments& arguments) {
  for (const std::string option : {"start", "until"}) {
    if (arguments.all(option) == Words{"now"})
      throw InputError(fmt::format("--{}: an ensemble needs a date, and not now", option));
  }
}

}  // namespace

OptionGroup design_options() {
  return {"The members (each combination of these is one)",
          {{"seeds", "A..B", "Each seed from A to B, for the generated bodies"},
           {"vary", "NAME=X,Y...",
            "Each value of an option such as dt, or of a body's mass, radius, a, e, i, node, argp "
            "or mean_anom, such as Jupiter.a; may be repeated"},
           {"clones", "N", "N copies, of which all but the first are perturbed"},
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
  const Words values = split_list(text.substr(sign + 1));
  if (sign == std::string::npos || std::ranges::count(values, "") > 0)
    throw InputError("expected a name and its values, such as dt=1d,2d or Jupiter.a=5au,5.2au");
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

Design::Design(const Arguments& arguments) : arguments_(arguments) {
  if (auto seeds = arguments.get("seeds", read_seeds)) add(*std::move(seeds));
  for (const std::string& text : arguments.all("vary"))
    add(in_scene("--vary " + text, [&] { return read_grid(text); }));
  if (const auto clones = arguments.count("clones", 1, most_members))
    add({Axis::Kind::clone, "clone", *clones});
  if (arguments.has("clones") != arguments.has("perturb"))
    throw InputError("--clones and --perturb go together");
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

std::shared_ptr<const Scene> Design::loaded(std::size_t member) const {
  Arguments own = arguments_;
  const Words chosen = values(member);
  for (std::size_t k = 0; k < axes_.size(); ++k) {
    if (axes_[k].kind == Axis::Kind::option) own.set(axes_[k].name, chosen[k]);
  }
  const auto load = [&] {
    refuse_now(own);
    Scene scene =
        build_scene(source_named(own.operands()[0]), own, [](double) { throw_if_interrupted(); });
    read_end(own, scene);
    return std::make_shared<const Scene>(std::move(scene));
  };
  if (own.values() != arguments_.values()) return load();
  const std::scoped_lock lock(loading_);
  if (!shared_) shared_ = load();
  return shared_;
}

Scene Design::scene(std::size_t member) const {
  if (has_shards())
    return in_scene("--shards", [&] { return shard_of(*loaded(0), member, size_); });
  const Words chosen = values(member);
  Properties properties;
  for (std::size_t k = 0; k < axes_.size(); ++k) {
    if (axes_[k].kind == Axis::Kind::body) properties.emplace_back(axes_[k].name, chosen[k]);
  }
  Scene scene = with_properties(*loaded(member), properties);
  const std::uint64_t clone = member % axes_.back().size;  // If there is anything to perturb.
  std::uint64_t draw = 0;
  for (const std::string& text : arguments_.all("perturb"))
    in_scene("--perturb " + text, [&] { add_noise(scene, text, clone, draw++); });
  return scene;
}

Words Design::fingerprints() const {
  Words all{fingerprint(scene(0))};
  if (has_shards()) return {fingerprint(*loaded(0))};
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
