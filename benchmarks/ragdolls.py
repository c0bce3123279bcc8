"""Ticks with many falls at once, from the push until all stand again.

Besides the time on the clock it gives the processor time of the whole stack, which a busy machine changes less.
"""

import time
from typing import NamedTuple

import numpy as np
import psutil
from measuring import Report

from stickstage.clients.python.stack.local import LocalStack
from stickstage.clients.python.stack.player import Player
from stickstage.protocol.client.ops import Ran, Run
from stickstage.protocol.columns import TICK_RATE

APART_M = 12
STRETCH_TICKS = 30
RUNS = 3
REAL_TIME_MS = 1000 / TICK_RATE


class Case(NamedTuple):
    title: str
    action: str
    count: int
    must_keep_up: bool


CASES = (Case("50 braced falls", "stumble", 50, True), Case("100 limp ragdolls", "ragdoll", 100, False))


def scene(case: Case) -> dict[str, object]:
    """Half are pushed each way, from 5 to 6 m/s, so that all fall."""
    pushes = [[(-1) ** row * (5 + row / case.count), 0.5] for row in range(case.count)]
    return {"actors": {f"a{row}": {"at": APART_M * row, "do": {case.action: push}} for row, push in enumerate(pushes)}}


def processor_seconds() -> float:
    return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(recursive=True))


def stretches_ms(stack: LocalStack, case: Case) -> np.ndarray:
    """For each half second until all stand: the milliseconds that a tick took on the clock, and on the processors."""
    Player(stack, scene(case)).load()
    stretches, ticks, has_ended = [], 0, False
    while not has_ended:
        before, began = ticks, (processor_seconds(), time.perf_counter())
        while ticks < before + STRETCH_TICKS and not has_ended:
            ran = stack.request("run", Run(before + STRETCH_TICKS - ticks), Ran)
            ticks, has_ended = ran.ticks, ran.ended
        spent = (time.perf_counter() - began[1], processor_seconds() - began[0])
        stretches.append(1000 * np.array(spent) / STRETCH_TICKS)
    return np.array(stretches[: ticks // STRETCH_TICKS - TICK_RATE // STRETCH_TICKS])  # a scene ends a second later


def main() -> None:
    report = Report("A tick with many falls, from the push until all stand")
    with LocalStack() as stack:
        for case in CASES:
            clock, processors = np.median([stretches_ms(stack, case) for _ in range(RUNS)], axis=0).T
            report.figure(f"{case.title}: all stand after", len(clock) * STRETCH_TICKS / TICK_RATE, "s")
            report.figure("  on the clock", clock.mean(), "ms")
            report.figure("  on the processors, in the worst half second", processors.max(), "ms")
            if case.must_keep_up:
                report.target("  on the processors", processors.mean(), "ms", most=REAL_TIME_MS)
            else:
                report.figure("  on the processors", processors.mean(), "ms")
    report.end()


if __name__ == "__main__":
    main()
