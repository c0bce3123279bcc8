"""Other people's captures and animations, played on the stage and held against their sources."""

from likeness import bvh_paths, by_our_names, compare, gltf_parts, gltf_paths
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
LIBRARY = "gltf/quaternius/AnimationLibrary_Godot_Standard.gltf"
FLOOR = [{"ground": [[-40, 0], [40, 0]]}]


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
    return take, {name: compare(take[name], *source[1:]) for name, source in sources.items()}
