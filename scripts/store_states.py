#!/usr/bin/env python3
"""Prints sim_core/data/stored_states.csv, given the program and the whole of JPL's DE440.

It runs `sky` back to 1606 and on to 2506 with the planets on DE440, which takes five minutes.
"""

import argparse
import csv
import subprocess
from concurrent.futures import ThreadPoolExecutor

EPOCH = 2461041.5
DAYS_BETWEEN = 7305
COUNTS = (-21, 24)
COLUMNS = ("x_km", "y_km", "z_km", "vx_km_s", "vy_km_s", "vz_km_s")

ABOUT = """\
# The bodies of sky every 20 years, about the solar-system barycentre, in the ecliptic of J2000.
# Credit: the Sun, the Moon and the planets' systems are NASA/JPL's DE440 (Park and others 2021).
# The other moons and the small bodies are integrated among those, by scripts/store_states.py."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("orrery")
    parser.add_argument("de440")
    options = parser.parse_args()

    def rows_to(count: int) -> list[dict[str, str]]:
        table = subprocess.check_output(
            [options.orrery, "run", "sky", "--ephemeris", options.de440, "--collisions", "off",
             f"--for={count * DAYS_BETWEEN}d", f"--every={DAYS_BETWEEN}d", "--csv", "-"], text=True)
        return [row for row in csv.DictReader(table.splitlines()) if float(row["jd_tdb"]) != EPOCH]

    with ThreadPoolExecutor() as pool:
        rows = [row for side in pool.map(rows_to, COUNTS) for row in side]
    print(ABOUT)
    for row in sorted(rows, key=lambda row: float(row["jd_tdb"])):
        numbers = [f"{float(row[key]):.{12 if key.startswith('v') else 5}f}" for key in COLUMNS]
        print(row["jd_tdb"], row["name"], *numbers, sep=",")


if __name__ == "__main__":
    main()
