// The core and the lessons speak English, since their words are stored in archives and compared.
// Here such a sentence is matched to the template that made it, and told again in the language.
#pragma once

#include <string>
#include <vector>

namespace orrery::client {

enum class Speaker { core, lesson };

struct Retelling {
  std::string text;
  std::vector<std::string> unknown{};  // The parts that no template made, which stay as they are.
};

Retelling retell(const std::string& english, Speaker speaker);

inline std::string retold(const std::string& english, Speaker speaker = Speaker::core) {
  return retell(english, speaker).text;
}

// The English words that a built-in lesson listens for, in place of the language's.
std::string plain_answer(const std::string& typed);

}  // namespace orrery::client
