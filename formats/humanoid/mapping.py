"""Which of a skeleton's joints are a person's: by their names where those are plain, and else by its shape."""

from collections.abc import Mapping, Sequence

import numpy as np

from stickstage.formats.document.keys import fold
from stickstage.formats.humanoid.names import ARM, LEG, SIDES, joints_called, parse_names, without_namespace
from stickstage.formats.humanoid.shape import SkeletonShape
from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import InputError, unknown

PARTS = ("head", *(f"{side}_{joint}" for joint in (*ARM, *LEG) for side in SIDES))
MOST_LOPSIDED = 2.2  # one bone of a limb is at most this many times as long as the other


def find_parts(
    names: Sequence[str], parents: Sequence[int], positions: Floats, given: Mapping[str, str]
) -> dict[str, int]:
    """The index in `names` of each of PARTS, where "head" is a joint that the head goes with.

    A parent comes before its children, and `positions` is (frame, joint, 3). `given` maps parts to joints' names, and
    overrides what is found.
    """
    shape = SkeletonShape(parse_names(names), parents, positions)
    parts = shape.parts()
    for side in SIDES:
        for joints in (ARM, LEG):
            limb, named = [f"{side}_{joint}" for joint in joints], _named_limb(shape, side, joints)
            is_plain = len(named) == len(limb) and _is_in_proportion(positions[:, list(named.values())])
            if is_plain or limb[0] not in parts:
                parts |= named
    if heads := joints_called(shape.names, "", "head"):
        parts["head"] = heads[0][0]
    parts |= _given(given, names)
    if "head" not in parts and {"left_shoulder", "right_shoulder"} <= parts.keys():
        parts["head"] = max(shape.common_ancestor(parts["left_shoulder"], parts["right_shoulder"]), 0)
    if missing := [part for part in PARTS if part not in parts]:
        example = f"joints: {{{missing[0]}: NAME}}"
        raise InputError(f"cannot tell which joints are the {', '.join(missing)}; name them, as in {example}")
    return {part: parts[part] for part in PARTS}


def find_extras(
    names: Sequence[str], parents: Sequence[int], positions: Floats, parts: Mapping[str, int]
) -> dict[str, int]:
    """Those that a skeleton has of some further joints, given its PARTS.

    They are the `pelvis` and the `chest`, which carry the legs and the arms, and on each side the `ball` of the foot,
    a point along the `hand`, and the first joints of the `index` and `middle` fingers.
    """
    shape = SkeletonShape(parse_names(names), parents, positions)
    extras = {
        "pelvis": shape.common_ancestor(parts["left_hip"], parts["right_hip"]),
        "chest": shape.common_ancestor(parts["left_shoulder"], parts["right_shoulder"]),
    }
    if extras["pelvis"] == extras["chest"]:  # the limbs hang from one joint, so only names can tell
        for joint, which in (("pelvis", 0), ("chest", -1)):
            if called := joints_called(shape.names, "", joint):
                extras[joint] = called[0][which]
    for side in SIDES:
        wrist, ankle = parts[f"{side}_wrist"], parts[f"{side}_ankle"]
        named = {joint: _first_called(shape, side, joint, {wrist, ankle}) for joint in ("ball", "index", "middle")}
        extras |= {f"{side}_{joint}": index for joint, index in named.items() if index is not None}
        if named["ball"] is None and (ball := shape.next_along(ankle)) is not None:
            extras[f"{side}_ball"] = ball
        if (hand := named["middle"] or named["index"] or shape.next_along(wrist)) is not None:
            extras[f"{side}_hand"] = hand
    return {joint: index for joint, index in extras.items() if index >= 0}


def _named_limb(shape: SkeletonShape, side: str, joints: tuple[str, ...]) -> dict[str, int]:
    """As many of a limb's three joints as are named, in order from the body. A nameless tip may be the last."""
    base, hinge, end = joints
    found = {hinge: _first_called(shape, side, hinge, set())}
    found[base] = _first_called(shape, side, base, {found[hinge]})
    found[end] = _first_called(shape, side, end, set())
    if found[end] is None and (middle := found[hinge]) is not None and found[base] is not None:
        found[end] = shape.next_along(middle)
    return {f"{side}_{joint}": index for joint in joints if (index := found[joint]) is not None}


def _first_called(shape: SkeletonShape, side: str, joint: str, taken: set[int | None]) -> int | None:
    """Of a joint and those that continue its bone, as "thigh.001" does, the first. None if no other is called so."""
    firsts = (indices[0] for indices in joints_called(shape.names, side, joint))
    return next((index for index in firsts if index not in taken), None)


def _is_in_proportion(limb: Floats) -> bool:
    """Whether three joints' paths could be those of a limb. Some programs name a joint for the bone that ends there."""
    shorter, longer = np.sort(np.median(np.linalg.norm(np.diff(limb, axis=1), axis=2), axis=0))
    return bool(longer < MOST_LOPSIDED * shorter)


def _given(given: Mapping[str, str], names: Sequence[str]) -> dict[str, int]:
    parts = {fold(part): part for part in PARTS}
    indices = {fold(without_namespace(name)): index for index, name in enumerate(names)}
    for part, name in given.items():
        if fold(part) not in parts:
            raise InputError(unknown("part", part, PARTS))
        if fold(without_namespace(name)) not in indices:
            raise InputError(unknown("joint", name, names))
    return {parts[fold(part)]: indices[fold(without_namespace(name))] for part, name in given.items()}
