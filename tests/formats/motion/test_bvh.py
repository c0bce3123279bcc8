import csv
import re

import numpy as np
import pytest
from captures import FRAMES, NAMES, capture
from public_data import public_file

from stickstage.formats.motion.capture.reading import read_capture
from stickstage.formats.motion.capture.staging import staged_performer
from stickstage.protocol.errors import InputError

ANONYMOUS = [f"b{number}*" if number > 4 else f"b{number}" for number in range(len(NAMES))]
QUIRKS = {
    "z up": capture(z_up=True),
    "millimetres": capture(unit=1000),
    "another order": capture(order="YXZ"),
    "a count that is off by one": capture(promised=FRAMES + 1),
    "a prefix": capture([f"mixamorig:{'*' * (number > 4)}{name}" for number, name in enumerate(NAMES)]),
    "names that mean nothing": capture(ANONYMOUS).replace(b"Left", b"x").replace(b"Right", b"y"),
    "a shoulder that is the upper arm": capture([*NAMES[:5], "Shoulder", "Elbow", "Wrist", "Hip", "Knee", "Ankle"]),
    "mixed line ends": capture().replace(b"{\n", b"{\r\n").replace(b"}\n", b"}\r"),
    "utf-16": capture().decode().encode("utf-16"),
    "decimal commas": capture().replace(b".", b","),
    "scale channels": re.sub(rb"(?m)^(0 100.0 0)", rb"\1 1 1 1", capture()).replace(
        b"3 Xposition Yposition Zposition", b"6 Xposition Yposition Zposition Xscale Yscale Zscale"
    ),
    "no neck": capture(neck=False),
}


def performer(data, joints={}):  # noqa: B006
    return staged_performer(read_capture(data, "take.bvh"), joints)


def test_the_person_is_found_upright_and_a_leg_long():
    found = performer(capture())
    assert found.bone("left", "hip", "ankle")[0] == pytest.approx([0, -1, 0], abs=1e-3)
    assert found.parts["left_heel"][0, 1] == pytest.approx(0)
    assert found.parts["left_hip"][0, 0] > 0
    assert (found.parts["left_wrist"] - found.parts["left_shoulder"])[-1] == pytest.approx([0, 0, 0.67], abs=0.03)


@pytest.mark.parametrize("quirk", QUIRKS)
def test_a_quirk_changes_nothing(quirk):
    plain, found = performer(capture()), performer(QUIRKS[quirk])
    for part in (part for part in plain.parts if part.startswith(("left", "right"))):
        assert found.parts[part] == pytest.approx(plain.parts[part], abs=1e-5), part


def test_a_t_pose_before_the_motion_is_left_out():
    assert len(performer(capture(t_pose=True))) == FRAMES - 1


def test_a_map_overrides_what_would_be_found():
    swapped = {"left_wrist": "RightHand", "right_wrist": "LeftHand"}
    assert performer(capture(), swapped).parts["right_wrist"][-1, 2] > 0.5


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"Dear Bob,", "take.bvh:1: this is not a BVH file"),
        (capture()[:400], "ends in the middle of its joints"),
        (capture()[:-400], r"take.bvh:\d+: this frame has \d+ numbers"),
        (capture(promised=99), "it has 40 of its 99 frames"),
        (capture().replace(b"0.04", b"nan"), 'expected a number, not "nan"'),
        (capture().replace(b"Xrotation", b"Wrotation"), '"wrotation" is not a channel'),
        (b"HIERARCHY ROOT a { CHANNELS 1 Xposition }\nMOTION\nFrames: 1\nFrame Time: 1\n0", "left_knee.*joints"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(data, message):
    with pytest.raises(InputError, match=message):
        performer(data)


def test_positions_agree_with_another_program():
    read = read_capture(public_file("bvh/toolbox_walk.bvh").read_bytes(), "walk.bvh")
    header, *rows = csv.reader(public_file("bvh/toolbox_walk_pos.csv").read_text().splitlines())
    columns = dict(zip((name.strip("# ") for name in header), np.array(rows, float).T, strict=True))
    for index, name in enumerate(read.names):
        if index in read.parents:
            theirs = np.column_stack([columns[f"{name}.{axis}"] for axis in "xyz"])
            assert read.positions[:, index] == pytest.approx(theirs, abs=1e-4)
