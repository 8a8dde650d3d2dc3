#include "gl/loader.hpp"

#include <fmt/core.h>
#include <glad/gl.h>

#include <utility>

namespace orrery::client::gl {

bool load(Function (*find)(const char*)) { return gladLoadGL(find) >= GLAD_MAKE_VERSION(3, 3); }

Complaints::Complaints() {
  if (GLAD_GL_KHR_debug == 0) return;
  glEnable(GL_DEBUG_OUTPUT);
  glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
  glDebugMessageCallback(
      [](GLenum, GLenum type, GLuint, GLenum, GLsizei, const GLchar* text, const void* messages) {
        if (type != GL_DEBUG_TYPE_ERROR && type != GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR) return;
        static_cast<std::vector<std::string>*>(const_cast<void*>(messages))->emplace_back(text);
      },
      &messages_);
}

Complaints::~Complaints() {
  if (GLAD_GL_KHR_debug != 0) glDebugMessageCallback(nullptr, nullptr);
}

std::vector<std::string> Complaints::take() {
  if (const GLenum error = glGetError(); error != GL_NO_ERROR && messages_.empty()) {
    messages_.push_back(fmt::format("error {:#x}", error));
  }
  return std::exchange(messages_, {});
}

}  // namespace orrery::client::gl
