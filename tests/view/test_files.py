"""Pictures, dumps and assets, with no display."""

import re
import zipfile

from cli import manual
from cli.support import ROOT
from view.support import ViewCase

LEAN = ("--no-ui", "--do", "hide stars")


class Shaders(ViewCase):
    def test_smoothstep_has_rising_edges_since_glsl_leaves_others_undefined(self):
        sizes = {"radius": 0.5, "blur": 0.004, "corona_reach": 2.4, "streamer_reach": 5,
                 "inner_edge": 3, "outer_edge": 9}
        calls = [call for path in (ROOT / "client_gl/shaders").iterdir()
                 for call in re.findall(r"smoothstep\(([^,]+),([^,]+),", path.read_text())]
        self.assertTrue(calls)
        for low, high in calls:
            self.assertLess(eval(low, sizes), eval(high.strip(), sizes), (low, high))


class Pictures(ViewCase):
    def test_a_screenshot_has_the_size_asked_for_and_is_repeatable(self):
        line = "sol --follow Mimas --size 321x200 --screenshot"
        self.assertEqual(self.view(line, "a.png").stderr, "")
        self.view(line, "b.png")
        self.assertEqual(self.size_of("a.png"), (321, 200))
        self.assertEqual((self.folder / "a.png").read_bytes(), (self.folder / "b.png").read_bytes())

    def test_every_panel_draws_at_any_size(self):
        panels = [word for name in "plots events step spawner scenes keys".split()
                  for word in ("--do", "show " + name)]
        for size in ("1x1", "900x40", "800x600"):
            result = self.view(f"figure-eight --steps 9 --size {size} --screenshot a.png", *panels,
                               "--do", "select A", "--do", "menu")
            self.assertEqual(result.stderr, "")

    def test_the_dump_is_that_of_the_headless_run(self):
        for span in ("--steps 7", "--for 1.3d", "--for -0.7d", "--start 2026-01-05T01:02 --steps 3",
                     "--start 2025-12-20T01:02 --steps 3", "--start 2025-12-20 --until 2026-01-03"):
            with self.subTest(span):
                self.view(f"sol {span} --dump view.dump --no-graphics")
                self.orrery(f"run sol {span} --dump run.dump")
                self.orrery("diff view.dump run.dump --shared")
        self.shoot("sol --steps 7 --dump view.dump", *LEAN)
        self.orrery("run sol --steps 7 --dump run.dump")
        self.orrery("diff view.dump run.dump --shared")

    def test_frames_are_numbered_from_the_start_to_the_end(self):
        for folder, span in (("on", "60d"), ("back", "-60d")):
            self.view(f"planets --size 160x120 --frames {folder} --every 30d --for {span}", *LEAN)
            frames = sorted((self.folder / folder).iterdir())
            self.assertEqual([frame.name for frame in frames],
                             [f"frame-00000{k}.png" for k in range(3)])
            self.assertEqual(len({frame.read_bytes() for frame in frames}), 3)
            self.assertEqual(frames[2].read_bytes(), self.shoot(f"planets --for {span}", *LEAN)[0])

    def test_mistakes_are_named_and_leave_no_file(self):
        for line, cause in (("--screenshot a.png --follow Satrun", "Saturn"),
                            ("--screenshot a.jpg", "PNG"),
                            ("--screenshot a.png --size 0x5", "--size"),
                            ("--screenshot a.png --distance -1", "--distance"),
                            ("--screenshot a.png --do dance", "no command"),
                            ("--screenshot nowhere/a.png", "nowhere/a.png"),
                            ("--frames film", "--every"),
                            ("--frames film --every 1s --for 1yr", "limit"),
                            ("--screenshot a.png --jump", "--start")):
            with self.subTest(line):
                self.assertIn(cause, self.view("planets " + line, status=2).stderr)
                self.assertEqual(self.files(), [])

    def test_with_no_display_or_an_old_gl_it_says_what_to_do(self):
        message = self.view("planets", status=2).stderr
        self.assertRegex(message, "no display.*--screenshot.*headless")
        self.environment["MESA_GL_VERSION_OVERRIDE"] = "3.1"
        self.environment["__EGL_VENDOR_LIBRARY_FILENAMES"] = (
            "/usr/share/glvnd/egl_vendor.d/50_mesa.json")
        message = self.view("planets --screenshot a.png", status=2).stderr
        self.assertRegex(message, "OpenGL 3.3.*headless")


