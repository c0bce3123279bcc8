"""Which part, view, spring or mark an element is named after, however the editor has spelt the name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from stickstage.formats.picture.svg.tree import Element
from stickstage.kinematics.mounting.drawing import DEFAULT_STIFFNESS, PART_NAMES
from stickstage.kinematics.skeleton import JOINT_NAMES, MARKER_NAMES

SIDES = ("left", "right")
FRONT, SIDE, BACK = "front", "side", "back"
GUIDE = "guide"
VIEWS = {f"{view}_view": view for view in (FRONT, SIDE, BACK)}

_PAIRED_JOINTS = ("shoulder", "hand", "hip", "heel", "ball", "toe")
_JOINTS = (*JOINT_NAMES, *(f"{side}_{joint}" for side in SIDES for joint in _PAIRED_JOINTS))
JOINT_MARKS = {f"joint_{joint}": joint for joint in _JOINTS}
POSE_MARKS = {f"pose_{marker}": marker for marker in MARKER_NAMES}
FACE_MARKS = ("face_left_eye", "face_right_eye", "face_mouth")
PALM_MARKS = {f"{side}_palm": side for side in SIDES}

# Inkscape's, Illustrator's and Affinity's names for a layer, which outrank the id that they may have left as it was.
_NAME_ATTRIBUTES = ("inkscape:label", "data-name", "serif:id", "id")
# Illustrator writes `_` as `_x5F_` and a space as `_x20_`. It and Figma number a name that they have seen before.
_ESCAPE = re.compile(r"_x[0-9a-f]{2,4}_")
_NOT_A_LETTER = re.compile(r"[^a-z]+")
_WORD = re.compile(r"[^\W\d_]+")
_WORD_OR_NUMBER = re.compile(r"[^\W\d_]+|\d+")
_STIFFNESS = re.compile(r"stiffness[^a-z\d]*(\d{1,3})")


class ChainSettings(NamedTuple):
    """As `DrawnSpring` has them."""

    stiffness: float = DEFAULT_STIFFNESS
    wraps: bool = False


def _plain(name: str) -> str:
    return _ESCAPE.sub(" ", name.casefold())


def _letters(name: str) -> str:
    return _NOT_A_LETTER.sub("", _plain(name)).removesuffix("copy")


def _spellings(name: str) -> Iterator[str]:
    """left_upper_arm may also be `L upper arm`, `upper_arm_left` or `upper_arm.L`."""
    yield name
    side, _, rest = name.partition("_")
    if side in SIDES:
        yield from (side[0] + rest, rest + side, rest + side[0])


_KNOWN = {
    _letters(spelling): name
    for name in (*PART_NAMES, *JOINT_MARKS, *POSE_MARKS, *FACE_MARKS, *PALM_MARKS, *VIEWS, GUIDE)
    for spelling in _spellings(name)
}


def labels(element: Element) -> list[str]:
    """The names that an element has, as written."""
    return [label for attribute in _NAME_ATTRIBUTES if (label := element.get(attribute))]


def in_words(element: Element) -> list[str]:
    """Its names in small letters, with `_` between words and numbers: `hind_leg_2` for `Hind leg2 copy`."""
    return ["_".join(_WORD_OR_NUMBER.findall(_plain(label))).removesuffix("_copy") for label in labels(element)]


def role(element: Element) -> str | None:
    """A part's name, a mark's, a key of VIEWS, GUIDE, or None."""
    return next((_KNOWN[key] for label in labels(element) if (key := _letters(label)) in _KNOWN), None)


def spring_name(element: Element) -> str | None:
    """`left_braid` for a group called `spring_left_braid` or `Spring left braid 2` that holds a chain, or else None."""
    for first, *rest in filter(None, (_WORD.findall(_plain(label)) for label in labels(element))):
        if first == "spring" and any(chain_settings(child) for child in element.children):
            return "_".join(rest).removesuffix("_copy") or first
    return None


def chain_settings(element: Element) -> ChainSettings | None:
    """What a name such as `chain` or `chain_stiffness_30_wraps` says. None if the element has no such name."""
    for label in map(_plain, labels(element)):
        words = _WORD.findall(label)
        if words[:1] == ["chain"]:
            percent = _STIFFNESS.search(label)
            return ChainSettings(min(int(percent[1]) / 100, 1.0) if percent else DEFAULT_STIFFNESS, "wraps" in words)
    return None


def twin(name: str) -> str:
    """The same part or joint on the other side of the body. One on the midline is its own."""
    side, _, rest = name.partition("_")
    return f"{SIDES[side == SIDES[0]]}_{rest}" if side in SIDES else name
