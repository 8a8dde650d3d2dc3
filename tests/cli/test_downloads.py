"""Real files from Horizons, the MPC and the SBDB, in the folder that ORRERY_DOWNLOADS names."""

import gzip
import math
import os
import re
import unittest
from pathlib import Path

from cli.support import Case

FOLDER = Path(os.environ.get("ORRERY_DOWNLOADS") or "/nonexistent")
AU_KM = 149597870.7
TILT = math.radians(84381.448 / 3600)

COUNTS = {"CometEls_excerpt.txt": 124, "MPCORB_excerpt.DAT": 540, "sbdb_comets_excerpt.csv": 131,
          "sbdb_tno_allfields_excerpt.csv": 100}
REFUSED = {"observer_table_mercury.txt": "observer table.*Vector Table",
           "sbdb_missing_angles.csv": "lacks the columns om, w, ma or tp; export",
           "vectors_csv_kms_ecliptic_halley_spreadsheet.csv": "only positions.*state vector",
           "vectors_csv_kms_ecliptic_moon.csv": "only positions.*state vector",
           "vectors_plain_kms_bodyframe_sl9.txt": "Body Mean Equator.*choose the ICRF"}


@unittest.skipUnless(FOLDER.is_dir(), "ORRERY_DOWNLOADS names no folder")
class DownloadsTest(Case):
    def sky_without(self, body):
        names = [row["name"] for row in self.rows("run sky --steps 0") if row["name"] != body]
        self.write("sky.toml", '[settings]\nintegrator = "multistep"\nforces = "full"\n'
                   f'dt = "10 min"\n[catalogue]\nbodies = {names}\n')

    def last_position(self, line):
        row = self.rows(line)[-1]
        return [float(row[axis + "_km"]) for axis in "xyz"]

    def test_every_file_has_its_count_or_its_cause(self):
        files = [path for path in FOLDER.iterdir() if path.suffix != ".md"]
        self.assertEqual(len(files), 18)
        for path in files:
            with self.subTest(path.name):
                if path.name in REFUSED:
                    result = self.orrery(f"run planets --add {path}", status=2)
                    self.assertRegex(result.stderr, REFUSED[path.name])
                    continue
                count = COUNTS.get(path.name, 1)
                self.assertEqual(self.summary(f"info {path}")["bodies"], count)
                left_out = "earth" in path.name or "mercury" in path.name
                added = self.summary(f"run planets --add {path} --max-gap 10yr --steps 0")
                self.assertEqual(added["bodies"], 9 + count - left_out)

    def test_a_gzipped_catalogue_is_the_same_and_a_cut_one_is_refused(self):
        packed = gzip.compress((FOLDER / "MPCORB_excerpt.DAT").read_bytes())
        (self.folder / "a.gz").write_bytes(packed)
        (self.folder / "cut.gz").write_bytes(packed[:-100])
        self.assertEqual(self.rows("run planets --steps 0 --add a.gz"),
                         self.rows(f"run planets --steps 0 --add {FOLDER}/MPCORB_excerpt.DAT"))
        self.assertIn("cut short", self.orrery("run planets --add cut.gz", status=2).stderr)

    def test_elements_and_vectors_give_the_same_state(self):
        for names in ("plain_aud_icrf_ceres_2020.txt", "csv_aud_ecliptic_ceres.txt"):
            self.sky_without("Ceres")
            date = "JD2458886.5" if "2020" in names else "JD2459740.5"
            positions = [self.last_position(f"run sky.toml --add {FOLDER}/{kind}_{names} "
                                            f"--until {date} --center Sun")
                         for kind in ("elements", "vectors")]
            # The vectors of 2020 are about DE431's barycentre, which is 120 km from DE440's.
            self.assertLess(math.dist(*positions), 150 if "2020" in names else 0.001)

    def test_a_first_state_leads_to_the_later_rows(self):
        for name, body, row, equatorial in [
                ("vectors_plain_kms_icrf_apophis.txt", "Apophis", 60, True),
                ("vectors_plain_kms_ecliptic_mercury.txt", "Mercury", -1, False)]:
            text = (FOLDER / name).read_text().split("$$SOE")[1]
            jd, *position = map(float, re.findall(
                r"(\S+) = A.D.*\n X =\s*(\S+) Y =\s*(\S+) Z =\s*(\S+)", text)[row])
            x, y, z = position
            if equatorial:
                position = [x, y * math.cos(TILT) + z * math.sin(TILT),
                            z * math.cos(TILT) - y * math.sin(TILT)]
            self.sky_without(body)
            found = self.last_position(
                f"run sky.toml --add {FOLDER / name} --masses --until JD{jd} --center Sun")
            self.assertLess(math.dist(found, position), 1)
