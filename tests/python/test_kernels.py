import os
import pickle
import tempfile
import unittest
from pathlib import Path

import orrery


class KernelTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.kernel, self.archive = (Path(folder.name) / name for name in ("k.bsp", "a.orrery"))
        self.truth = orrery.load("planets").run("100 d", spk=self.kernel)

    def test_a_scene_follows_a_kernel_through_pickling_and_resuming(self):
        scene = orrery.load("planets", ephemeris=self.kernel, forces="newton")
        scene.add("rock", a=2.5)
        end = pickle.loads(pickle.dumps(scene)).run("100 d")
        self.assertLess(abs(end.positions[:9] - self.truth.positions).max(), 1 / 149597870700)
        world = pickle.loads(pickle.dumps(scene.run("40 d", archive=self.archive)))
        world.run_to("100 d")
        self.assertEqual(world.hash, end.hash)
        moved = self.kernel.with_name("moved.bsp")
        os.rename(self.kernel, moved)
        with self.assertRaisesRegex(orrery.InputError, "needs the ephemeris"):
            orrery.resume(self.archive, "100 d")
        self.assertEqual(orrery.resume(self.archive, "100 d", ephemeris=moved).hash, end.hash)

    def test_an_impact_has_its_place(self):
        scene = orrery.load("small-bodies")
        moon, earth = scene["Moon"], scene["Earth"]
        toward = earth.position - moon.position
        scene.add("rock", position=moon.position + 0.005 * toward, velocity=moon.velocity)
        impact, = scene.run("1 h", archive=self.archive).take_events()
        self.assertLess(max(abs(impact.lat_deg), abs(impact.lon_deg)), 9)  # The libration.
        self.assertIsNone(impact.entry_jd_tdb)
        self.assertEqual(orrery.Archive(self.archive).events()[0].lon_deg, impact.lon_deg)
