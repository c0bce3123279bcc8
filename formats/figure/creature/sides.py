"""Gives a skeleton a left and a right: mirrors the chains that ask for it, and sets flat limbs out to their sides."""

import re
from itertools import cycle, pairwise

import numpy as np
from msgspec.structs import replace

from stickstage.formats.figure.creature.entries import ChainEntry, JointEntry, SkeletonEntry
from stickstage.protocol.creature_looks import Vector
from stickstage.protocol.errors import InputError
from stickstage.protocol.records.skeletons import Role, Skeleton

LEFT, RIGHT = 1, -1
PREFIXES = {LEFT: "left_", RIGHT: "right_"}
PAIRED: tuple[Role, ...] = ("leg", "arm", "wing", "ear")

# In the skeleton's height.
LIMB_ASIDE, EAR_ASIDE = 0.08, 0.06
SPRAWL = 0.45  # on one that has many legs: how much further out each joint is, for its distance along the leg
MOST_UPRIGHT_LEGS = 4

_SIDE_WORDS = {"left": LEFT, "l": LEFT, "right": RIGHT, "r": RIGHT}


def place_of(joint: JointEntry) -> Vector:
    """x to the body's left, y up and z ahead."""
    if len(joint.at) == 3:
        return joint.at[0], joint.at[1], joint.at[2]
    return joint.aside or 0.0, -joint.at[1], joint.at[0]


def with_sides(entry: SkeletonEntry, drawn: Skeleton, *, is_flat: bool) -> SkeletonEntry:
    """The entry with every joint as [x, y, z], and nothing left to mirror. `drawn` is it as it stands, checked."""
    joints = {name: replace(joint, at=list(place_of(joint)), aside=None) for name, joint in entry.joints.items()}
    entry, mirrored = replace(entry, joints=joints), [name for name, chain in entry.chains.items() if chain.mirror]
    for name in mirrored:
        if entry.chains[name].role in ("spine", "neck"):
            raise InputError("a spine or a neck cannot be mirrored", ("skeleton", "chains", name, "mirror"))
    sides = _sides(entry, drawn) if is_flat else dict.fromkeys(mirrored, LEFT)
    legs = sum(1 + chain.mirror for chain in entry.chains.values() if chain.role == "leg")
    height = float(np.ptp([joint.at[1] for joint in joints.values()]))
    for name, side in sides.items():
        if is_flat and not any(joints[joint].at[0] for joint in entry.chains[name].joints):
            entry = _set_aside(_with_own_root(entry, drawn, name), name, side * height, legs)
    for name in mirrored:
        if name in entry.chains:  # or it has been mirrored with the chain that it hangs from
            entry = _mirrored(entry, drawn, name)
    return entry


