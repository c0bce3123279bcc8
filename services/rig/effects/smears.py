"""Follows the hands, feet and weapons that go fast in a blow."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.geometry.curves import lerp
from stickstage.kinematics.geometry.plane import direction, length, rising
from stickstage.kinematics.skeleton import END_JOINTS, LIMB_BASE, MIDDLE_JOINTS, Limb
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import TICK_RATE, Column, State
from stickstage.protocol.records.acting import CLIPS, PLAYING, PROP_POSES, Playing, PropPoses
from stickstage.protocol.records.effects import SMEAR_TICKS, SMEARS, HitStop, Smear
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.protocol.tables import ASSETS, PROPS
from stickstage.protocol.world import World

STROKE_S = 0.18  # before a blow's moment. Its wind-up leaves no smear.
BEGINS_M_S, GOES_ON_M_S = 3.2, 1.8  # of a tip, for an actor of the usual height
DRAWING_BACK = -0.6  # the cosine between a tip's way and its limb, beyond which it is not striking
LIMB_SPAN = np.array([[0.1], [1.2]])  # what is smeared, in forearms from the elbow or shins from the knee
WEAPON_SPAN = np.array([[0.3], [1.0]])  # likewise, from the wrist to a weapon's far end


class _Stroke(NamedTuple):
    """The part of a blow that smears, in its clip's seconds, and the limbs that strike."""

    start: float
    end: float
    limbs: tuple[Limb, ...]


def extended(
    world: World, solved: Mapping[Column, Floats], props: PropPoses, stops: Mapping[str, HitStop]
) -> dict[str, Smear]:
    """The smears that begin or grow in this tick, by their keys. One ends where its blow lands."""
    smears: dict[str, Smear] = {}
    for row, limb in _striking(world):
        actor = world.names[row]
        if (stop := stops.get(actor)) and world.tick <= stop.tick + stop.ticks:
            continue
        joints, prop = np.stack([world[c.JOINTS][row], solved[c.JOINTS][row]]), _weapons(world, props, row).get(limb)
        middle, end = joints[:, MIDDLE_JOINTS][:, limb, None], joints[:, END_JOINTS][:, limb, None]
        path = lerp(end, _far_ends(world, props, prop, end), WEAPON_SPAN) if prop else lerp(middle, end, LIMB_SPAN)
        before = world.records(SMEARS).get(key := f"{limb} {actor}")
        goes_on = before is not None and (before.tick, before.prop) == (world.tick - 1, prop)
        least_m_s = (GOES_ON_M_S if goes_on else BEGINS_M_S) * math.sqrt(world[c.HEIGHT][row] / DEFAULT_HEIGHT_M)
        if _strikes(path[:, 1], joints[1, LIMB_BASE[limb]], least_m_s):
            path = np.concatenate([before.path[-SMEAR_TICKS - 1 : -1], path]) if before and goes_on else path
            smears[key] = Smear(actor=actor, tick=world.tick, path=path, prop=prop)
    return smears


def _strikes(tips: Floats, base: Floats, least_m_s: float) -> bool:
    """Whether a tip has come that fast from its first place to its second, and not back towards its limb's base."""
    step, outward = tips[1] - tips[0], tips[1] - base
    is_drawing_back = step @ outward < DRAWING_BACK * length(step) * length(outward)
    return bool(length(step) * TICK_RATE > least_m_s and not is_drawing_back)


def _striking(world: World) -> Iterator[tuple[int, int]]:
    """The row and the Limb of each that is in the stroke of a blow."""
    if not (strokes := world.derived(_strokes_of_blows, CLIPS, ASSETS)):
        return
    layers, each = Playing(world[PLAYING].reshape(-1, Playing.width)), world[PLAYING].shape[1]
    seconds = (world.tick - layers.start) / TICK_RATE * layers.speed
    for index in np.flatnonzero(np.isin(layers.clip, list(strokes))).tolist():
        stroke, row = strokes[layers.clip[index]], index // each
        if stroke.start < seconds[index] < stroke.end and world[c.STATE][row] == State.ANIMATED:
            yield from ((row, limb ^ int(layers.swap[index])) for limb in stroke.limbs)


def _strokes_of_blows(world: World) -> dict[float, _Stroke]:
    """By their keys in CLIPS."""
    if not (names := {float(key): source.name for key, source in world.records(CLIPS).items() if source.lunge}):
        return {}
    from stickstage.formats.motion.blow import Blow, find_move  # the YAML reader is slow to load

    moves = {key: find_move(name, world.records(ASSETS)) for key, name in names.items()}
    blows = {key: move for key, move in moves.items() if isinstance(move, Blow)}
    return {key: _Stroke(blow.clip.moment - STROKE_S, blow.until, blow.limbs) for key, blow in blows.items()}


def _weapons(world: World, props: PropPoses, row: int) -> dict[int, str]:
    """What the actor has in each hand, by the Limb."""
    names, held = list(world.records(PROPS)), np.flatnonzero((props.holder == row) & (props.presence > 0)).tolist()
    return {int(props.hand[index]): names[index] for index in held}


def _far_ends(world: World, props: PropPoses, name: str, wrists: Floats) -> Floats:
    """The end of a prop's longer side that is further from the wrist, a tick ago and now: (tick, 1, xy)."""
    index, (width, height) = list(world.records(PROPS)).index(name), world.records(PROPS)[name].size
    poses = PropPoses(np.stack([world.record(PROP_POSES)[index], props.array[index]]))
    if height >= width:
        half = rising(poses.angle) * (height / 2 * (1 - poses.shortening))[:, None]
    else:
        half = direction(poses.angle) * (width / 2 * np.abs(poses.side))[:, None]
    outward = np.copysign(1, np.vecdot(half, poses.middle - wrists[:, 0]))
    ends: Floats = poses.middle + half * outward[:, None]
    return ends[:, None]
