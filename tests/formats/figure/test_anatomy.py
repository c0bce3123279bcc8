"""What is worked out for a skeleton that names only its limbs."""

import msgspec
import pytest

from stickstage.formats.figure.skeletons import built_in_skeleton, checked
from stickstage.kinematics.body.layout import Layout
from stickstage.library import catalog
from stickstage.protocol.errors import InputError
from stickstage.protocol.records.skeletons import Skeleton

LAMP = {
    "base": {"at": [0, 0, 0]},
    "elbow": {"parent": "base", "at": [0, 0.5, -0.2]},
    "top": {"parent": "elbow", "at": [0, 1, 0.1]},
    "shade": {"parent": "top", "at": [0, 0.9, 0.4]},
}


def own(joints, **chains):
    chains = {name: {"role": role, "joints": names.split()} for name, (role, names) in chains.items()}
    return checked(msgspec.convert({"name": "own", "joints": joints, "chains": chains}, Skeleton))


@pytest.mark.parametrize("name", catalog.names("skeletons"))
def test_every_built_in_has_a_hip_and_a_head_and_is_complete(name):
    skeleton = built_in_skeleton(name)
    again = checked(skeleton)
    assert {"hip", "head"} <= skeleton.joints.keys()
    assert (again, list(again.chains)) == (skeleton, list(skeleton.chains))
    assert skeleton.is_humanoid == (name == "person")


@pytest.mark.parametrize("name", ["dog", "tabby", "horse"])
def test_four_soles_run_left_fore_right_fore_left_hind_right_hind_in_whatever_order_they_are_given(name):
    skeleton = built_in_skeleton(name)
    skeleton = checked(msgspec.structs.replace(skeleton, chains=dict(reversed(skeleton.chains.items()))))
    feet, middle = [skeleton.joints[sole[0]].at for sole in skeleton.outline().soles], skeleton.joints["waist"].at[2]
    assert [(x > 0, z > middle) for x, _, z in feet] == [(True, True), (False, True), (True, False), (False, False)]


def test_a_lamp_with_no_chains_gets_a_spine_a_neck_a_hip_and_a_head():
    lamp = own(LAMP)
    assert [chain.joints for chain in lamp.chains.values()] == [("base", "elbow", "top"), ("top", "shade")]
    assert (lamp.joints["hip"].at, lamp.joints["head"].at) == (lamp.joints["base"].at, lamp.joints["shade"].at)
    assert Layout(lamp).side_view == [0, 2, 3, 2, 2, 2, 2, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("chains", "message"),
    [
        ({"a": ("leg", "base elbow")}, "3 joints or more, so that it can bend"),
        ({"a": ("tail", "base elbow"), "b": ("arm", "base elbow top")}, '"elbow" is in both "a" and "b"'),
        ({"a": ("tail", "base top")}, 'the parent of "top" must be "base"'),
        ({"a": ("tail", "base elbow top shade")}, "must be the head"),
    ],
)
def test_chains_that_cannot_be_posed_are_refused(chains, message):
    with pytest.raises(InputError, match=message):
        own(LAMP, **chains)
