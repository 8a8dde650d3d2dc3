"""--ephemeris, --spk, and starts at far dates. JPL's own kernels are beside ORRERY_DOWNLOADS."""

import json
import math
import unittest

import numpy
from jplephem.spk import SPK

from cli.support import Case
from cli.test_sky import REFERENCE

KERNELS = REFERENCE / "kernels"
DE440 = KERNELS / "de440_2020_2040.bsp"
EPOCH = 2461041.5
DAYS_IN_TU = 5022642.890925519 / 86400
AU_KM = 149597870.7
TILT = math.radians(84381.448 / 3600)
TO_EQUATOR = numpy.array([[1, 0, 0], [0, math.cos(TILT), -math.sin(TILT)],
                          [0, math.sin(TILT), math.cos(TILT)]])
needs_kernels = unittest.skipUnless(KERNELS.exists(), "JPL's kernels are not here")


def place(row):
    """In km, in the ICRF."""
    if "x" in row:
        return TO_EQUATOR @ [float(row[key]) * AU_KM for key in "xyz"]
    return TO_EQUATOR @ [float(row[key + "_km"]) for key in "xyz"]


def given(kernel, target, days):
    """What jplephem makes of it, about the barycentre, so many days from the epoch."""
    if target == 0:
        return 0
    segment = next(each for each in reversed(kernel.segments) if each.target == target
                   and each.start_jd - EPOCH <= days <= each.end_jd - EPOCH)
    return segment.compute(EPOCH, days) + given(kernel, segment.center, days)


def metres(first, second):
    return 1000 * numpy.linalg.norm(first - second)


class KernelCase(Case):
    def kernel(self, path):
        kernel = SPK.open(self.folder / path)
        self.addCleanup(kernel.close)
        return kernel

    def ids(self, path):
        lines = self.kernel(path).comments().splitlines()[1:]
        return {line[12:]: int(line[:11]) for line in lines}

    def worst_miss(self, rows, path):
        kernel, ids = self.kernel(path), self.ids(path)
        return max(metres(place(row), given(kernel, ids[row["name"]], float(row["t"]) * DAYS_IN_TU))
                   for row in rows if row["name"] in ids)


class WriterTest(KernelCase):
    def test_a_kernel_is_within_a_metre_of_the_run_at_any_moment(self):
        for line in ("sky --for 3d --every 0.0713d", "planets --for 2yr --every 7.13d",
                     "planets --integrator wh --start 2026-03-03 --for=-200d --every 7.13d",
                     "planets --integrator verlet --dt 1d --for 20.5d --every 0.713d"):
            with self.subTest(line):
                rows = self.rows(f"run {line} --units sim --spk run.bsp")
                self.assertLess(self.worst_miss(rows, "run.bsp"), 1)
                self.assertEqual(len(self.kernel("run.bsp").segments), len(self.ids("run.bsp")))

    def test_bodies_have_naifs_ids(self):
        self.write("rocks.csv", "name,a_au\n433 Eros,1.5\n2024 YR4,2.5\nSPK -77,3\n=rock,4\n")
        self.orrery("run sky --add rocks.csv --for 1h --spk sky.bsp")
        ids = self.ids("sky.bsp")
        self.assertEqual([ids[name] for name in ("Sun", "Earth", "Moon", "Jupiter", "Io", "Ceres",
                                                 "Halley", "433 Eros", "SPK -77")],
                         [10, 399, 301, 599, 501, 2000001, 1000036, 2000433, -77])
        self.assertLess(max(ids["2024 YR4"], ids["=rock"]), -100000)
        self.orrery("run planets --for 1d --spk planets.bsp")
        self.assertEqual([self.ids("planets.bsp")[name] for name in ("Earth", "Jupiter")], [3, 5])

    def test_a_burn_and_a_short_life_are_kept(self):
        self.write("probe.toml", """
            [[body]]
            name = "Sun"
            mass = "1 msun"
            [[command]]
            at = "100 d"
            action = "spawn"
            name = "Probe"
            a = "1 au"
            [[command]]
            at = "101.3 d"
            action = "burn"
            body = "Probe"
            prograde = "3 km/s"
            [[command]]
            at = "103 d"
            action = "delete"
            body = "Probe"
            """)
        rows = self.rows("run probe.toml --every 0.0713d --units sim --spk run.bsp")
        self.assertLess(self.worst_miss(rows, "run.bsp"), 1)
        own = [each for each in self.kernel("run.bsp").segments if each.target != 10]
        self.assertAlmostEqual(min(each.start_jd for each in own), EPOCH + 100, delta=1e-6)
        self.assertAlmostEqual(max(each.end_jd for each in own), EPOCH + 103, delta=1e-6)

    def test_every_command_writes_the_same_kernel(self):
        self.orrery("run planets --for 100d --spk run.bsp")
        self.orrery("run planets --for 30d --archive a.orrery --spk resumed.bsp")
        self.orrery("resume a.orrery --for 100d")
        self.orrery("export a.orrery --spk exported.bsp")
        self.orrery("ensemble planets --vary for=100d --spk k.bsp --out all")
        for name in ("resumed.bsp", "exported.bsp", "all/member-000000-k.bsp"):
            self.assertEqual((self.folder / name).read_bytes(),
                             (self.folder / "run.bsp").read_bytes(), name)

    def test_only_orrerys_own_kernel_is_replaced_unasked(self):
        self.orrery("run planets --for 1d --spk k.bsp")
        self.orrery("run planets --for 2d --spk k.bsp")
        self.assertIn("input", self.orrery("run planets --for 1d --ephemeris k.bsp --spk k.bsp",
                                           status=2).stderr)
        path = self.folder / "k.bsp"
        path.write_bytes(path.read_bytes().replace(b"Orrery", b"NIO2SP", 1))
        self.assertIn("--force", self.orrery("run planets --for 1d --spk k.bsp", status=2).stderr)


