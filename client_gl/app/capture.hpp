// Pictures and films that the user asks for.
#pragma once

#include <functional>
#include <memory>
#include <ostream>
#include <string>

#include "app/film.hpp"

namespace orrery::client {

void write_png(std::ostream& out, const Image& image);

// It says when it wants a frame, and whatever draws hands it one. No file that exists is replaced,
// and an empty name is the first free one. Strings are for the user. Each function throws
// InputError.
class Capture {
 public:
  void ask_for_picture(const std::string& name);
  void start_film(const std::string& name);
  std::string stop_film();

  // Of the seconds that a frame took, those that are to pass. A film misses none of them.
  double pass(double seconds);

  [[nodiscard]] bool wants_picture() const { return !picture_.empty(); }
  [[nodiscard]] bool wants_frame() const { return wants_picture() || (is_filming() && due_ >= 1); }
  [[nodiscard]] bool is_filming() const { return !film_name_.empty(); }
  std::string take(const Image& image);

  std::function<std::unique_ptr<Film>(const std::string& path, int width, int height)> encoder;

 private:
  std::string picture_;
  std::string film_name_;
  std::unique_ptr<Film> film_;  // From its first frame on.
  std::pair<int, int> film_size_;
  double due_ = 0;  // Frames.
};

}  // namespace orrery::client
