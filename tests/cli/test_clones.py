"""Clones from a covariance, the b-plane, and the places of impacts."""

import csv
import json
import math
import unittest

import numpy

from cli.support import Case
from cli.test_sky import REFERENCE

EPOCH = 2461041.5
GM_EARTH = 398600.4
COLUMNS = "name,gm_km3_s2,radius_km,x_km,y_km,z_km,vx_km_s,vy_km_s,vz_km_s,center\n"


def sbdb_reply(name, epoch, elements, covariance):
    """For one body. `elements` has a value for each of the covariance's labels."""
    items = [{"name": {"node": "om", "peri": "w"}.get(key, key), "value": f"{value:.10f}"
              if key in ("node", "tp") else repr(value)} for key, value in elements.items()]
    return json.dumps({"object": {"fullname": name}, "orbit": {
        "epoch": str(epoch), "elements": items[:6], "model_pars": items[6:],
        "covariance": {"epoch": str(epoch), "labels": list(elements),
                       "data": [list(map(repr, row)) for row in covariance]}}})


ROCK = {"e": 0.4, "q": 0.9, "tp": 2461050.25, "node": 30.0, "peri": 20.0, "i": 5.0}


class CloneCase(Case):
    def table(self, path):
        return list(csv.DictReader(self.read(path).splitlines()))


class CovarianceTest(CloneCase):
    def setUp(self):
        super().setUp()
        self.write("sun.csv", "name,mass_msun,a_au\nSun,1,\n")
        self.deviations = numpy.array([1e-6, 2e-6, 1e-3, 3e-4, 4e-4, 5e-5])
        self.correlations = numpy.identity(6)
        self.correlations[3, 4] = self.correlations[4, 3] = -0.999
        self.correlations[0, 1] = self.correlations[1, 0] = 0.6
        scales = numpy.outer(self.deviations, self.deviations)
        self.covariance = (self.correlations * scales).tolist()
        self.write("rock.json", sbdb_reply("(2031 AB1)", EPOCH - 20, ROCK, self.covariance))

    def test_clones_have_the_covariance_at_its_own_epoch(self):
        count = 800
        self.orrery(f"ensemble sun.csv --clones {count} --covariance rock.json --for=-20d "
                    "--elements --units sim --csv e.csv --out all")
        rows = [self.table(f"all/member-{k:06}-e.csv")[1] for k in range(count)]
        drawn = numpy.array([[float(row[key]) for key in
                              ("e", "q", "tp", "node_deg", "argp_deg", "i_deg")] for row in rows])
        drawn[:, 2] = EPOCH - 20 + drawn[:, 2] * 5022642.890925519 / 86400
        scaled = (drawn - list(ROCK.values())) / self.deviations
        self.assertLess(abs(scaled[0]).max(), 1e-5)
        self.assertLess(abs(scaled.mean(axis=0)).max(), 4 / math.sqrt(count))
        self.assertLess(abs(numpy.cov(scaled.T) - self.correlations).max(),
                        4 * math.sqrt(2 / count))
        self.assertLess(numpy.std(scaled[:, 3] + scaled[:, 4]), 1.2 * math.sqrt(2 - 2 * 0.999))

    def test_a_push_is_drawn_too(self):
        matrix = numpy.zeros((7, 7))
        matrix[6, 6] = 1e-18
        self.write("push.json",
                   sbdb_reply("(2031 AB1)", EPOCH, ROCK | {"A2": 1e-9}, matrix.tolist()))
        self.orrery("ensemble sun.csv --clones 200 --covariance push.json --for 1yr --elements "
                    "--units au --csv e.csv --out all")
        drifts = numpy.array([float(self.table(f"all/member-{k:06}-e.csv")[1]["a_au"]) - 1.5
                              for k in range(200)])
        self.assertAlmostEqual(numpy.std(drifts) / drifts[0], 1, delta=0.2)

    def test_a_clone_does_not_depend_on_the_others(self):
        line = "ensemble sun.csv --covariance rock.json --for 10d"
        self.orrery(f"{line} --clones 3 --out few")
        self.orrery(f"{line} --clones 9 --vary collisions=merge --out more")
        few, more = ([row["hash"] for row in self.table(name + "/summary.csv")]
                     for name in ("few", "more"))
        self.assertEqual((few, len(set(few))), (more[:3], 3))

    def test_a_faulty_file_is_refused(self):
        sound = json.loads(self.read("rock.json"))
        given = sound["orbit"]["covariance"]
        negative = (-numpy.array(self.covariance)).tolist()
        for covariance, cause in ((None, "cov=mat"),
                                  (given | {"data": given["data"][:5]}, "square"),
                                  (given | {"data": negative}, "positive definite"),
                                  (given | {"epoch": "2460000.5"}, "no elements"),
                                  (given | {"labels": [*given["labels"][:5], "A3"]}, "no value")):
            self.write("bad.json", json.dumps(
                sound | {"orbit": sound["orbit"] | {"covariance": covariance}}))
            self.assertIn(cause, self.orrery("ensemble sun.csv --clones 2 --covariance bad.json "
                                             "--out all", status=2).stderr)

    @unittest.skipUnless(REFERENCE.exists(), "JPL's replies are not here")
    def test_apophis_passes_where_jpl_has_it(self):
        totals = self.summary("ensemble small-bodies --clones 20 --until 2029-05-01 --out all "
                              f"--covariance {REFERENCE}/sbdb/99942_apophis.json")
        self.assertEqual((totals["hits"], totals["passes"]), (0, 20))
        self.assertAlmostEqual(float(self.table("all/summary.csv")[0]["encounter_km"]), 38011.45,
                               delta=1)


