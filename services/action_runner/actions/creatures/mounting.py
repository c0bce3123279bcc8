"""Moves every creature's rider on by a tick, whatever action either of them is doing."""

import math

import numpy as np
from msgspec import structs

from stickstage.kinematics import balance
from stickstage.kinematics.creature.sizes import RUN_FROUDE, WALK_FROUDE
from stickstage.kinematics.skeleton import Bone, Joint
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.records.acting import Layer
from stickstage.protocol.records.creatures import FLIGHTS
from stickstage.protocol.records.mounts import ASTRIDE, SEAT
from stickstage.protocol.records.perches import PERCHES
from stickstage.protocol.records.solids import Vector
from stickstage.services.action_runner.actions.creatures import seat
from stickstage.services.action_runner.actions.creatures.seat import Rider
from stickstage.services.action_runner.actions.riding.advancing import NEARLY, build_of
from stickstage.services.action_runner.state import headings
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.creatures import creature_of
from stickstage.services.action_runner.state.layers import Layers
from stickstage.services.action_runner.state.ongoing import doors, perches
from stickstage.services.action_runner.state.ongoing.mounts import MOUNTS, Mount

BOARDING_S, USUAL_BACK_M = 1.9, 1.5  # it takes longer for a higher back
URGENCY_S, HEAVE_S = 0.45, 0.09  # in which the rider answers a change of pace, and a rise of the seat


def advance_mounts(board: Blackboard) -> int:
    """Returns how many riders are getting on or off."""
    boarding = 0
    for actor, mount in sorted(board.records(MOUNTS).items()):
        if _is_thrown(board, actor, mount):
            _throw(board, actor, mount)
        elif board.world.seconds:
            _advance(board, actor, mount)
            boarding += mount.boarded < 1
    return boarding


def rider_on(board: Blackboard, actor: str, mount: Mount) -> Rider:
    creature, row = creature_of(board.world, mount.on), board.world.rows[mount.on]
    assert creature is not None
    girth, (hip, neck) = float(board[c.BONE_RADIUS][row, Bone.TORSO]), board[c.JOINTS][row, [Joint.HIP, Joint.NECK], 1]
    above = float(hip + (neck - hip) * SEAT + girth - board[c.ROOT][row, 1]) if board[c.POSED][row] else math.inf
    return Rider(mount, creature, girth, build_of(board.world, actor), above)


def near_side(board: Blackboard, creature: str) -> float:
    """1 if the creature has its left towards the viewer, and otherwise -1."""
    return -headings.side_of(board[c.GOAL_FACING][board.world.rows[creature]])


def standing_place(board: Blackboard, rider: Rider) -> Vector:
    """The x, the y and the depth of the ground from which that rider gets on."""
    row, (left, _, ahead) = board.world.rows[rider.mount.on], rider.standing_place.tolist()
    (x, y), yaw = board[c.ROOT][row].tolist(), float(board[c.YAW][row])
    x += ahead * math.sin(yaw) + left * math.cos(yaw)
    depth = float(board[c.DEPTH][row]) - ahead * math.cos(yaw) + left * math.sin(yaw)
    ground = float(terrain_of(board.world).at_depth(depth).floor(np.array(x), y + rider.creature.hip))
    return x, ground if math.isfinite(ground) else y, depth


def _is_thrown(board: Blackboard, actor: str, mount: Mount) -> bool:
    """Whether either has fallen, gone or changed its figure, or the creature has set off with its rider half on."""
    rows = board.world.rows
    if any(name not in rows or board[c.STATE][rows[name]] != c.State.ANIMATED for name in (actor, mount.on)):
        return True
    has_lost_perch = mount.boarded > 0 and not board.get(PERCHES, actor)
    is_left_behind = mount.boarded < seat.LEAVES_GROUND[1] and bool(board[c.GOAL_SPEED][rows[mount.on]])
    return (
        has_lost_perch
        or is_left_behind
        or not creature_of(board.world, mount.on)
        or bool(creature_of(board.world, actor))
    )


