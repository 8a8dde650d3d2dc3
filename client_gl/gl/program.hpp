#pragma once

#include <glm/glm.hpp>
#include <map>
#include <string>
#include <vector>

#include "gl/objects.hpp"

namespace orrery::client::gl {

// GL ignores a wrong uniform silently. Here one that does not exist, or one that is not set before
// each draw, throws std::logic_error.
class Program {
 public:
  // Each stage is the compiled-in files of these names, joined.
  Program(const std::string& vertex, const std::vector<std::string>& fragment);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() { glDeleteProgram(id_); }

  Program& use();
  Program& set(std::string_view name, int value);
  Program& set(std::string_view name, float value);
  Program& set(std::string_view name, const glm::vec2& value);
  Program& set(std::string_view name, const glm::vec3& value);
  Program& set(std::string_view name, const glm::vec4& value) {
    return set(name, std::span(&value, 1));
  }
  Program& set(std::string_view name, std::span<const glm::vec4> values);
  Program& set(std::string_view name, const glm::mat3& value);
  Program& set(std::string_view name, const Texture& texture);

  void draw(GLenum mode, std::size_t vertices, std::size_t instances = 1);

 private:
  struct Uniform {
    GLint location = 0;
    bool is_set = false;
  };

  GLint locate(std::string_view name);

  GLuint id_ = glCreateProgram();
  std::string name_;
  std::map<std::string, Uniform, std::less<>> uniforms_;
  GLint texture_units_ = 0;
};

}  // namespace orrery::client::gl
