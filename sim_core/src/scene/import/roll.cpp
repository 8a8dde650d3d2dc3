#include "scene/import/roll.hpp"

#include "text/words.hpp"

namespace orrery::listing {
namespace {

std::string key_of(const Designation& designation) {
  return designation.number != 0 ? std::to_string(designation.number)
                                 : text::lower(designation.code);
}

}  // namespace

Roll::Roll(const std::vector<Body>& residents) : residents_(residents) {
  for (BodyId id = 0; id < residents.size(); ++id) {
    const Designation designation = canonical(designation_of(residents[id].name));
    by_name_.emplace(text::lower(residents[id].name), id);
    by_designation_.emplace(key_of(designation), id);
    first_time(designation);
  }
}

std::optional<BodyId> Roll::find(std::string_view name) const {
  const auto found = by_name_.find(text::lower(name));
  return found == by_name_.end() ? std::nullopt : std::optional(found->second);
}

// The asteroid 85 Io is not Jupiter's moon, and 2688 Halley is not the comet.
std::optional<BodyId> Roll::find_minor(std::string_view name) const {
  const Designation designation = designation_of(name);
  const auto id = designation.word.empty() ? std::nullopt : find(designation.word);
  if (!id) return std::nullopt;
  const auto parent = residents_[*id].parent;
  const bool halley = text::lower(designation.word) == "halley";
  const bool same = parent && !residents_[*parent].parent &&
                    (halley ? designation.code == "1P" : !designation.comet);
  return same ? id : std::nullopt;
}

std::optional<BodyId> Roll::find_same(const Entry& entry) const {
  if (!entry.minor) return std::nullopt;
  if (const auto id = find_minor(entry.body.name)) return id;
  for (const std::string& name : {entry.body.name, entry.alias}) {
    const auto found = by_designation_.find(key_of(canonical(designation_of(name))));
    if (!name.empty() && found != by_designation_.end()) return found->second;
  }
  return std::nullopt;
}

bool Roll::enrol(const Entry& entry) {
  const std::string& name = entry.body.name;
  if (!entry.minor) {
    const bool system = name.ends_with(" Barycenter");
    return !find(system ? name.substr(0, name.find_first_of(" -")) : name) && first_time({0, name});
  }
  if (find_minor(name)) return false;
  const Designation own = canonical(designation_of(name));
  const Designation other = canonical(designation_of(entry.alias));
  const bool is_new = first_time(own);
  return (entry.alias.empty() || other.code == own.code || first_time(other)) && is_new;
}

bool Roll::first_time(const Designation& designation) {
  if (designation.number == 0) return codes_.insert(text::lower(designation.code)).second;
  if (numbers_.size() <= designation.number) numbers_.resize(designation.number + 1);
  const bool fresh = !numbers_[designation.number];
  numbers_[designation.number] = true;
  return fresh;
}

}  // namespace orrery::listing
