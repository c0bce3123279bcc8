"""A person in another's arms, from tick to tick. One who is limp hangs from ties, and any other sits on a perch.

The body lies across its bearer's chest, so from the side it would be seen end on. The bearer therefore holds it
turned towards the viewer.
"""

import math

import numpy as np
from msgspec import Struct

from stickstage.kinematics.skeleton import LEGS, Bone, Joint, limb_lengths
from stickstage.kinematics.solver.side_view import CHEST, SHINS, THIGHS
from stickstage.protocol import columns as c
from stickstage.protocol.bus import SetState
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import State
from stickstage.protocol.records.acting import FOR_EVER, ClipSource, Layer
from stickstage.protocol.records.holds import OnBody, Tie, eased
from stickstage.protocol.records.perches import FREE_HAND, Grasp, Perch, Tread
from stickstage.protocol.records.solids import Vector
from stickstage.protocol.records.styles import Load
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import Table
from stickstage.services.action_runner.actions.handling import bodies, loads, tuning
from stickstage.services.action_runner.state import headings, holds, styles
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.creatures import creature_of
from stickstage.services.action_runner.state.layers import Layers
from stickstage.services.action_runner.state.ongoing import doors, perches

CHEST_FROM = 2 / 3  # of the spine
DOWN: Vector = (0.0, -1.0, 0.0)


class Burden(Struct, frozen=True, kw_only=True):
    """`head_way` is 1 if the head is to its bearer's left. `was` is where a limp one's two supports lay at `since`."""

    load: str
    head_way: float
    is_limp: bool
    is_face_down: bool
    since: int = 0
    was: tuple[Point, ...] = ()
    lowered_at: int | None = None  # the tick from which it is being put down

    @property
    def facing(self) -> float:
        """The way that it faces on its feet, as its bearer faces the viewer."""
        return self.head_way if self.is_face_down else -self.head_way

    def handholds(self) -> dict[int, OnBody]:
        """By the bearer's hand: one under the back or the chest, and the other under the knees or the hips."""
        upper, nearer_leg = int(self.head_way < 0), int(self.head_way > 0)
        under_legs = OnBody(self.load, "leg", 0.44, nearer_leg, (self.head_way / 4, -1.0, 0.0))
        return {
            upper: OnBody(self.load, "spine", 0.62, towards=(self.head_way / 4, -1.0, 0.0)),
            1 - upper: OnBody(self.load, "spine", 0.0, towards=DOWN) if self.is_face_down else under_legs,
        }


BURDENS: Table[Burden] = Table("burdens", Burden)  # by bearer


def supports(board: Blackboard, burden: Burden) -> Floats:
    """The two points by which the load is borne, as it now is: the upper one first."""
    joints = board[c.JOINTS][board.world.rows[burden.load]]
    chest = joints[Joint.HIP] + CHEST_FROM * (joints[Joint.NECK] - joints[Joint.HIP])
    lower = joints[Joint.HIP] if burden.is_face_down else joints[[Joint.LEFT_KNEE, Joint.RIGHT_KNEE]].mean(axis=0)
    return np.array([chest, lower])


def to_middle(board: Blackboard, load: str) -> float:
    """The level metres from the root of one who stands to midway between its supports."""
    creature = creature_of(board.world, load)
    return CHEST_FROM / 2 * float(creature.shoulders[2]) if creature else 0.0


def take_up(board: Blackboard, bearer: str, burden: Burden) -> None:
    row = board.world.rows[bearer]
    board.put(BURDENS, bearer, burden)
    styles.set_loads(board, row, {Load.BOTH_ARMS: loads.kilograms(board, burden.load)})
    Layers(board, row).play(Layer.CARRY, ClipSource(name="carry_person"), cycles=FOR_EVER)
    if burden.is_limp:
        bodies.take_hold(board, bearer, burden.load, _ties(burden, np.array(burden.was)))
        return
    round_neck = OnBody(bearer, "spine", 1.0)
    if not creature_of(board.world, burden.load):
        holds.take(board, burden.load, int(burden.head_way > 0), round_neck, (0.0, tuning.GATHERING_S))
    perches.take(board, burden.load, _perch(board, bearer, burden, 0.0), tuning.GATHERING_S)


def bear(board: Blackboard, bearer: str, burden: Burden) -> None:
    """One tick of carrying."""
    row = board.world.rows[bearer]
    yaw = float(board[c.YAW][row])
    twist = -tuning.CRADLE_TURN * math.sin(yaw)
    board.edit(c.TWIST)[row] = (0.0, tuning.CHEST_SHARE * twist, 0.0)
    doors.share_presence(board, bearer, burden.load)
    if burden.is_limp:
        _hang(board, bearer, burden, yaw + twist)
    elif burden.lowered_at is None:
        perches.take(board, burden.load, _perch(board, bearer, burden, twist))


