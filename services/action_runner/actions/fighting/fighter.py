"""An actor who is playing the moves of a fight: which one, where it has got to, and how to start the next."""

import math
from typing import TYPE_CHECKING, Literal, Self

import numpy as np
from msgspec import Struct, structs

from stickstage.kinematics import lunges
from stickstage.kinematics.compiling.records import rows
from stickstage.kinematics.skeleton import Joint
from stickstage.kinematics.solver.build import BUILD, Build
from stickstage.kinematics.terrain import terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.records.acting import FOR_EVER, PLAYING, SET_OUT, ClipSource, Layer, Lunge
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import ASSETS, PROPS, Table
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions.fighting import footing, tuning
from stickstage.services.action_runner.routes.crossings import Spot
from stickstage.services.action_runner.state import headings, prop_orders
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.hands import LEFT
from stickstage.services.action_runner.state.layers import Layers
from stickstage.services.action_runner.state.ongoing import perches

if TYPE_CHECKING:
    from stickstage.formats.motion.blow import Move

STANCE, STEP, DASH, PIVOT, DAZED = "stance", "step", "dash", "pivot", "dazed"
_CLIP = 0  # the place of `clip` in Playing

Verdict = Literal["pending", "hit", "blocked", "dodged", "missed", "spoilt"]


class Attack(Struct, frozen=True, kw_only=True):
    """One throwing of a blow. Whether it `fells` is left to the target's balance, unless a fight has decided it."""

    blow: str
    target: str = ""
    force: float = 1.0
    fells: bool | None = None
    weapon: str = ""
    part: str = "head"  # of the target, that it can reach
    began: int = -1  # a tick
    verdict: Verdict = "pending"


class Stint(Struct, frozen=True, kw_only=True):
    """A move that is being played. `way` is -1 for one who faces left, and with `swap` the right side leads."""

    move: str
    clip: float  # its key on the BODY layer
    began: int  # a tick
    start: float  # the tick of the clip's time 0
    speed: float
    origin: Point
    depth: float
    way: float
    swap: bool
    lunge: Lunge
    is_held: bool = False  # it goes round its loop until another follows
    is_placed: bool = False  # the root is where the move ends
    is_cut_short: bool = False  # another may follow from its `chain`, and not only from its `link`
    guards_until: int = 0  # a tick
    attack: Attack | None = None  # the latest, which may have been in an earlier move


STINTS: Table[Stint] = Table("stints", Stint)  # by actor


def move_named(world: World, name: str) -> "Move":
    from stickstage.formats.motion.blow import find_move  # the YAML reader is slow to load

    return find_move(name, world.records(ASSETS))


