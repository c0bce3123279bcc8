"""Actors with different skeletons on one stage, as its trace and its frames show them."""

import io
import json

import msgspec
import numpy as np
import pytest
from live import kill
from shell import PATIENCE_S

import stickstage
from stickstage.formats.figure.skeletons import built_in_skeleton
from stickstage.kinematics.skeleton import BONE_NAMES, JOINT_NAMES

LIMBS = ("shoulder", "elbow", "wrist", "hand", "hip", "knee", "ankle", "heel", "ball", "toe")
PERSON = ["hip", "waist", "chest", "neck", "head", *(f"{side}_{limb}" for side in ("left", "right") for limb in LIMBS)]
TAILED = [*PERSON, "tail_middle", "tail_end"]
LINE = {"shapes": [{"width": 10, "points": [[0, 0], [0, 50]]}]}


def tailed(name="tailed", reach=0.3):
    own = msgspec.json.decode(msgspec.json.encode(built_in_skeleton("person"))) | {"name": name}
    own["joints"]["tail_middle"] = {"parent": "hip", "at": [0, 0.45, -reach / 2]}
    own["joints"]["tail_end"] = {"parent": "tail_middle", "at": [0, 0.4, -reach]}
    own["chains"]["tail"] = {"role": "tail", "joints": ["hip", "tail_middle", "tail_end"]}
    return json.dumps({"version": 2, "skeleton": own, "parts": dict.fromkeys((*BONE_NAMES, "tail"), LINE)}).encode()


@pytest.fixture
def stage():
    with stickstage.launch(clock="manual", timeout=PATIENCE_S) as stage:
        stage.upload("fox.stk", tailed())
        yield stage


def published(stage):
    """The frame that shows the stage as it is now, checked against the line of the trace."""
    line = stage.frame()
    frame = next(one for one in stage.frames() if (one.tick, one.actors) == (line["tick"], list(line["actors"])))
    for row, (name, own) in enumerate(line["actors"].items()):
        body = frame.body_of(name)
        assert list(body) == list(own["body"])
        np.testing.assert_allclose(list(body.values()), list(own["body"].values()), atol=1e-6)
        np.testing.assert_allclose(frame.joints[row], [body[joint][:2] for joint in JOINT_NAMES])
        assert (frame.skeleton[row], frame.yaw[row]) == (own["skeleton"], pytest.approx(own["yaw"]))
        assert not frame.body[row, len(body) :].any()
    assert frame.skeletons.keys() == set(frame.skeleton)
    return frame


def test_a_trace_gives_each_skeleton_once_and_a_neighbour_changes_nobody(tmp_path):
    (fox := tmp_path / "fox.stk").write_bytes(tailed())
    ann = {"ann": {"at": -2, "do": {"walk_to": -1}}}

    def trace(actors):
        stickstage.simulate({"duration": 1, "actors": actors}, file := io.BytesIO())
        return [json.loads(line) for line in file.getvalue().splitlines()[1:]]

    first, *later = trace({"fox": {"at": 2, "figure": str(fox), "do": {"walk_to": 4}}, **ann})
    assert {name: own["joints"] for name, own in first["skeletons"].items()} == {"person": PERSON, "tailed": TAILED}
    assert not any("skeletons" in line for line in later)
    body = later[-1]["actors"]["fox"]["body"]
    assert body["hip"][0] - body["tail_end"][0] > 0.3
    assert later[-1]["actors"]["ann"] == trace(ann)[-1]["actors"]["ann"]


@pytest.mark.rotating
def test_they_come_and_go_in_play_and_outlast_every_service(stage):
    stage.spawn("ann", at=-2).walk_to(3)
    stage.play()
    stage.step(10)
    assert published(stage).body.shape == (1, len(PERSON), 3)
    stage.spawn("fox", at=2, figure="fox.stk", yaw=45).ragdoll(push=[2, 0])
    assert list(published(stage).body_of("fox")) == TAILED
    stage.step(125)
    for service in ("rig", "locomotion", "facade"):
        before = stage.frame()
        kill(stage, service)
        assert stage.frame()["actors"] == before["actors"]
        stage.step(5)
    assert published(stage).body.shape == (2, len(TAILED), 3)
    assert stage.screenshot()

    stage.actor("ann").update(figure="fox.stk")
    assert published(stage).skeleton == ["tailed", "tailed"]
    stage.actor("ann").update(figure="stick")
    stage.actor("fox").remove()
    stage.step(1)
    assert published(stage).body.shape == (1, len(PERSON), 3)
    stage.spawn("cub", at=4, figure="fox.stk")
    stage.edit()
    assert published(stage).skeleton == ["person", "tailed"]
    stage.actor("ann").remove()
    assert list(published(stage).skeletons) == ["tailed"]
    stage.actor("cub").remove()
    assert published(stage).skeletons == {}


def test_a_new_file_changes_its_wearers_skeleton_and_a_clash_of_names_is_refused(stage):
    fox = stage.spawn("fox", figure="fox.stk")
    stage.upload("wolf.stk", tailed(reach=0.5))
    with pytest.raises(stickstage.InputError, match='also named "tailed"'):
        stage.spawn("wolf", figure="wolf.stk")
    stage.upload("fox.stk", tailed("bushy"))
    assert (fox.state()["skeleton"], list(stage.frame()["skeletons"])) == ("bushy", ["bushy"])
    with pytest.raises(stickstage.InputError, match='unknown actor "wolf"'):
        published(stage).body_of("wolf")
