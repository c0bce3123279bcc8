"""Every example gives its pinned trace and frames. After a change that is meant, run scripts/pin-examples."""

import json

import pytest
from example_hashes import PINNED, example_names, hashes_of, this_machine

from stickstage.clients.python.stack.warm import WarmStack

PINS = json.loads(PINNED.read_text())
QUICK = ("exercise", "joke", "ledge")


@pytest.fixture(scope="module")
def stack():
    with WarmStack() as warm:
        yield warm


def test_every_example_is_pinned():
    assert list(PINS["examples"]) == example_names()


@pytest.mark.parametrize(
    "name", [name if name in QUICK else pytest.param(name, marks=pytest.mark.long) for name in example_names()]
)
def test_an_example_plays_as_it_was_pinned(stack, name):
    if this_machine()["trace"] != PINS["machine"]["trace"]:
        pytest.skip("this machine rounds differently from the one that the hashes were pinned on")
    found, pinned = hashes_of(stack, name), PINS["examples"][name]
    assert found["trace"] == pinned["trace"]
    if this_machine()["frames"] == PINS["machine"]["frames"]:
        assert found["frames"] == pinned["frames"]
