"""Moves every vehicle and its rider on by a tick, whatever action the rider is doing."""

import math

import numpy as np
from msgspec import structs

from stickstage.kinematics import balance
from stickstage.kinematics.compiling.records import rows
from stickstage.kinematics.solver.build import BUILD, Build
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.records.acting import PropOrder
from stickstage.protocol.records.perches import PERCHES
from stickstage.protocol.records.platforms import PLATFORMS
from stickstage.protocol.records.vehicles import VEHICLES, Cover, Vehicle
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.protocol.tables import PROPS
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions.riding import astride, driving, hindrances, inside, paths, tuning, wheels
from stickstage.services.action_runner.actions.riding.driving import TICK_S
from stickstage.services.action_runner.actions.riding.limbs import Rider
from stickstage.services.action_runner.state import headings, prop_orders
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.locations import depth_of, pose_of
from stickstage.services.action_runner.state.ongoing import perches
from stickstage.services.action_runner.state.ongoing.rides import RIDES, Fit, Ride

EVENTS = {
    "mounted": "An actor has got on or into the `other`, a prop or a creature that it rides",
    "dismounted": "An actor has got off the `other`, or been thrown off it",
}
POSES = {"astride": astride, "inside": inside}
NEARLY = 1 - 1e-6  # the most that a perch has of the trunk of one who is getting on or off, whose gait must stay


def advance_rides(board: Blackboard) -> int:
    """Returns how many vehicles are not yet at rest."""
    moving = 0
    for name, ride in board.records(RIDES).items():
        vehicle, order = board.get(VEHICLES, name), prop_orders.order_of(board, name)
        assert vehicle
        if order.serial != vehicle.serial or _has_lost_rider(board, ride) or (order.hidden and ride.rider):
            ride.is_still = False
        if not ride.is_still and board.world.seconds:
            _advance(board, name, ride, vehicle, order)
        moving += not ride.is_still
    return moving


def take_over(board: Blackboard, name: str) -> tuple[Ride, Vehicle]:
    """A prop's records. One that has none is taken from physics and from how the scene left it, onto its wheels."""
    ride, vehicle, world = board.get(RIDES, name), board.get(VEHICLES, name), board.world
    if ride and vehicle:
        return ride, vehicle
    prop, (x, y, angle, side), depth = world.records(PROPS)[name], pose_of(world, name), depth_of(world, name)
    ride, serial = Ride(), prop_orders.order_of(board, name).serial
    vehicle = Vehicle(serial=serial, base=(x, y - prop.size[1] / 2, -depth), yaw=math.copysign(math.pi / 2, side))
    if prop_orders.order_of(board, name).free:
        ground = float(terrain_of(world).at_depth(depth).floor(np.array(x), y))
        level = ground + prop.size[1] / 2 if math.isfinite(ground) else y
        prop_orders.put_at(board, name, (x, level), depth, tuning.RIGHTED_IN_S if angle else 0.0)
    else:
        _begin_to_settle(world, name, ride, vehicle)
    board.put(RIDES, name, ride)
    board.put(VEHICLES, name, vehicle)
    return ride, vehicle


def rider_of(world: World, actor: str, name: str, ride: Ride, fit: Fit, vehicle: Vehicle) -> Rider:
    prop, terrain = world.records(PROPS)[name], terrain_of(world).at_depth(-vehicle.base[2])
    frame = vehicle.middle(prop.size[1]), vehicle.axes()
    return Rider(ride, fit, vehicle, wheels.rideable_of(prop), build_of(world, actor), terrain, *frame)


def build_of(world: World, actor: str) -> Build:
    return rows(world[BUILD], Build)[world.rows[actor]]


def traveller_of(world: World, name: str, ride: Ride, vehicle: Vehicle) -> hindrances.Traveller:
    prop = world.records(PROPS)[name]
    headroom = prop.size[1]
    if ride.rider and ride.fit:
        build = build_of(world, ride.rider)
        above_hip = build.torso * math.cos(ride.fit.lean) + build.head_centre + build.head_radius
        headroom = max(headroom, prop.size[1] / 2 + ride.fit.hip[1] + above_hip)
    return hindrances.Traveller(prop, vehicle.base[1], headroom)


def _has_lost_rider(board: Blackboard, ride: Ride) -> bool:
    row = board.world.rows.get(ride.rider or "")
    has_let_go = ride.boarded > 0 and not board.get(PERCHES, ride.rider or "")
    return ride.rider is not None and (row is None or board[c.STATE][row] != c.State.ANIMATED or has_let_go)


