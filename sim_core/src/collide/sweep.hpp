// Finds and orders the contacts of one span, before the span is integrated.
//
// A merged body follows the centre of mass of the two arcs, which their mutual pull does not move.
// So the span need not be split, and gravity is not evaluated again, however many merges it has.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "collide/axis_order.hpp"
#include "collide/boxes.hpp"
#include "state/bodies.hpp"
#include "state/path.hpp"

namespace orrery {

// A massive body from one merge to the next. Times are fractions of the span.
struct Track {
  Arc arc;
  double mass = 0;
  double radius = 0;
  std::size_t body = 0;  // Index of the massive body whose id it bears.
  double begin = 0;
};

struct Merge {
  Track result;  // Begins at the contact.
  std::size_t gone = 0;
  double speed = 0;
};

// A massless body meets a massive one.
struct Impact {
  double when = 0;
  std::size_t target = 0;  // Index of the massive body.
  double speed = 0;
};

class Sweep {
 public:
  explicit Sweep(Simd simd) : massive_boxes_(simd), massless_boxes_(simd) {}

  // Starts a span. The bodies must stay as they are while the sweep is in use.
  void begin(const Bodies& massive, const Path& path, double span) {
    massive_ = &massive;
    path_ = path;
    span_ = span;
    merges_.clear();
    fates_.clear();
  }

  // Readies the broad phase, which merge_massive and find_impacts need.
  void bound_massive();

  // Resolves contacts in order of time, then of ids, until none is left.
  void merge_massive();
  [[nodiscard]] std::span<const Merge> merges() const { return merges_; }

  // After merge_massive: calls `found` with each massless body's first impact.
  void find_impacts(const Bodies& massless, const Path& path,
                    FunctionRef<void(std::size_t, const Impact&)> found);
  [[nodiscard]] std::optional<Impact> first_impact(const Arc& arc, double radius,
                                                   double from) const;

  // The track that holds a massive body, or what it has become part of, at a moment.
  [[nodiscard]] Track track_at(std::size_t body, double when) const;

 private:
  // Tracks are numbered: first the bodies as the span finds them, then the merges' results.
  struct Fate {
    double end = 1;
    std::size_t successor = 0;  // Zero if it lasts.
  };
  struct Contact {
    double when;
    std::size_t low_body, high_body;
    std::size_t a, b;  // Tracks.
  };
  struct Hit {
    std::size_t body;
    Impact impact;
  };

  [[nodiscard]] std::size_t track_count() const { return massive_->size() + merges_.size(); }
  [[nodiscard]] Track track(std::size_t number) const;
  [[nodiscard]] Fate fate(std::size_t number) const;
  [[nodiscard]] std::size_t latest(std::size_t number) const;
  [[nodiscard]] std::optional<Impact> impact_on(std::size_t number, const Arc& arc, double radius,
                                                double from) const;
  void test_pair(std::size_t a, std::size_t b);
  void test_new_track(std::size_t number);
  void merge(std::size_t a, std::size_t b, double when);

  const Bodies* massive_ = nullptr;
  Path path_{};
  double span_ = 0;
  bool massive_have_size_ = false;
  Boxes massive_boxes_;
  Boxes massless_boxes_;
  AxisOrder order_;
  std::vector<Contact> contacts_;  // A heap, earliest on top.
  std::vector<Merge> merges_;
  std::vector<Fate> fates_;  // Empty until the first merge.
  std::vector<Hit> hits_;
};

}  // namespace orrery
