#pragma once

#include <AL/alc.h>

namespace orrery::client {

// The default device, with a current OpenAL context, if there is one.
class AudioDevice {
 public:
  AudioDevice();
  AudioDevice(const AudioDevice&) = delete;
  AudioDevice& operator=(const AudioDevice&) = delete;
  ~AudioDevice();

  [[nodiscard]] bool works() const { return context_ != nullptr; }

 private:
  ALCdevice* device_ = nullptr;
  ALCcontext* context_ = nullptr;
};

}  // namespace orrery::client
