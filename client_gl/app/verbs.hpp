// The command language, which the keys, the palette, the terminal and --do share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/app.hpp"

namespace orrery::client {

struct Verb {
  std::string_view name;
  std::string_view operands;  // In brackets if they may be left out.
  std::string_view help;
  std::string (*run)(App& app, const std::string& operands);  // Returns the answer, if any.
};

std::vector<Verb> time_verbs();
std::vector<Verb> view_verbs();
std::vector<Verb> edit_verbs();
std::vector<Verb> craft_verbs();
std::vector<Verb> scene_verbs();
const std::vector<Verb>& all_verbs();

// Carries out one line, and tells the answer. Throws InputError.
void perform(App& app, const std::string& line);

// The same for a script's line, which may change the view and the pace and nothing else.
void take_cue(App& app, const std::string& line);

// Calls the task, and tells what is wrong with it in place of throwing. Returns whether it worked.
bool attempt(App& app, const std::function<void()>& task);

// The body of this name or, with no name, the selected one. Throws InputError.
BodyId body_named(const App& app, const std::string& name);
std::string name_of_body(const App& app, BodyId body);

// Splits at the last `count` - 1 commas, and trims. Throws an InputError that shows `form`.
std::vector<std::string> split_operands(std::string text, std::size_t count, std::string_view form);

std::string status_line(const App& app);  // The date, the speed and the followed body.

}  // namespace orrery::client
