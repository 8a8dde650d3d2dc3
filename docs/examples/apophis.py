#!/usr/bin/env python3
"""Follows clones of Apophis through its flyby of 13 April 2029, and draws how they spread."""

import argparse
import subprocess
from pathlib import Path

import numpy
import orrery
from matplotlib import pyplot
from orrery import units

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--clones", type=int, default=32)
parser.add_argument("--until", default="2036-01-01")
given = parser.parse_args()

subprocess.run(["orrery", "ensemble", "sky", "--clones", str(given.clones),
                "--perturb", "Apophis,1km,0.0001m/s", "--watch", "approach:Apophis,Earth,0.001au",
                "--until", given.until, "--every", "10d", "--out", "apophis"], check=True)

clones = [orrery.Archive(path) for path in sorted(Path("apophis").glob("*.orrery"))]
years = 2026 + numpy.array([world.years for world in clones[0]])
places = numpy.array([[world.positions[world.row("Apophis")] for world in clone]
                      for clone in clones])
apart = numpy.linalg.norm(places[1:] - places[0], axis=2) / units.km  # Clone 0 is the real one.
misses = numpy.array([clone.events()[0].distance for clone in clones]) / units.km
before = (years < 2029.28).nonzero()[0][-1]
print(f"The flyby is at {misses[0]:.0f} km, and the clones' differ by {misses.std():.0f} km")
print(f"The median clone is {numpy.median(apart[:, before]):.0f} km off before it, "
      f"and {numpy.median(apart[:, -1]):.0f} km at the end")

figure, axes = pyplot.subplots(figsize=(9, 5), layout="constrained")
axes.semilogy(years, apart.T, color="C0", linewidth=0.6, alpha=0.6)
axes.axvline(2029.28, color="C3", linewidth=0.8, label="The flyby")
axes.set(xlabel="Year", ylabel="A clone's distance from Apophis (km)")
axes.legend()
figure.savefig("apophis.png", dpi=110)
