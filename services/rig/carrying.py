"""Where the props are seen: where physics has them, in a hand, or on their way."""

from collections.abc import Callable, Mapping

import numpy as np

from stickstage.kinematics.geometry.curves import lerp, smoothstep
from stickstage.kinematics.geometry.plane import direction, quarter_turn, vector, wrap
from stickstage.kinematics.geometry.space import rotation_of, unit
from stickstage.kinematics.loads import overhang
from stickstage.kinematics.skeleton import Joint
from stickstage.kinematics.solver.build import BUILD, Build
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.protocol.columns import TICK_RATE, Column, HandShape, Packed, Part
from stickstage.protocol.easing import EASES, bowed, progress
from stickstage.protocol.records.acting import ASKED_SHAPES, PROP_ORDERS, PROP_POSES, PropOrder, PropPoses
from stickstage.protocol.records.holds import POURS, TIPPING_S, swell
from stickstage.protocol.records.tweens import TWEENS
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.tables import CAST, ONLY, PROP_STATES, PROPS
from stickstage.protocol.world import World
from stickstage.services.rig.builds import Riggings
from stickstage.services.rig.conveying import place_vehicles
from stickstage.services.rig.gripping import PALM, Grips, Holders, between_hands, from_scalp, seen_in_hand
from stickstage.services.rig.mouthing import put_in_mouths
from stickstage.services.rig.props.family import family_of
from stickstage.services.rig.props.following import follow_leaders
from stickstage.services.rig.props.looks import Looks, set_looks
from stickstage.services.rig.retargeting.laden import held_span
from stickstage.services.rig.towing import tow_props

APPEAR_S = 0.3
TURNS_OVER_S = 0.16  # for a held prop to become its mirror image
_WRISTS = np.array([Joint.LEFT_WRIST, Joint.RIGHT_WRIST])


class _Orders(Packed):
    """PROP_ORDERS and PROPS, as arrays."""

    grip = Part(Grips.width)
    turns = Part()
    tilt = Part()  # in a hand
    # From here on, as `_row_of` gives them.
    serial = Part()
    tick = Part()
    seconds = Part()
    was = Part(4)
    side = Part()
    holder = Part()
    hand = Part()
    shown = Part()
    shown_at = Part()
    was_depth = Part()
    depth = Part()
    drift_s = Part()
    ease = Part()
    bow = Part(2)


_FIRST_OF_ORDER = Grips.width + 2


def prop_poses(world: World, columns: Mapping[Column, Floats], riggings: Riggings) -> Floats:
    """`columns` are those that have just been solved."""
    orders, states = world.derived(_read_orders, PROPS, PROP_ORDERS, CAST), world.records(PROP_STATES).get(ONLY)
    poses = PropPoses.plain(len(orders))
    if states is None or not len(poses):
        return poses.array
    poses.middle, poses.angle, poses.side, poses.holder = states[:, :2], states[:, 2], orders.side, orders.holder
    appearing = np.minimum((world.tick - orders.shown_at) / (APPEAR_S * TICK_RATE), 1)
    poses.presence = np.where(orders.shown, appearing, 1 - appearing)
    family = family_of(world)
    looks = None if family.is_plain and not world.records(TWEENS) else set_looks(world, family, poses)

    times = np.where(orders.seconds, (world.tick - orders.tick) / TICK_RATE / (orders.seconds + 1e-9), 1)
    arrived = smoothstep(times)
    drifted = np.where(orders.drift_s, (world.tick - orders.tick) / TICK_RATE / (orders.drift_s + 1e-9), 1)
    poses.depth = np.where(drifted < 1, lerp(orders.was_depth, orders.depth, drifted), orders.depth)
    held = orders.holder >= 0
    if held.any():
        holders_depth = world[c.DEPTH][orders.holder[held].astype(np.intp)]
        poses.depth[held] = holders_depth + (orders.was_depth[held] - holders_depth) * (1 - arrived[held])
        poses.side = _sides_before(world, poses)
        if (by_hand := held & ~put_in_mouths(world, columns, riggings, poses, orders.was, arrived)).any():
            in_hand, turn = _as_they_look(orders, looks, by_hand)
            poses[by_hand] = _in_hand(
                world, columns, riggings, in_hand, poses[by_hand], arrived[by_hand], _tipping(world)[by_hand], turn
            )
        poses.side[~held] = orders.side[~held]
    if (moving := ~held & (arrived < 1)).any():
        shares = np.where(orders.ease, progress(orders.ease, times), arrived)[moving, None]
        poses.array[moving, :4] = lerp(orders.was[moving], poses.array[moving, :4], shares)
        poses.middle[moving] += orders.bow[moving] * bowed(shares)
    if looks:
        poses.middle[~held, 1] += looks.lift[~held]
        poses.angle[~held] += looks.turn[~held]
    tow_props(world, poses)
    place_vehicles(world, poses.array)
    if looks:
        follow_leaders(world, columns, poses, looks, is_ordered=orders.serial > 0)
    return poses.array


