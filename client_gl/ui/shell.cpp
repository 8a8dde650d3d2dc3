#include "ui/shell.hpp"

#include <backends/imgui_impl_opengl3.h>

#include <algorithm>
#include <map>
#include <utility>

#include "platform/window.hpp"
#include "ui/theme.hpp"

namespace orrery::client::ui {
namespace {

using Kind = Input::Kind;

const std::map<std::string, ImGuiKey> editing_keys{{"Tab", ImGuiKey_Tab},
                                                   {"Left", ImGuiKey_LeftArrow},
                                                   {"Right", ImGuiKey_RightArrow},
                                                   {"Up", ImGuiKey_UpArrow},
                                                   {"Down", ImGuiKey_DownArrow},
                                                   {"Home", ImGuiKey_Home},
                                                   {"End", ImGuiKey_End},
                                                   {"Delete", ImGuiKey_Delete},
                                                   {"Backspace", ImGuiKey_Backspace},
                                                   {"Enter", ImGuiKey_Enter},
                                                   {"Escape", ImGuiKey_Escape},
                                                   {"a", ImGuiKey_A},
                                                   {"c", ImGuiKey_C},
                                                   {"v", ImGuiKey_V},
                                                   {"x", ImGuiKey_X},
                                                   {"y", ImGuiKey_Y},
                                                   {"z", ImGuiKey_Z}};

// Dear ImGui 1.87 replaced its arrays of keys by events.
#if IMGUI_VERSION_NUM < 18700
void open_keyboard(ImGuiIO& io) {
  for (int key = 0; key < ImGuiKey_COUNT; ++key) io.KeyMap[key] = key;
}
void set_key(ImGuiIO& io, int key, bool down) { io.KeysDown[key] = down; }
void set_control(ImGuiIO& io, bool down) { io.KeyCtrl = down; }
void set_shift(ImGuiIO& io, bool down) { io.KeyShift = down; }
#else
void open_keyboard(ImGuiIO& io) { io.ConfigInputTrickleEventQueue = false; }
void set_key(ImGuiIO& io, int key, bool down) { io.AddKeyEvent(static_cast<ImGuiKey>(key), down); }
void set_control(ImGuiIO& io, bool down) { io.AddKeyEvent(ImGuiMod_Ctrl, down); }
void set_shift(ImGuiIO& io, bool down) { io.AddKeyEvent(ImGuiMod_Shift, down); }
#endif

Input pop(std::deque<Input>& inputs) {
  Input input = std::move(inputs.front());
  inputs.pop_front();
  return input;
}

}  // namespace

Shell::Shell(std::vector<unsigned char> font) : font_(std::move(font)) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.GetClipboardTextFn = [](void*) { return Window::clipboard(); };
  io.SetClipboardTextFn = [](void*, const char* text) { Window::set_clipboard(text); };
  open_keyboard(io);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Shell::~Shell() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

std::vector<Input> Shell::feed(const Viewport& viewport, std::deque<Input>& inputs) {
  ImGuiIO& io = ImGui::GetIO();
  std::vector<Input> fed;
  while (!inputs.empty() && inputs.front().kind != Kind::text) {
    // A panel learns that the cursor is over it a frame before it can take a click.
    if (!fed.empty() && inputs.front().kind == Kind::press) break;
    if (inputs.front().kind == Kind::pad ||
        (inputs.front().kind == Kind::key && !io.WantTextInput)) {
      fed.push_back(pop(inputs));
      break;
    }
    const Input& input = fed.emplace_back(pop(inputs));
    const PixelPoint at = viewport.to_pixels(input.at);
    io.MousePos = {static_cast<float>(at.x), static_cast<float>(at.y)};
    io.MouseWheel += static_cast<float>(input.notches);
    set_control(io, input.control);
    set_shift(io, input.shift);
    if (input.kind == Kind::move || input.kind == Kind::wheel || input.kind == Kind::drop) continue;
    if (input.kind != Kind::key) io.MouseDown[input.button] = input.kind == Kind::press;
    if (const auto key = editing_keys.find(input.key); key != editing_keys.end())
      set_key(io, held_key_.emplace(key->second), true);
    break;
  }
  return fed;
}

std::vector<Input> Shell::begin(const Viewport& viewport, double seconds, std::deque<Input>& inputs,
                                bool menu_is_open) {
  ImGuiIO& io = ImGui::GetIO();
  if (std::exchange(scale_, viewport.scale) != viewport.scale) {
    apply_theme(static_cast<float>(scale_), font_);
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
  }
  io.DisplaySize = {static_cast<float>(viewport.width), static_cast<float>(viewport.height)};
  io.DeltaTime = static_cast<float>(std::clamp(seconds, 1e-4, 0.1));
  const bool lifting = held_key_.has_value();
  if (const auto key = std::exchange(held_key_, {})) set_key(io, *key, false);
  set_control(io, false);
  std::vector<Input> inputs_left = lifting ? std::vector<Input>{} : feed(viewport, inputs);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();

  const auto is_typed = [&] { return !inputs.empty() && inputs.front().kind == Kind::text; };
  if (!lifting && inputs_left.empty()) {
    while (io.WantTextInput && is_typed()) io.AddInputCharactersUTF8(pop(inputs).key.c_str());
    while (is_typed() && (menu_is_open || inputs_left.empty())) inputs_left.push_back(pop(inputs));
  }
  std::erase_if(inputs_left, [&](const Input& input) {
    if (input.kind == Kind::key) return io.WantTextInput && editing_keys.contains(input.key);
    return io.WantCaptureMouse && (input.kind == Kind::press || input.kind == Kind::wheel);
  });
  return inputs_left;
}

void Shell::end(std::function<void()> between) {
  const auto call = [](const ImDrawList*, const ImDrawCmd* command) {
    (*static_cast<std::function<void()>*>(command->UserCallbackData))();
  };
  ImGui::GetBackgroundDrawList()->AddCallback(call, &between);
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace orrery::client::ui
