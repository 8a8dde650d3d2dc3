// Tells whether a body is in a scene already, under whatever name.
#pragma once

#include <map>
#include <unordered_set>

#include "scene/import/listing.hpp"
#include "text/designation.hpp"

namespace orrery::listing {

class Roll {
 public:
  explicit Roll(const std::vector<Body>& residents);

  // Among the residents: by the very name; by a minor body's proper name; by any designation.
  [[nodiscard]] std::optional<BodyId> find(std::string_view name) const;
  [[nodiscard]] std::optional<BodyId> find_minor(std::string_view name) const;
  [[nodiscard]] std::optional<BodyId> find_same(const Entry& entry) const;

  bool enrol(const Entry& entry);  // False if it is a resident, or has been enrolled.

 private:
  bool first_time(const Designation& designation);

  const std::vector<Body>& residents_;
  std::map<std::string, BodyId> by_name_;
  std::map<std::string, BodyId> by_designation_;
  std::vector<bool> numbers_;
  std::unordered_set<std::string> codes_;
};

}  // namespace orrery::listing
