"""Splits cases that are too many or too slow for every run. Each commit runs its own share, and `-m long` the rest."""

import random
import subprocess
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

TURNS = 5  # a commit runs one in so many of the cases that are marked `rotating`


@cache
def _commit():
    """Empty outside a checkout, where the share is then always the same."""
    asked = subprocess.run("git rev-parse HEAD", shell=True, cwd=Path(__file__).parent, capture_output=True, text=True)
    return asked.stdout


def share_of(cases, count):
    """The cases as parameters, all but `count` of them marked `long`."""
    cases = list(cases)
    chosen = random.Random(_commit()).sample(range(len(cases)), count)
    return [pytest.param(case, marks=() if index in chosen else pytest.mark.long) for index, case in enumerate(cases)]


def rotate(items):
    """Marks `long` those of the collected `rotating` cases whose turn it is not. Each file has its share."""
    by_file = defaultdict(list)
    for item in items:
        if item.get_closest_marker("rotating") and not item.get_closest_marker("long"):
            by_file[item.path.name].append(item)
    for name, cases in by_file.items():
        turn = random.Random(_commit() + name).randrange(TURNS)
        for index, case in enumerate(cases):
            if index % TURNS != turn:
                case.add_marker(pytest.mark.long)
