"""The rules that other tests rely on can fail."""

import numpy as np
import pytest
from motion_rules import Track, faults

KNEES = ["left_knee", "right_knee"]


@pytest.fixture(scope="module")
def walk(play):
    return play({"actors": {"ann": {"do": {"walk_to": 3}}}})


def shift(joints, ticks, by):
    def spoil(track):
        track.body[ticks, track.rows(joints) if joints else slice(None)] += by

    return spoil


def skate(track):
    track.body[..., 0] += 0.002 * np.arange(len(track.body))[:, None]


@pytest.mark.parametrize(
    ("rule", "spoil"),
    [
        ("slide", skate),
        ("hover", shift(None, slice(None), (0, 0.02, 0))),
        ("sink", shift(None, slice(None), (0, -0.02, 0))),
        ("stretch", shift(["left_hand"], slice(50, None), (0, -0.04, 0))),
        ("wrong_knee", shift(KNEES, slice(None), (-0.2, 0, 0))),
        ("crouch", shift(KNEES, slice(None), (0.1, 0, 0))),
        ("pop", shift(["head"], slice(50, None), (0, 0, 0.07))),
        ("lurch", shift(["left_toe"], 50, (0.15, 0, 0))),
    ],
)
def test_a_spoilt_walk_breaks_its_rule(walk, rule, spoil):
    assert faults(walk["ann"]) == []
    spoil(spoilt := Track(walk["ann"].frames, walk["ann"].skeleton))
    assert rule in [fault.split()[0] for fault in faults(spoilt)]
