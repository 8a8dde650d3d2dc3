// Which members an ensemble has, and the scene of each.
#pragma once

#include <memory>
#include <mutex>

#include "cli/scene_arguments.hpp"

namespace orrery::cli {

OptionGroup design_options();

std::string fingerprint(const Scene& scene);

class Design {
 public:
  // With `begun`, the members keep that method wherever the options name none. Throws InputError.
  Design(const Arguments& arguments, std::optional<Settings> begun);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool has_shards() const { return arguments_.has("shards"); }

  // The axes, of which the last changes fastest, and where a member lies on each.
  [[nodiscard]] Words names() const;
  [[nodiscard]] Words values(std::size_t member) const;

  // Any thread may call these. They throw InputError.
  [[nodiscard]] Scene scene(std::size_t member) const;
  [[nodiscard]] std::shared_ptr<const Scene> loaded(std::size_t member) const;  // By the options.

  [[nodiscard]] std::vector<BodyId> cloned(const Scene& scene) const;  // Not those of a *.

  // Of a scene with each value of the grid, so they cover every input. A mistyped value throws.
  [[nodiscard]] Words fingerprints() const;

 private:
  struct Axis {
    enum class Kind { option, body, clone, shard };
    Kind kind;
    std::string name;
    std::size_t size;
    Words listed{};  // If it is empty, the values count up from `first`.
    std::uint64_t first = 0;
  };

  static Axis read_seeds(const std::string& text);
  static Axis read_grid(const std::string& text);
  void add(Axis axis);
  [[nodiscard]] SceneSource source(const Arguments& own, bool is_shared) const;

  const Arguments& arguments_;
  std::optional<Settings> begun_;
  std::vector<Axis> axes_;
  std::size_t size_ = 1;
  mutable std::recursive_mutex loading_;
  mutable std::shared_ptr<const Scene> shared_;  // While no axis is an option.
  mutable std::vector<Body> clones_;             // From a covariance, beside that scene.
  mutable std::string cloned_name_;
};

}  // namespace orrery::cli
