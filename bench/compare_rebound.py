#!/usr/bin/env python3
"""Times REBOUND's leapfrog and Orrery in turn on the same bodies, and prints ratios.

Run it with a Python that has REBOUND:

    micromamba create -p /tmp/peer -c conda-forge 'rebound>=5' numpy
    /tmp/peer/bin/python bench/compare_rebound.py
"""

import argparse
import csv
import io
import json
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import rebound  # type: ignore[import]


@dataclass(frozen=True)
class Case:
    title: str
    scene: str
    steps: int
    collisions: bool
    threads: int = 1


CASES = [
    Case("planets", "planets", 300_000, collisions=False),
    Case("planets, collisions on", "planets", 300_000, collisions=True),
    Case("sol", "sol", 50_000, collisions=False),
    Case("sol, collisions on", "sol", 50_000, collisions=True),
    Case("1,024 bodies", "measure", 100, collisions=False),
    Case("1,024 bodies, 2 threads", "measure", 100, collisions=False, threads=2),
    Case("1,024 bodies, collisions on", "measure", 100, collisions=True),
    Case("1,024 bodies, collisions on, 2 threads", "measure", 100, collisions=True, threads=2),
]


class Orrery:
    def __init__(self, program: Path, simd: str) -> None:
        self.program = program
        self.simd = simd

    def call(self, *words: str) -> str:
        command = [str(self.program), *words, "--simd", self.simd]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    def bodies(self, scene: str) -> list[dict[str, str]]:
        table = self.call("run", scene, "--steps", "0", "--units", "sim", "--csv", "-")
        return list(csv.DictReader(io.StringIO(table)))

    def dt(self, scene: str) -> float:
        return float(json.loads(self.call("run", scene, "--steps", "0", "--json"))["dt"])

    def bench(self, case: Case) -> dict[str, Any]:
        result: dict[str, Any] = json.loads(self.call(
            "bench", case.scene, "--json", "--repeats", "1", "--steps", str(case.steps),
            "--threads", str(case.threads), "--collisions", "merge" if case.collisions else "off"))
        return result


def time_rebound(case: Case, bodies: list[dict[str, str]], dt: float) -> float:
    """Seconds for a step, with REBOUND set up as favourably as the case allows."""
    simulation = rebound.Simulation()
    simulation.integrator = "leapfrog"
    simulation.dt = dt
    for body in sorted(bodies, key=lambda row: float(row["m"]) == 0):
        state = {key: float(body[key]) for key in ("m", "x", "y", "z", "vx", "vy", "vz")}
        simulation.add(r=float(body["radius"]), **state)
    simulation.N_active = sum(float(body["m"]) > 0 for body in bodies)
    if case.collisions:
        # The cheapest search: overlaps at the end of a step. Orrery sweeps the whole path.
        simulation.collision = "direct"
        simulation.collision_resolve = "merge"
    simulation.steps(case.steps // 10)
    start = time.perf_counter()
    simulation.steps(case.steps)
    return (time.perf_counter() - start) / case.steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--orrery", type=Path,
                        default=Path(__file__).resolve().parent.parent / "build/bin/orrery")
    parser.add_argument("--simd", default="auto")
    parser.add_argument("--rounds", type=int, default=15)
    options = parser.parse_args()
    orrery = Orrery(options.orrery, options.simd)

    inputs = {case.scene: (orrery.bodies(case.scene), orrery.dt(case.scene)) for case in CASES}
    theirs: dict[Case, list[float]] = {case: [] for case in CASES}
    ours: dict[Case, list[float]] = {case: [] for case in CASES}
    labels: dict[Case, str] = {}
    # Each round visits every case, so that a busy spell on the machine hits them all alike.
    for _ in range(options.rounds):
        for case in CASES:
            theirs[case].append(time_rebound(case, *inputs[case.scene]))
            result = orrery.bench(case)
            ours[case].append(result["seconds_per_step"])
            labels[case] = f"{result['simd']:8}{result['hash']}"

    print(f"REBOUND {rebound.__version__} on one thread; the best of {options.rounds} rounds")
    print(f"{'':40}{'REBOUND':>13}{'Orrery':>13}{'ratio':>8}{'of medians':>12}  simd    hash")
    for case in CASES:
        best = min(theirs[case]), min(ours[case])
        typical = statistics.median(theirs[case]) / statistics.median(ours[case])
        print(f"{case.title:40}{best[0] * 1e6:10.3f} us{best[1] * 1e6:10.3f} us"
              f"{best[0] / best[1]:7.1f}x{typical:11.1f}x  {labels[case]}")


if __name__ == "__main__":
    main()
