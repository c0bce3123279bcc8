"""Makes a checked skeleton of what a creature's file says, still in the file's own unit."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from stickstage.formats.figure import anatomy
from stickstage.formats.figure.creature import sides
from stickstage.formats.figure.creature.entries import BUILT_IN_HEIGHT_PX, JointEntry, SkeletonEntry
from stickstage.formats.figure.skeletons import built_in_skeleton, checked
from stickstage.kinematics.body.layout import Layout
from stickstage.library import catalog
from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import InputError, unknown
from stickstage.protocol.records.skeletons import Chain, Joint, Skeleton

PATH = ("skeleton",)


@dataclass(frozen=True, eq=False)
class Bones:
    """`styles` has what the file says of each bone's stroke. A mirrored joint has that of the one that was drawn."""

    layout: Layout
    styles: dict[str, JointEntry]

    @cached_property
    def size(self) -> float:
        """Its height, or more for one that is long and low. Default widths go by it."""
        _, height, length = np.ptp(self.layout.rest, axis=0)
        return float(max(height, length / 2)) or float(np.ptp(self.layout.rest))

    def of_chain(self, chain: Chain) -> list[int]:
        """The rows of its bones, and of those of its foot."""
        skeleton, last = self.layout.skeleton, chain.joints[-1]
        feet = (anatomy.line_to(skeleton, joint) for joint in chain.sole)
        names = [*chain.joints[1:], *(joint for line in feet for joint in line[line.index(last) + 1 :])]
        return [self.layout.rows[name] for name in dict.fromkeys(names)]


def read_bones(entry: SkeletonEntry | str, label: str) -> Bones:
    """A skeleton that has no name of its own takes the `label`."""
    if isinstance(entry, str):
        return Bones(Layout(moved(built_in(entry), np.zeros(3), BUILT_IN_HEIGHT_PX)), {})
    name = entry.name or label
    is_flat = _is_flat(entry)
    drawn = checked(_skeleton(entry, name), PATH)
    if is_flat:
        _check_right_way_up(drawn)
    gaits, entry = tuple(entry.gaits), sides.with_sides(entry, drawn, is_flat=is_flat)
    skeleton = checked(replace(_skeleton(entry, name), gaits=gaits), PATH)
    if skeleton.is_humanoid:
        cause = "this is built as a person is, so give every joint as [x, y, z], in heights, and mirror nothing"
        raise InputError(cause, PATH)
    return Bones(Layout(skeleton), entry.joints)


def built_in(name: str) -> Skeleton:
    names = catalog.names("skeletons")
    if (folded := name.strip().casefold()) not in names:
        raise InputError(unknown("skeleton", name, names), PATH)
    return built_in_skeleton(folded)


def moved(skeleton: Skeleton, origin: Floats, scale: float) -> Skeleton:
    """With its joints measured from `origin`, and scaled."""
    joints = {
        name: replace(joint, at=tuple(((joint.at - origin) * scale + 0.0).tolist()))
        for name, joint in skeleton.joints.items()
    }
    return replace(skeleton, joints=joints)


def _is_flat(entry: SkeletonEntry) -> bool:
    first = next(iter(entry.joints), "")
    for name, joint in entry.joints.items():
        if len(joint.at) != (count := len(entry.joints[first].at)):
            cause = f'"{first}" is given by {count} numbers, so every joint must be'
            raise InputError(cause, (*PATH, "joints", name, "at"))
        if len(joint.at) == 3 and joint.aside is not None:
            raise InputError("`aside` is for a joint that is given as [x, y]", (*PATH, "joints", name, "aside"))
    return all(len(joint.at) == 2 for joint in entry.joints.values())


def _skeleton(entry: SkeletonEntry, name: str) -> Skeleton:
    joints = {
        own: Joint(parent=joint.parent, at=sides.place_of(joint), mass=joint.mass, bend=joint.bend, sway=joint.sway)
        for own, joint in entry.joints.items()
    }
    chains = {
        own: Chain(role=chain.role, joints=tuple(chain.joints), sole=tuple(chain.sole))
        for own, chain in entry.chains.items()
    }
    return Skeleton(name=name, joints=joints, chains=chains)


def _check_right_way_up(skeleton: Skeleton) -> None:
    legs = skeleton.chains_of("leg")
    rises = [skeleton.joints[leg.joints[-1]].at[1] - skeleton.joints[leg.joints[0]].at[1] for leg in legs]
    if rises and min(rises) > 0:
        cause = "every leg ends above where it starts; list its joints from the body to the foot, and measure y down"
        raise InputError(cause, (*PATH, "chains"))
