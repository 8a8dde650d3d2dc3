#include "gl/objects.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "orrery/error.hpp"

namespace orrery::client::gl {
namespace {

void set_sampling(GLint shrinking, GLint sideways) {
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, shrinking);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, sideways);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

}  // namespace

Texture::Texture(int width, int height, GLint format) {
  GLint most = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
  if (std::max(width, height) > most) {
    throw InputError(fmt::format("this OpenGL draws at most {} pixels a side", most));
  }
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  set_sampling(GL_LINEAR, GL_CLAMP_TO_EDGE);
}

Texture::Texture(const Image& image, GLint format) {
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexImage2D(GL_TEXTURE_2D, 0, format, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               image.cells.data());
  glGenerateMipmap(GL_TEXTURE_2D);
  set_sampling(GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT);
}

Target::Target(int width, int height, GLint format, bool with_depth)
    : width_(width), height_(height), colour_(width, height, format) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colour_.id(), 0);
  if (with_depth) {
    glBindRenderbuffer(GL_RENDERBUFFER, depth_);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT32F, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_);
  }
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw InputError(fmt::format("OpenGL cannot make a picture of {}x{} pixels", width, height));
  }
}

void Target::bind() const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glViewport(0, 0, width_, height_);
}

Image read_pixels(int width, int height) {
  Image image(width, height);
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image.cells.data());
  for (int y = 0; y < height / 2; ++y) {
    std::swap_ranges(&image.at(0, y), &image.at(0, y) + width, &image.at(0, height - 1 - y));
  }
  return image;
}

void VertexArray::attach(const Buffer& buffer, GLsizei stride,
                         std::initializer_list<Attribute> attributes, bool per_instance) {
  bind();
  glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
  for (const auto& [location, count, type, offset] : attributes) {
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer.
    const void* start = reinterpret_cast<const void*>(offset);
    glVertexAttribPointer(location, count, type, type == GL_UNSIGNED_BYTE ? GL_TRUE : GL_FALSE,
                          stride, start);
    glVertexAttribDivisor(location, per_instance ? 1 : 0);
  }
}

}  // namespace orrery::client::gl
