"""Keeps each flier's Flight true to what it perches on, and ends it when that is no longer a perch."""

import math

from msgspec import Struct, structs

from stickstage.protocol import columns as c
from stickstage.protocol.records.creatures import FLIGHTS, Flight
from stickstage.protocol.records.solids import Vector
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import Table
from stickstage.protocol.world import World
from stickstage.services.action_runner.state import headings, prop_orders
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.locations import depth_of, exists, pose_of, whole_of
from stickstage.services.action_runner.state.ongoing import doors

TIPS_OFF = math.radians(50)  # a prop that turns further from how it was found is no longer a perch


class Foothold(Struct, frozen=True):
    """A point of a prop, in metres from its middle, as it was when it had that `angle`."""

    prop: str
    point: Point
    angle: float

    def place(self, world: World) -> Vector:
        x, y, angle, _ = pose_of(world, self.prop)
        turned = complex(*self.point) * complex(math.cos(angle - self.angle), math.sin(angle - self.angle))
        return x + turned.real, y + turned.imag, -depth_of(world, self.prop)


FOOTHOLDS: Table[Foothold] = Table("footholds", Foothold)  # by each flier who is on a prop, or on its way to one


def order(board: Blackboard, actor: str, flight: Flight | None, foothold: Foothold | None = None) -> None:
    if board.get(FLIGHTS, actor) != flight:
        board.put(FLIGHTS, actor, flight)
    if board.get(FOOTHOLDS, actor) != foothold:
        board.put(FOOTHOLDS, actor, foothold)


def come_down(board: Blackboard, actor: str) -> bool:
    """Has one who flies or perches go down to the ground, facing as it does. Returns whether it did either."""
    if board.get(FLIGHTS, actor) is None:
        return False
    row = board.world.rows[actor]
    board.edit(c.GOAL_FACING)[row] = headings.side_of(board[c.YAW][row] / headings.QUARTER_TURN)
    board.edit(c.GOAL_DEPTH)[row] = board[c.DEPTH][row]
    order(board, actor, None)
    return True


def keep_up_flights(board: Blackboard) -> None:
    """Called in every tick in which anybody has a Flight."""
    for actor, flight in sorted(board.records(FLIGHTS).items()):
        foothold = board.get(FOOTHOLDS, actor)
        if not _is_up(board, actor) or (flight.on and not _is_up(board, flight.on)) or _has_given_way(board, foothold):
            come_down(board, actor)
        elif foothold:
            order(board, actor, structs.replace(flight, to=foothold.place(board.world)), foothold)
        elif flight.on and board[c.SETTLED][board.world.rows[actor]]:
            doors.share_presence(board, flight.on, actor)


def _is_up(board: Blackboard, actor: str) -> bool:
    return actor in board.world.rows and bool(board[c.STATE][board.world.rows[actor]] == c.State.ANIMATED)


def _has_given_way(board: Blackboard, foothold: Foothold | None) -> bool:
    if foothold is None:
        return False
    world = board.world
    if not exists(world, foothold.prop) or prop_orders.order_of(board, whole_of(world, foothold.prop)).hidden:
        return True
    return abs(math.remainder(pose_of(world, foothold.prop)[2] - foothold.angle, math.tau)) > TIPS_OFF