def put_down(board: Blackboard, bearer: str) -> None:
    """Frees both, if they are still on the stage. A load that has not been lowered falls, or gets down by itself."""
    burden, rows = board.get(BURDENS, bearer), board.world.rows
    if burden is None:
        return
    board.put(BURDENS, bearer, None)
    holds.let_go(board, bearer, burden.load)
    holds.let_go(board, burden.load, bearer)
    bodies.let_go(board, burden.load)
    if bearer in rows:
        board.edit(c.TWIST)[rows[bearer]] = 0
        styles.set_loads(board, rows[bearer], {})
        Layers(board, rows[bearer]).stop(Layer.CARRY)
    if burden.is_limp or burden.load not in rows:
        return
    if burden.lowered_at is None and (bearer not in rows or board[c.STATE][rows[bearer]] != State.ANIMATED):
        board.changes.asks.append(SetState(burden.load, State.RAGDOLL))
        board.input(c.BRACE)[rows[burden.load]] += 1
    perches.let_go(board, burden.load, tuning.GATHERING_S)


def _ties(burden: Burden, points: Floats) -> tuple[Tie, ...]:
    (upper_x, upper_y), (lower_x, lower_y) = points.tolist()
    lower_segments = THIGHS[:1] if burden.is_face_down else SHINS
    return Tie(CHEST, (upper_x, upper_y)), *(Tie(segment, (lower_x, lower_y)) for segment in lower_segments)


def _hang(board: Blackboard, bearer: str, burden: Burden, turn: float) -> None:
    """Has a limp load hang before its bearer's chest, which is at the yaw `turn`."""
    row, load, tick = board.world.rows[bearer], board.world.rows[burden.load], board.world.tick
    height, (x, ground), size = board[c.HEIGHT][row], board[c.ROOT][row], board[c.HEIGHT][load]
    span = CHEST_FROM * board[c.BONE_LENGTH][load, Bone.TORSO] if burden.is_face_down else tuning.KNEES_FROM_BACK * size
    ahead, hip = tuning.CRADLE_AHEAD * height, -burden.head_way * span / 2 * burden.is_face_down

    # The body is turned about its hip, so that is what must be in its true place.
    middle = x + ahead * math.sin(turn) + hip * (math.cos(turn) - 1)
    depth = board[c.DEPTH][row] - ahead * math.cos(turn) + hip * math.sin(turn)
    y = board[c.JOINTS][row, Joint.NECK, 1] - tuning.CRADLE_BELOW_NECK * height
    y = max(y, ground + tuning.LAID_DOWN_AT * size)
    if burden.lowered_at is not None:
        lowered = eased(tick - burden.lowered_at, tuning.GATHERING_S)
        y += (ground + tuning.LAID_DOWN_AT * size - y) * lowered
        span *= 1 + tuning.LAID_OUT * lowered * (not burden.is_face_down)
    held = np.array([(middle + way * burden.head_way * span / 2, y) for way in (1, -1)])

    gathered = eased(tick - burden.since, tuning.GATHERING_S)
    points, depth_now = burden.was + (held - burden.was) * gathered, board[c.DEPTH][load]
    bodies.draw_along(board, burden.load, _ties(burden, points), depth_now + (depth - depth_now) * gathered, turn)


def _perch(board: Blackboard, bearer: str, burden: Burden, twist: float) -> Perch:
    """The pose of one who sits back in the arms of a bearer whose load is turned so far from its yaw."""
    row, load = board.world.rows[bearer], board.world.rows[burden.load]
    height, leg = board[c.HEIGHT][row], limb_lengths(board[c.BONE_LENGTH][load])[LEGS].mean()
    yaw = twist + burden.facing * headings.QUARTER_TURN
    up = board[c.BONE_LENGTH][row, Bone.TORSO] - tuning.CRADLE_BELOW_NECK * height - tuning.SEAT_SAG * leg
    standing = limb_lengths(board[c.BONE_LENGTH][row])[LEGS].mean()
    up += min(board[c.JOINTS][row, Joint.HIP, 1] - board[c.ROOT][row, 1] - tuning.CROUCHED_BELOW * standing, 0.0)
    hip = np.array([math.sin(twist), 0.0, math.cos(twist)]) * tuning.CRADLE_AHEAD * height + (0.0, up, 0.0)

    def placed(left: float, up: float, ahead: float) -> Vector:
        """From the load's hip, in its legs and along its own axes."""
        sine, cosine = math.sin(yaw), math.cos(yaw)
        x, y, z = (hip + leg * np.array([ahead * sine + left * cosine, up, ahead * cosine - left * sine])).tolist()
        return x, y, z

    if creature_of(board.world, burden.load):  # it lies across the arms, with its legs hanging
        above = tuning.SEAT_SAG + board[c.BONE_RADIUS][load, Bone.TORSO] / leg
        return Perch(on=bearer, hip=placed(0.0, above, -to_middle(board, burden.load) / leg), yaw=yaw)
    left, right = (Tread(ankle=placed(*ankle), yaw=yaw, pitch=tuning.DANGLING_PITCH) for ankle in tuning.DANGLING_FEET)
    in_lap = Grasp(palm=placed(*tuning.IN_LAP))
    lean, curl, head_lean = tuning.RECLINE
    return Perch(
        on=bearer,
        hip=placed(0.0, 0.0, 0.0),
        yaw=yaw,
        lean=lean,
        curl=curl,
        head_lean=head_lean,
        head_turn=burden.head_way * tuning.LOOKS_OUT,
        feet=(left, right),
        hands=(in_lap, FREE_HAND) if burden.head_way > 0 else (FREE_HAND, in_lap),
    )
