"""What the names of a skeleton's joints say, in the conventions of the common rigs and capture systems."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

ARM, LEG, SIDES = ("shoulder", "elbow", "wrist"), ("hip", "knee", "ankle"), ("left", "right")

# What each joint may be called, the surest first. A "shoulder" is often the collarbone, a "hip" a part of the pelvis,
# a "leg" the shin and a "foot" the toes, so those count only if there is nothing better.
SPELLINGS = {
    "shoulder": ("upperarm|uparm|armupper|humerus|bicep", "arm", "shldr|shoulder"),
    "elbow": ("forearm|lowerarm|lowarm|armlower|radius", "elbow"),
    "wrist": ("wrist", "hand"),
    "hip": ("thigh|upleg|upperleg|legupper|femur", "leg", "hip"),
    "knee": ("shin|calf|lowerleg|lowleg|leglower|tibia|shank", "knee", "leg"),
    "ankle": ("ankle", "foot|talus"),
    "ball": ("toes?|ball|forefoot", "foot"),
    "index": ("(hand|f|finger)?index(finger)?(proximal)?",),
    "middle": ("(hand|f|finger)?mid(dle)?(finger)?(proximal)?",),
    "head": ("head|skull",),
    "pelvis": ("hips?|pelvis",),
    "chest": ("upperchest|chestupper|thorax|spineshoulder", "chest", "spine(mid)?|torso"),
}
# A word that so many of the names have, or so many start with, is the character's or the program's.
COMMON_SHARE, PREFIX_SHARE = 0.8, 0.34

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_SIDE_WORDS = {"l": "left", "lf": "left", "lt": "left", "r": "right", "rt": "right"} | {side: side for side in SIDES}
_FILLERS = {"def", "bip", "j", "c", "cc", "b", "m", "jnt", "bn", "bone", "bind", "bend", "base", "mixamorig"}
_ANY_SPELLING = "|".join(spelling for spellings in SPELLINGS.values() for spelling in spellings)
_JOINED_SIDE = re.compile(f"(?P<side>left|right|l|r)(?P<rest>({_ANY_SPELLING})(base|bend)?)")
_TRAILING_SIDE = re.compile(f"(?P<rest>{_ANY_SPELLING})(?P<side>left|right|l|r)")


class JointName(NamedTuple):
    """`stem` is in lower case, without the side, numbers, prefixes or separators: "upperarm". `side` may be ""."""

    side: str
    stem: str


def parse_names(names: Sequence[str]) -> list[JointName]:
    """Each name's side and stem. They are read together, since a prefix is known by being on nearly all of them."""
    words = [[word.lower() for word in _WORD.findall(without_namespace(name))] for name in names]
    counts = Counter(word for own in words for word in set(own))
    common = {word for word, count in counts.items() if count > COMMON_SHARE * len(names)}
    for word, count in Counter(own[0] for own in words if own).items():
        if count > PREFIX_SHARE * len(names) and word not in _SIDE_WORDS and not re.fullmatch(_ANY_SPELLING, word):
            common.add(word)
    return [_parsed([word for word in own if word not in common]) for own in words]


def without_namespace(name: str) -> str:
    return re.split(r"[:|/]", name)[-1]


def joints_called(names: Sequence[JointName], side: str, joint: str) -> list[list[int]]:
    """For each of a joint's SPELLINGS that occurs on that side, the indices of the names that have it."""
    found = (
        [index for index, name in enumerate(names) if name.side == side and re.fullmatch(spelling, name.stem)]
        for spelling in SPELLINGS[joint]
    )
    return [indices for indices in found if indices]


def _parsed(words: list[str]) -> JointName:
    sides = [_SIDE_WORDS[word] for word in words if word in _SIDE_WORDS]
    stem = "".join(word for word in words if word not in _SIDE_WORDS and word not in _FILLERS)
    if not sides and (joined := _JOINED_SIDE.fullmatch(stem) or _TRAILING_SIDE.fullmatch(stem)):
        return JointName(_SIDE_WORDS[joined["side"]], re.sub("(base|bend)$", "", joined["rest"]))
    if not sides and (spelt_out := re.search("left|right", stem)):
        return JointName(spelt_out[0], stem.replace(spelt_out[0], ""))
    return JointName(sides[0] if sides else "", stem)