def _as_they_look(orders: _Orders, looks: Looks | None, rows: Mask) -> tuple[_Orders, Floats | float]:
    """The orders of those rows, with grips for the sizes that they are drawn at, and how far their tweens turn them."""
    own = orders[rows]
    if looks is None:
        return own, 0.0
    grips, swell = Grips(own.grip), looks.swell[rows]
    grips.place, grips.size, grips.span = grips.place * swell, grips.size * swell, grips.span * swell[:, 0]
    return own, looks.turn[rows]


def hand_shapes(world: World, shapes: Floats) -> Floats:
    """The HAND_SHAPES that the clips give, under any that a scene has asked for. A hand closes on what it holds."""
    asked = world[ASKED_SHAPES]
    shapes = np.where(asked, asked, shapes) if world.has_any(ASKED_SHAPES) else shapes.copy()
    orders = world.derived(_read_orders, PROPS, PROP_ORDERS, CAST)
    if (held := (orders.holder >= 0) & (Grips(orders.grip).is_hugged == 0)).any():
        shapes[orders.holder[held].astype(np.intp), orders.hand[held].astype(np.intp)] = HandShape.GRIP
    return shapes


def _sides_before(world: World, poses: PropPoses) -> Floats:
    """Each prop's `side` a tick ago. It is NaN as a scene opens, and while time stands still."""
    before = world.records(PROP_POSES).get(ONLY)
    if before is None or len(before) != len(poses) or not (world.seconds and world.tick):
        return np.full(len(poses), np.nan)
    return PropPoses(before).side


def _tipping(world: World) -> Floats:
    """For each prop, the angle to which it is tipped to pour, and how far it has got to that, from 0 to 1."""
    names = list(world.records(PROPS))
    tips = np.zeros((len(names), 2))
    for pour in world.records(POURS).values():
        if pour.vessel in names and (share := swell(world.tick, pour.since, pour.until, TIPPING_S)):
            tips[names.index(pour.vessel)] = pour.angle, share
    return tips


def _in_hand(
    world: World,
    columns: Mapping[Column, Floats],
    riggings: Riggings,
    orders: _Orders,
    poses: PropPoses,
    arrived: Floats,
    tipping: Floats,
    turn: Floats | float,
) -> PropPoses:
    """Each settles from where it was into the palm, by the share that has `arrived`, and turns as it is carried.

    `poses` has the `side` from which each turns over, or NaN. `tipping` is as `_tipping` gives it, and `turn`
    is added to its angle.
    """
    rows, sides, each = orders.holder.astype(np.intp), orders.hand.astype(np.intp), np.arange(len(orders))
    grips, builds = Grips(orders.grip), world[BUILD][rows]
    shoulders, _, wrists, tips = np.moveaxis(columns[c.BODY][rows[:, None, None], riggings.arms[rows]], 2, 0)
    palms = lerp(wrists, tips, np.array(PALM))

    seen = seen_in_hand(grips, _holders(world, columns, riggings, rows, sides, palms[each, sides]))
    angle = seen.angle + orders.tilt
    was = wrap(orders.was[:, 2] - angle) + angle
    poses.angle, poses.shortening, poses.hand = lerp(was, angle, arrived) + turn, seen.shortening * arrived, sides
    poses.angle += tipping[:, 1] * (tipping[:, 0] - wrap(poses.angle))
    poses.shortening *= 1 - tipping[:, 1]
    side, most = np.where(orders.turns, seen.side, orders.side), 2 * world.seconds / TURNS_OVER_S
    poses.side = np.where(np.isnan(poses.side), side, np.clip(side, poses.side - most, poses.side + most))

    hand = palms[each, sides, :2]
    if (hugged := grips.is_hugged > 0).any():
        span = held_span(grips.span, Build.field_in(builds, "half_shoulders"), Build.field_in(builds, "arm"))
        between = between_hands(palms, unit(shoulders[:, 0] - shoulders[:, 1]), span)[:, :2]
        # One that is too large for the arms sticks out beyond the hands, and does not sink into the body or the ground.
        arm, torso_radius = Build.field_in(builds, "arm"), Build.field_in(builds, "torso_radius")
        beyond = overhang(grips.size[:, 0], arm, torso_radius) * np.sin(columns[c.YAW][rows])
        lowest = world[c.ROOT][rows, 1] + grips.size[:, 1] / 2 + grips.place[:, 1]
        hand[hugged] = vector(between[:, 0] + beyond, np.maximum(between[:, 1], lowest))[hugged]
    across, grip = direction(poses.angle), grips.place * vector(poses.side, 1 - poses.shortening)
    in_hand = hand - across * grip[:, :1] - quarter_turn(across) * grip[:, 1:]
    poses.middle = lerp(orders.was[:, :2], in_hand, arrived[:, None])
    return poses