class EncounterTest(CloneCase):
    """A planet too far from its star to feel it moves along +y, and a rock comes along +x."""

    FAR, SPEED = 2e8, 5

    def pass_by(self, y, z, line=""):
        self.write("pass.csv", COLUMNS + "Sun,1e6,0,-1e15,0,0,0,0,0,\n"
                   f"Earth,{GM_EARTH},6371,0,0,0,0,0.001,0,\n"
                   f"rock,0,0,{-self.FAR},{y},{z},{self.SPEED},0,0,Earth\n")
        return f"pass.csv --watch approach:rock,Earth --for 470d {line}"

    def event(self, y, z):
        self.orrery(f"run {self.pass_by(y, z)} --events e.jsonl")
        return json.loads(self.read("e.jsonl"))

    def test_the_b_plane_has_the_point_that_was_aimed_at(self):
        # Zeta is along -y, and xi is x cross that, or -z. The rock has fallen a little already.
        at_infinity = math.sqrt(self.SPEED ** 2 - 2 * GM_EARTH / self.FAR)
        for y, z, kind in ((30000, 40000, "approach"), (-3000, 4000, "merge")):
            event = self.event(y, z)
            self.assertEqual(event["kind"], kind)
            self.assertAlmostEqual(event["v_inf_km_s"], at_infinity, 5)
            self.assertAlmostEqual(event["b_zeta_km"], -y * self.SPEED / at_infinity, delta=0.1)
            self.assertAlmostEqual(event["b_xi_km"], -z * self.SPEED / at_infinity, delta=0.1)

    def test_a_straight_fall_lands_under_its_direction(self):
        event = self.event(0, 0)
        days = event["jd_tdb"] - 69.184 / 86400 - 2451545
        turned = 360 * (0.7790572732640 + 1.00273781191135448 * days)  # Earth's rotation angle.
        self.assertAlmostEqual((event["lon_deg"] + turned) % 360, 180, delta=0.001)
        self.assertAlmostEqual(event["lat_deg"], -0.5567 * days / 36525, delta=0.005)  # Precession.
        self.assertAlmostEqual((event["jd_tdb"] - event["entry_jd_tdb"]) * 86400,
                               107.137 / event["speed_km_s"], delta=0.05)

    def test_an_ensemble_counts_those_inside_the_focused_disc(self):
        reach = 6371 * math.sqrt(1 + 2 * GM_EARTH / 6371 / self.SPEED ** 2)
        totals = self.summary("ensemble " + self.pass_by(
            0, 0, f"--clones 400 --perturb rock,{reach}km,0m/s --out all"))
        for row in self.table("all/summary.csv"):
            aim = math.hypot(float(row["b_xi_km"]), float(row["b_zeta_km"]))
            self.assertEqual(row["hit"], str(aim < reach).lower())
        self.assertAlmostEqual(totals["hit_share"], 1 - math.exp(-0.5), delta=0.08)
        self.assertAlmostEqual(totals["b_xi_sd_km"] / reach, 1, delta=0.12)
