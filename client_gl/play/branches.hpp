// The log of commands, with its alternative futures.
#pragma once

#include "orrery/scene.hpp"
#include "play/cursor.hpp"

namespace orrery::client {

// The user's commands. One that is given in the past starts a new branch, and the old one is kept.
class Branches {
 public:
  struct Branch {
    std::shared_ptr<const Log> log = std::make_shared<const Log>();
    Stamp frontier;  // The furthest moment seen.
  };

  // A saved visit's commands move from the scene to the log, so that they can be undone too.
  explicit Branches(Scene& scene);

  void add(const Stamp& stamp, Action action);

  // Whether this visit has a command at that very moment; and a new branch that ends before it.
  [[nodiscard]] bool has_change_at(const Stamp& stamp) const;
  void part_before(const Stamp& stamp);

  void restore(const Branches& earlier) { all_ = earlier.all_, current_ = earlier.current_; }
  void reach(const Stamp& stamp);
  void choose(std::size_t index) { current_ = index; }

  [[nodiscard]] const Branch& current() const { return all_[current_]; }
  [[nodiscard]] std::size_t current_index() const { return current_; }
  [[nodiscard]] const std::vector<Branch>& all() const { return all_; }

 private:
  std::vector<Branch> all_{1};
  std::size_t current_ = 0;
  std::uint64_t serial_ = 0;
  std::uint64_t loaded_ = 0;  // The serials below it are the scene's.
};

}  // namespace orrery::client
