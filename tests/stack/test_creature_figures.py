"""Creatures' figures on a live stage."""

import json

import pytest
from shell import PATIENCE_S

import stickstage


def snake(height):
    joints = {"hip": {"at": [0, 0]}, "neck": {"parent": "hip", "at": [9, 0]}}
    joints["head"] = {"parent": "neck", "at": [11, -3]}
    return json.dumps({"version": 2, "height": height, "skeleton": {"joints": joints}}).encode()


@pytest.fixture(scope="module")
def launched():
    with stickstage.launch(clock="manual", timeout=PATIENCE_S) as stage:
        yield stage


@pytest.fixture
def stage(launched):
    launched.load({"actors": {"ann": {}}})
    return launched


def test_the_height_follows_the_figure_until_one_is_given(stage):
    pet = stage.spawn("pet", figure="dog")
    assert (pet.state()["height"], next(stage.frames()).creatures) == (0.75, ["pet"])
    pet.update(figure="horse")
    assert pet.state()["height"] == 2.2
    assert "height" not in stage.request("save")["actors"]["pet"]
    pet.update(height=1.5)
    pet.update(figure="stick_tabby")
    assert pet.state()["height"] == 1.5


def test_a_new_file_brings_its_height(stage):
    stage.upload("snake.stk", snake(0.2))
    own, given = stage.spawn("own", figure="snake.stk"), stage.spawn("given", figure="snake.stk", height=0.5)
    stage.upload("snake.stk", snake(0.3))
    assert (own.state()["height"], given.state()["height"], own.state()["skeleton"]) == (0.3, 0.5, "snake.stk")
    assert stage.screenshot()


def test_a_creature_has_no_markers(stage):
    with pytest.raises(stickstage.InputError, match="only people have markers"):
        stage.spawn("rex", figure="dog").set_marker("head", (0, 1))
    with pytest.warns(stickstage.StageWarning, match="`lean` are not used"):
        stage.load({"actors": {"rex": {"figure": "dog", "lean": 20}}})
