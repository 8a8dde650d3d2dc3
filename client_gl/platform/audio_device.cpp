#include "platform/audio_device.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace orrery::client {

// With no sound card, ALSA writes a page of complaints to standard error.
AudioDevice::AudioDevice() {
  const int kept = dup(STDERR_FILENO);
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  dup2(nowhere, STDERR_FILENO);
  device_ = alcOpenDevice(nullptr);
  if (device_ != nullptr) context_ = alcCreateContext(device_, nullptr);
  if (context_ != nullptr) alcMakeContextCurrent(context_);
  dup2(kept, STDERR_FILENO);
  close(nowhere);
  close(kept);
}

AudioDevice::~AudioDevice() {
  if (context_ != nullptr) {
    alcMakeContextCurrent(nullptr);
    alcDestroyContext(context_);
  }
  if (device_ != nullptr) alcCloseDevice(device_);
}

}  // namespace orrery::client
