"""Splits cases that are too many for every run. Each commit runs a share of its own, and `-m long` the rest."""

import random
import subprocess
from functools import cache
from pathlib import Path

import pytest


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
