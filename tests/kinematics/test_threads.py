"""Rows that are shared among threads."""

from typing import NamedTuple

import numpy as np
import pytest

from stickstage.kinematics.compiling import threads
from stickstage.kinematics.compiling.records import Many, rows
from stickstage.kinematics.solver.vectors import Vec3


class Rows(NamedTuple):
    points: Many[Vec3]
    sums: Many[float]


@pytest.mark.parametrize(("count", "runs"), [(0, 1), (299, 1), (300, 2), (1001, 3)])
def test_each_row_is_done_once_however_many_threads_share_them(monkeypatch, count, runs):
    monkeypatch.setattr(threads, "MOST_THREADS", 3)
    points, sums, lengths = np.arange(3.0 * count).reshape(count, 3), np.zeros(count), []

    def add_up(some):
        lengths.append(len(some.points))
        for row in range(len(some.points)):
            some.sums[row] += sum(some.points[row])

    threads.share_rows(add_up, Rows(rows(points, Vec3), rows(sums, float)))
    assert sums.tolist() == points.sum(axis=1).tolist()
    assert len(lengths) == runs
    assert max(lengths) - min(lengths) <= 1
