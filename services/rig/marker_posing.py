"""Turns the move of a marker on the stage into the keys with which an actor's entry gives that pose."""

from typing import Any

import numpy as np

from stickstage.kinematics.skeleton import FEET, MARKER_NAMES, Joint, Marker
from stickstage.kinematics.stance import FRONTAL_BEYOND
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol import columns as c
from stickstage.protocol.client.ops import SetMarker
from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import InputError, unknown
from stickstage.protocol.tables import CAST, FIGURES, TERRAIN
from stickstage.protocol.world import World

DECIMALS = 9
_ANKLES = [Joint.LEFT_ANKLE, Joint.RIGHT_ANKLE]


class MarkerKeys(SetMarker, frozen=True):
    """The keys of an actor that `set_marker` would change, given the same arguments."""


def marker_keys(move: SetMarker, world: World) -> dict[str, Any]:
    """The keys that change. Hands and head go along with the hip, and feet stay where they stand."""
    marker = Marker[move.marker.upper()]
    if move.actor not in world.rows:
        raise InputError(unknown("actor", move.actor, world.rows), ("actor",))
    if world.records(FIGURES)[world.records(CAST)[move.actor].figure].creature:
        raise InputError(f'"{move.actor}" is a creature, and only people have markers; pose it with a clip', ("actor",))
    if move.lean is not None and marker is not Marker.TORSO:
        raise InputError("only the torso has a lean", ("lean",))
    if move.at is None and move.lean is None:
        raise InputError("say where the marker goes, as in at: [0.4, 1.5]")
    keys: dict[str, Any] = {} if move.lean is None else {"lean": move.lean}
    if move.at is None:
        return keys

    row, terrain = world.rows[move.actor], Terrain(world.record(TERRAIN))
    terrain = terrain.at_depth(world[c.DEPTH][row])
    joints, root, at = world[c.JOINTS][row], world[c.ROOT][row], np.array(move.at)
    hip, moved = joints[Joint.HIP], {str(move.marker): at}
    if marker is Marker.TORSO or marker >= FEET.start:
        feet, grounded = joints[_ANKLES].copy(), world[c.MOTION][row] != c.Motion.AIRBORNE
        leg = world[c.BONE_LENGTH][row, -2:].sum()
        if marker is Marker.TORSO:
            # Further than the feet could follow, it is the actor that is being moved.
            carried = abs(at[0] - hip[0]) > leg / 2
            feet += carried * (at - hip)
            x, y = at[0], root[1] + carried * (at[1] - hip[1])
            if grounded and not carried:
                y = max(terrain.surface(at[:1], hip[1])[0], root[1] - leg)
            keys["at"], hip, root = _rounded(np.array([x, y])), at, np.array([x, y])
            grounded &= not carried
        else:
            feet[marker - FEET.start] = at
        if grounded:
            # A pose is for level ground, wherever the actor may later stand.
            level = np.clip(terrain.surface(feet[:, 0], hip[1]), root[1] - leg / 2, root[1] + leg / 2)
            feet[:, 1] = np.maximum(feet[:, 1] - level, world[c.FOOT_OFFSET][row]) + root[1]
        moved = dict(zip(MARKER_NAMES[FEET], feet, strict=True))
    yaw = world[c.YAW][row]
    seen = (np.cos(yaw) if abs(np.cos(yaw)) > FRONTAL_BEYOND else np.sin(yaw), 1.0)  # of a metre along the pose's axes
    offsets = {name: _rounded((point - hip) / seen) for name, point in moved.items()}
    kept = {str(name): list(point) for name, point in world.records(CAST)[move.actor].markers.items()}
    return keys | {"markers": kept | offsets}


def _rounded(point: Floats) -> list[float]:
    rounded: list[float] = point.round(DECIMALS).tolist()
    return rounded
