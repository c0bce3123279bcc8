"""Puts each palm that has a hold on its target, and eases it there and back."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from msgspec import structs

from stickstage.kinematics.compiling.records import Many, rows
from stickstage.kinematics.geometry.space import norm
from stickstage.kinematics.solver.build import BUILD, Build
from stickstage.kinematics.solver.ground import ground_of
from stickstage.kinematics.solver.rotations import Quat
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import TICK_RATE, Column, HandShape
from stickstage.protocol.records.holds import HOLDS, REACHES, Clasp, Hold, Reach, eased
from stickstage.protocol.records.solids import Vector
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World
from stickstage.services.rig.builds import Riggings
from stickstage.services.rig.holding.reaching import Adjustment, Bodies, adjust_all
from stickstage.services.rig.holding.targets import Targets

Reaches = dict[str, tuple[Reach | None, Reach | None] | None]

FURTHEST = 1.12  # arms from the shoulder. A target beyond this is only reached towards.
QUICKEST_FADE_S = 0.1
CLOSES_FROM = 0.8  # of the way to another's hand


class _Hand(NamedTuple):
    actor: str
    side: int
    reach: Reach
    target: Floats | None


def meet_holds(
    world: World, columns: dict[Column, Floats], riggings: Riggings, pose_props: Callable[[], Floats]
) -> Reaches:
    """Bends the arms in `columns`, which have just been solved. Returns the records of REACHES that change."""
    actors = sorted(world.records(HOLDS).keys() | world.records(REACHES).keys())
    targets = Targets(world, columns, riggings, pose_props)
    present = (actor for actor in actors if actor in world.rows)
    hands = [hand for actor in present for side in range(2) if (hand := _follow(targets, actor, side))]
    if hands:
        _bend_arms(world, columns, riggings, hands)
    found = {(hand.actor, hand.side): _measured(targets, hand) for hand in hands}
    pairs = {actor: (found.get((actor, 0)), found.get((actor, 1))) for actor in actors}
    return {actor: pair if any(pair) else None for actor, pair in pairs.items()}


def _hold_of(world: World, actor: str, side: int) -> Hold | None:
    """None once it has run out, or what it is on has gone."""
    hold = world.records(HOLDS).get(actor, (None, None))[side]
    if hold is None or not hold.lasts_at(world.tick):
        return None
    return hold if hold.target.other in world.rows or hold.target.other in world.records(PROPS) else None


def _follow(targets: Targets, actor: str, side: int) -> _Hand | None:
    """One hand in this tick, or None if it is on its own path."""
    world, hold = targets.world, _hold_of(targets.world, actor, side)
    reach = world.records(REACHES).get(actor, (None, None))[side] or Reach()
    if reach.timing != (hold and (hold.start, hold.end)):
        reach = _changed(reach, hold, world.tick)
    left = 1 - eased(world.tick - reach.since, reach.fade_s)
    shift, fingers = np.multiply(reach.shift_left, left), np.multiply(reach.fingers_left, left)
    if hold is None:
        return _Hand(actor, side, _moved(reach, shift, fingers), None) if left else None

    row, weight = world.rows[actor], eased(world.tick - hold.start, (hold.end - hold.start) / TICK_RATE)
    arm, target = targets.arm(row, side), targets.find(row, side, hold.target)
    shift += (arm.within(target.palm, FURTHEST * arm.length) - arm.palm) * weight
    fingers += target.fingers * weight
    shapes = targets.columns[c.HAND_SHAPES][row]
    if isinstance(hold.target, Clasp) and weight > CLOSES_FROM and shapes[side] == HandShape.RELAXED:
        shapes[side] = HandShape.GRIP
    return _Hand(actor, side, _moved(reach, shift, fingers / max(float(norm(fingers)), 1)), target.palm)


def _changed(reach: Reach, hold: Hold | None, tick: int) -> Reach:
    """What is left of the last hold fades as the new one comes in, or else as that one said."""
    left = Reach(since=tick - 1, fade_s=reach.release_s, shift_left=reach.shift, fingers_left=reach.fingers)
    if hold is None:
        return left
    fade_s = max((hold.end - left.since) / TICK_RATE, QUICKEST_FADE_S)
    return structs.replace(left, timing=(hold.start, hold.end), fade_s=fade_s, release_s=hold.release_s)


def _moved(reach: Reach, shift: Floats, fingers: Floats) -> Reach:
    return structs.replace(reach, shift=_vector(shift), fingers=_vector(fingers))


def _vector(values: Floats) -> Vector:
    x, y, z = values.tolist()
    return x, y, z


def _bend_arms(world: World, columns: dict[Column, Floats], riggings: Riggings, hands: list[_Hand]) -> None:
    actors = [world.rows[hand.actor] for hand in hands]
    numbers = [
        (row, riggings.of_actors[row], hand.side, *hand.reach.shift, *hand.reach.fingers)
        for row, hand in zip(actors, hands, strict=True)
    ]
    positions, rotations = rows(columns[c.BODY], Many[Vec3]), rows(columns[c.ROTATIONS], Many[Quat])
    bodies = Bodies(rows(world[BUILD], Build), positions, rotations)
    adjust_all(rows(np.array(numbers), Adjustment), bodies, riggings.all, ground_of(terrain_of(world)))


def _measured(targets: Targets, hand: _Hand) -> Reach:
    """Once the arms are bent."""
    if hand.target is None:
        return hand.reach
    palm = targets.arm(targets.world.rows[hand.actor], hand.side).palm
    return structs.replace(hand.reach, short_by=float(norm(hand.target - palm)))