def _holders(
    world: World, columns: Mapping[Column, Floats], riggings: Riggings, rows: Ints, sides: Ints, palms: Floats
) -> Holders:
    """Of the actors in those rows, and of the hand on each one's side."""
    bones = columns[c.ROTATIONS][rows[:, None], riggings.arms[rows, sides, 2:]]
    forearm, hand = np.moveaxis(rotation_of(bones) @ rotation_of(riggings.hanging[rows, sides]).mT, 1, 0)
    neck, crown = np.moveaxis(columns[c.BODY][rows[:, None], riggings.head[rows]], 1, 0)
    centre, radius, arm = (Build.field_in(world[BUILD][rows], name) for name in ("head_centre", "head_radius", "arm"))
    speeds = columns[c.JOINT_VELOCITY][rows, :, 0]
    return Holders(
        yaw=columns[c.YAW][rows],
        outward=np.where(sides, -1.0, 1.0),
        forearm=forearm,
        hand=hand,
        swing=speeds[np.arange(len(rows)), _WRISTS[sides]] - speeds[:, Joint.HIP],
        from_head=from_scalp(palms, neck, crown, centre, radius) / arm,
    )


def _untouched(world: World) -> _Orders:
    """As the scene has left the props."""
    props = world.records(PROPS).values()
    orders, carries = _Orders.zeros(len(props)), np.array([prop.carry for prop in props], str)

    def each(value: Callable[[Prop], object], *shape: int) -> Floats:
        return np.array(list(map(value, props)), float).reshape(len(props), *shape)

    grips = Grips(orders.grip)
    grips.place, grips.size = each(lambda prop: prop.grip, 2), each(lambda prop: prop.size, 2)
    grips.handle, grips.span = np.radians(each(lambda prop: prop.handle)), each(lambda prop: prop.span or prop.size[0])
    grips.hangs, grips.is_wielded = carries == "hanging", carries == "wielded"
    grips.is_hugged, grips.tips_at_head = carries == "hugged", carries == "upright"
    orders.turns, orders.tilt = each(lambda prop: prop.turns), np.radians(each(lambda prop: prop.angle))
    orders.side, orders.shown = each(lambda prop: prop.facing), each(lambda prop: not prop.hidden)
    orders.holder, orders.shown_at, orders.depth = -1, -np.inf, each(lambda prop: prop.depth)
    return orders


def _read_orders(world: World) -> _Orders:
    orders, given = _Orders.copy_of(world.derived(_untouched, PROPS).array), world.records(PROP_ORDERS)
    ordered = {row: given[name] for row, name in enumerate(world.records(PROPS)) if name in given}
    if ordered:
        orders.array[list(ordered), _FIRST_OF_ORDER:] = [_row_of(order, world.rows) for order in ordered.values()]
    return orders


def _row_of(order: PropOrder, actors: Mapping[str, int]) -> tuple[float, ...]:
    return (
        *(order.serial, order.tick, order.seconds, *order.was, order.at[3]),
        *(actors.get(order.holder or "", -1), order.hand),
        *(not order.hidden, -np.inf if order.shown_at is None else order.shown_at),
        *(order.was_depth, order.depth, order.drift_s, EASES.index(order.ease), *order.bow),
    )
