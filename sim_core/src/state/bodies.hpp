#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "math/aligned.hpp"
#include "orrery/body.hpp"

namespace orrery {

inline constexpr BodyId no_body = std::numeric_limits<BodyId>::max();

// The massive or the massless bodies, in order of id, as one array for each field.
// Each column is padded with zeros to a whole block.
class Bodies {
 public:
  // The first column of each field. A residue is what rounding has left out of a compensated sum.
  enum Field : std::size_t {
    mass = 0,
    radius = 1,
    position = 2,
    velocity = 5,
    acceleration = 8,
    position_residue = 11,
    velocity_residue = 14,
    column_count = 17,
  };

  [[nodiscard]] std::size_t size() const { return ids_.size(); }
  [[nodiscard]] bool empty() const { return ids_.empty(); }

  [[nodiscard]] double* column(std::size_t field) { return numbers_.data() + field * stride_; }
  [[nodiscard]] const double* column(std::size_t field) const {
    return numbers_.data() + field * stride_;
  }
  [[nodiscard]] Columns3<double> vectors(Field field) {
    return {column(field), column(field + 1), column(field + 2)};
  }
  [[nodiscard]] Columns3<const double> vectors(Field field) const {
    return {column(field), column(field + 1), column(field + 2)};
  }

  [[nodiscard]] std::span<const BodyId> ids() const { return ids_; }
  [[nodiscard]] std::span<const std::string> names() const { return names_; }
  [[nodiscard]] std::span<const BodyId> parents() const { return parents_; }
  [[nodiscard]] std::span<BodyId> parents() { return parents_; }

  [[nodiscard]] std::optional<std::size_t> index_of(BodyId id) const;
  [[nodiscard]] Motion motion(std::size_t i) const {
    return {vectors(position).get(i), vectors(velocity).get(i)};
  }
  [[nodiscard]] Body body(std::size_t i) const;

  void reserve(std::size_t count);

  // Returns the new body's index. Its acceleration and residues are zero.
  std::size_t insert(BodyId id, const Body& body);

  // Removes the bodies at these indices, which must rise, in one pass.
  void erase(std::span<const std::size_t> indices);

 private:
  std::vector<BodyId> ids_;
  std::vector<BodyId> parents_;  // Always a massive body, or no_body.
  std::vector<std::string> names_;
  std::vector<std::optional<Colour>> colours_;
  AlignedVector<double> numbers_;
  std::size_t stride_ = 0;
};

}  // namespace orrery
