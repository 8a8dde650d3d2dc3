#include "app/viewpoint.hpp"

#include "assets/figures.hpp"
#include "assets/rings.hpp"

namespace orrery::client {
namespace {

constexpr double first_field = 70 * degree;  // On the ground.
constexpr double first_elevation = 22;
constexpr double zoom_per_notch = 1.25;

// A body that holds most of the mass.
std::optional<std::size_t> central_body(const Roster& roster) {
  if (roster.featured.empty() || roster.masses[roster.featured[0]] < 0.8 * roster.total_mass)
    return std::nullopt;
  return roster.featured[0];
}

double overview_distance(const Roster& roster) {
  return roster.spread > 0 ? 3.4 * roster.spread : 1;
}

double close_distance(const Moment& moment, std::size_t index) {
  const Roster& roster = moment.roster();
  if (const auto rings = rings_of(roster.names[index]))
    return 2.5 * rings->outer * roster.radii[index];
  if (roster.radii[index] > 0) return 3.9 * roster.radii[index];
  const auto anchor = roster.anchor_of(index);
  return anchor ? norm(moment.position(index) - moment.position(*anchor)) / 2
                : overview_distance(roster) / 4;
}

// The direction from which a body and its rings are seen in the light. Empty if nothing lights it.
std::optional<Vec3> lit_side(const Moment& moment, std::size_t index) {
  const Roster& roster = moment.roster();
  if (!roster.light || roster.light == index) return std::nullopt;
  const Vec3 light = unit(moment.position(*roster.light) - moment.position(index));
  Vec3 up{0, 0, 1};
  if (rings_of(roster.names[index])) {
    up = pose_of(roster.names[index], moment.date()).axes.z;
    if (dot(up, light) < 0) up = -1 * up;
  }
  const Vec3 aside = unit(cross(up, light));
  return Basis{cross(aside, up), aside, up}.to_world(toward(42 * degree, 18 * degree));
}

}  // namespace

Viewpoint::Viewpoint(const Player& player) : player_(&player) {
  overview();
  camera.arrive();
}

Viewpoint::Viewpoint(const Viewpoint& other, const Player& player) : Viewpoint(other) {
  player_ = &player;
  const auto same = [&](std::optional<BodyId> body) {
    const auto there = other.roster().index_of(body);
    const auto here = there ? roster().index_named(other.roster().names[*there]) : std::nullopt;
    return here ? std::optional(roster().ids[*here]) : std::nullopt;
  };
  for (auto* body : {&selected_, &followed_, &craft}) *body = same(*body);
  if (stance_) stance_->target = same(stance_->target);
  if (frame_) {
    const auto first = same(frame_->first);
    const auto second = same(frame_->second);
    frame_ = first && second ? std::optional(Pair{*first, *second}) : std::nullopt;
  }
  update(0);
  camera.arrive();
}

void Viewpoint::update(double seconds) {
  const auto body = followed();
  last_focus_ = focus().position;
  if (!std::exchange(followed_is_there_, body || !followed_) && body) {
    camera.fly_to(last_focus_, camera.wanted_distance());
  }
  camera.update(seconds, last_focus_, axes(), body ? roster().radii[*body] : 0);
  if (!stance_ || stance_->level == overlays[Layer::horizon]) return;
  if (const auto ground = footing()) {
    const Vec3 ahead = gaze(*ground);
    stance_->level = overlays[Layer::horizon];
    stance_->aim = mount(*ground).to_local(ahead);
  }
}

void Viewpoint::hand_over(const Event& event) {
  if (event.kind == Event::Kind::crash && event.body == followed_) followed_ = event.other;
  if (event.kind != Event::Kind::merge) return;
  if (event.other == selected_) selected_ = event.body;
  if (event.other == followed_) leave_ground(), followed_ = event.body;
}

void Viewpoint::follow(std::optional<BodyId> body, double distance) {
  leave_ground();
  followed_ = body;
  camera.fly_to(focus().position, distance);
}

void Viewpoint::follow(BodyId body) {
  const Moment moment = player_->moment();
  const auto i = moment.roster().index_of(body);
  follow(body, std::max(camera.wanted_distance(),
                        i && moment.roster().radii[*i] > 0 ? close_distance(moment, *i) : 0));
}

void Viewpoint::approach(BodyId body) {
  const Moment moment = player_->moment();
  const auto i = moment.roster().index_of(body);
  if (!i) return;
  follow(body, close_distance(moment, *i));
  if (const auto side = lit_side(moment, *i)) camera.look_from(*side);
}

void Viewpoint::overview() {
  const Moment moment = player_->moment();
  const Roster& roster = moment.roster();
  if (const auto turning = moment.frame(frame())) {
    follow(std::nullopt, 4.2 * turning->separation);
    camera.look_from(turning->axes.to_world(toward(-turn / 4, 65 * degree)));
    return;
  }
  const View& view = player_->scene().view;
  const auto centre = central_body(roster);
  follow(centre ? std::optional(roster.ids[*centre]) : std::nullopt,
         view.distance > 0 && view.follow.empty() ? view.distance : overview_distance(roster));
  camera.look_from(toward(-turn / 4, 27 * degree));
}

// The height above the ground is what scales, so that a surface is neared gently.
void Viewpoint::zoom(double notches) {
  const double factor = std::pow(zoom_per_notch, -notches);
  if (footing()) return set_field(factor * field_.value_or(first_field));
  const auto body = followed();
  const double radius = body ? roster().radii[*body] : 0;
  camera.zoom_to(radius + (camera.wanted_distance() - radius) * factor);
}

void Viewpoint::turn_by(double left, double up) {
  const auto ground = footing();
  if (!ground || !stance_) return camera.turn_by(-left, -up);
  const Vec3 aim = mount(*ground).to_local(gaze(*ground));
  const double height = std::atan2(aim.z, std::hypot(aim.x, aim.y)) + up;
  stance_->aim =
      toward(std::atan2(aim.y, aim.x) + left, std::clamp(height, -89.99 * degree, 89.99 * degree));
  stance_->target.reset();
}

void Viewpoint::pan_by(double right, double up) {
  const auto ground = footing();
  if (!ground) return camera.pan_by(right, up);
  const double slant = norm(cross(gaze(*ground), mount(*ground).z));  // Meridians meet overhead.
  turn_by(-right / std::max(slant, 0.2), up);
}

void Viewpoint::set_field(double angle) {
  field_ = std::clamp(angle, narrowest_field, widest_field);
}

void Viewpoint::turn_with(const std::optional<Pair>& pair) {
  frame_ = pair;
  camera.reframe(axes());
  if (pair) overview();
}

void Viewpoint::leave_ground() {
  if (!stance_) return;
  if (const auto ground = footing()) {
    camera.zoom_to(3.9 * norm(ground->offset));
    camera.look_from(ground->horizon.z);
    camera.arrive();
  }
  stance_.reset();
  field_.reset();
}

void Viewpoint::stand(BodyId body, const Site& site, std::string title) {
  if (stance_ && followed_ == body) {
    stance_->site = site;
    stance_->title = std::move(title);
    return;
  }
  follow(body);
  stance_ = {.site = site, .title = std::move(title), .level = overlays[Layer::horizon]};
  field_ = first_field;
  look_toward({site.lat_deg < 0 ? 0.0 : 180.0, first_elevation});
}

void Viewpoint::look_at(BodyId body) {
  if (stance_) stance_->target = selected_ = body;
}

void Viewpoint::look_toward(const Bearing& bearing) {
  const auto ground = footing();
  if (!ground || !stance_) return;
  const Vec3 local = toward((90 - bearing.azimuth) * degree,
                            std::clamp(bearing.elevation, -89.99, 89.99) * degree);
  stance_->aim = mount(*ground).to_local(ground->horizon.to_world(local));
  stance_->target.reset();
}

Motion Viewpoint::focus() const {
  const Moment moment = player_->moment();
  if (const auto i = followed()) return moment.motion(*i);
  if (followed_) return {last_focus_, {}};
  const auto turning = moment.frame(frame());
  return turning ? turning->origin : Motion{};
}

Basis Viewpoint::axes() const {
  const auto turning = player_->moment().frame(frame());
  return turning ? turning->axes : Basis{};
}

std::optional<Footing> Viewpoint::footing_at(const Date& date) const {
  const auto body = followed();
  if (!stance_ || !body || roster().radii[*body] == 0) return std::nullopt;
  return footing_of(player_->moment(), *body, stance_->site, date);
}

Moment Viewpoint::seen() const {
  const auto ground = footing();
  return ground ? seen_from(player_->moment(), *ground) : player_->moment();
}

Vec3 Viewpoint::gaze(const Footing& footing) const {
  if (const auto target = looked_at()) return unit(sight_of(player_->moment(), footing, *target));
  return stance_ ? mount(footing).to_world(stance_->aim) : Vec3{};
}

Eye Viewpoint::eye(const Viewport& viewport) const {
  Eye eye = camera.eye(viewport);
  eye.field = field_;
  const auto ground = footing();
  if (!ground) return eye;
  const Vec3 back = -1 * gaze(*ground);
  const Vec3 aside = unit(cross(mount(*ground).z, back));
  const Vec3 right = norm(aside) > 0 ? aside : mount(*ground).x;
  return {player_->moment().position(ground->body),
          ground->offset,
          {right, cross(back, right), back},
          viewport,
          field_};
}

}  // namespace orrery::client
