import json
import re

from cli.support import ROOT, Case

LATER = "function on.start() sim.timer(35) end\nfunction on.timer()\n{}\nend\n"


class MissionTest(Case):
    def test_a_mission_reports_its_craft_and_its_decisions(self):
        summary = self.summary("run moon-transfer --for 8d --events events.jsonl")
        self.assertEqual([(craft["name"], craft["phase"]) for craft in summary["craft"]],
                         [("Selene", "done")])
        kinds = {json.loads(line)["kind"] for line in self.read("events.jsonl").splitlines()}
        self.assertLessEqual({"decision", "ignition", "cutoff", "sphere", "achieved"}, kinds)
        self.assertRegex(self.orrery("run moon-transfer --for 1d").stdout,
                         r"Selene +5000.0 kg .* waits for 2026-01")

    def test_a_craft_that_is_launched_later_can_be_the_centre(self):
        rows = self.rows("run mars-transfer --steps 0 --center Ares")
        self.assertEqual({row["center"] for row in rows}, {"Ares"})

    def test_scenes_lists_the_missions_and_the_lessons(self):
        names = [line.split()[0] for line in self.orrery("scenes").stdout.splitlines()]
        self.assertLessEqual({"moon-transfer", "mars-transfer", "l2-station", "fleet"}, set(names))
        self.assertEqual(sum(name.startswith("lesson-") for name in names), 10)

    def test_a_script_that_fails_leaves_a_whole_archive(self):
        for body, cause in [("while true do end", "instructions"),
                            ("local s = 'x' while true do s = s .. s end", "memory"),
                            ("io.open('made', 'w')", "no files")]:
            self.write("bad.lua", LATER.format(body))
            result = self.orrery("run planets --script bad.lua --every 10d --archive a --force",
                                 status=3)
            self.assertRegex(result.stderr, "bad.lua:3: .*" + cause)
            info = self.summary("info a --replay")
            self.assertEqual((info["records"], info["replay"]), (4, "identical"))
            self.assertEqual(self.orrery("resume a", status=3).stderr, result.stderr)
        self.assertNotIn("made", self.files())

    def test_an_archive_needs_no_script_file(self):
        self.write("m.lua", LATER.format("state.day = sim.time() print('day', state.day // 1)"))
        whole = self.summary("run planets --script m.lua --for 50d")
        self.orrery("run planets --script m.lua --for 20d --archive a")
        (self.folder / "m.lua").unlink()
        self.assertIn(whole["hash"], report := self.orrery("resume a --for 50d").stdout)
        self.assertRegex(report, "day 3[45]")

    def test_a_script_that_does_not_compile_is_bad_input(self):
        self.write("m.lua", "\nfunction on.start(\n")
        self.assertIn("m.lua:3:", self.orrery("run planets --script m.lua", status=2).stderr)
        self.assertIn("no.lua", self.orrery("run planets --script no.lua", status=2).stderr)

    def test_the_manuals_scripts_run(self):
        mission, lesson = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/missions.md").read_text(),
                                     re.S)
        for source, words in [(mission, "Scout arrived on 2026-01"), (lesson, "Mars is slow")]:
            self.write("m.lua", source)
            self.assertIn(words, self.orrery("run sol --script m.lua --for 25d").stdout)