def _advance(board: Blackboard, name: str, ride: Ride, before: Vehicle, order: PropOrder) -> None:
    world, prop, was = board.world, board.world.records(PROPS)[name], structs.replace(ride)
    is_taken = bool(order.holder) or order.free
    if ride.rider and (is_taken or order.hidden or _has_lost_rider(board, ride)):
        _throw(board, name, ride, falls=not _has_lost_rider(board, ride))
    if is_taken:
        board.put(RIDES, name, None)
        board.put(VEHICLES, name, None)
        ride.is_still = True
        return
    if order.serial != before.serial:
        vehicle = _towed(world, name, ride, before, order)
    else:
        if world.tick % tuning.LOOKS_EVERY_TICKS == 0 or not ride.path:
            ride.is_held_up = bool(ride.path and ride.rider) and _is_held_up(world, name, ride, before)
        if ride.m_s > tuning.RUNS_DOWN_M_S and ride.rider:
            _run_down(board, name, ride, before)
        vehicle = _on_its_wheels(world, name, ride, driving.drive(ride, before, prop))
    ride.push_m_s2 += (ride.m_s2 - ride.push_m_s2) * TICK_S / tuning.EASES_S
    vehicle = _seat(board, name, ride, vehicle, before)
    rates = (
        ride.m_s,
        ride.push_m_s2 / 100,
        ride.cadence,
        ride.roll_rate,
        ride.rock_rate,
        vehicle.door,
        *ride.unsettled,
    )
    has_changed = (ride.boarded, ride.footing) != (was.boarded, was.footing) or order.serial != before.serial
    ride.is_still = not (ride.path or has_changed or ride.boarded % 1) and max(map(abs, rates)) < tuning.AT_REST
    board.put(RIDES, name, ride)
    board.put(VEHICLES, name, vehicle)


def _throw(board: Blackboard, name: str, ride: Ride, *, falls: bool) -> None:
    """The vehicle runs on without its rider. One who `falls` has had it taken from under it."""
    world, rider = board.world, ride.rider or ""
    if rider in world.rows:
        board.emit("dismounted", actor=rider, other=name)
        if falls:
            balance.deal(board.changes, world, world.rows[rider], np.zeros(2), balance.Upset.FALL)
    is_astride = wheels.rideable_of(world.records(PROPS)[name]).straddle == "astride"
    ride.has_fallen |= is_astride and ride.boarded > astride.SWINGS[0]
    ride.rider, ride.boarded, ride.footing, ride.stops_short = None, 0.0, 1.0, True


def _towed(world: World, name: str, ride: Ride, vehicle: Vehicle, order: PropOrder) -> Vehicle:
    """Where an order has it, as on a lift. It is its own master again once that has run out."""
    (x, y), half = order.middle_at(world.tick), world.records(PROPS)[name].size[1] / 2
    up_x, up_y, _ = vehicle.axes(sprung=False)[1] * half
    towed = structs.replace(vehicle, base=(x - up_x, y - up_y, -order.depth_at(world.tick)))
    ride.path, ride.m_s, ride.m_s2 = [], 0.0, 0.0
    if world.tick - order.tick < order.seconds * c.TICK_RATE:
        return towed
    _begin_to_settle(world, name, ride, towed)
    return structs.replace(towed, serial=order.serial)


def _begin_to_settle(world: World, name: str, ride: Ride, vehicle: Vehicle) -> None:
    level, pitch = _standing(world, name, vehicle, vehicle.base[1], vehicle.pitch)
    ride.unsettled = (vehicle.base[1] - level, vehicle.pitch - pitch)


def _on_its_wheels(world: World, name: str, ride: Ride, vehicle: Vehicle) -> Vehicle:
    (x, y, z), (above, tipped) = vehicle.base, ride.unsettled
    level, pitch = _standing(world, name, vehicle, y - above, vehicle.pitch - tipped)
    kept = math.exp(-TICK_S / tuning.SETTLES_S)
    ride.unsettled = above, tipped = above * kept, tipped * kept
    return structs.replace(vehicle, base=(x, level + above, z), pitch=pitch + tipped)


def _standing(world: World, name: str, vehicle: Vehicle, level: float, pitch: float) -> tuple[float, float]:
    terrain = terrain_of(world).at_depth(-vehicle.base[2])
    return wheels.stand(terrain, world.records(PROPS)[name], driving.place_of(vehicle), level, pitch)


