"""What a tick costs with few and with many walkers, and with a figure of many points."""

import json
import statistics
import tempfile
import time
from functools import partial
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
from measuring import EXAMPLES, Report, median_seconds, side_by_side

from stickstage.clients.python.stack.local import LocalStack
from stickstage.clients.python.stack.player import Player
from stickstage.formats.figure.reading import read_figure

WARM_UP_STRETCHES, MEASURED_STRETCHES = 2, 10
DOGS_M_S = (0.7, 2.2, 7.0)  # a walk, a trot and a gallop, each at its own depth


def tick_ms(stack: LocalStack, walkers: int, figure: str = "stick", dogs: int = 0) -> float:
    """The median over stretches of up to a second. Heights differ, so that feet do not all land in the same tick."""
    heights = np.random.default_rng(0).uniform(1.5, 1.95, walkers)
    actors = {
        f"a{row}": {"at": 0.7 * row, "height": height, "figure": figure, "do": {"walk_to": 0.7 * row + 100}}
        for row, height in enumerate(heights.tolist())
    }
    for row, speed in enumerate(np.resize(DOGS_M_S, dogs).tolist()):
        trip = {"walk_to": {"target": 1.5 * row + 100, "speed": speed}}
        actors[f"dog{row}"] = {"at": 1.5 * row, "depth": 1 + row % len(DOGS_M_S), "figure": "dog", "do": trip}
    player = Player(stack, {"actors": actors})
    player.load()
    stretches = islice(player.play(), WARM_UP_STRETCHES, WARM_UP_STRETCHES + MEASURED_STRETCHES)
    marks = [(time.perf_counter(), ran.ticks) for ran in stretches]
    return 1000 * statistics.median((t1 - t0) / (n1 - n0) for (t0, n0), (t1, n1) in pairwise(marks))


def frilled(points: int) -> bytes:
    """The sample drawing, with a ruff of so many points."""
    figure = json.loads((EXAMPLES / "patchwork.stk").read_bytes())
    angles = np.linspace(0, 2 * np.pi, points, endpoint=False)
    ruff = (60 + 8 * np.sin(200 * angles)) * np.array([np.cos(angles), np.sin(angles)]) + 200
    figure["parts"]["torso"]["shapes"].append({"color": "gold", "closed": True, "points": ruff.T.round(2).tolist()})
    return json.dumps(figure).encode()


def main() -> None:
    report = Report("A tick, without drawing")
    with LocalStack() as stack, tempfile.TemporaryDirectory() as folder:
        runs = {f"{walkers:,} walkers": partial(tick_ms, stack, walkers) for walkers in (10, 1000, 10_000)}
        few, many, crowd = report.spans("a tick", side_by_side(runs), "ms")
        report.target("1,000 over 10", many / few, "times", most=4)
        report.target("10,000 over 1,000", crowd / many, "times", most=10)
        report.figure("the fastest that the clock could run with 1,000", 1000 / many, "ticks/s")
        report.target("200 dogs and 200 people", tick_ms(stack, 200, dogs=200), "ms", most=1000 / 60)

        for points in (2000, 20_000):
            data = frilled(points)
            reading = median_seconds(lambda data=data: read_figure(data, "frilled.stk"))
            report.figure(f"reading a figure of {points:,} points", 1000 * reading, "ms")
        Path(folder, "frilled.stk").write_bytes(data)
        report.figure("10 walkers of 20,000 points each", tick_ms(stack, 10, f"{folder}/frilled.stk"), "ms")
    report.end()


if __name__ == "__main__":
    main()