class EphemerisTest(KernelCase):
    def setUp(self):
        super().setUp()
        self.write("pair.csv", "name,mass_msun,a_au,e\nSun,1,,\nJupiter,0.01,1,0.3\n")
        self.orrery("run pair.csv --for 2yr --spk pair.bsp")

    def test_followers_keep_to_the_kernel_whatever_pulls_on_them(self):
        self.write("other.csv", "name,mass_msun,a_au\nSun,1,\nJupiter,0.001,5\nGiant,0.01,8\n")
        for method in ("multistep", "adaptive"):
            rows = self.rows(f"run other.csv --ephemeris pair.bsp --integrator {method} "
                             "--every 7.13d --units sim")
            self.assertLess(self.worst_miss(rows, "pair.bsp"), 0.01)

    def test_the_others_move_as_among_the_integrated_bodies(self):
        self.write("rocks.csv", "name,a_au,e\nfar,4,0.1\ngrazer,0.3,0.9\n")
        line = "run pair.csv --add rocks.csv --for 1yr"
        keys = ("name", "x", "y", "z", "vx", "vy", "vz")
        aligned = self.rows(f"{line} --ephemeris pair.bsp --every 2yr --units sim")[2:4]
        self.write("same.csv", "\n".join([",".join(keys), *(",".join(map(row.get, keys))
                                                            for row in aligned)]))
        truth = self.rows("run pair.csv --add same.csv --for 1yr")
        for method in ("multistep", "adaptive"):
            rows = self.rows(f"{line} --ephemeris pair.bsp --integrator {method}")
            self.assertLess(metres(place(rows[2]), place(truth[2])), 1)
            self.assertLess(metres(place(rows[3]), place(truth[3])), 100)

    def test_a_body_keeps_its_place_about_its_parent_whatever_the_origin(self):
        self.write("helio.csv", "name,m,x,y,z,vx,vy,vz\nSun,1,0,0,0,0,0,0\nrock,0,2,0,0,0,0.7,0\n")
        sun, rock = self.rows("run helio.csv --ephemeris pair.bsp --steps 0 --units sim")
        self.assertGreater(abs(float(sun["x"])), 1e-3)
        self.assertAlmostEqual(float(rock["x"]) - float(sun["x"]), 2, 14)
        self.assertAlmostEqual(float(rock["vy"]) - float(sun["vy"]), 0.7, 14)

    def test_an_archive_asks_for_the_kernel_that_it_had(self):
        self.write("scene.toml",
                   "[settings]\nephemeris = 'pair.bsp'\n[[table]]\nfile = 'pair.csv'\n"
                   "[[body]]\nname = 'rock'\na = '3 au'\n")
        whole = self.summary("run scene.toml --for 300.5d")["hash"]
        self.orrery("run scene.toml --for 100d --every 10d --archive a.orrery")
        self.orrery("resume a.orrery --for 200d")
        (self.folder / "pair.bsp").rename(self.folder / "moved.bsp")
        self.orrery("run pair.csv --for 3yr --spk pair.bsp")
        before = (self.folder / "a.orrery").read_bytes()
        self.assertRegex(self.orrery("resume a.orrery --for 1yr", status=2).stderr,
                         r"pair.bsp \(checksum \w{16}\).*--ephemeris")
        self.assertIn("and not", self.orrery("resume a.orrery --for 1yr --ephemeris pair.bsp",
                                             status=2).stderr)
        self.assertEqual((self.folder / "a.orrery").read_bytes(), before)
        self.assertIn("pair.bsp (checksum", self.summary("info a.orrery")["ephemeris"])
        self.assertEqual(len(self.rows("export a.orrery --record 0")), 3)
        self.assertEqual(self.summary("resume a.orrery --for 300.5d --ephemeris moved.bsp")["hash"],
                         whole)

    def test_the_bits_depend_on_no_vector_or_sample(self):
        self.write("rocks.csv", "name,a_au,e\nfar,4,0.1\ngrazer,0.3,0.9\n")
        line = "run pair.csv --add rocks.csv --ephemeris pair.bsp --for 100.3d"
        self.assertEqual(self.summary(line)["hash"],
                         self.summary(line + " --simd scalar --every 0.7d")["hash"])

    def test_what_cannot_follow_is_refused(self):
        self.write("strangers.csv", "name,mass_msun,a_au\nStar,1,\nb,0.01,1\n")
        (self.folder / "cut.bsp").write_bytes((self.folder / "pair.bsp").read_bytes()[:5000])
        for line, cause in (("pair.csv --for 3yr", "its dates run from 2026-01-01"),
                            ("pair.csv --start 2020", "no place for Sun on 2020"),
                            ("pair.csv --integrator wh", "cannot follow an ephemeris"),
                            ("pair.csv --megno", "neither variations"),
                            ("strangers.csv", "no body of the scene"),
                            ("pair.csv --ephemeris cut.bsp", "cut.bsp: the kernel is damaged"),
                            ("pair.csv --ephemeris none.bsp", "none.bsp: cannot be read")):
            self.assertIn(cause, self.orrery(f"run {line} --ephemeris pair.bsp", status=2).stderr)

    def test_a_command_cannot_move_a_follower(self):
        self.write("burn.toml", "[[table]]\nfile = 'pair.csv'\n[[command]]\nat = '1 d'\n"
                   "action = 'burn'\nbody = 'Jupiter'\nprograde = '1 km/s'\n")
        self.assertIn("follows the ephemeris",
                      self.orrery("run burn.toml --ephemeris pair.bsp --for 2d").stderr)


