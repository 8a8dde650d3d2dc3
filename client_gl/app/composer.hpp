// From a viewpoint to the picture that is drawn.
#pragma once

#include "app/editing.hpp"
#include "app/latest.hpp"
#include "app/spawner.hpp"
#include "orrery/internal/tree_check.hpp"
#include "play/prediction.hpp"
#include "play/sky_track.hpp"
#include "play/verlet_step.hpp"

namespace orrery::client {

// What the user is trying out, and has not yet done.
struct Sketch {
  std::optional<Spawner::Draft> draft{};
  std::optional<Tweak> tweak{};
  std::optional<double> knob{};  // The share of its travel, if a lesson lets the tweak be dragged.
  bool step = false;             // The selected body's next one is taken apart.
};

// Composes the picture of one viewpoint. Overlays that need physics of their own are worked out
// beside the frames, unless it is told to wait for them.
class Composer {
 public:
  const Picture& compose(const Visit& visit, const Viewpoint& view, const Sketch& sketch,
                         const Viewport& viewport, bool wait);

  [[nodiscard]] const Picture& picture() const { return picture_; }
  [[nodiscard]] const Prediction& prediction() const {
    return in_flight_ ? flight_.value() : prediction_.value();
  }
  [[nodiscard]] const std::optional<VerletStep>& step() const { return step_.value(); }

  bool safe_colours = false;

 private:
  using SegmentPointer = std::shared_ptr<const Segment>;

  void clear();
  Moment coloured(const Moment& moment, const Viewpoint& view);
  void draw_space(const Visit& visit, const Viewpoint& view, const Moment& moment,
                  const Sketch& sketch);
  void draw_sky(const Viewpoint& view, const Moment& moment, const Footing& footing);
  void draw_diagrams(const Viewpoint& view, const Moment& moment);
  void draw_ahead(const Visit& visit, const Viewpoint& view, const Sketch& sketch);
  void draw_flight(const Visit& visit, const Viewpoint& view, std::size_t craft);
  void draw_step(const Moment& moment, std::optional<std::size_t> index);
  void draw_tree(const Moment& moment, bool wanted);

  Picture picture_;
  bool wait_ = false;  // For this picture.
  Latest<
      std::tuple<SegmentPointer, std::optional<std::size_t>, Motion, double, std::optional<Pair>>,
      Prediction>
      prediction_;
  Latest<std::tuple<Subject, std::string, std::int64_t>, Prediction> flight_;
  std::shared_ptr<const Log> flight_log_;
  bool in_flight_ = false;
  Latest<std::pair<SegmentPointer, BodyId>, std::optional<VerletStep>> step_;
  Latest<SegmentPointer, std::vector<TreeCell>> cells_;
  Latest<std::pair<SegmentPointer, Property>, Colouring> colouring_;
  Latest<std::tuple<std::shared_ptr<const Roster>, std::size_t, std::size_t, double>, SkyTrack>
      track_;
};

}  // namespace orrery::client
