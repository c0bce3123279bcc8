"""Works out what a skeleton's author may leave out: its spine, neck and head, its soles, and its limbs' order."""

from itertools import zip_longest
from typing import get_args

from msgspec import structs

from stickstage.protocol.records.skeletons import HEAD, HIP, Chain, Joint, Role, Skeleton

LIMBS: tuple[Role, ...] = ("arm", "leg", "wing")


def completed(skeleton: Skeleton) -> Skeleton:
    """For one whose joints come after their parents. Doing it again changes nothing."""
    skeleton = _with_trunk(skeleton)
    chains: dict[str, Chain] = {}
    for role in get_args(Role):
        for name in _front_to_back(skeleton, role):
            chain = skeleton.chains[name]
            chains[name] = structs.replace(chain, sole=chain.sole or chain.joints[-1:]) if role == "leg" else chain
    joints = dict(skeleton.joints)
    # A joint of no length gives these names to a root or a head that its author has called something else.
    for name, own in ((HIP, next(iter(joints))), (HEAD, skeleton.chains_of("neck")[0].joints[-1])):
        joints.setdefault(name, Joint(parent=own, at=joints[own].at))
    return structs.replace(skeleton, joints=joints, chains=chains)


def line_to(skeleton: Skeleton, joint: str) -> list[str]:
    """The joints from the root to that one."""
    line = [joint]
    while (parent := skeleton.joints[line[-1]].parent) is not None:
        line.append(parent)
    return line[::-1]


def _with_trunk(skeleton: Skeleton) -> Skeleton:
    """The spine runs towards the head as far as the last joint from which a limb hangs, and the neck the rest."""
    spines, necks = skeleton.chains_of("spine"), skeleton.chains_of("neck")
    line = line_to(skeleton, necks[0].joints[-1] if necks else _head(skeleton))
    if necks or spines:
        shoulders = len(line_to(skeleton, necks[0].joints[0] if necks else spines[0].joints[-1])) - 1
    else:
        limbs = [chain for role in LIMBS for chain in skeleton.chains_of(role)]
        bearing = {joint for limb in limbs for joint in line_to(skeleton, limb.joints[0])}
        shoulders = max(index for index, joint in enumerate(line) if joint in bearing or not index)
        shoulders = shoulders if 0 < shoulders < len(line) - 1 else max(len(line) - 2, 0)
    found: dict[Role, list[str]] = {"spine": line[: shoulders + 1], "neck": line[shoulders:]}
    chains = dict(skeleton.chains)
    for role, joints in found.items():
        if not skeleton.chains_of(role):
            name = next(name for count in range(len(chains) + 1) if (name := role + "_" * count) not in chains)
            chains[name] = Chain(role=role, joints=tuple(joints))
    return structs.replace(skeleton, chains=chains)


def _head(skeleton: Skeleton) -> str:
    """The joint of that name, or else the one furthest ahead and up of those that are in no limb or tail."""
    root, *others = skeleton.joints
    if HEAD in others:
        return HEAD
    outer = {joint for chain in skeleton.chains.values() if chain.role != "spine" for joint in chain.joints[1:]}
    bases = {chain.joints[0] for chain in skeleton.chains.values() if chain.role in LIMBS}
    parents = {joint.parent for name, joint in skeleton.joints.items() if name not in outer}
    free = [name for name in others if outer.isdisjoint(line_to(skeleton, name)) and name not in parents]
    ahead_and_up = {name: sum(skeleton.joints[name].at[1:]) for name in free}
    return max(free, key=lambda name: (name not in bases, ahead_and_up[name]), default=root)


def _front_to_back(skeleton: Skeleton, role: Role) -> list[str]:
    """The names of the chains of a role: the foremost on the left, the foremost on the right, and so on."""
    ends = {
        name: (skeleton.joints[chain.joints[0]].at, skeleton.joints[chain.joints[-1]].at)
        for name, chain in skeleton.chains.items()
        if chain.role == role
    }
    names = sorted(ends, key=lambda name: (-ends[name][0][2], -ends[name][1][2]))
    leftness = {name: base[0] + tip[0] for name, (base, tip) in ends.items()}
    left, right = [name for name in names if leftness[name] > 0], [name for name in names if leftness[name] < 0]
    paired = [name for pair in zip_longest(left, right) for name in pair if name is not None]
    return paired + [name for name in names if not leftness[name]]
