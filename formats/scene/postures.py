"""Which way an actor faces who starts in a posture."""

from collections.abc import Mapping

from msgspec.structs import replace

from stickstage.formats.motion.lookup import find_clip
from stickstage.kinematics.clips import BodyClip, SeenFrom
from stickstage.protocol.columns import Facing
from stickstage.protocol.errors import InputError
from stickstage.protocol.records.acting import ClipSource
from stickstage.protocol.scene.actors import Actor


def turned_for_posture(actor: Actor, gestures: Mapping[str, str], assets: Mapping[str, bytes]) -> Actor:
    """The actor, facing the viewer if its posture is seen from the front and it has no `yaw`.

    `gestures` has the file of each of the scene's own, among the `assets`.
    """
    if actor.yaw is not None or not (name := _clip_name(actor.posture)):
        return actor
    try:
        clip = find_clip(ClipSource(name=gestures.get(name, name)), assets)
    except InputError:  # it is no clip, or a faulty one, which taking the posture reports at its place
        return actor
    is_frontal = isinstance(clip, BodyClip) and clip.seen_from is SeenFrom.FRONT
    return replace(actor, facing=Facing.FORWARD) if is_frontal else actor


def _clip_name(posture: object) -> str | None:
    """A gesture's own name, or what `play` is given."""
    if isinstance(posture, dict):
        [(action, argument)] = posture.items()
        played = argument.get("clip") if isinstance(argument, dict) else argument
        posture = played if action == "play" else action
    return posture.strip() if isinstance(posture, str) else None