class Assets(ViewCase):
    def mars(self, *packs):
        return self.shoot("planets --follow Mars", *LEAN,
                          *[word for pack in packs for word in ("--assets", pack)])

    def test_a_folder_and_a_zip_give_the_same_map_and_a_broken_one_is_a_warning(self):
        painted, _ = self.mars()
        (self.folder / "maps").mkdir()
        (self.folder / "maps/MARS.PNG").write_bytes(painted)
        with zipfile.ZipFile(self.folder / "maps.zip", "w", zipfile.ZIP_DEFLATED) as pack:
            pack.writestr("My maps/mars.png", painted)
        mapped, warnings = self.mars("maps")
        self.assertEqual(warnings, "")
        self.assertNotEqual(mapped, painted)
        self.assertEqual(self.mars("maps.zip"), (mapped, ""))

        (self.folder / "maps/MARS.PNG").write_bytes(painted[:200])
        self.write("broken.zip", "PK")
        picture, warnings = self.mars("maps", "broken.zip", "absent")
        self.assertEqual(picture, painted)
        for name in ("maps/MARS.PNG", "broken.zip", "absent"):
            self.assertIn(name, warnings)
        self.assertEqual(self.mars("maps.zip", "maps")[0], mapped)


class Terminal(ViewCase):
    def test_commands_are_answered_and_a_mistake_does_not_end_the_visit(self):
        answers = self.talk("sol --start 2026-03-01", "FOLLOW europa\r", "", "follow Eruopa",
                            "info", "run 1 d", "quit", "follow Io")
        self.assertIn("Following Europa", answers)
        self.assertRegex(answers, "Problem: .*Europa")
        self.assertRegex(answers, r"Period: 3\.5\d* d")
        self.assertIn("2026-03-02", answers)
        self.assertNotIn("Io", answers)

    def test_a_saved_visit_replays_headless(self):
        answers = self.talk("planets --start 2026-02-01T07:00", 'spawn A "%s" {0}, 1 mjup, 2 au',
                            "run 33.3 d", "burn 1 km/s", "reverse", "run -5 d", "save visit",
                            "hash")
        self.assertEqual(self.summary("run visit.toml")["hash"], answers.split()[-1])

    def test_the_sample_visit_opens_where_it_was_left(self):
        sample = ROOT / "tests/samples/visit-1.toml"
        answers = self.talk(str(sample), "hash")
        self.assertIn("following Pebble", answers)
        self.assertEqual(self.summary(f"run {sample}")["hash"], answers.split()[-1])

    def test_the_manuals_commands_give_no_warning(self):
        for _, commands in manual.pages("orrery-view"):
            for words in commands:
                # There is no display here, and no voice.
                words = [word for word in words[1:] if word not in ("--speech", "--no-graphics")]
                more = [] if "--screenshot" in words else ["--no-graphics"]
                with self.subTest(" ".join(words)):
                    self.assertEqual(self.view("", *words, *more).stderr, "")

    def test_the_manual_has_every_command_and_option(self):
        pages = "".join((ROOT / f"docs/{page}.md").read_text()
                        for page in ("client", "accessibility"))
        commands = re.findall(r"\n *([a-z]+)", self.talk("figure-eight", "help"))
        self.assertGreater(len(commands), 30)
        self.assertEqual([name for name in commands if not re.search(f"`{name}[ `]", pages)], [])
        pages += self.orrery("run --help").stdout
        options = set(re.findall(r"--[a-z-]+", self.view("--help").stdout))
        self.assertEqual([name for name in options if name not in pages + "--version"], [])
