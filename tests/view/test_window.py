"""Drives the real window, on an X server of its own."""

import csv
import os
import re
import signal
import subprocess
import time

from view.support import PATIENCE, VIEW, ViewCase

# A new panel takes a few frames to find its size. Each press or release takes one, and the right
# button on the tool bar does nothing.
LAYOUT = "mousemove 146 27 click 3 click 3 click 3"

TWO_BODIES = """
format = 1
[settings]
dt = "1 d"
[view]
opens_at = "start"
[[body]]
name = "Star"
mass = "1 msun"
radius = "700000 km"
[[body]]
name = "100% {Planet}##1"
mass = "1 mearth"
radius = "6000 km"
a = "1 au"
"""


class Window(ViewCase):
    def setUp(self):
        super().setUp()
        ours, theirs = os.pipe()
        self.start(["Xvfb", "-displayfd", str(theirs), "-screen", "0", "800x600x24", "-noreset",
                    "-nolisten", "tcp"], pass_fds=[theirs])
        os.close(theirs)
        with open(ours) as number:
            self.environment["DISPLAY"] = ":" + number.readline().strip()
        self.write("two.toml", TWO_BODIES)

    def xdotool(self, line, *more):
        return subprocess.run(["xdotool", *line.split(), *more], env=self.environment, check=True,
                              capture_output=True, text=True, timeout=PATIENCE).stdout.strip()

    def open(self, line, *commands):
        commands = [word for command in commands for word in ("--do", command)]
        said = open(self.folder / "said.txt", "w")
        self.addCleanup(said.close)
        self.program = self.start([VIEW, *line.split(), "--size", "800x600", "--no-system-maps",
                                   "--do", "hide stars", *commands], stdout=said)
        self.window = self.xdotool("search --sync --onlyvisible --class orrery-view")
        self.xdotool(f"windowmove {self.window} 0 0 windowfocus --sync {self.window}")
        self.expect("following")

    def expect(self, *parts, without="\0"):
        """Waits for a title."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            title = self.xdotool(f"getwindowname {self.window}")
            if all(part in title for part in parts) and without not in title:
                return
            time.sleep(0.03)
        self.fail(f"the title is {title!r}, not {parts}")

    def palette(self, line):
        self.xdotool("key slash type", line + "\r")

    def leave(self):
        self.xdotool("key ctrl+q")
        _, warnings = self.program.communicate(timeout=PATIENCE)
        self.assertEqual(self.program.returncode, 0, warnings)
        return warnings

    def test_it_catches_up_to_today_and_the_keys_drive_the_clock(self):
        days = {time.strftime("%Y-%m-%d", time.gmtime(time.time() + lag)) for lag in (0, PATIENCE)}
        self.open("planets")
        self.expect(os.path.commonprefix(list(days)), "real time", "following Sun",
                    without="paused")
        self.xdotool("key space")
        self.expect("paused")
        self.palette("date 2026-03-01T00:00Z")
        self.expect("2026-03-01 00:00")
        self.xdotool("key plus plus r")
        self.expect("1 min/s backward")
        self.palette("neptune")
        self.expect("following Neptune")
        self.xdotool("key space")
        self.expect("2026-02-28", without="paused")
        self.assertEqual(self.leave(), "")

    def test_keys_alone_do_it_all_and_each_is_announced(self):
        self.open("two.toml --prefer speech=console")
        for keys, answer in (
                ("ctrl+o 'planets' Return", "following Sun"),
                ("space", "paused"),
                ("slash 'mars'", "Mars: Fly to it, 1 of"),
                ("Return", "Following Mars"),
                ("plus", "10 s/s"),
                ("Insert", "Add a body around Mars\nName: New 1, field, 1 of 7"),
                ("Return 'Pebble' Return", "Name: Pebble"),
                ("Down Down Return '500000km' Return", "Distance: 500000km"),
                ("End Return", '"Pebble" appears'),
                ("Return Return 'earth' Return Return", "Following Earth"),
                ("k Return End Return", '"New 2" appears'),
                ("k Down Return 'mars' Return Right", "follows its order: transfer to Mars"),
                ("ctrl+s 'trip' Return", "Saved trip.toml"),
                ("Return 'lessons' Return 'integrator' Return", "Page 1 of 4"),
                ("a 'out' Return", "Page 2 of 4"),
                ("plus plus plus", "Page 3 of 4"),
                ("a '100' Return", "This is the end of the lesson"),
                ("ctrl+s Return", "Saved visit.toml"),
                ("F3", "Saved visit.toml")):
            before = len(self.read("said.txt"))
            for key in keys.split():
                self.xdotool("type" if key[0] == "'" else "key", key.strip("'"))
            self.wait_for(lambda: self.read("said.txt")[before:], answer)
        self.assertEqual(self.leave(), "")
        self.assertNotIn("Problem", self.read("said.txt"))
        self.assertEqual(self.summary("run trip.toml")["bodies"], 11)
        self.assertIn("end of the lesson", self.orrery("run visit.toml --events -").stdout)

    def test_the_size_of_the_window_is_remembered(self):
        for size in ("640 480", None):
            self.program = self.start([VIEW, "two.toml", "--no-system-maps"])
            self.window = self.xdotool("search --sync --onlyvisible --class orrery-view")
            self.xdotool(f"windowfocus --sync {self.window}")
            self.expect("following")
            if size:
                self.xdotool(f"windowsize --sync {self.window} {size}")
            self.assertIn("640x480", self.xdotool(f"getwindowgeometry {self.window}"))
            self.leave()

    def test_a_lesson_goes_on_at_a_click(self):
        self.open("lesson-chaos")
        self.expect("paused")
        self.xdotool(f"{LAYOUT} mousemove 170 181 click 1")
        self.expect("200 d/s", without="paused")
        self.assertEqual(self.leave(), "")

    def hash(self):
        """As the window says it."""
        before = len(self.read("said.txt"))
        deadline = time.monotonic() + PATIENCE
        self.palette("hash")
        while time.monotonic() < deadline:
            if found := re.search(r"^[0-9a-f]{16,}$", self.read("said.txt")[before:], re.MULTILINE):
                return found[0]
            time.sleep(0.03)
        self.fail(self.read("said.txt")[before:])

    def click(self, x, y, answer):
        before = len(self.read("said.txt"))
        self.xdotool(f"mousemove {x} {y} click 1")
        self.wait_for(lambda: self.read("said.txt")[before:], answer)

    def test_the_mouse_builds_a_system_from_nothing_and_undoes_and_redoes_it(self):
        self.open("sol --steps 0 --prefer speech=console --save built.toml")
        self.xdotool(f"mousemove 146 27 click 1 {LAYOUT}")
        self.click(146, 198, "Opened empty")
        for number, (x, y) in enumerate([(400, 300), (470, 300), (340, 220)], 1):
            self.click(x, y, f'"New {number}" appears')
        self.click(104, 545, "paused")
        built = self.hash()
        for _ in range(3):
            self.click(447, 27, "Undone")
        self.click(447, 27, "nothing to undo")
        self.assertNotEqual(self.hash(), built)
        for _ in range(3):
            self.click(476, 27, "Redone")
        self.assertEqual(self.hash(), built)
        self.xdotool("key ctrl+z")
        self.assertNotEqual(self.hash(), built)
        self.xdotool("key ctrl+y")
        self.assertEqual(self.hash(), built)
        self.leave()
        summary = self.summary("run built.toml")
        self.assertEqual((summary["bodies"], summary["hash"]), (3, built))
        rows = csv.DictReader(self.orrery("run built.toml --elements --csv -").stdout.splitlines())
        self.assertEqual([float(row["e"]) < 0.01 for row in rows if row["e"]], [True, True])

    def test_two_sets_of_keys_fly_two_craft(self):
        self.open("race --save flown.toml --dump window.dump")
        self.expect("paused", "following Azure")
        self.xdotool("key s i s l s space")
        self.expect("2026-01-01 00:", without="paused")
        self.leave()
        self.orrery("run flown.toml --dump replay.dump")
        self.orrery("diff window.dump replay.dump --shared")
        self.assertRegex(self.talk("flown.toml", "craft Amber", "craft Azure"),
                         r"(?s)Spent: 3 m/s.*Spent: 1.4142 m/s")

    def test_it_opens_moving_with_things_to_try_and_saves_a_picture(self):
        self.program = self.start([VIEW, "--size", "800x600", "--no-system-maps"])
        self.window = self.xdotool("search --sync --onlyvisible --class orrery-view")
        self.xdotool(f"windowmove {self.window} 0 0 windowfocus --sync {self.window}")
        self.expect("7 d/s", without="paused")
        self.xdotool("key F12")
        self.wait_for(lambda: os.listdir(self.folder), "orrery-1.png")
        self.assertEqual(self.size_of("orrery-1.png"), (800, 600))
        self.xdotool("mousemove 146 152 click 1 type", "tokyo\r")
        self.expect("on Earth at Tokyo", "1 min/s")
        self.assertEqual(self.leave(), "")

    def test_a_visit_by_mouse_and_keys_replays_headless(self):
        self.open("two.toml --steps 0 --save visit.toml --dump window.dump", "from 90, -90",
                  "distance 8.2424 au")  # 100 pixels to the au.
        self.xdotool("mousemove 500 300 click 1 key f")
        self.expect("following 100% {Planet}##1")
        self.palette("burn -29.78 km/s")
        self.palette("speed 30 d")
        self.xdotool("key space")
        self.expect("following Star")  # It has fallen in.
        self.xdotool("key space")
        self.palette("rewind 80")
        self.expect("2026-03-21", "paused")
        self.xdotool("key n mousemove 400 200 mousedown 1 mousemove 350 200 click 4 "
                     "mousemove 300 200 mouseup 1 key Escape Right f")
        self.expect("following New 1")
        self.xdotool("key space")
        self.expect(without="2026-03")
        self.leave()
        self.orrery("run visit.toml --dump replay.dump --events events.jsonl")
        self.orrery("diff window.dump replay.dump --shared")
        self.assertRegex(self.read("events.jsonl"), '(?s)"burn".*"merge".*"spawn"')

    def test_a_tiny_window_and_an_empty_world_are_harmless(self):
        self.open("two.toml", "select Star", "show plots", "show step")
        self.xdotool(f"windowsize --sync {self.window} 1 1 key Delete")
        self.expect("following nothing")
        self.xdotool(f"windowunmap --sync {self.window} windowsize {self.window} 800 600 "
                     f"windowmap --sync {self.window} windowfocus --sync {self.window}")
        self.palette("delete 100% {Planet}##1")
        self.xdotool("mousemove 400 300 click 1 click 4 key 0 space")
        self.expect("paused")
        self.assertIn("unsaved-visit.toml", self.leave())
        self.assertEqual(self.summary("run state/orrery/unsaved-visit.toml")["bodies"], 0)

    def test_a_signal_does_not_lose_the_changes(self):
        self.open("two.toml", "delete Star")
        self.expect("following nothing")
        self.program.send_signal(signal.SIGTERM)
        self.assertIn("unsaved-visit.toml", self.program.communicate(timeout=PATIENCE)[1])
        self.assertEqual(self.summary("run state/orrery/unsaved-visit.toml")["bodies"], 1)

    def test_too_old_a_gl_is_explained(self):
        self.environment["MESA_GL_VERSION_OVERRIDE"] = "3.1"
        self.assertRegex(self.view("two.toml", status=2).stderr, "OpenGL 3.3.*--screenshot")
