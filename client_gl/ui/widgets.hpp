// Users' text goes only through `text` and the like, never into an ImGui label or format.
#pragma once

#include <boost/core/noncopyable.hpp>
#include <string>

#include "ui/theme.hpp"
#include "view/readouts.hpp"

namespace orrery::client::ui {

inline ImVec2 operator+(ImVec2 a, ImVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline ImVec2 operator-(ImVec2 a, ImVec2 b) { return {a.x - b.x, a.y - b.y}; }
inline ImVec2 operator*(float s, ImVec2 a) { return {s * a.x, s * a.y}; }

// Panels stack down it from `top`.
struct Column {
  float left;
  float top;
  float width;
  float bottom;
};

// A window as tall as its contents, open for as long as this lives.
class Panel : boost::noncopyable {
 public:
  Panel(const char* id, Column& column);
  Panel(const char* id, ImVec2 at, ImVec2 pivot, float width,
        ImGuiWindowFlags flags = 0);  // 0 fits the width too.
  ~Panel();

  static bool title(const std::string& title);  // Returns whether its cross was clicked.

 private:
  Column* column_ = nullptr;
};

void text(const std::string& words, ImU32 colour = text_colour, Font font = Font::plain);
void paragraph(std::string words, ImU32 colour = dim_colour, Font font = Font::plain);
inline void remark(const std::string& words) { paragraph(words, dim_colour, Font::small); }
void right_text(const std::string& words, ImU32 colour,
                Font font = Font::plain);  // On the same line.
void facts(const char* id, const Facts& rows);
void tip(const std::string& words);  // For the last item.

std::string elided(const std::string& words, float room);  // Cut short to fit, and printable.

bool button(const std::string& label, float width = 0);
bool toggle_button(const std::string& label, bool on);
float button_width(const std::string& label);

// A row that can be clicked, with a dot of this colour.
bool row(int id, const std::string& words, ImU32 dot, bool selected);

// Returns true on Enter. A width of zero fills the line.
bool field(const char* id, const std::string& hint, std::string& value, float width = 0);

// It fills the line, and shows `words`. Returns whether it has moved.
bool slider(const char* id, double& value, double least, double most, const std::string& words);

enum class Icon { play, pause, earlier, later, slower, faster, reverse, close };
bool icon_button(Icon icon, const std::string& help, bool on = false);

}  // namespace orrery::client::ui
