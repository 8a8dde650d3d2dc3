// Encodes films with the program ffmpeg.
#pragma once

#include <memory>
#include <string>

#include "app/film.hpp"

namespace orrery::client {

std::unique_ptr<Film> start_ffmpeg(const std::string& path, int width,
                                   int height);  // Throws InputError.

}  // namespace orrery::client
