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
from stickstage.kinematics.solver.side_view import SHOWN, Shown
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Records
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import TICK_RATE, Column, HandShape, State
from stickstage.protocol.records.holds import HOLDS, NONE, REACHES, Clasp, Hold, Reach, eased
from stickstage.protocol.records.solids import Vector
from stickstage.protocol.tables import PROPS, Table
from stickstage.protocol.world import World
from stickstage.services.rig.builds import Riggings
from stickstage.services.rig.holding.reaching import Adjustment, Bodies, adjust_all
from stickstage.services.rig.holding.targets import Targets

HELD_INERTIAS: Table[Floats] = Table("held_inertias", Floats)  # by actor, from its first hold until its arms are free

FURTHEST = 1.15  # arms from the shoulder. A target beyond this is only reached towards.
QUICKEST_FADE_S = 0.1
CLOSES_FROM = 0.8  # of the way to another's hand


class _Hand(NamedTuple):
    actor: str
    side: int
    reach: Reach
    target: Floats | None


def meet_holds(
    world: World, columns: dict[Column, Floats], riggings: Riggings, pose_props: Callable[[], Floats]
) -> Records:
    """Bends the arms in `columns`, which have just been solved. Returns the changes to REACHES and HELD_INERTIAS."""
    actors = sorted({*world.records(HOLDS), *world.records(HELD_INERTIAS)})
    if not actors:
        return {}
    targets, present = Targets(world, columns, riggings, pose_props), [actor for actor in actors if actor in world.rows]
    hands = [hand for actor in present for side in range(2) if (hand := _follow(targets, actor, side))]
    inertias = _bend_arms(world, columns, riggings, present, hands) if present else {}
    found = {(hand.actor, hand.side): _measured(targets, hand) for hand in hands}
    pairs = {actor: (found.get((actor, 0)), found.get((actor, 1))) for actor in actors}
    return {
        REACHES.name: {actor: pair if any(pair) else None for actor, pair in pairs.items()},
        HELD_INERTIAS.name: {actor: inertias.get(actor) for actor in actors},
    }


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
    if Shown.field_in(targets.columns[SHOWN][world.rows[actor]], "is_down"):  # physics took the arm over where it was
        hold, reach = None, structs.replace(reach, shift=NONE, shift_left=NONE)
    if reach.timing != (hold and (hold.start, hold.end)):
        reach = _changed(reach, hold, world.tick)
    left = 1 - eased(world.tick - reach.since, reach.fade_s)
    shift, fingers = np.multiply(reach.shift_left, left), np.multiply(reach.fingers_left, left)
    if hold is None:
        return _Hand(actor, side, _moved(reach, shift, fingers), None) if left else None

    row, weight = world.rows[actor], eased(world.tick - hold.start, (hold.end - hold.start) / TICK_RATE)
    arm, target = targets.arm(row, side), targets.find(row, side, hold.target)
    shift += arm.on_way_to(arm.within(target.palm, FURTHEST * arm.length), weight) - arm.palm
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


def _bend_arms(
    world: World, columns: dict[Column, Floats], riggings: Riggings, actors: list[str], hands: list[_Hand]
) -> dict[str, Floats]:
    """Returns the Inertia of each of those actors whose arms are not yet back on their own paths."""
    numbers = np.zeros((len(actors), Adjustment.width))
    adjustments, inertias = rows(numbers, Adjustment), Adjustment.field_in(numbers, "inertia")
    for index, actor in enumerate(actors):
        row = world.rows[actor]
        adjustments[index].row, adjustments[index].rigging = row, riggings.of_actors[row]
        inertias[index] = world.records(HELD_INERTIAS).get(actor, 0.0) if world.seconds else 0.0
    for hand in hands:
        Adjustment.field_in(numbers, "hands", hand.side)[actors.index(hand.actor)] = (
            hand.reach.shift + hand.reach.fingers
        )
    positions, rotations = rows(columns[c.BODY], Many[Vec3]), rows(columns[c.ROTATIONS], Many[Quat])
    bodies = Bodies(rows(world[BUILD], Build), rows(columns[SHOWN], Shown), positions, rotations)
    adjust_all(adjustments, bodies, riggings.all, ground_of(terrain_of(world)))

    reaching = {hand.actor for hand in hands}
    is_limp = world[c.STATE] == State.RAGDOLL  # then physics decides how fast its arms may go
    inertias[[is_limp[world.rows[actor]] for actor in actors]] = 0
    lasting = (index for index, actor in enumerate(actors) if actor in reaching or adjustments[index].is_catching_up)
    return {actors[index]: inertias[index].copy() for index in lasting}


def _measured(targets: Targets, hand: _Hand) -> Reach:
    """Once the arms are bent."""
    if hand.target is None:
        return hand.reach
    palm = targets.arm(targets.world.rows[hand.actor], hand.side).palm
    return structs.replace(hand.reach, short_by=float(norm(hand.target - palm)))
