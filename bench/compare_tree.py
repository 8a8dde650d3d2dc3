#!/usr/bin/env python3
"""Force error against the time of a step, for REBOUND's tree and Orrery's, on one Plummer sphere.

Run it with a Python that has REBOUND:

    micromamba create -p /tmp/peer -c conda-forge 'rebound>=5' numpy matplotlib-base
    /tmp/peer/bin/python bench/compare_tree.py --plot docs/tree-error.svg
"""

import io
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy
import rebound
from matplotlib import pyplot
from program import Orrery, parser_for

SOFTENING = 1e-4
SAMPLES = 1000
ANGLES = {"REBOUND": [0.4, 0.5, 0.7], "Orrery": [0.4, 0.5, 0.6, 0.75, 0.85, 1.0]}
KEYS = ("m", "x", "y", "z", "vx", "vy", "vz")


@dataclass
class Point:
    code: str
    angle: float
    median: float = 0
    p99: float = 0
    seconds: float = float("inf")


def errors(masses: Any, positions: Any, accelerations: Any) -> tuple[float, float]:
    """The median and 99th percentile of the relative error, on evenly spaced bodies."""
    found = []
    for i in range(0, len(masses), max(1, len(masses) // SAMPLES)):
        d = positions - positions[i]
        exact = (masses / ((d * d).sum(axis=1) + SOFTENING**2)**1.5) @ d
        found.append(numpy.linalg.norm(accelerations[i] - exact) / numpy.linalg.norm(exact))
    return float(numpy.median(found)), float(numpy.percentile(found, 99))


def measure_rebound(point: Point, bodies: Any) -> None:
    simulation = rebound.Simulation()
    simulation.root_size = 2.01 * abs(bodies[:, 1:4]).max()
    simulation.integrator = "leapfrog"
    simulation.gravity = "tree"
    simulation.opening_angle2 = point.angle**2
    simulation.softening = SOFTENING
    simulation.dt = 1e-12  # Leaves the bodies where their accelerations were computed.
    for row in bodies:
        simulation.add(**dict(zip(KEYS, row)))
    simulation.steps(1)  # A warm-up, which allocates.
    start = time.perf_counter()
    simulation.steps(1)
    point.seconds = min(point.seconds, time.perf_counter() - start)
    if point.median == 0:
        now = numpy.array([(p.m, p.x, p.y, p.z, p.ax, p.ay, p.az) for p in simulation.particles])
        point.median, point.p99 = errors(now[:, 0], now[:, 1:4], now[:, 4:7])


def measure_orrery(point: Point, bodies: Any, orrery: Orrery) -> None:
    scene = f"plummer --count {len(bodies)} --softening {SOFTENING} --theta {point.angle}"
    # Its first step allocates, and is timed with the rest.
    result = orrery.summary(f"bench {scene} --gravity tree --threads 1 --steps 10 --repeats 1")
    point.seconds = min(point.seconds, result["seconds_per_step"])
    if point.median == 0:
        table = io.StringIO(orrery.call(f"forces {scene} --gravity tree"))
        pulls = numpy.loadtxt(table, delimiter=",", skiprows=1, usecols=(2, 3, 4))
        point.median, point.p99 = errors(bodies[:, 0], bodies[:, 1:4], pulls)


def plot(points: list[Point], count: int, path: Path) -> None:
    figure, axes = pyplot.subplots(figsize=(7, 4.2), layout="constrained")
    for code, colour in (("Orrery", "#0b6fa4"), ("REBOUND", "#c2571a")):
        own = [point for point in points if point.code == code]
        seconds = [point.seconds for point in own]
        axes.loglog(seconds, [p.p99 for p in own], "s--", color=colour, mfc="white",
                    label=f"{code}, 99th percentile")
        axes.loglog(seconds, [p.median for p in own], "o-", color=colour, label=f"{code}, median")
        for point in own:
            axes.annotate(f"{point.angle:g}", (point.seconds, point.median), color=colour,
                          xytext=(-5, -9), textcoords="offset points", ha="right", fontsize=8)
    axes.set(xlabel="Time of a step on one core (s)", ylabel="Relative force error",
             title=f"A Plummer sphere of {count:,}, by opening angle")
    axes.margins(0.08)
    axes.grid(which="both", alpha=0.2)
    axes.legend(fontsize=8, loc="lower right")
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "orrery"})
    figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)


def main() -> None:
    parser = parser_for(__doc__, rounds=3)
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--plot", type=Path, nargs="*", default=[])
    options = parser.parse_args()
    orrery = Orrery(options.orrery, options.simd)
    rows = orrery.bodies(f"plummer --count {options.count}")
    bodies = numpy.array([[float(row[key]) for key in KEYS] for row in rows])

    points = [Point(code, angle) for code, angles in ANGLES.items() for angle in angles]
    for _ in range(options.rounds):
        for point in points:
            if point.code == "REBOUND":
                measure_rebound(point, bodies)
            else:
                measure_orrery(point, bodies, orrery)

    reference = next(p for p in points if (p.code, p.angle) == ("REBOUND", 0.5))
    print(f"REBOUND {rebound.__version__}; the best of {options.rounds} rounds, on one thread")
    print("code     angle   median      p99    step  against REBOUND at 0.5")
    for p in points:
        print(f"{p.code:8}{p.angle:6}{p.median:9.1e}{p.p99:9.1e}{p.seconds * 1e3:8.0f} ms"
              f"{reference.seconds / p.seconds:8.1f}x")
    for path in options.plot:
        plot(points, options.count, path)


if __name__ == "__main__":
    main()
