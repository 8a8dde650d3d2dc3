// Keys, the gamepad and the menus.
#include "app/input.hpp"
#include "support.hpp"

namespace orrery::client::test {
namespace {

// Keys by their names, or else text to type. Returns what was said.
std::string press(App& app, std::initializer_list<std::string> keys) {
  Controls controls;
  for (const std::string& key : keys) {
    std::vector<Input> inputs;
    if (is_on_pad(key)) {
      inputs.push_back({.kind = Input::Kind::pad, .key = key.substr(4)});
    } else if (key.size() > 1 && std::isupper(key[0]) != 0) {
      inputs.push_back({.kind = Input::Kind::key, .key = key});
    } else {
      for (const char letter : key) inputs.push_back({.kind = Input::Kind::text, .key = {letter}});
    }
    for (const Input& input : inputs) attempt(app, [&] { controls.handle(app, input); });
    app.settle();
  }
  return heard(app);
}

TEST_CASE("no two actions share a default key, and every action is a command") {
  const Keymap keys;
  for (const NamedAction& action : all_actions) {
    INFO(action.name());
    CHECK_FALSE(keys.keys(action.act).empty());
    for (const std::string& key : keys.keys(action.act)) CHECK_FALSE(keys.rival(key, action.act));
    CHECK((verb_of(action.line) != nullptr) == (action.scope != Scope::menu));
  }
}

TEST_CASE("a key has one spelling") {
  CHECK(parse_key("shift+ctrl+left") == "Ctrl+Shift+Left");
  CHECK(parse_key("ctrl++") == "Ctrl++");
  CHECK(parse_key("pad+ls-up") == "Pad+LS-Up");
  CHECK(parse_key("g") == "G");
  for (const char* wrong : {"", "Ctrl+", "F13", "Shift+G", "Ctrl+Pad+A", "Pad+Z"})
    CHECK_THROWS_AS(parse_key(wrong), InputError);
}

TEST_CASE("a key is rebound, and a conflict is reported and changes nothing") {
  const auto app = opened(load_scene("planets"));
  CHECK_THROWS_WITH(type(*app, {"bind faster J space"}), Contains("Space is taken by play-pause"));
  CHECK_THROWS_WITH(type(*app, {"bind main-menu none"}), Contains("must keep a key"));
  CHECK(app->preferences.keys == Keymap());
  type(*app, {"bind faster J Pad+Guide"});
  heard(*app);
  CHECK(press(*app, {"+"}).empty());
  CHECK_THAT(press(*app, {"j"}), Contains("10 s/s"));
  CHECK_THAT(press(*app, {"Pad+Guide"}), Contains("1 min/s"));
  type(*app, {"bind faster default"});
  CHECK(app->preferences.keys == Keymap());
}

TEST_CASE("in the menu, a key that is taken must be pressed twice") {
  const auto app = opened(load_scene("planets"));
  press(*app, {"Enter", "keys", "Enter", "faster", "Enter"});
  CHECK_THAT(press(*app, {"t"}), Contains("T is taken by trails"));
  CHECK(app->preferences.keys == Keymap());
  CHECK_THAT(press(*app, {"t"}), Contains("Faster: T, Pad+RB"));
  CHECK(app->preferences.keys.keys(Act::trails).empty());
}

TEST_CASE("menus say their items, fields and values") {
  const auto app = opened(load_scene("planets"));
  heard(*app);
  CHECK(press(*app, {"Enter"}) == "Main menu\nBodies, menu, 1 of 15\n");
  CHECK(press(*app, {"Up"}) == "Quit, 15 of 15\n");
  CHECK(press(*app, {"F3"}) == "Quit, 15 of 15\n");
  CHECK_THAT(press(*app, {"sett", "Enter", "vol"}), Contains("Volume: 30, field, 1 of 1"));
  CHECK(press(*app, {"Enter"}) == "Volume: type it, or keep 30\n");
  CHECK_THAT(press(*app, {"700", "Enter"}), Contains("from 0 to 100"));
  CHECK_THAT(press(*app, {"Backspace", "Enter"}), Contains("Volume: 70"));
  CHECK_THAT(press(*app, {"Escape", "Escape"}), Catch::EndsWith("Menu closed\n"));
}

TEST_CASE("the palette finds an action, a body and a lesson") {
  const auto app = opened(load_scene("sol"));
  press(*app, {"/", "predicted", "Enter"});
  CHECK(app->shown(Layer::prediction));
  press(*app, {"/", "io", "Enter"});
  CHECK(app->view().followed() == index_of(*app, "Io"));
  CHECK_THAT(press(*app, {"/", "three laws", "Enter"}), Contains("Page 1 of 5"));
}

TEST_CASE("every page of the menu opens, in a full world and an empty one") {
  const bool empty = GENERATE(false, true);
  const auto app = opened(empty ? circle(0.1) : load_scene("moon-transfer"));
  if (empty) type(*app, {"delete Planet", "delete Star"});
  app->menu.by_lines = true;
  int pages = 0;
  const std::function<void(const PageMaker&, int)> walk = [&](const PageMaker& maker, int depth) {
    Page page;
    if (!attempt(*app, [&] { page = maker(*app, ""); })) return;
    ++pages;
    CHECK_FALSE(page.title.empty());
    for (const Item& item : page.items) {
      if (item.submenu && depth < 3) walk(item.submenu, depth + 1);
    }
  };
  type(*app, {"menu"});
  for (const Item& item : app->menu.page().items) {
    if (item.submenu) walk(item.submenu, 1);
  }
  CHECK(pages > (empty ? 15 : 25));
}

TEST_CASE("with reduced motion the camera cuts") {
  const bool reduced = GENERATE(false, true);
  const auto app = opened(circle(0.1));
  if (reduced) type(*app, {"prefer reduced-motion on"});
  press(*app, {"Down", "Down", "g"});
  app->update(0.01);
  const Vec3 sight = app->view().eye({}).sight(position_of(*app, "Planet"));
  CHECK((norm(sight) < 0.01) == reduced);
}

TEST_CASE("a gamepad's button acts once, and a stick repeats while it is held") {
  Gamepad pad;
  const auto count = [&](const PadState& state, double from, const std::string& key) {
    std::ptrdiff_t presses = 0;
    for (int frame = 0; frame < 60; ++frame)
      presses += std::ranges::count(pad.presses(state, from + frame / 60.0), key, &Input::key);
    return presses;
  };
  CHECK(pad.presses({}, 1).empty());
  CHECK(count({.buttons = {true}}, 2, "A") == 1);
  CHECK(count({.axes = {0.2F, 0, 0, 0, -1, -1}}, 3, "LS-Right") == 0);
  CHECK(count({.axes = {0, -1, 0, 0, -1, -1}}, 4, "LS-Up") == 6);  // At once, and 0.35 s later.
  CHECK(count({.axes = {0, 0, 0, 0, -1, 1}}, 5, "RT") == 6);

  const auto app = opened(load_scene("planets"));
  CHECK_THAT(press(*app, {"Pad+A", "Pad+A", "Pad+Down", "Pad+A", "Pad+A"}),
             Contains("Following Mercury"));
}

}  // namespace
}  // namespace orrery::client::test
