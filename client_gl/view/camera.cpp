#include "view/camera.hpp"

namespace orrery::client {
namespace {

constexpr double easing_seconds = 0.09;
constexpr double flight_easing_seconds = 0.4;
constexpr double least_height = 1.05;  // Radii.
constexpr double boldness = 2;         // Van Wijk and Nuij's rho squared.

}  // namespace

void Camera::update(double seconds, const Vec3& target, const Basis& frame, double radius) {
  target_ = target;
  frame_ = frame;
  wanted_distance_ = std::max(wanted_distance_, least_height * radius);
  const double share = -std::expm1(-seconds / (flight_ ? flight_easing_seconds : easing_seconds));
  yaw_ = std::lerp(yaw_, wanted_yaw_, share);
  pitch_ = std::lerp(pitch_, wanted_pitch_, share);
  if (flight_) {
    flight_->progress = std::min(flight_->progress + seconds / flight_->seconds, 1.0);
    place_in_flight(*flight_);
    if (flight_->progress == 1) flight_.reset();
  } else {
    distance_ *= std::pow(wanted_distance_ / distance_, share);
    distance_ = std::max(distance_, least_height * radius);
  }
}

void Camera::arrive() {
  flight_.reset();
  slack_ = {};
  yaw_ = wanted_yaw_;
  pitch_ = wanted_pitch_;
  distance_ = wanted_distance_;
}

void Camera::turn_by(double left, double up) {
  wanted_yaw_ -= left;
  wanted_pitch_ = std::clamp(wanted_pitch_ + up, -turn / 4, turn / 4);
}

void Camera::look_from(const Vec3& direction) {
  const Vec3 local = frame_.to_local(direction);
  wanted_yaw_ = yaw_ + std::remainder(std::atan2(local.y, local.x) - yaw_, turn);
  wanted_pitch_ = std::atan2(local.z, std::hypot(local.x, local.y));
}

void Camera::zoom_to(double distance) {
  wanted_distance_ = std::clamp(distance, nearest, farthest);
}

void Camera::pan_by(double right, double up) {
  pan_ = pan_ + distance_ * frame_.to_local(axes().to_world({right, up, 0}));
}

// Van Wijk and Nuij (2003), "Smooth and efficient zooming and panning".
void Camera::fly_to(const Vec3& target, double distance) {
  slack_ = (target_ - target) + frame_.to_world(pan_) + slack_;
  target_ = target;
  pan_ = {};
  zoom_to(distance);
  const double from = distance_;
  const double to = wanted_distance_;
  const double across = std::max(boldness * norm(slack_), 1e-6 * std::min(from, to));
  const double first = -std::asinh((to * to - from * from + across * across) / (2 * from * across));
  const double last = -std::asinh((to * to - from * from - across * across) / (2 * to * across));
  flight_ = {unit(slack_), first, last, from * std::cosh(first),
             std::min(0.5 + 0.12 * (last - first), 3.0)};
}

// What is left of the way is found directly, since a difference would lose the last kilometres.
void Camera::place_in_flight(const Flight& flight) {
  const double r = std::lerp(flight.first, flight.last, ramp(0, 1, flight.progress));
  distance_ = flight.waist / std::cosh(r);
  slack_ =
      distance_ * std::sinh(flight.last - r) / (boldness * std::cosh(flight.last)) * flight.heading;
}

void Camera::reframe(const Basis& frame) {
  const Vec3 back = axes().z;
  pan_ = frame.to_local(frame_.to_world(pan_));
  frame_ = frame;
  look_from(back);
  yaw_ = wanted_yaw_;
  pitch_ = wanted_pitch_;
}

Basis Camera::axes() const {
  const Vec3 back = frame_.to_world(toward(yaw_, pitch_));
  const Vec3 right = frame_.to_world(toward(yaw_ + turn / 4, 0));
  return {right, cross(back, right), back};
}

Eye Camera::eye(const Viewport& viewport) const {
  return {target_ + (frame_.to_world(pan_) + slack_), distance_ * axes().z, axes(), viewport};
}

}  // namespace orrery::client