@needs_kernels
class JplTest(KernelCase):
    def test_apophis_follows_solution_220_through_its_flyby(self):
        path = KERNELS / "sb-99942-220.bsp"
        rows = self.rows(f"run {path} --ephemeris {DE440} --until JD2462502.5 --every 299d")
        planets, own = self.kernel(DE440), self.kernel(path)
        misses = []
        for row in rows:
            days = float(row["jd_tdb"]) - EPOCH
            if row["name"] == "99942 Apophis":
                segment = next(each for each in own.segments
                               if each.start_jd <= EPOCH + days <= each.end_jd)
                misses.append(metres(place(row),
                                     segment.compute(EPOCH, days) + given(planets, 10, days)))
        self.assertLess(max(misses[:5]), 1)  # The fifth is two days before the flyby.
        self.assertLess(misses[5], 200)

    def test_a_planet_with_moons_follows_as_a_system(self):
        rows = self.rows(f"run sky --ephemeris {DE440} --for 60d")
        system = [row for row in rows
                  if row["name"] in ("Jupiter", "Io", "Europa", "Ganymede", "Callisto")]
        centre = numpy.average([place(row) for row in system], axis=0,
                               weights=[float(row["gm_km3_s2"]) for row in system])
        self.assertLess(metres(centre, given(self.kernel(DE440), 5, 60)), 0.01)
        free = {row["name"]: place(row) for row in self.rows("run sky --for 60d")}
        self.assertLess(metres(place(system[1]) - place(system[0]), free["Io"] - free["Jupiter"]),
                        10)

    def test_2008_tc3_enters_over_sudan(self):
        self.orrery(f"run sky --add {KERNELS}/neos_type21.bsp --match 50430314 --start 2008-10-06 "
                    "--for 2d --events e.jsonl")
        impact = json.loads(self.read("e.jsonl"))
        utc = (impact["entry_jd_tdb"] - 2454746.5) * 86400 - 65.182
        self.assertAlmostEqual(utc, 2 * 3600 + 45 * 60 + 30.3, delta=1)
        self.assertLess(111 * math.hypot(impact["entry_lat_deg"] - 21.087,
                                         impact["entry_lon_deg"] - 30.540), 10)
        self.assertAlmostEqual(impact["entry_speed_km_s"], 12.79, delta=0.01)

    def test_an_asteroid_that_hit_does_not_fly_on(self):
        result = self.orrery(f"run small-bodies --add {KERNELS}/neos_type21.bsp --match 50430314 "
                             "--steps 0 --csv -")
        self.assertIn("hit another body", result.stderr)
        self.assertNotIn("50430314", result.stdout)


