"""Follows the hands, feet and weapons that go fast in a blow."""

import math
from collections.abc import Mapping

import numpy as np

from stickstage.kinematics.geometry.curves import lerp
from stickstage.kinematics.geometry.plane import direction, length, rising
from stickstage.kinematics.skeleton import END_JOINTS, LIMB_BASE, MIDDLE_JOINTS, Joint
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import TICK_RATE, Column, State
from stickstage.protocol.records.acting import CLIPS, PLAYING, PROP_POSES, Playing, PropPoses
from stickstage.protocol.records.effects import SMEAR_TICKS, SMEARS, HitStop, Smear
from stickstage.protocol.scene import DEFAULT_HEIGHT_M
from stickstage.protocol.tables import ASSETS, PROPS
from stickstage.protocol.world import World

STRIKING_S = (-0.22, 0.1)  # about a blow's moment. Its wind-up and its recovery leave no smear.
BEGINS_M_S, GOES_ON_M_S = 3.2, 1.8  # of a tip, apart from the hip, for an actor of the usual height
DRAWING_BACK = -0.6  # the cosine between a tip's way and its limb, beyond which it is not striking
LIMB_SPAN = np.array([[0.1], [1.2]])  # what is smeared, in forearms from the elbow or shins from the knee
WEAPON_SPAN = np.array([[0.3], [1.0]])  # likewise, from the wrist to a weapon's far end


def extended(
    world: World, solved: Mapping[Column, Floats], props: PropPoses, stops: Mapping[str, HitStop]
) -> dict[str, Smear]:
    """The smears that begin or grow in this tick, by their keys. One ends where its blow lands."""
    smears: dict[str, Smear] = {}
    for row in _striking(world):
        actor = world.names[row]
        if (stop := stops.get(actor)) and world.tick <= stop.tick + stop.ticks:
            continue
        joints, weapons = np.stack([world[c.JOINTS][row], solved[c.JOINTS][row]]), _weapons(world, props, row)
        for limb, base in enumerate(LIMB_BASE):
            middle, end = joints[:, MIDDLE_JOINTS][:, limb, None], joints[:, END_JOINTS][:, limb, None]
            prop = weapons.get(limb)
            path = lerp(end, _far_ends(world, props, prop, end), WEAPON_SPAN) if prop else lerp(middle, end, LIMB_SPAN)
            before = world.records(SMEARS).get(key := f"{limb} {actor}")
            goes_on = before is not None and (before.tick, before.prop) == (world.tick - 1, prop)
            least_m_s = (GOES_ON_M_S if goes_on else BEGINS_M_S) * math.sqrt(world[c.HEIGHT][row] / DEFAULT_HEIGHT_M)
            if _strikes(path[:, 1], joints[:, Joint.HIP], joints[1, base], least_m_s):
                path = np.concatenate([before.path[-SMEAR_TICKS - 1 : -1], path]) if before and goes_on else path
                smears[key] = Smear(actor=actor, tick=world.tick, path=path, prop=prop)
    return smears


def _strikes(tips: Floats, hips: Floats, base: Floats, least_m_s: float) -> bool:
    """Whether a tip has come that fast from its first place to its second, and not back towards its limb's base."""
    step, outward = np.diff(tips - hips, axis=0)[0], tips[1] - base
    is_drawing_back = step @ outward < DRAWING_BACK * length(step) * length(outward)
    return bool(length(step) * TICK_RATE > least_m_s and not is_drawing_back)


def _striking(world: World) -> list[int]:
    """The rows of the actors who are near the moment of a blow."""
    if not (moments := world.derived(_moments_of_blows, CLIPS, ASSETS)):
        return []
    layers = Playing(world[PLAYING].reshape(-1, Playing.width))
    seconds, near = (world.tick - layers.start) / TICK_RATE * layers.speed, np.zeros(len(layers), bool)
    for key, moment in moments.items():
        near |= (layers.clip == key) & (seconds > moment + STRIKING_S[0]) & (seconds < moment + STRIKING_S[1])
    is_striking = near.reshape(world[PLAYING].shape[:2]).any(axis=1) & (world[c.STATE] == float(State.ANIMATED))
    return list(np.flatnonzero(is_striking).tolist())


def _moments_of_blows(world: World) -> dict[float, float]:
    """By their keys in CLIPS."""
    if not (sources := world.records(CLIPS)):
        return {}
    from stickstage.formats.motion.lookup import find_clip  # the YAML reader is slow to load

    blows = {key: source for key, source in sources.items() if source.name in ("punch", "kick", "push")}
    return {float(key): find_clip(source, world.records(ASSETS)).moment for key, source in blows.items()}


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
    return (poses.middle + half * outward[:, None])[:, None]
