"""A kernel is compiled again after a change to anything that it reaches, and after no other."""

import sys
from types import ModuleType

import pytest

from stickstage.kinematics.compiling.fingerprints import fingerprint

SOURCES = {
    "tuning": """
from typing import NamedTuple
class Spring(NamedTuple):
    rad_s: float
    def __mul__(self, other): return self.rad_s * other
SPRINGS = (Spring(1.0), Spring(2.0))
UNUSED = 5
""",
    "walking": """
import math, tuning
from enum import IntEnum
from stickstage.kinematics.compiling.records import Many, Pair, Record
class Activity(IntEnum):
    STAND = 0
    WALK = 1
class Foot(Record):
    pitch: float
class Gait(Record):
    feet: Pair[Foot]
def step(gait):  # takes one
    return math.sin(tuning.SPRINGS[0] * 3.0) + Activity.WALK
def unused(): return 7
def move_all(gaits: Many[Gait]): return step(gaits[0])
""",
}


@pytest.fixture
def fingerprint_after(monkeypatch):
    def edit(old="", new=""):
        assert any(old in source for source in SOURCES.values())
        for name, source in SOURCES.items():
            monkeypatch.setitem(sys.modules, name, module := ModuleType(name))
            exec(source.replace(old, new), vars(module))
        return fingerprint(module.move_all)

    return edit


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("* 3.0", "* 4.0"),
        ("math.sin", "math.cos"),
        ("Spring(2.0)", "Spring(2.5)"),
        ("rad_s * other", "rad_s / other"),
        ("WALK = 1", "WALK = 2"),
        ("pitch: float", "pitch: int"),
        ("pitch: float", "yaw: float; pitch: float"),
        ("Pair[Foot]", "Foot"),
    ],
)
def test_a_change_to_what_it_reaches_counts(fingerprint_after, old, new):
    assert fingerprint_after(old, new) != fingerprint_after()


@pytest.mark.parametrize(
    ("old", "new"), [("UNUSED = 5", "UNUSED = 6"), ("return 7", "return 8"), ("takes one", "\n\n")]
)
def test_any_other_change_does_not(fingerprint_after, old, new):
    assert fingerprint_after(old, new) == fingerprint_after()