class FarDateTest(KernelCase):
    # DE440 about the Sun, or for the Moon about Earth, in km in the ICRF, by NAIF's CSPICE.
    KNOWN = {
        2307000.5: {"Earth": (-142495617.663, -42494817.073, -18479491.580),
                    "Moon": (289306.987, 257222.433, 111193.964),
                    "Mars": (-224911006.214, -81683875.983, -31160321.811)},
        2440422.5: {"Earth": (70272014.937, -123670849.590, -53627354.455),
                    "Moon": (-392973.808, 16016.707, 3764.702),
                    "Mars": (30530774.870, -193350790.024, -89509265.225)},
        2629500.5: {"Earth": (-148589465.819, 7574227.004, 3294093.819),
                    "Moon": (365698.876, -114473.410, -85962.189),
                    "Mars": (201974891.390, 55376758.823, 20183929.258)},
    }

    def test_any_date_is_near_de440(self):
        for scene, bounds in (("ephemeris", (50, 100, 50)), ("sky", (1500, 100, 2000))):
            for date, known in self.KNOWN.items():
                at = {row["name"]: place(row)
                      for row in self.rows(f"run {scene} --start JD{date} --steps 0")}
                for (name, truth), bound in zip(known.items(), bounds):
                    centre = at["Earth" if name == "Moon" else "Sun"]
                    self.assertLess(metres(at[name] - centre, truth), bound, (scene, date, name))

    def test_a_scenes_epoch_and_a_tables_date_move_the_real_bodies_too(self):
        self.write("then.toml", "epoch = 'JD2440422.5'\n[catalogue]\n")
        self.write("rock.csv", "name,jd_tdb,a_au\nrock,2440422.5,3\n")
        for line in ("then.toml", "sky --add rock.csv"):
            at = {row["name"]: place(row) for row in self.rows(f"run {line} --steps 0")}
            self.assertLess(metres(at["Moon"] - at["Earth"], self.KNOWN[2440422.5]["Moon"]), 100)

    def test_what_is_given_at_the_epoch_keeps_it_there(self):
        self.write("rock.csv", "name,a_au\nrock,3\n")
        first, = [row for row in self.rows("run small-bodies --add rock.csv --start 2037 --for 0d")
                  if row["name"] == "rock"]
        second, = [row for row in self.rows("run small-bodies --add rock.csv --until 2037")
                   if row["name"] == "rock"]
        self.assertEqual(first, second)

    def test_an_added_orbit_replaces_that_of_a_perturber(self):
        self.write("juno.csv", "full_name,epoch,a,e,i,om,w,ma\n"
                   "3 Juno (A804 RA),2461031.5,2.5,0.2,12,170.0000000,248,10\n")
        line = "run small-bodies --elements --units au --for=-10d"
        before, after = ({row["name"]: row for row in self.rows(line + more)}
                         for more in ("", " --add juno.csv"))
        self.assertEqual(list(before), list(after))
        self.assertEqual(before["3 Juno"]["mass_msun"], after["3 Juno"]["mass_msun"])
        self.assertAlmostEqual(float(after["3 Juno"]["a_au"]), 2.5, 9)
