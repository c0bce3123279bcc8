"""Checks a skeleton that a file gives, and opens the built-in ones."""

from functools import cache
from itertools import pairwise

import msgspec

from stickstage.formats.figure import anatomy
from stickstage.formats.figure.gaits import check_gaits
from stickstage.library import catalog
from stickstage.protocol.errors import InputError, KeyPath, unknown
from stickstage.protocol.records.skeletons import HEAD, MOST_JOINTS, Chain, Role, Skeleton

LEAST_JOINTS: dict[Role, int] = {"spine": 1, "leg": 3}  # any other chain has two


@cache
def built_in_skeleton(name: str) -> Skeleton:
    return checked(msgspec.json.decode(catalog.path_of("skeletons", name).read_bytes(), type=Skeleton))


def checked(skeleton: Skeleton, path: KeyPath = ()) -> Skeleton:
    """The skeleton with each joint after its parent, and with what it leaves out filled in.

    Raises an InputError, under `path`, if it cannot be posed.
    """
    _check_size(skeleton, path)
    joints = {name: skeleton.joints[name] for name in _parents_first(skeleton, path)}
    skeleton = msgspec.structs.replace(skeleton, joints=joints)
    if len({joint.at for joint in joints.values()}) < 2:
        raise InputError(_in(skeleton, "there must be a bone, which takes two joints that are apart"), path)
    for name, chain in skeleton.chains.items():
        _check_chain(skeleton, chain, (*path, "chains", name))
    _check_overlaps(skeleton, (*path, "chains"))
    skeleton = anatomy.completed(skeleton)
    _check_size(skeleton, path)
    _check_trunk(skeleton, (*path, "chains"))
    check_gaits(skeleton, (*path, "gaits"))
    return skeleton


def _check_size(skeleton: Skeleton, path: KeyPath) -> None:
    if len(skeleton.joints) > MOST_JOINTS:
        cause = f'the skeleton "{skeleton.name}" has {len(skeleton.joints)} joints; the limit is {MOST_JOINTS}'
        raise InputError(cause, (*path, "joints"))


def _parents_first(skeleton: Skeleton, path: KeyPath) -> list[str]:
    ordered: dict[str, None] = {}
    for name in skeleton.joints:
        ancestry = [name]
        while (parent := skeleton.joints[ancestry[-1]].parent) is not None:
            place = (*path, "joints", ancestry[-1], "parent")
            if parent not in skeleton.joints:
                raise InputError(_in(skeleton, unknown("joint", parent, skeleton.joints)), place)
            if parent in ancestry:
                loop = " → ".join([*ancestry[ancestry.index(parent) :], parent])
                raise InputError(_in(skeleton, f"the joints' parents make a loop: {loop}"), place)
            ancestry.append(parent)
        ordered |= dict.fromkeys(reversed(ancestry))
    roots = [name for name in ordered if skeleton.joints[name].parent is None]
    if len(roots) != 1:
        cause = f"one joint, the root, has no parent; here that is so of {', '.join(roots) or 'none'}"
        raise InputError(_in(skeleton, cause), (*path, "joints"))
    return list(ordered)


def _check_chain(skeleton: Skeleton, chain: Chain, path: KeyPath) -> None:
    for name in (*chain.joints, *chain.sole):
        if name not in skeleton.joints:
            raise InputError(_in(skeleton, unknown("joint", name, skeleton.joints)), path)
    if len(chain.joints) < (least := LEAST_JOINTS.get(chain.role, 2)):
        cause = f"a chain of the role {chain.role} lists {least} joints or more"
        raise InputError(_in(skeleton, cause + (", so that it can bend" if chain.role == "leg" else "")), path)
    if chain.sole and chain.role != "leg":
        raise InputError(_in(skeleton, "only a leg has a sole"), (*path, "sole"))
    links = list(pairwise(chain.joints))
    if chain.role == "leg" and skeleton.is_humanoid:
        heel, ball, toe = chain.sole
        links += [(chain.joints[-1], heel), (chain.joints[-1], ball), (ball, toe)]
    for parent, child in links:
        if skeleton.joints[child].parent != parent:
            raise InputError(_in(skeleton, f'in this chain, the parent of "{child}" must be "{parent}"'), path)
        if skeleton.joints[child].at == skeleton.joints[parent].at:
            raise InputError(_in(skeleton, f'"{child}" is at the same place as "{parent}"'), path)
    for name in chain.sole:
        if chain.joints[-1] not in anatomy.line_to(skeleton, name):
            cause = f'"{name}" is in the sole, so it must be "{chain.joints[-1]}" or hang from it'
            raise InputError(_in(skeleton, cause), (*path, "sole"))


def _check_overlaps(skeleton: Skeleton, path: KeyPath) -> None:
    """Chains may start at one joint, but only one can turn each bone."""
    turned_by: dict[str, str] = {}
    for name, chain in skeleton.chains.items():
        for joint in chain.joints[1:]:
            if (other := turned_by.setdefault(joint, name)) != name:
                cause = f'the bone that ends at "{joint}" is in both "{other}" and "{name}"'
                raise InputError(_in(skeleton, cause), (*path, name))


def _check_trunk(skeleton: Skeleton, path: KeyPath) -> None:
    spines, necks, root = skeleton.chains_of("spine"), skeleton.chains_of("neck"), next(iter(skeleton.joints))
    if len(spines) > 1 or len(necks) > 1:
        raise InputError(_in(skeleton, "there can be only one spine, and one neck"), path)
    if spines[0].joints[0] != root or necks[0].joints[0] != spines[0].joints[-1]:
        raise InputError(_in(skeleton, f'the spine starts at "{root}", and the neck where the spine ends'), path)
    if len(necks[0].joints) < 2:
        raise InputError(_in(skeleton, f'a joint that is in no limb must be the head; name it "{HEAD}"'), path)
    if skeleton.is_humanoid and len(spines[0].joints) < 2:
        raise InputError(_in(skeleton, "a person's spine lists two joints or more"), path)


def _in(skeleton: Skeleton, cause: str) -> str:
    return f'in the skeleton "{skeleton.name}": {cause}'
