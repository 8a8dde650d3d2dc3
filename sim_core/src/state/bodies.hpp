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
    memory = 17,  // From here on, the columns that the integrator keeps.
  };

  struct Special {
    std::size_t index;
    std::shared_ptr<const Traits> traits;
  };

  [[nodiscard]] std::size_t size() const { return ids_.size(); }
  [[nodiscard]] bool empty() const { return ids_.empty(); }

  [[nodiscard]] double* column(std::size_t field) { return numbers_.data() + field * stride_; }
  [[nodiscard]] const double* column(std::size_t field) const {
    return numbers_.data() + field * stride_;
  }
  [[nodiscard]] Columns3<double> vectors(std::size_t field) {
    return {column(field), column(field + 1), column(field + 2)};
  }
  [[nodiscard]] Columns3<const double> vectors(std::size_t field) const {
    return {column(field), column(field + 1), column(field + 2)};
  }

  [[nodiscard]] std::span<const BodyId> ids() const { return ids_; }
  [[nodiscard]] std::span<const std::string> names() const { return names_; }
  [[nodiscard]] std::span<const std::optional<Colour>> colours() const { return colours_; }
  [[nodiscard]] std::span<const BodyId> parents() const { return parents_; }
  [[nodiscard]] std::span<BodyId> parents() { return parents_; }
  [[nodiscard]] std::span<const Special> specials() const { return specials_; }  // By index.
  [[nodiscard]] std::shared_ptr<const Traits> traits(std::size_t i) const;
  [[nodiscard]] std::size_t heaviest() const;  // The first of them. There must be one.

  [[nodiscard]] std::optional<std::size_t> index_of(BodyId id) const;
  [[nodiscard]] Motion motion(std::size_t i) const {
    return {vectors(position).get(i), vectors(velocity).get(i)};
  }
  [[nodiscard]] Motion residue(std::size_t i) const {
    return {vectors(position_residue).get(i), vectors(velocity_residue).get(i)};
  }
  [[nodiscard]] Body body(std::size_t i) const;

  void place(std::size_t i, const Motion& motion, const Motion& residue = {}) {
    vectors(position).set(i, motion.position);
    vectors(velocity).set(i, motion.velocity);
    vectors(position_residue).set(i, residue.position);
    vectors(velocity_residue).set(i, residue.velocity);
  }

  // Memory that is all zero means, to every integrator, that it knows nothing of the body.
  [[nodiscard]] std::size_t memory_columns() const { return columns_ - memory; }
  void reset_memory(std::size_t columns);
  void forget(std::size_t i);

  // Becomes a copy of some of another group's bodies, less their names. The indices must rise.
  void gather(const Bodies& from, std::span<const std::size_t> indices);

  void reserve(std::size_t count);

  // For loading a group that is empty. Traits are refused unless their indices rise.
  void resize(std::size_t count);
  [[nodiscard]] std::span<BodyId> ids() { return ids_; }
  [[nodiscard]] std::span<std::string> names() { return names_; }
  [[nodiscard]] std::span<std::optional<Colour>> colours() { return colours_; }
  [[nodiscard]] bool append_traits(std::size_t i, std::shared_ptr<const Traits> traits);

  // Returns the new body's index. Its acceleration, residues and memory are zero.
  std::size_t insert(BodyId id, const Body& body);

  // Removes the bodies at these indices, which must rise, in one pass.
  void erase(std::span<const std::size_t> indices);

 private:
  std::vector<BodyId> ids_;
  std::vector<BodyId> parents_;  // Always a massive body, or no_body.
  std::vector<std::string> names_;
  std::vector<std::optional<Colour>> colours_;
  std::vector<Special> specials_;
  AlignedVector<double> numbers_;
  std::size_t columns_ = memory;
  std::size_t stride_ = 0;
};

}  // namespace orrery
