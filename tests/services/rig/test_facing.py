import numpy as np
import pytest

from stickstage.kinematics.geometry.plane import quarter_turn, tilt_of

LIMBS = [("shoulder", "elbow", "wrist"), ("hip", "knee", "ankle")]


def pointing(actor):
    """+1 where a joint points to the screen's right: left elbow, right elbow, left knee, right knee."""
    limbs = [[actor.at(f"{side}_{joint}")[-1, :2] for joint in limb] for limb in LIMBS for side in ("left", "right")]
    return [int(np.sign(quarter_turn(end - base) @ (middle - base))) for base, middle, end in limbs]


def test_knees_and_elbows_point_as_the_facing_says_unless_overridden(play):
    cast = {name: {"at": 0, "facing": name} for name in ("right", "left", "forward")}
    take = play({"actors": {**cast, "odd": {"at": 0, "bend": {"left_leg": "flipped"}}}})
    assert pointing(take["right"]) == [-1, -1, 1, 1]
    assert pointing(take["left"]) == [1, 1, -1, -1]
    assert pointing(take["forward"]) == [1, -1, 1, -1]
    assert pointing(take["odd"]) == [-1, -1, -1, 1]
    assert take["forward"].left_wrist[-1, 0] > 0 > take["forward"].right_wrist[-1, 0]


def mirrored_scene(way):
    facings = {1: "right", -1: "left"}
    ground = [[-4, 0], [1, 0], [3, 0.9], [4, 0.9], [4, 1.1], [6, 1.1], [6, 0], [12, 0]]
    do = [
        {"look_at": [2 * way, 5]},
        {"speak": "Off we go"},
        {"walk_to": 8 * way},
        {"feel": "sad"},
        {"face": facings[-way]},
        "jump",
        {"run_to": -2 * way},
    ]
    return {
        "terrain": [
            {"ground": [[x * way, y] for x, y in ground]},
            {"stairs": {"from": [9 * way, 0], "to": [11 * way, 1], "steps": 6}},
        ],
        "actors": {
            "ann": {"at": -1 * way, "facing": facings[way], "do": do},
            "bob": {"at": [7 * way, 2], "facing": facings[-way], "figure": "heavy", "do": {"walk_to": 10.8 * way}},
        },
    }


def test_a_scene_and_its_mirror_image_give_mirrored_joints(play):
    take, mirror = play(mirrored_scene(1)), play(mirrored_scene(-1))
    assert (take.warnings, take.faults) == ([], [])
    for name in ("ann", "bob"):
        assert np.abs(take[name].joints - mirror[name].joints * (-1, 1)).max() < 1e-6


def test_the_head_tracks_in_all_three_facings_unless_pinned(play):
    looks = {"right": [1, 9], "left": [-1, 9], "forward": [9, 1.6]}
    cast = {name: {"at": 0, "facing": name, "do": {"look_at": at}} for name, at in looks.items()}
    take = play({"actors": {**cast, "pinned": {"at": 0, "head_tracking": False, "do": {"look_at": [1, 9]}}}})
    nod = {
        name: np.degrees(tilt_of((t.head - t.neck)[-1]) - tilt_of((t.neck - t.hip)[-1]))
        for name in (*cast, "pinned")
        for t in [take[name]]
    }
    assert nod["right"] > 25
    assert nod["left"] < -25
    assert nod["forward"] < -6
    assert nod["pinned"] == pytest.approx(0, abs=1e-3)
