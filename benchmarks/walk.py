"""Measures the default walk of every grown figure against the ranges of measured walks: benchmarks/walk.py [CURVES.csv]

The file adds the shapes of the joints' curves. Its columns are the percentage of the cycle from a heel's strike, and
the flexion of the hip, the knee and the ankle in degrees.
"""

import io
import json
import sys
from pathlib import Path

import numpy as np

import stickstage
from stickstage.library import catalog
from stickstage.protocol.codec import Floats
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
import gait_measures

GROWN = [name for name in catalog.names("figures") if name != "child"]
WALK_M, APART_M = 9, 3


def walks() -> dict[str, dict[str, Floats]]:
    """The path of each joint of each figure, while it is walking."""
    cast = {
        name: {"figure": name, "at": 0, "depth": APART_M * row, "do": {"walk_to": WALK_M}}
        for row, name in enumerate(GROWN)
    }
    stickstage.simulate({"actors": cast}, trace := io.BytesIO())
    ticks = [json.loads(line)["actors"] for line in trace.getvalue().splitlines()[1:]]
    bodies = {name: [tick[name]["body"] for tick in ticks if tick[name]["motion"] == "walking"] for name in GROWN}
    return {name: {joint: np.array([body[joint] for body in own]) for joint in own[0]} for name, own in bodies.items()}


def main(curves_file: str | None = None) -> int:
    curves = np.loadtxt(curves_file, delimiter=",", skiprows=1) if curves_file else None
    measured = {name: gait_measures.measure(paths, DEFAULT_HEIGHT_M, curves) for name, paths in walks().items()}
    print(f"{'':48}{'stick':>7}{'all ' + str(len(GROWN)):>16}   range")
    for measure, (low, high, meaning) in (gait_measures.RANGES | gait_measures.SHAPE_RANGES).items():
        if values := [own[measure] for own in measured.values() if measure in own]:
            spread = f"{min(values):.2f} to {max(values):.2f}"
            print(f"{meaning:48}{measured['stick'][measure]:7.2f}{spread:>16}   {low:g} to {high:g}")
    missed = {name: outside for name, own in measured.items() if (outside := gait_measures.outside(own))}
    print(f"outside: {missed}" if missed else "within all ranges")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
