// Coordinates in the window.
#pragma once

#include <cmath>

namespace orrery::client {

// The cursor moves in window coordinates and drawing is in pixels. They differ on scaled displays.
// Both count from the top left.
struct WindowPoint {
  double x = 0;
  double y = 0;
};

struct PixelPoint {
  double x = 0;
  double y = 0;
};

inline double gap(const PixelPoint& a, const PixelPoint& b) {
  return std::hypot(a.x - b.x, a.y - b.y);
}

struct Viewport {
  int width = 0;  // Pixels.
  int height = 0;
  int window_width = width;
  int window_height = height;
  double scale = 1;  // Of text, lines and markers.
  int left = 0;      // Where it lies in the window, if it is a part of that.
  int top = 0;

  [[nodiscard]] bool empty() const {
    return width <= 0 || height <= 0 || window_width <= 0 || window_height <= 0;
  }
  [[nodiscard]] PixelPoint to_pixels(const WindowPoint& point) const {
    return {point.x * width / window_width - left, point.y * height / window_height - top};
  }
  [[nodiscard]] bool contains(const PixelPoint& point) const {
    return point.x >= 0 && point.y >= 0 && point.x < width && point.y < height;
  }

  // In pixels, with its corner counted from this one's.
  [[nodiscard]] Viewport part(int x, int y, int columns, int rows) const {
    if (empty()) return *this;
    return {columns,  rows,   columns * window_width / width, rows * window_height / height, scale,
            left + x, top + y};
  }
};

}  // namespace orrery::client
