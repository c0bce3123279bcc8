"""Finding the performer in a capture, whatever its skeleton, names and axes."""

import json

import numpy as np
import pytest
import walker
from walker import CONVENTIONS, NAMELESS, SHIN, THIGH, X, Y, about, bvh, gltf, perform

from stickstage.formats.humanoid.mapping import PARTS
from stickstage.formats.motion.capture.reading import buffers_among, read_capture
from stickstage.formats.motion.capture.staging import staged_performer
from stickstage.protocol.errors import InputError

WALK = perform()
LIMBS = [part for part in PARTS if part != "head"]
LIBRARY, BUFFER = gltf({"Armature|Walk": WALK, "On the spot": perform(0, on_the_spot=True)}, buffer="a%20b.bin")


def performer(data, name="take.bvh", animation="", joints={}):  # noqa: B006
    return staged_performer(read_capture(data, name, animation, {"a b.bin": BUFFER}), joints)


def assert_is(found, motion):
    """Its limbs, feet and head are the motion's, but for the way that it sets off."""
    found, (at, turned, _) = found.resampled(0, found.duration, len(motion[0]["hips"])), motion
    start = turned["hips"][0] @ found.axes["pelvis"][0].T
    assert start[2, 2] > 0.8
    found = found.turned(start)
    for part in LIMBS:
        assert found.parts[part] * (THIGH + SHIN) == pytest.approx(at[part], abs=0.03), part
    assert found.axes["left_foot"] == pytest.approx(turned["left_ankle"], abs=0.1)
    return found


@pytest.mark.parametrize("convention", CONVENTIONS)
def test_plain_names_are_enough_when_the_limbs_hang_from_one_root(convention):
    assert_is(performer(bvh(WALK, convention, one_root=True)), WALK)


@pytest.mark.parametrize("one_root", [False, True])
def test_a_skeleton_whose_names_mean_nothing_is_known_by_its_shape(one_root):
    assert_is(performer(bvh(WALK, NAMELESS, one_root=one_root)), WALK)


@pytest.mark.parametrize("world", [about(X, np.pi / 2), about(X, np.pi), about(Y, 2.0)], ids=["z", "down", "askew"])
def test_the_up_axis_and_the_facing_are_found(world):
    found = assert_is(performer(bvh(WALK, world=world)), WALK)
    assert found.axes["head"] == pytest.approx(WALK[1]["head"], abs=0.1)


def test_a_capture_of_positions_alone_still_turns():
    found = assert_is(performer(bvh(WALK, "kinect", only_positions=True)), WALK)
    assert found.axes["head"][-1, 2, 2] < -0.9


def test_a_floor_that_drifts_is_levelled():
    at = {joint: path + np.outer(np.linspace(0, 0.2, len(path)), Y) for joint, path in WALK[0].items()}
    heels = performer(bvh((at, *WALK[1:]))).parts["left_heel"][WALK[2]["left"], 1]
    assert np.abs(heels).max() < 0.03


@pytest.mark.parametrize("name", ["Armature|Walk", "Walk", "walk"])
def test_an_animation_reads_as_the_same_capture_does(name):
    assert_is(performer(LIBRARY, "take.gltf", name), WALK)


def test_a_walk_on_the_spot_is_set_going():
    assert_is(performer(LIBRARY, "take.gltf", "on_the_spot"), perform(0))


def test_the_only_animation_needs_no_name_and_the_pictures_need_not_be_there():
    tree = json.loads(gltf({"": WALK})[0]) | {"images": [{"uri": "skin.png"}]}
    tree["extensionsRequired"] = ["KHR_draco_mesh_compression"]
    assert_is(performer(json.dumps(tree).encode(), "take.gltf"), WALK)


def test_a_buffer_that_was_uploaded_beside_its_file_is_found():
    assert buffers_among({"moves/all.gltf": LIBRARY, "moves/a b.bin": BUFFER}, "moves/all.gltf") == {"a b.bin": BUFFER}


@pytest.mark.parametrize(
    ("data", "name", "animation", "message"),
    [
        (LIBRARY, "a.gltf", "", r"a.gltf: it has 2 animations, so give the name of one: Armature\|Walk, On the spot"),
        (LIBRARY, "a.gltf", "Roll", r'unknown animation "Roll"; it has: Armature\|Walk, On the spot'),
        (LIBRARY, "a.gltf", "On the spit", 'did you mean "On the spot". It has: Armature'),
        (gltf({})[0], "a.gltf", "", "a.gltf: it has no animations"),
        (gltf({"a": WALK}, buffer="gone.bin")[0], "a.gltf", "", 'it points to "gone.bin", which is not there'),
        (gltf({"a": WALK}, buffer="../a.bin")[0], "a.gltf", "", "not a file inside its own folder"),
        (b"Dear Bob,", "a.glb", "", "a.glb: this is not a glTF file"),
        (bvh(WALK), "a.bvh", "Walk", "only a glTF file has animations by name"),
    ],
    ids=range(8),
)
def test_an_animation_that_cannot_be_had_is_refused_with_its_cause(data, name, animation, message):
    with pytest.raises(InputError, match=message):
        performer(data, name, animation)


def test_a_bone_without_length_is_named():
    with pytest.raises(InputError, match=r"left_elbow and the left_wrist are in one place.*mixamorig:LeftForeArm"):
        performer(bvh(WALK), joints={"left_wrist": walker.names_in("mixamo")["left_elbow"]})
