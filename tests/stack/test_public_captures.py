"""Other people's captures and animations, played on the stage and held against their sources."""

import numpy as np
import pytest
from likeness import Likeness, bvh_paths, by_our_names, compare, gltf_parts, gltf_paths, leg_length
from public_data import public_file

MOTION_BUILDER = "{Side}Arm {Side}ForeArm {Side}Hand {Side}UpLeg {Side}Leg {Side}Foot {Side}ToeBase"
BY_JOINT = "{Side}Shoulder {Side}Elbow {Side}Wrist {Side}Hip {Side}Knee {Side}Ankle {Side}Toe"
MAKE_HUMAN = "upperarm01.{S} lowerarm01.{S} wrist.{S} upperleg01.{S} lowerleg01.{S} foot.{S} toe1-1.{S}"
RIGIFY = "DEF-upper_arm.{S} DEF-forearm.{S} DEF-hand.{S} DEF-thigh.{S} DEF-shin.{S} DEF-foot.{S} DEF-toe.{S}"
CAPTURES = {
    "cmu_12_01_walk": (MOTION_BUILDER, {"skip": 1}),
    "cmu_jumping_jacks": (BY_JOINT, {}),
    "fair_wave_zup": (MOTION_BUILDER, {"z_up": True}),
    "makehuman_tpose": (MAKE_HUMAN, {"z_up": True, "adds": True}),
    "mass_run": (MOTION_BUILDER.replace("{", "Character1_{"), {}),
    "rokoko_dance": (MOTION_BUILDER, {}),
    "toolbox_walk": (MOTION_BUILDER.replace("ToeBase", "Foot_end"), {}),
    "xsens_style_idle": (BY_JOINT, {}),
}
ON_THE_SPOT = ("Walk", "Jog", "Sprint", "Crouch_Fwd", "Push")
LIBRARY = "gltf/quaternius/AnimationLibrary_Godot_Standard.gltf"


def source_of(name):
    """The arguments of `play`, and the source's times and joints."""
    if name in CAPTURES:
        file, (joints, quirks) = public_file(f"bvh/{name}.bvh"), CAPTURES[name]
        times, paths = bvh_paths(file, **quirks)
        return {"clip": str(file)}, times, by_our_names(paths, joints)
    times, paths = gltf_paths(file := public_file(LIBRARY), name)
    return {"clip": str(file), "name": name}, times, by_our_names(paths, RIGIFY)


def every_name():
    return [*CAPTURES, *(own["name"] for own in gltf_parts(public_file(LIBRARY))[0]["animations"])]


def likenesses(play, names, **actor):
    sources = {name: source_of(name) for name in names}
    take = play({"actors": {name: actor | {"at": 0, "do": {"play": own[0]}} for name, own in sources.items()}})
    assert (take.warnings, len(take.events("action_done"))) == ([], len(names))
    found = {}
    for name, (_, times, paths) in sources.items():
        if name.startswith(ON_THE_SPOT):  # the ground goes by under it, as fast as the actor goes over ours
            hip, leg = take[name].at("hip")[: len(times)], leg_length(take[name].at) / leg_length(paths.get)
            gone = np.outer(np.linspace(0, np.linalg.norm(hip[-1] - hip[0]) / leg, len(times)), (0, 0, 1))
            paths = {joint: path + gone for joint, path in paths.items()}
        found[name] = compare(take[name], times, paths)
    return take, found


def assert_alike(found, height=1.8):
    """A planted foot may go 1.2% of the actor's height in all, as it pivots."""
    for name, own in found.items():
        assert max(own.limbs, own.trunk) < 10, (name, own)
        assert own.sink < 1, (name, own)
        assert own.slide < 1.2 * height or name == "Fixing_Kneeling", (
            name,
            own,
        )  # whose knee and toes are inside its floor
        assert own.planted_share > 0.1 or not name.startswith(("Walk", "Push", "Crouch")), (name, own)


@pytest.mark.rotating
def test_a_few_follow_their_sources(play):
    _, found = likenesses(
        play, ["cmu_jumping_jacks", "mass_run", "Roll", "Sitting_Enter", "Punch_Cross"], figure="child"
    )
    assert_alike(found)
    assert found["Punch_Cross"].planted_share == 1


@pytest.mark.long
@pytest.mark.parametrize(
    "actor",
    [{}, {"figure": "child", "yaw": 0}, {"figure": "heavy", "height": 2.6, "yaw": -130}, {"figure": "athlete"}],
    ids=["stick", "child", "heavy", "athlete"],
)
def test_all_follow_their_sources(play, actor):
    _, found = likenesses(play, every_name(), **actor)
    for measure in Likeness._fields[:-1]:
        worst = sorted(((round(float(getattr(own, measure)), 1), name) for name, own in found.items()), reverse=True)
        print(measure, *worst[:3])
    assert_alike(found, actor.get("height", 1.8))


def test_models_with_odd_skeletons_walk(play):
    """CesiumMan's bones are numbered under a z-up root, and each of the soldier's limbs is one bone."""
    cesium, soldier = public_file("gltf/CesiumMan.glb"), public_file("gltf/kenney/character-soldier.glb")
    plays = {"cesium": str(cesium), "soldier": {"clip": str(soldier), "name": "walk", "in_place": True}}
    take = play({"actors": {name: {"do": {"play": own}} for name, own in plays.items()}})
    times, paths = gltf_paths(cesium)
    for side, arm in (("L", ("L__4_", "L__3_", "L__2_")), ("R", ("R", "R__2_", "R__3_"))):
        paths |= {f"{side}{index}": paths[f"Skeleton_arm_joint_{own}"] for index, own in enumerate(arm)}
    names = "{S}0 {S}1 {S}2 leg_joint_{S}_1 leg_joint_{S}_2 leg_joint_{S}_3 leg_joint_{S}_5"
    assert compare(take["cesium"], times, by_our_names(paths, names)).limbs < 10
    stride = (take["soldier"].left_ankle - take["soldier"].right_ankle)[:40, 0]
    assert stride.min() < -1 < 1 < stride.max()
