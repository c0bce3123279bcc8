"""Clips that key joints by name and chains by role, as they are read and held against a skeleton."""

import math

import pytest

from stickstage.formats.figure.skeletons import built_in_skeleton
from stickstage.formats.motion.lookup import built_in_clip, read_clip_file
from stickstage.formats.motion.suiting import check_suits
from stickstage.kinematics.joint_clips import JointClip, chains_named
from stickstage.protocol.errors import InputError


def read(*keys, top=""):
    lines = ["version: 2", top, "keys:", *(f"  - {{{key}}}" for key in keys)]
    return read_clip_file("\n".join(lines).encode(), "own.yaml")


def test_a_clip_without_such_keys_is_as_it_was():
    assert not isinstance(built_in_clip("wave"), JointClip)


def test_like_takes_each_field_that_a_key_leaves_out():
    clip = read(
        "time: 0, chest: 1, joints: {nose: 10}, chains: {Hind-Legs: {at: [0.2, 0], from: body}, tail: {sway: [1, 2]}}",
        "time: 1, like: 0, chains: {hind_legs: {at: [0, 0]}, tail: {bend: 5}}",
    )
    assert [key.value for key in clip.numbers["chest"]] == [1, 1]
    assert [key.values for key in clip.joints["nose"].bend] == [(math.radians(10),)] * 2
    assert [key.origin for key in clip.chains["hind_legs"].places] == ["body", "ground"]
    assert (len(clip.chains["tail"].sway), len(clip.chains["tail"].bend)) == (2, 1)


def test_only_a_clip_that_keys_a_leg_needs_the_legs():
    assert not read("time: 0, chains: {tail: {sway: 9}}, reach: {ground: 1}").needs_legs
    assert read("time: 0, chains: {left_foreleg: {free: 1}}").needs_legs


@pytest.mark.parametrize(
    ("skeleton", "word", "chains"),
    [
        ("dog", "forelegs", ["left_foreleg", "right_foreleg"]),
        ("dog", "middle_legs", []),
        ("bird", "forelegs", []),
        ("bird", "right_hind_leg", ["right_leg"]),
        ("spider", "left_middle_legs", ["left_leg_2", "left_leg_3"]),
        ("spider", "right_pair_3", ["right_leg_3"]),
        ("spider", "left_leg_4", ["left_leg_4"]),
    ],
)
def test_a_word_stands_for_the_same_chains_on_any_build(skeleton, word, chains):
    assert chains_named(built_in_skeleton(skeleton), word) == chains


@pytest.mark.parametrize(
    ("key", "cause"),
    [
        ("chains: {tail: {at: [0, 0]}}", "only a leg has a foot"),
        ("chains: {legs: {from: body}}", 'needs its "at"'),
        ("chains: {tail: {toward: [0, 0]}}", "cannot be all zeros"),
        ("chains: {tail: {toward: [1, [0, 1]]}}", "expected a direction"),
        ("chains: {tail: {wag: 3}}", 'unknown key "wag"'),
        ("chains: {tail: {free: 2}}", "free"),
    ],
)
def test_a_wrong_key_is_an_error_at_its_line(key, cause):
    with pytest.raises(InputError, match=f"own.yaml:5: .*{cause}"):
        read("time: 0", f"time: 1, {key}")


@pytest.mark.parametrize(
    ("skeleton", "top", "key", "cause"),
    [
        ("dog", "", "joints: {tail_ned: 5}", 'own.yaml:4: keys.0..joints.tail_ned: .*did you mean "tail_end"'),
        ("dog", "", "chains: {trunk: {bend: 5}}", 'own.yaml:4: .*unknown chain "trunk"'),
        ("bird", "needs: [ears]", "nod: 3", "rex has no ears"),
        ("dog", "needs: [wigns]", "nod: 3", 'own.yaml:2: .*did you mean "wings"'),
        ("spider", "legs: 4", "nod: 3", "for a creature with 4 legs, and rex has 8 legs"),
        ("horse", "", "right_hand: [1, 0]", "rex has no hand"),
        ("person", "", "chest: 0.5", "built as a person"),
    ],
)
def test_a_figure_that_cannot_play_a_clip_is_told_why(skeleton, top, key, cause):
    with pytest.raises(InputError, match=cause):
        check_suits(read(f"time: 0, {key}", top=top), built_in_skeleton(skeleton), "rex")


def test_a_role_that_a_figure_lacks_is_skipped_unless_it_is_needed():
    check_suits(read("time: 0, chains: {ears: {bend: 20}}"), built_in_skeleton("bird"), "tweety")
