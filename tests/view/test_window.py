"""Drives the real window, on an X server of its own."""

import os
import signal
import subprocess
import time

from view.support import VIEW, ViewCase

PATIENCE = 60  # Seconds. Only a failing test waits this long.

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

    def start(self, command, **options):
        process = subprocess.Popen(command, cwd=self.folder, env=self.environment, text=True,
                                   stderr=subprocess.PIPE, **options)
        self.addCleanup(lambda: (process.terminate(), process.communicate()))
        return process

    def xdotool(self, line, *more):
        return subprocess.run(["xdotool", *line.split(), *more], env=self.environment, check=True,
                              capture_output=True, text=True, timeout=PATIENCE).stdout.strip()

    def open(self, line, *commands):
        commands = [word for command in commands for word in ("--do", command)]
        self.program = self.start([VIEW, *line.split(), "--size", "800x600", "--no-system-maps",
                                   "--do", "hide stars", *commands])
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

    def test_a_lesson_goes_on_at_a_click(self):
        self.open("lesson-chaos")
        self.expect("paused")
        self.xdotool("mousemove 608 467 click 1")
        self.expect("200 d/s", without="paused")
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