def _throw(board: Blackboard, actor: str, mount: Mount) -> None:
    """One who is off the ground falls, and one who is not lets go."""
    world = board.world
    board.put(MOUNTS, actor, None)
    board.put(ASTRIDE, actor, None)
    if (row := world.rows.get(actor)) is None:
        return
    if mount.boarded < seat.LEAVES_GROUND[1]:
        perches.let_go(board, actor, HEAVE_S * 4)
        return
    board.emit("dismounted", actor=actor, other=mount.on)
    if board[c.STATE][row] == c.State.ANIMATED:
        balance.deal(board.changes, world, row, np.zeros(2), balance.Upset.FALL)


def _advance(board: Blackboard, actor: str, mount: Mount) -> None:
    row, was_boarded = board.world.rows[mount.on], mount.boarded
    rider = rider_on(board, actor, mount)
    _board(board, rider)
    _answer_the_gait(board, rider)
    doors.share_presence(board, mount.on, actor)
    perch, yaw = seat.pose(rider), headings.tidy(float(board[c.YAW][row]) / headings.QUARTER_TURN)
    perches.take(board, actor, perch if mount.boarded == 1 else structs.replace(perch, trunk=min(perch.trunk, NEARLY)))
    own_row = board.world.rows[actor]
    if was_boarded == 1 > mount.boarded:
        x, y, depth = standing_place(board, rider)
        perches.stand_gait(board, actor, (x, y), depth, yaw)
    elif mount.boarded == 1 and not headings.is_same(yaw, board[c.GOAL_FACING][own_row]):
        x, y = board[c.ROOT][own_row].tolist()
        perches.stand_gait(board, actor, (x, y), float(board[c.DEPTH][own_row]), yaw)
    if (astride := mount.on if mount.boarded >= seat.ASTRIDE_AT else None) != board.get(ASTRIDE, actor):
        board.put(ASTRIDE, actor, astride)
    if was_boarded < 1 == mount.boarded:
        board.emit("mounted", actor=actor, other=mount.on)
    if mount.boarded or mount.wants_on:
        board.put(MOUNTS, actor, mount)
    else:
        board.emit("dismounted", actor=actor, other=mount.on)
        board.put(PERCHES, actor, None)
        board.put(MOUNTS, actor, None)


def _board(board: Blackboard, rider: Rider) -> None:
    """Moves `boarded` on. The rider gets off only once the creature stands still, on the side that is seen."""
    mount, row = rider.mount, board.world.rows[rider.mount.on]
    tempo = math.sqrt(max((rider.creature.seat[1] + rider.girth) / USUAL_BACK_M, 1.0))
    step = board.world.seconds / (BOARDING_S * tempo)
    is_moving = not board[c.SETTLED][row] or bool(board[c.GOAL_SPEED][row]) or bool(board.get(FLIGHTS, mount.on))
    if mount.wants_on or (is_moving and mount.boarded > seat.LEAVES_GROUND[1]):
        mount.boarded = min(mount.boarded + step, 1.0)
    elif mount.boarded < 1:
        mount.boarded = max(mount.boarded - step, 0.0)
    elif posture := (layers := Layers(board, row)).clip(Layer.BODY):
        if posture.is_posture:
            layers.leave_loop(Layer.BODY)
    else:
        mount.outward, mount.boarded = near_side(board, mount.on), 1 - step


def _answer_the_gait(board: Blackboard, rider: Rider) -> None:
    """The rider gets forward as the creature goes faster or leaps, and gives to the rise and fall of its back."""
    mount, row, seconds = rider.mount, board.world.rows[rider.mount.on], board.world.seconds
    hip, neck = board[c.JOINT_VELOCITY][row, [Joint.HIP, Joint.NECK]]
    across, up = (hip + (neck - hip) * SEAT).tolist()
    speeds = [rider.creature.measures.speed_at(froude) for froude in (WALK_FROUDE, RUN_FROUDE)]
    urgency = 1.0 if board[c.LEAPING][row, 2] else float(np.interp(abs(across), speeds, (0.0, 1.0)))
    mount.urgency += (urgency - mount.urgency) * seconds / URGENCY_S
    mount.heave += (up - mount.heave) * seconds / HEAVE_S
