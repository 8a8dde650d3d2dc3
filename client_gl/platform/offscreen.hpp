#pragma once

namespace orrery::client {

// A GL 3.3 context with no window and no display, current for as long as this lives.
class OffscreenContext {
 public:
  OffscreenContext();  // Throws InputError.
  OffscreenContext(const OffscreenContext&) = delete;
  OffscreenContext& operator=(const OffscreenContext&) = delete;
  ~OffscreenContext();

 private:
  void* display_ = nullptr;
};

}  // namespace orrery::client