class Fighter:
    """A view of one actor in this tick. Any actor has one, and has a `stint` while its guard is up."""

    def __init__(self, board: Blackboard, name: str) -> None:
        self.board, self.name, self.row = board, name, board.world.rows[name]
        self.build: Build = rows(board[BUILD], Build)[self.row]
        self.height, self.leg = float(self.build.height), float(self.build.leg)
        self.layers = Layers(board, self.row)

    def other(self, name: str) -> Self:
        """The same view of another actor."""
        return type(self)(self.board, name)

    @property
    def is_up(self) -> bool:
        return bool(self.board[c.STATE][self.row] == c.State.ANIMATED)

    @property
    def stint(self) -> Stint | None:
        """None once it has fallen, or anything else has taken its legs."""
        stint = self.board.get(STINTS, self.name)
        is_playing = stint and self.board[PLAYING][self.row, Layer.BODY, _CLIP] == stint.clip
        return stint if is_playing and self.is_up else None

    @property
    def root(self) -> Point:
        x, y = self.board[c.ROOT][self.row].tolist()
        return x, y

    @property
    def way(self) -> float:
        return stint.way if (stint := self.stint) else headings.side_of(self.board[c.GOAL_FACING][self.row])

    def way_to(self, x: float) -> float:
        return math.copysign(1.0, across) if (across := x - self.spot().x) else self.way

    def played(self, stint: Stint, after_s: float = 0.0) -> float:
        """How far its move will have got, in the clip's own seconds."""
        return ((self.board.world.tick - stint.start) / c.TICK_RATE + after_s) * stint.speed

    def seconds_until(self, stint: Stint, time: float) -> float:
        """That time of its move."""
        return (time - self.played(stint)) / stint.speed

    def busy_for(self) -> float:
        """The seconds until another move may follow."""
        if not (stint := self.stint):
            return 0.0
        move = move_named(self.board.world, stint.move)
        return max(self.seconds_until(stint, move.chain if stint.is_cut_short else move.link), 0.0)

    def can_begin(self) -> bool:
        """Whether a move can follow from what it is doing."""
        if self.stint:
            return self.busy_for() < 0.5 / c.TICK_RATE
        board, row = self.board, self.row
        is_afoot = board[c.MOTION][row] in (c.Motion.STANDING, c.Motion.WALKING, c.Motion.TURNING)
        is_slow = abs(board[c.JOINT_VELOCITY][row, Joint.HIP, 0]) < tuning.WALKING_M_S
        return bool(self.is_up and is_afoot and is_slow and not self.layers.clip(Layer.BODY))

    def spot(self, after_s: float = 0.0) -> Spot:
        """Where its move will have carried it."""
        if not (stint := self.stint):
            return Spot(self.root[0], float(self.board[c.DEPTH][self.row]))
        share = float(lunges.hip_share(stint.lunge, np.array(self.played(stint, after_s))))
        along = stint.way * self.leg * share
        deeper = stint.lunge.left * (-along if stint.swap else along)
        return Spot(stint.origin[0] + stint.lunge.ahead * along, stint.depth + deeper)

    def resting_spot(self) -> Spot:
        """Where its move will leave it."""
        return self.spot(tuning.AT_REST_S)

    def half_width(self) -> float:
        """The metres that it takes up to either side along x, which is more in its guard."""
        return (tuning.HALF_WIDTH_IN_GUARD if self.stint else tuning.HALF_WIDTH) * self.height

    def foot_shifts(self, start: Spot, way: float) -> tuple[float, float]:
        """By how many legs stairs have its front and its back foot ahead of their places, in a stance at `start`."""
        if not ((stint := self.stint) and stint.lunge.shifts):
            return 0.0, 0.0
        share = (
            0.0 if start.x == stint.origin[0] else float(lunges.hip_share(stint.lunge, np.array(self.played(stint))))
        )
        front, back = (before + (after - before) * share for before, after in zip(*stint.lunge.shifts, strict=True))
        return (front, back) if way == stint.way else (-back, -front)

    def floor_at(self, x: float) -> float:
        """The ground that goes on from under it, or else its own level."""
        (own_x, y), terrain = self.root, terrain_of(self.board.world).at_depth(self.board[c.DEPTH][self.row])
        if terrain.level is not None:
            return y
        leeway = tuning.STEEPEST_FOOTING * abs(x - own_x) + tuning.HIGHEST_STAIR * self.height
        floor = float(terrain.floor(np.array(x), y + leeway))
        return floor if floor > y - leeway else y

    def room(self, name: str, start: Spot, across: float, deeper: float = 0.0, towards: str = "") -> float:
        """The share of so many metres that the move of that name has room to cover, as it goes `towards` anyone."""
        skids = move_named(self.board.world, name).lunge.gait == "skid"
        on_ground = footing.room_on_ground(self, start, across, deeper, skids=skids)
        on_treads = 1.0 if name == STEP else footing.room_on_treads(self, start, across)
        return min(on_ground, on_treads, footing.room_among_others(self, start, across, deeper, towards))

    def weapon(self, hand: int | None = None) -> str:
        """The name of what it would strike with, in that hand or in either. It is empty if there is nothing."""
        props, held = self.board.world.records(PROPS), prop_orders.held_by(self.board, self.name)
        orders = {name: prop_orders.order_of(self.board, name) for name in held}
        seen = [name for name in held if not orders[name].hidden]
        allowed = [name for name in seen if hand in (None, orders[name].hand) or props[name].carry == "hugged"]
        return max(allowed, key=lambda name: props[name].carry == "wielded", default="")

    def is_wielding(self) -> bool:
        return bool(weapon := self.weapon()) and self.board.world.records(PROPS)[weapon].carry == "wielded"

    def usual_swap(self, way: float) -> bool:
        """A weapon is in the back hand. Without one, a fighter keeps its chest open to the viewer."""
        if weapon := self.weapon():
            return prop_orders.order_of(self.board, weapon).hand == LEFT
        return way < 0

    def lunge(self, name: str, ahead: float | None = None, deeper: float = 0.0, towards: str = "") -> Lunge:
        """For that move from here: legs ahead, or else its usual, and metres deeper, as far as there is room."""
        move, way, stint = move_named(self.board.world, name), self.way, self.stint
        ahead = move.lunge.usual if ahead is None else ahead
        share = self.room(name, self.spot(), way * ahead * self.leg, deeper, towards)
        left = deeper / self.leg * way * (-1 if stint and stint.swap else 1)
        start, end = move.lunge_s
        return Lunge(ahead=ahead * share, left=left * share, start=start, end=end, gait=move.lunge.gait)

    def play(
        self,
        name: str,
        lunge: Lunge | None = None,
        *,
        way: float | None = None,
        swap: bool | None = None,
        speed: float = 1.0,
        at: float = 0.0,
        blend_s: float = tuning.BLEND_S,
        is_held: bool = False,
        attack: Attack | None = None,
    ) -> None:
        """Starts a move where the last has got to. A blow that has yet to land is spoilt."""
        before, (x, depth), tick = self.stint, self.spot(), self.board.world.tick
        way = way or self.way
        if swap is None:
            swap = before.swap if before and before.way == way else self.usual_swap(way)
        if attack is None and before and (attack := before.attack) and attack.verdict == "pending":
            attack = structs.replace(attack, verdict="spoilt")
        lunge = footing.on_treads(self, Spot(x, depth), way, lunge or self.lunge(name), climbs=name == STEP)
        speed *= tuning.CLIMBING_SPEED if any(lunge.climbing) else 1.0
        stint = Stint(
            move=name,
            clip=0.0,
            began=tick,
            start=tick - at / speed * c.TICK_RATE,
            speed=speed,
            origin=(x, self.floor_at(x)),
            depth=depth,
            way=way,
            swap=swap,
            lunge=lunge,
            is_held=is_held or name == STANCE,
            guards_until=before.guards_until if before else 0,
            attack=attack,
        )
        self.show(stint, blend_s)

    def show(self, stint: Stint, blend_s: float) -> None:
        """Has the rig play that stint from now on."""
        source, cycles = ClipSource(name=stint.move, lunge=stint.lunge), FOR_EVER if stint.is_held else 1
        aim, at = self.layers[Layer.BODY].aim[0].copy(), self.played(stint)
        how = {"cycles": cycles, "speed": stint.speed, "at": at, "blend_s": blend_s}
        self.layers.play(Layer.BODY, source, swap=stint.swap, origin=stint.origin, seat=None, **how)
        self.layers.aim(Layer.BODY, aim, stint.depth)
        self.board.edit(SET_OUT)[self.row] = stint.depth, stint.way * headings.QUARTER_TURN
        self.note(stint, clip=float(self.layers[Layer.BODY].clip[0]), is_placed=False)

    def note(self, stint: Stint, **changes: object) -> None:
        self.board.put(STINTS, self.name, structs.replace(stint, **changes))

    def keep_guard(self) -> None:
        """Has one whose guard is up keep it so for a little longer."""
        if stint := self.stint:
            self.note(stint, guards_until=self.board.world.tick + round(tuning.GUARD_LINGERS_S * c.TICK_RATE))

    def cut_short(self) -> None:
        """Lets the next move follow as early as this one can be broken off."""
        if (stint := self.stint) and not stint.is_cut_short:
            self.note(stint, is_cut_short=True)

    def take_stance(self, blend_s: float = tuning.BLEND_S) -> None:
        self.play(STANCE, blend_s=blend_s)
        self.keep_guard()

    def step_by(self, across: float, deeper: float = 0.0, towards: str = "") -> bool:
        """Takes one step of a way in metres without turning, or a dash if it is far. False with no room, or no need."""
        legs = math.hypot(across, deeper) / self.leg
        moves = [(STEP, tuning.LONGEST_STEP_LEGS, tuning.SHORTEST_STEP_LEGS)]
        if legs > tuning.SHORTEST_DASH_LEGS and not footing.is_on_stairs(self):
            moves.insert(0, (DASH, tuning.LONGEST_DASH_LEGS, tuning.SHORTEST_DASH_LEGS))
        for name, longest, shortest in moves:
            share = longest / max(legs, longest)
            lunge = self.lunge(name, self.way * across * share / self.leg, deeper * share, towards)
            if math.hypot(lunge.ahead, lunge.left) > shortest:
                self.play(name, lunge)
                self.keep_guard()
                return True
        return False

    def carry_root(self, stint: Stint) -> None:
        """Keeps the gait, which is not seen meanwhile, under the hip."""
        x, depth = self.spot()
        perches.stand_gait(self.board, self.name, (x, self.floor_at(x)), depth, stint.way)
        if not (stint.lunge.ahead or stint.lunge.left) or self.played(stint) >= stint.lunge.end:
            self.note(stint, is_placed=True)