def _sides(entry: SkeletonEntry, drawn: Skeleton) -> dict[str, int]:
    """By chain. Those whose names do not say take turns, from the front. One that is left over stays in the middle."""
    sides = {name: LEFT for name, chain in entry.chains.items() if chain.mirror}
    for role in PAIRED:
        names = [name for name, chain in drawn.chains.items() if chain.role == role and name not in sides]
        named = {name: side for name in names if (side := _named_side(name))}
        others = [name for name in names if name not in named]
        sides |= named | dict(zip(others[: len(others) // 2 * 2], cycle((LEFT, RIGHT))))
    return sides


def _named_side(name: str) -> int:
    words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())
    return next((_SIDE_WORDS[word] for word in words if word in _SIDE_WORDS), 0)


def _is_shared(entry: SkeletonEntry, drawn: Skeleton, name: str) -> bool:
    """Whether a chain starts at a joint that the trunk or another chain needs too."""
    root = entry.chains[name].joints[0]
    others = [*drawn.chains_of("spine"), *drawn.chains_of("neck")]
    is_in_another = any(root in chain.joints for own, chain in entry.chains.items() if own != name)
    has_other_children = sum(joint.parent == root for joint in entry.joints.values()) > 1
    return is_in_another or has_other_children or any(root in chain.joints for chain in others)


def _with_own_root(entry: SkeletonEntry, drawn: Skeleton, name: str) -> SkeletonEntry:
    """A limb that starts at a shared joint gets one of its own at the same place, which can then move aside."""
    if not _is_shared(entry, drawn, name):
        return entry
    chain = entry.chains[name]
    shared, second, *rest = chain.joints
    root = _unused(f"{name}_root", entry)
    joints = entry.joints | {
        root: JointEntry(parent=shared, at=entry.joints[shared].at),
        second: replace(entry.joints[second], parent=root),
    }
    return replace(entry, joints=joints, chains=entry.chains | {name: replace(chain, joints=[root, second, *rest])})


def _unused(name: str, entry: SkeletonEntry) -> str:
    return next(own for count in range(len(entry.joints) + 1) if (own := name + "_" * count) not in entry.joints)


def _set_aside(entry: SkeletonEntry, name: str, leftwards: float, legs: int) -> SkeletonEntry:
    """`leftwards` is the skeleton's height, negative for a chain on the right."""
    chain, joints, side = entry.chains[name], dict(entry.joints), np.sign(leftwards)
    root = np.array(joints[chain.joints[0]].at)
    root_aside = leftwards * (EAR_ASIDE if chain.role == "ear" else LIMB_ASIDE)
    reached = {chain.joints[0]: 0.0}
    for parent, child in pairwise(chain.joints):
        reached[child] = reached[parent] + float(np.linalg.norm(np.subtract(joints[child].at, joints[parent].at)))
    sprawl = SPRAWL if chain.role == "leg" and legs > MOST_UPRIGHT_LEGS else 0.0
    for own in _hanging_from(entry, chain.joints[0]):
        _, y, z = joints[own].at
        if chain.role == "wing":  # it is drawn raised, and rests spread
            at = [root_aside + side * abs(y - root[1]), root[1], z]
        else:
            reached.setdefault(own, reached.get(joints[own].parent or own, 0.0))
            at = [root_aside + side * sprawl * reached[own], y, z]
        joints[own] = replace(joints[own], at=[float(value) for value in at])
    return replace(entry, joints=joints)


def _hanging_from(entry: SkeletonEntry, top: str) -> list[str]:
    """That joint and all below it, each after its parent."""
    found = [top]
    for parent in found:
        found += [name for name, joint in entry.joints.items() if joint.parent == parent]
    return found


def _mirrored(entry: SkeletonEntry, drawn: Skeleton, name: str) -> SkeletonEntry:
    """In the place of a chain and all that hangs from it, a left and a right one."""
    chain = entry.chains[name]
    own = _hanging_from(entry, chain.joints[_is_shared(entry, drawn, name)])
    if drawn.chains_of("neck")[0].joints[-1] in own:
        raise InputError("the head cannot hang from a mirrored chain", ("skeleton", "chains", name, "mirror"))
    doubled = {key: other for key, other in entry.chains.items() if other.joints[-1] in own}
    joints = {key: joint for key, joint in entry.joints.items() if key not in own}
    chains = {key: other for key, other in entry.chains.items() if key not in doubled}
    leftness = np.sign(sum(entry.joints[key].at[0] for key in own)) or 1.0
    for side, prefix in PREFIXES.items():
        names = {key: prefix + key for key in own}
        if taken := sorted((joints.keys() & names.values()) | (chains.keys() & {prefix + key for key in doubled})):
            cause = f'mirroring makes "{taken[0]}", and there is one of that name already'
            raise InputError(cause, ("skeleton", "chains", name, "mirror"))
        for key in own:
            joint = entry.joints[key]
            at = [float(side * leftness * joint.at[0]), *joint.at[1:]]
            joints[names[key]] = replace(joint, parent=names.get(joint.parent or "", joint.parent), at=at)
        chains |= {prefix + key: _renamed(other, names) for key, other in doubled.items()}
    return replace(entry, joints=joints, chains=chains)


def _renamed(chain: ChainEntry, names: dict[str, str]) -> ChainEntry:
    joints, sole = ([names.get(joint, joint) for joint in own] for own in (chain.joints, chain.sole))
    return ChainEntry(role=chain.role, joints=joints, sole=sole)
