"""Whether a figure can play a clip: it must have the joints, the chains and the build that the clip is written for."""

from stickstage.kinematics.clips import BodyClip, Clip, FlatClip
from stickstage.kinematics.joint_clips import CREATURES_NUMBERS, GROUPS, JointClip, Mention, chains_named
from stickstage.kinematics.skeleton import Marker
from stickstage.protocol.errors import InputError, unknown
from stickstage.protocol.records.skeletons import Skeleton


def check_suits(clip: Clip, skeleton: Skeleton, who: str) -> None:
    """Raises an InputError that says why `who`, a figure with that skeleton, cannot play the clip.

    One about a name in the clip has the clip's file and line in its cause, so that it can be raised at an action.
    """
    if isinstance(clip, JointClip):
        _check_build(clip, skeleton, who)
        _check_names(clip, skeleton, who)
    if part := lacking(clip, skeleton):
        raise InputError(f"{who} has no {part}, which this clip needs")
    if skeleton.is_humanoid and is_for_creatures(clip):
        raise InputError(f"this clip poses a creature's trunk or legs, and {who} is built as a person")


def lacking(clip: Clip, skeleton: Skeleton) -> str | None:
    """In words, a part that the clip needs and the skeleton lacks; or None."""
    if isinstance(clip, JointClip):
        for word in clip.needs:
            if word in GROUPS and not chains_named(skeleton, word):
                return word.replace("_", " ")
    return None if skeleton.is_humanoid else _persons_part(clip)


def is_for_creatures(clip: Clip) -> bool:
    """Whether it has keys that mean nothing to one who is built as a person."""
    if not isinstance(clip, JointClip):
        return False
    return clip.keys_legs or clip.legs is not None or any(name in clip.numbers for name in CREATURES_NUMBERS)


def _persons_part(clip: Clip) -> str | None:
    """A part that only a person has, if the clip keys one."""
    if isinstance(clip, FlatClip):
        has_hands = Marker.LEFT_HAND in clip.markers or Marker.RIGHT_HAND in clip.markers
        return "hand" if has_hands else "person's body"
    assert isinstance(clip, BodyClip)
    if any(clip.hands):
        return "hand"
    if any(clip.feet):
        return "feet like a person's"
    return "shoulders like a person's" if any("_shoulder." in name for name in clip.numbers) else None


def _check_build(clip: JointClip, skeleton: Skeleton, who: str) -> None:
    legs = len(skeleton.chains_of("leg"))
    if clip.legs is not None and skeleton.is_humanoid:
        raise InputError(f"this clip is for a creature with {_legs(clip.legs)}, and {who} is built as a person")
    if clip.legs is not None and legs != clip.legs:
        raise InputError(f"this clip is for a creature with {_legs(clip.legs)}, and {who} has {_legs(legs)}")


def _legs(count: int) -> str:
    return {0: "no legs", 1: "1 leg"}.get(count, f"{count} legs")


def _check_names(clip: JointClip, skeleton: Skeleton, who: str) -> None:
    for name, part in clip.joints.items():
        if name not in skeleton.joints:
            raise _error(f"for {who}, {unknown('joint', name, skeleton.joints)}", part.mention)
    mentions = clip.needs | {word: part.mention for word, part in clip.chains.items()}
    for word, mention in mentions.items():
        if word not in GROUPS and word not in skeleton.chains:
            raise _error(f"for {who}, {unknown('chain', word, [*GROUPS, *skeleton.chains])}", mention)
        if (
            word not in GROUPS
            and word in clip.chains
            and clip.chains[word].places
            and skeleton.chains[word].role != "leg"
        ):
            raise _error(f'for {who}, "{word}" is not a leg, so it has no foot to place', mention)


def _error(cause: str, mention: Mention) -> InputError:
    return InputError(str(InputError(cause, mention.path, mention.file, mention.line)))
