import json

from cli.support import Case


class MethodsTest(Case):
    def events(self, line):
        return [json.loads(row) for row in self.orrery(line + " --events -").stdout.splitlines()]

    def test_validate_passes_for_sky_and_fails_for_point_masses(self):
        report = self.summary("validate")
        self.assertTrue(report["passed"])
        self.assertEqual(len(report["positions"]), 179)
        earth = [row for row in report["positions"] if row["name"] == "Earth"][-1]
        self.assertEqual(earth["jd_tdb"], 2461041.5 + 3650)
        self.assertLess(earth["error_km"], 0.6)
        table = self.orrery("validate --for 2yr --forces newton", status=1).stdout
        self.assertRegex(table, "Io .*BEYOND")
        self.assertIn("nothing to check", self.orrery("validate --for 1h", status=2).stderr)

    def test_a_watch_finds_earths_perihelion(self):
        # NASA's Astronomy Picture of the Day for 2025-01-04 gives 13:28 UTC, or 13:29 TDB.
        far, near = self.events("run sky --until 2025-01-01 --watch apsides:earth")
        self.assertEqual([far["kind"], near["kind"]], ["apocentre", "pericentre"])
        self.assertAlmostEqual(near["jd_tdb"], 2460679.5 + (13 + 29 / 60) / 24, delta=1 / 1440)
        self.assertAlmostEqual(near["distance_km"], 147e6, delta=0.5e6)

    def test_a_bad_watch_names_its_fault(self):
        for watch, cause in [("approach:Earth", "second body"), ("transit:Venus,Sun", "eclipse"),
                             ("approach:Eart,Moon", "Earth"), ("approach:Earth,Moon,3", "unit")]:
            self.assertIn(cause, self.orrery("run sky --watch " + watch, status=2).stderr)

    def test_a_step_that_is_too_long_names_the_bodies_and_a_better_choice(self):
        self.assertRegex(self.orrery("run sol --dt 2h --for 1d").stderr,
                         'too long for the orbit of "Phobos" about "Mars"; use a step of \\d+ min')
        self.assertIn("the adaptive integrator",
                      self.orrery("run pythagorean --integrator verlet --dt 1e-3tu").stderr)

    def test_sound_steps_give_no_warning(self):
        for options in ("wh --dt 4d", "verlet --dt 2d", "multistep --dt 1d", "adaptive --dt 1yr"):
            self.assertEqual(self.orrery("run planets --for 300yr --integrator " + options).stderr,
                             "")

    def test_the_tree_is_refused_where_it_would_spoil_the_order(self):
        result = self.orrery("run plummer --count 100 --integrator adaptive --gravity tree",
                             status=2)
        self.assertRegex(result.stderr, "tree.*verlet")
