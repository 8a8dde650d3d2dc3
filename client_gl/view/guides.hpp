// Overlays that explain the physics.
#pragma once

#include "orrery/internal/tree_check.hpp"
#include "play/verlet_step.hpp"
#include "view/picture.hpp"

namespace orrery::client {

inline constexpr Colour velocity_colour{96, 190, 255};
inline constexpr Colour force_colour{255, 150, 90};

void draw_barycentres(Picture& picture, const Moment& moment);
void draw_cells(Picture& picture, const std::vector<TreeCell>& cells);
void draw_lagrange_points(Picture& picture, const TurningFrame& frame);
void draw_arrows(Picture& picture, const Moment& moment, const VerletStep& step);

// Rings at round distances, in the plane of x and y.
void draw_plane_grid(Picture& picture, const Vec3& centre, const Basis& axes);

// A knob on a line from a body, at a share of its travel.
void draw_handle(Picture& picture, const Vec3& position, const Vec3& way, double share);

// A body that is being placed, with the plane that it is on and the drag that throws it.
void draw_draft(Picture& picture, const Vec3& position, const Vec3& foot, const Vec3& drag);

}  // namespace orrery::client
