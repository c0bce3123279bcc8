"""Works out the props' tweens for one tick."""

from typing import NamedTuple

import numpy as np

from stickstage.protocol.codec import Floats
from stickstage.protocol.records.acting import PropPoses
from stickstage.protocol.records.tweens import LEAST_SCALE, NUMBERS, TWEENS, Channel, Tweens
from stickstage.protocol.world import World
from stickstage.services.rig.props.family import Family

WIGGLE_FADE = 0.5  # the lower, the sooner a wiggle is at its full swing


class Looks(NamedTuple):
    """What the tweens do to each prop's place and angle, which is for the caller to apply."""

    turn: Floats  # radians to add to its angle
    lift: Floats  # metres to add to the height of its middle, where its order has that
    offset: Floats  # (row, xy) from its leader, before that one's scale and angle
    swell: Floats  # (row, xy): its size over its record's


def set_looks(world: World, family: Family, poses: PropPoses) -> Looks:
    """Fills in each prop's scale, opacity, colour, entrance and point on the screen, in `poses`."""
    givens = family.givens

    def channel(which: Channel, *otherwise: Floats) -> Floats:
        """(row, NUMBERS): the channel's values where it is in force, and elsewhere those parts, and then zeros."""
        values = np.column_stack([*otherwise, np.zeros((len(poses), NUMBERS))])[:, :NUMBERS]
        if (array := world.records(TWEENS).get(which)) is None:
            return values
        tweens = Tweens(array)
        return np.where(tweens.in_force[:, None], tweens.values(world.tick), values)

    poses.opacity = channel(Channel.OPACITY, givens.opacity)[:, 0].clip(0, 1)
    color, screen, entrance = channel(Channel.COLOR), channel(Channel.SCREEN), channel(Channel.PRESENCE, poses.presence)
    poses.paint, poses.repainted = color[:, :4].clip(0, 1), color[:, 4].clip(0, 1)
    poses.screen_point, poses.off_place = screen[:, :2], screen[:, 2]
    poses.presence, poses.effect, poses.entry = entrance[:, 0], entrance[:, 1], entrance[:, 2:4]

    own_scale = np.maximum(channel(Channel.SCALE, givens.own_scale)[:, :2], LEAST_SCALE)
    progress, amount, beats, stays_down, _ = channel(Channel.PULSE).T
    own_pulse = 1 + amount * np.sin(np.pi * progress * beats) ** 2 * (progress < 1)
    scale, pulse = _with_groups(family, own_scale), _with_groups(family, own_pulse[:, None])
    poses.scale, poses.pulse = scale * pulse, pulse[:, 0]

    half_height = givens.size[:, 1] / 2
    hop = (own_pulse - 1) * stays_down * half_height
    offset = channel(Channel.OFFSET, givens.offset)[:, :2]
    offset[:, 1] += (own_scale[:, 1] - 1) * givens.stands * half_height + hop * own_scale[:, 1]
    lift = (scale[:, 1] - givens.scale[:, 1]) * givens.stands * half_height + hop * scale[:, 1]
    turn = channel(Channel.ANGLE)[:, 0] + _wiggle(*channel(Channel.WIGGLE).T[:3])
    return Looks(turn, lift, offset, poses.scale / givens.scale)


def _with_groups(family: Family, own: Floats) -> Floats:
    """Each one's factors, times those of the groups that it is in."""
    total = own.copy()
    for rows, leaders in family.generations:
        total[rows] *= np.where(family.givens.is_member[rows, None], total[leaders], 1)
    return total


def _wiggle(progress: Floats, reach: Floats, swings: Floats) -> Floats:
    """Radians. It starts and ends at rest."""
    strength = np.abs(np.sin(np.pi * progress)) ** WIGGLE_FADE * (progress < 1)
    return reach * strength * np.sin(2 * np.pi * progress * swings)