def _is_held_up(world: World, name: str, ride: Ride, vehicle: Vehicle) -> bool:
    """Whether somebody has got in its way, or the ground has gone, within the distance that it needs to stop."""
    traveller = traveller_of(world, name, ride, vehicle)
    metres = driving.braking_distance(ride, wheels.rideable_of(traveller.prop)) + tuning.LOOKS_AHEAD_M
    places = list(paths.places_along(driving.place_of(vehicle), ride.path, tuning.PATH_SAMPLE_M, metres))
    if world.records(PLATFORMS) and isinstance(hindrances.survey(world, traveller, places), str):
        return True
    things = hindrances.obstacles(world, name, ride.rider, tuning.FORESEES_S)
    return hindrances.first_met(traveller, places, hindrances.level_ground(traveller), things, 0.0) is not None


def _run_down(board: Blackboard, name: str, ride: Ride, vehicle: Vehicle) -> None:
    world, traveller = board.world, traveller_of(board.world, name, ride, vehicle)
    push = np.array([ride.m_s * math.sin(vehicle.yaw) * (ride.path[0].gear if ride.path else 1.0), 0.0])
    for row in hindrances.people_under(world, traveller, driving.place_of(vehicle), ride.rider):
        board.emit("collided", actor=world.names[row], other=name, speed=round(ride.m_s, 3), action="ride")
        balance.deal(board.changes, world, row, push, balance.Upset.FALL)


def _seat(board: Blackboard, name: str, ride: Ride, vehicle: Vehicle, before: Vehicle) -> Vehicle:
    """Takes the rider on in getting on or off, and poses it. Returns the vehicle with what the rider does to it."""
    if not (ride.rider and ride.fit):
        door = max(vehicle.door - tuning.SWINGS_SHUT_RAD_S * TICK_S, 0.0)
        return structs.replace(vehicle, rider=None, seated=0.0, cover=Cover.NOTHING, door=door)
    actor, was_boarded = ride.rider, ride.boarded
    rider = rider_of(board.world, actor, name, ride, ride.fit, vehicle)
    poses = POSES[rider.rideable.straddle]
    _board(rider)
    saddle = np.add(vehicle.saddle, np.subtract(ride.fit.saddle, vehicle.saddle) * TICK_S / tuning.SETTLES_S).tolist()
    vehicle = structs.replace(vehicle, rider=actor, saddle=(saddle[0], saddle[1]), cover=poses.cover(ride.boarded))
    if poses is inside:
        vehicle = structs.replace(vehicle, door=inside.door_angle(rider))
        ride.rock_rate += tuning.SLAM_RAD_S * (before.door > 0 and not vehicle.door)
    rider = rider._replace(vehicle=vehicle)
    perch = poses.pose(rider)
    perches.take(board, actor, perch if ride.boarded == 1 else structs.replace(perch, trunk=min(perch.trunk, NEARLY)))

    yaw = math.remainder(vehicle.yaw, math.tau) / headings.QUARTER_TURN
    if was_boarded == 1 > ride.boarded:
        x, y, z = poses.standing_place(rider).tolist()
        perches.stand_gait(board, actor, (x, y), -z, headings.tidy(yaw))
    elif ride.boarded == 1 and vehicle.yaw != before.yaw:
        x, y = board.world[c.ROOT][board.world.rows[actor]].tolist()
        perches.stand_gait(board, actor, (x, y), depth_of(board.world, actor), yaw)
    if was_boarded < 1 == ride.boarded:
        board.emit("mounted", actor=actor, other=name)
    if not (ride.boarded or ride.wants_rider):
        board.emit("dismounted", actor=actor, other=name)
        board.put(PERCHES, actor, None)
        ride.rider = None
    return structs.replace(vehicle, seated=perch.trunk * ride.boarded)


def _board(rider: Rider) -> None:
    """Moves `boarded` and `footing` on. It gets off only at a stand, and on only once the vehicle is upright."""
    ride, tempo = rider.ride, math.sqrt(max(rider.build.height / DEFAULT_HEIGHT_M, 1.0))
    step = TICK_S / (tuning.MANNERS[rider.rideable.straddle].boarding_s * tempo)
    is_stopping = not ride.path or ride.is_held_up or ride.m_s2 < 0 or ride.boarded < 1
    puts_foot_down = is_stopping and ride.m_s < tuning.FOOT_DOWN_BELOW_M_S and not driving.is_cornering(ride)
    ride.footing = min(max(ride.footing + (1 if puts_foot_down else -1) * TICK_S / tuning.FOOTING_S, 0.0), 1.0)
    if ride.wants_rider:
        ride.has_fallen &= ride.boarded < astride.RIGHTS_IT_AT
        is_lifting = ride.boarded >= astride.RIGHTS_IT_AT and abs(rider.vehicle.roll) > 2 * tuning.PROPPED_ROLL
        ride.boarded = min(ride.boarded + (0.0 if is_lifting else step), 1.0)
    elif not ride.path and not ride.m_s and ride.footing == 1:
        ride.boarded = max(ride.boarded - step, 0.0)
