// Puts into words what the eye would see.
#pragma once

#include <string>
#include <vector>

#include "app/visit.hpp"

namespace orrery::client {

std::string field_text(const Viewpoint& view);  // How much of the sky it takes in.

// "Mars, 2.4 au away, ahead and to the left", from where the camera will come to rest.
std::string place_text(const Visit& visit, std::size_t index);

std::string clock_text(const Player& player);  // "paused, 1 d/s backward"

// Notices changes of the selection and the clock, whoever has made them.
class Narrator {
 public:
  std::vector<std::string> observe(const Visit& visit);
  void take_as_known(const Visit& visit);  // The clock.

 private:
  std::optional<BodyId> selected_;
  std::string clock_;
  std::optional<Stamp> stamp_;
  bool paused_ = false;
  bool travelled_ = false;
  bool told_wait_ = false;
};

}  // namespace orrery::client
