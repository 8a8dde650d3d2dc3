#include "app/capture.hpp"

#include <fmt/format.h>
#include <stb_image_write.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <filesystem>
#include <glm/ext/vector_uint3_sized.hpp>

#include "orrery/error.hpp"
#include "orrery/internal/output_files.hpp"
#include "words/language.hpp"

namespace orrery::client {
namespace {

// With the first of the endings, if it has none.
std::string new_file(std::string name, const std::vector<std::string>& endings) {
  std::error_code ignored;  // Writing reports it.
  const auto exists = [&](const std::string& path) {
    return std::filesystem::exists(std::filesystem::symlink_status(path, ignored));
  };
  for (int k = 1; name.empty(); ++k) {
    if (std::string tried = fmt::format("orrery-{}{}", k, endings[0]); !exists(tried))
      name = std::move(tried);
  }
  const std::string ending = boost::to_lower_copy(std::filesystem::path(name).extension().string());
  if (ending.empty()) name += endings[0];
  if (!ending.empty() && std::ranges::count(endings, ending) == 0)
    throw InputError(tr("the name must end in {}", fmt::join(endings, ", ")));
  if (exists(name)) throw InputError(tr("{} exists; choose another name", name));
  OutputFiles({}).open(name, Output::original);  // So that a bad path is known now.
  return name;
}

}  // namespace

void write_png(std::ostream& out, const Image& image) {
  std::vector<glm::u8vec3> pixels(image.cells.begin(), image.cells.end());
  const auto write = [](void* stream, void* bytes, int size) {
    static_cast<std::ostream*>(stream)->write(static_cast<char*>(bytes), size);
  };
  if (stbi_write_png_to_func(write, &out, image.width, image.height, 3, pixels.data(), 0) == 0)
    throw std::bad_alloc();
}

void Capture::ask_for_picture(const std::string& name) { picture_ = new_file(name, {".png"}); }

void Capture::start_film(const std::string& name) {
  film_name_ = new_file(name, {".mp4", ".webm", ".mkv", ".mov", ".gif"});
  due_ = 1;
}

std::string Capture::stop_film() {
  const std::string name = std::exchange(film_name_, "");
  const auto film = std::move(film_);
  if (!film) return "";
  film->finish();
  return tr("Saved {}", name);
}

double Capture::pass(double seconds) {
  if (!is_filming()) return seconds;
  const double frames = std::min(seconds * Film::frames_per_second, 1.0);
  due_ += frames;
  return frames / Film::frames_per_second;
}

std::string Capture::take(const Image& image) {
  if (wants_picture()) {
    const std::string name = std::exchange(picture_, "");
    OutputFiles files(Safeguard{});
    write_png(files.open(name, Output::original), image);
    files.commit();
    return tr("Saved {}", name);
  }
  const std::pair size(image.width, image.height);
  if (std::exchange(film_size_, size) != size && film_)
    return tr("The window's size has changed. {}", stop_film());
  try {
    const bool is_first = !film_;
    if (is_first) film_ = encoder(film_name_, image.width, image.height);
    film_->add(image);
    due_ = std::clamp(due_ - 1, 0.0, 1.0);
    return is_first ? tr("Recording {}", film_name_) : "";
  } catch (const InputError&) {
    film_.reset();
    film_name_.clear();
    throw;
  }
}

}  // namespace orrery::client
