#include "flights.hpp"

namespace orrery::test {
namespace {

using enum Event::Kind;

World scripted(const std::string& source) {
  World world = near_earth(craft_text("A", ""), "dt = '1 h'");
  world.submit({Stamp{}, Script{"test.lua", source}});
  return world;
}

std::string said(World& world) {
  std::string all;
  for (const Event& event : of_kind(world.take_events(), message))
    all.append(all.empty() ? "" : "|").append(event.text);
  return all;
}

std::string at_start(const std::string& body) {
  World world = scripted("function on.start()\n" + body + "\nend");
  return said(world);
}

TEST_CASE("a script reads the world in km, seconds and days") {
  CHECK(at_start("print(table.concat(sim.bodies(), ' '), sim.exists('Mars'), sim.time(), "
                 "sim.date(365):sub(1, 10))") == "Sun Earth Moon A false 0.0 2026-12-31");
  CHECK(at_start("local a, o = sim.body('A', 'earth'), sim.orbit('A')\n"
                 "print(('%s %.3f %.4f %.0f %.2f'):format(a.parent, a.distance, a.speed, o.a, "
                 "o.period * 1440))") == "Earth 6671.000 7.7299 6671 90.37");
  CHECK(
      at_start(
          "print(('%.4f'):format(sim.craft('A').reserve), sim.craft('Moon'), sim.orbit('Sun'))") ==
      "6.3230 nil nil");
}

TEST_CASE("a script sends commands, and hears of events and timers in order") {
  World world = scripted(R"(
    function on.start()
      sim.command { action = "spawn", name = "Rock", parent = "Earth", position = { 9000, 0, 0 } }
      sim.command { action = "set_orders", body = "A", orders = { "orbit at 500 km" }, at = "90 min" }
      sim.timer("3 h", "late") sim.timer(1 / 24, "soon")
    end
    function on.merge(event) print(event.body, event.other, event.time < 1 / 24) end
    function on.timer(name) print(name, math.floor(sim.time() * 24 + 0.5)) end
    function on.achieved(event) print(event.body, "is there") end
    function on.signal(event) print("heard", event.text) end)");
  world.submit({Stamp{1, 0.5}, Signal{"this"}});
  world.step(24);
  CHECK(said(world) == "Earth Rock true|soon 1|heard this|late 3|A is there");
}

TEST_CASE("a timer of no delay runs once in each step, also if it sends commands") {
  World world = scripted(R"(
    function on.start() sim.timer(0) end
    function on.timer() sim.command { action = "burn", body = "A", normal = 0.001 } sim.timer(0) end)");
  world.step(7);
  CHECK(of_kind(world.take_events(), burn).size() == 7);
}

TEST_CASE("what a script keeps is saved and hashed") {
  const std::string source = R"(
    function on.start() state.all = { [true] = -0.0, [2.5] = "x\0y", math.mininteger, { {} } } sim.timer(0) end
    function on.timer()
      state.sum = (state.sum or 0) + math.random(6) + math.random()
      print(state.sum, #state.all[2.5], state.all[1], 1 / state.all[true], type(state.all[2][1]))
      sim.timer(0)
    end
    function on.signal(event) state.word = event.text end)";
  World whole = scripted(source);
  World broken = whole;
  for (int step = 0; step < 5; ++step) {
    broken = reloaded(broken);
    broken.step();
    whole.step();
    const std::string words = said(whole);
    CHECK_THAT(words, Contains(" 3 -9223372036854775808 -inf table"));
    CHECK(said(broken) == words);
  }
  CHECK(hash(broken) == hash(whole));
  whole.submit({whole.now(), Signal{"a"}});
  broken.submit({broken.now(), Signal{"b"}});
  CHECK(hash(broken) != hash(whole));
}

TEST_CASE("a command gives the same run whether it was queued or given live beside a script") {
  World queued = scripted(R"(
    function on.start() sim.timer("1 h") sim.command { action = "burn", body = "A", step = 2, normal = 0.1 } end
    function on.timer() sim.command { action = "spawn", name = "Rock", parent = "Earth", a = 1e5 } end
    function on.burn(event) if event.speed > 0.15 then sim.command { action = "burn", body = "A", outward = 0.01 } end end)");
  World live = queued;
  const std::array<Command, 3> commands{
      {{Stamp{2}, Burn{3, {0.2 * km_s, 0, 0}, Burn::Frame::orbit}},
       {Stamp{2}, Burn{3, {0, 0.05 * km_s, 0}, Burn::Frame::orbit}},
       {Stamp{2}, Spawn{point("Mine", 0, {5, 0, 0})}}}};
  for (const Command& command : commands) queued.submit(command);
  queued.step(4);
  live.step(2);
  for (const Command& command : commands) live.submit(command);
  live.step(2);
  CHECK(hash(live) == hash(queued));
}

TEST_CASE("a script that changes the step does not move the end of the run") {
  Scene scene = load_scene("planets");
  set_script(scene, {"test.lua",
                     "function on.start() sim.timer(5) end function on.timer() sim.command { "
                     "action = 'set_step', dt = 10 } end"});
  scene.end = parse_duration("100 d");
  CHECK_THAT(end_of(scene).time().tu / day, WithinRel(100, 1e-12));
}

TEST_CASE("the library gives the same results on every run") {
  CHECK(
      at_start(
          "local t = { b = 1, a = 1, [2] = 1, [-1.5] = 1, [true] = 1, zz = 1 }\n"
          "for k in pairs(t) do t.zz = nil print(k) end print(next(t), next(t, 'a'), next({}))") ==
      "true|-1.5|2|a|b|true b nil");
  CHECK(at_start("local t = { 'bb', 'a', 'cc', 'd', 'aa' } table.sort(t, function(x, y) return #x "
                 "< #y end) print(table.unpack(t))\n"
                 "table.sort(t) print(table.unpack(t)) table.sort(t, function() return true end) "
                 "print(#t)") == "a d bb cc aa|a aa bb cc d|5");
  CHECK(at_start("print({}, print, 0 / 0, ('%s'):format({}), tostring(on)) -- ^\nprint('^', "
                 "\"\\\"^\", [=[^]]^]=]) --[[\n^]]") ==
        "table function nan table table|^ \"^ ^]]^");
  CHECK(at_start("print(math.pow(2, 10), math.log(1000, 10), math.acos(-1) == math.pi, "
                 "math.atan(1, 0) * 2 == math.pi, pcall(error, 'x'))") ==
        "1024.0 3.0 true true false x");
}

TEST_CASE("a faulty script stops the run with its file and line") {
  const auto [body, cause] = GENERATE(Catch::Generators::table<std::string, std::string>({
      {"while true do end", ":4: the script has used up"},
      {"while true do pcall(function() while true do end end) end", ":4: the script has used up"},
      {"string.rep('', 1e18)", ":4: the script has used up"},
      {"local t = {} for k = 1, 1e9 do t[k] = ('x'):rep(1000) .. k end",
       ":4: the script needs over 64 MiB"},
      {"pcall(function() local s = 'x' while true do s = s .. s end end)",
       ":4: the script needs over 64 MiB"},
      {"local function f() return 1 + f() end f()", ":4: "},
      {"io.open('/etc/passwd')", ":4: there is no 'io': scripts have no files"},
      {"os.time()", ":4: there is no 'os'"},
      {"load('return 1')", ":4: there is no 'load'"},
      {"string.dump(print)", ":4: attempt to call a nil value"},
      {"setmetatable({}, {})", ":4: there is no 'setmetatable'"},
      {"string.format('%5p', 'x')", ":4: %p would show"},
      {"string.find('aaa', 'a*')", ":4: scripts have no patterns"},
      {"pairs({ [{}] = 1 })", ":4: a table cannot be a key"},
      {"error('mine')", ":4: mine"},
      {"error({})", ":4: an error that is no text"},
      {"sim.body('Mon')", ":4: no body is named \"Mon\"; did you mean \"Moon\""},
      {"sim.command { action = 'burn', body = 'A', prograd = 1 }",
       ":4: unknown key \"prograd\"; did you mean"},
      {"sim.command { action = 'burn', body = 'A', at = 0, prograde = 1 }",
       ":4: at: that time has passed"},
      {"total = 1", ":4: the global 'total' would be lost"},
      {"count = count + 1", ":3: after on.timer, 'count' has changed"},
      {"list.inner[2] = 1", ":3: after on.timer, 'list.inner[2]' has changed"},
      {"list.inner = nil", ":3: after on.timer, 'list.inner' has changed"},
      {"limit = 6", ":3: after on.timer, 'limit' has changed"},
      {"math.pi = 3", ":3: after on.timer, 'math.pi' has changed"},
      {"state.f = print", ":3: after on.timer, state.f is a function"},
      {"state.x = { 0 / 0 }", ":3: after on.timer, state.x[1] is not a finite number"},
      {"state.x = state", ":3: after on.timer, state.x is a table that it holds twice"},
      {"local t = state for k = 1, 40 do t.x = {} t = t.x end", "tables deep"},
      {"sim.command { action = 'signal', text = '' }",
       ": its handlers answer their own commands without end"},
  }));
  World world = scripted(
      "local count, list = 0, { inner = {} } limit = 5\nfunction on.start() sim.timer(1) "
      "end\nfunction on.timer()\n" +
      body + "\nend function on.signal() sim.command { action = 'signal', text = '' } end");
  world.step(23);
  INFO(body);
  CHECK_THROWS_MATCHES(
      world.step(), SimulationError,
      Catch::Predicate<SimulationError>([wanted = cause](const SimulationError& error) {
        UNSCOPED_INFO(error.what());
        return std::string(error.what()).starts_with("test.lua:") &&
               std::string(error.what()).find(wanted) != std::string::npos;
      }));
}

TEST_CASE("a script that cannot start is refused with its line") {
  const auto [source, cause] = GENERATE(Catch::Generators::table<std::string, std::string>(
      {{"\nlocal x = = 1", "test.lua:2: "},
       {"local s = '^'\nlocal x = 2 ^ 0.5", "test.lua:2: ^ gives other bits"},
       {"\x1bLuaT", "binary chunk"},
       {"\nsim.say('hello')", "test.lua:2: the top level"},
       {"state.x = 1", "test.lua:1: state exists only inside handlers"},
       {"state = {}", "state exists only inside handlers"},
       {"\n\nfunction on.crsh() end",
        "test.lua:3: there is no event \"crsh\"; did you mean \"crash\""},
       {"while true do end", "test.lua:1: the script has used up"}}));
  CHECK_THROWS_WITH(scripted(source), Contains(cause));
}

TEST_CASE("the lesson's second planet takes exactly Euler's steps") {
  World world = make_world(load_scene("lesson-euler"));
  const double dt = world.settings().dt;
  Motion euler{{1, 0, 0}, {0, 1, 0}};
  for (int step = 0; step < 100; ++step) {
    euler = euler +
            dt * Motion{euler.velocity, -1 / std::pow(norm(euler.position), 3) * euler.position};
    world.step();
  }
  CHECK(norm(world.motion(world.id_of("Euler")).position - euler.position) < 1e-12);
}

TEST_CASE("the lesson's twins start one unit in the last place apart") {
  const Scene scene = load_scene("lesson-chaos");
  Motion first = scene.bodies.at(2).motion;
  first.position.x = std::nextafter(first.position.x, 1);
  CHECK(first == scene.bodies.at(3).motion);
}

}  // namespace
}  // namespace orrery::test
