// A film that is being written.
#pragma once

#include <boost/core/noncopyable.hpp>

#include "assets/image.hpp"

namespace orrery::client {

// Its frames are all of one size. Each function throws InputError.
class Film : boost::noncopyable {
 public:
  static constexpr int frames_per_second = 30;

  virtual ~Film() = default;
  virtual void add(const Image& image) = 0;
  virtual void finish() = 0;
};

}  // namespace orrery::client
