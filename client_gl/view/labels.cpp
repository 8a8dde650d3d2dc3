#include "view/labels.hpp"

#include <algorithm>
#include <array>

namespace orrery::client {

std::vector<PlacedLabel> place_labels(const std::vector<Label>& labels, const Viewport& viewport,
                                      const std::vector<Box>& panels, double line_height,
                                      const std::function<double(const std::string&)>& width_of) {
  std::vector<PlacedLabel> placed;
  const auto is_free = [&](const Box& box) {
    const Box padded{{box.corner.x - 3, box.corner.y}, box.width + 6, box.height};
    const auto covers = [&](const Label& other) { return box.overlaps({other.at, 0, 0}); };
    return box.corner.x >= 0 && box.corner.y >= 0 && box.corner.x + box.width <= viewport.width &&
           box.corner.y + box.height <= viewport.height && std::ranges::none_of(labels, covers) &&
           std::ranges::none_of(panels, [&](const Box& panel) { return box.overlaps(panel); }) &&
           std::ranges::none_of(
               placed, [&](const PlacedLabel& other) { return padded.overlaps(other.box); });
  };
  for (const Label& label : labels) {
    const auto [x, y] = label.at;
    const double width = width_of(label.text);
    // On a diagonal, since a trail would strike through a label that is level with its body.
    const double away = 0.75 * (label.clearance + (label.selected ? 7 : 2) * viewport.scale);
    const double above = y - away - 0.85 * line_height;
    for (const PixelPoint& corner : std::array<PixelPoint, 4>{{{x + away, above},
                                                               {x - away - width, above},
                                                               {x + away, y + away},
                                                               {x - away - width, y + away}}}) {
      if (!is_free({corner, width, line_height})) continue;
      placed.push_back({&label, {corner, width, line_height}});
      break;
    }
  }
  return placed;
}

}  // namespace orrery::client
