"""The pose of an actor whom something else bears: a saddle, a car's seat, or another's arms.

The action runner states it, the rig shows it in place of the gait's, and locomotion has the actor's root follow it.
Clips, speech and looks still play over it.
"""

import math

from msgspec import Struct, structs

from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.records.solids import Vector
from stickstage.protocol.tables import Table
from stickstage.protocol.world import World

NOWHERE: Vector = (0.0, 0.0, 0.0)


class Tread(Struct, frozen=True, kw_only=True):
    """Where a foot is put. With less `weight` it is nearer to where the gait has it, and `detour` is added to that."""

    ankle: Vector = NOWHERE
    yaw: float = 0.0
    pitch: float = 0.0  # toes up
    knee: float = 0.0  # how far it is turned outward
    weight: float = 1.0
    detour: Vector = NOWHERE


class Grasp(Struct, frozen=True, kw_only=True):
    """Where a palm is put. The torso leans towards one that the arm alone would not reach."""

    palm: Vector = NOWHERE
    swivel: float = 0.3  # how far the elbow is turned outward
    roll: float = 0.0  # of the forearm: 0 has the thumb up, and a negative one turns the palm down
    weight: float = 1.0


FREE_FOOT, FREE_HAND = Tread(weight=0.0), Grasp(weight=0.0)


class Perch(Struct, frozen=True, kw_only=True):
    """Places are in metres and angles in radians. Pairs are left, then right.

    Places and yaws are the stage's, unless it is `on` another actor: they are then (left, up, ahead) from that one's
    hip as its gait has it, and from its yaw. The leans and turns are as in a clip, and add to those of the gait.

    All of it comes in over `fade_in_s` from the tick `since`, and goes over `fade_out_s` from `left_at`.
    """

    on: str = ""
    trunk: float = 1.0  # the weight of the hip, the yaw, the leans and the turns
    hip: Vector = NOWHERE
    detour: Vector = NOWHERE  # added to the hip, whatever that weight
    stoop: float = 0.0  # and to the lean, likewise
    yaw: float = 0.0
    lean: float = 0.0
    tilt: float = 0.0
    curl: float = 0.0
    twist: float = 0.0  # of the chest
    head_lean: float = 0.0
    head_tilt: float = 0.0
    head_turn: float = 0.0
    feet: tuple[Tread, Tread] = (FREE_FOOT, FREE_FOOT)
    hands: tuple[Grasp, Grasp] = (FREE_HAND, FREE_HAND)
    since: int = 0
    fade_in_s: float = 0.0
    left_at: int | None = None
    fade_out_s: float = 0.0

    @property
    def has_legs(self) -> bool:
        """Whether it has the hip or a foot at all, and not only the hands."""
        return bool(self.trunk or self.feet[0].weight or self.feet[1].weight)

    def weight_at(self, tick: int) -> float:
        """From 0 to 1, as it fades in and out."""
        arrived = _eased(tick - self.since, self.fade_in_s)
        return arrived if self.left_at is None else arrived * (1 - _eased(tick - self.left_at, self.fade_out_s))

    def is_aloft(self, tick: int) -> bool:
        """Whether nothing of the gait's hip and feet is seen."""
        return self.left_at is None and min(self.weight_at(tick), self.trunk, *(own.weight for own in self.feet)) == 1

    def on_stage(self, origin: Vector, yaw: float, pitch: float = 0.0) -> "Perch":
        """The same in the stage's terms, if whoever it is `on` has its hip there and that yaw.

        A `pitch` raises the places that are ahead, as a rearing horse does. The torso stays as upright as it was.
        """
        sine, cosine = math.sin(yaw), math.cos(yaw)

        def placed(point: Vector, start: Vector = origin) -> Vector:
            left, up, ahead = point
            if pitch:
                up, ahead = (
                    up * math.cos(pitch) + ahead * math.sin(pitch),
                    ahead * math.cos(pitch) - up * math.sin(pitch),
                )
            return start[0] + ahead * sine + left * cosine, start[1] + up, start[2] + ahead * cosine - left * sine

        left_foot, right_foot = (
            structs.replace(
                own,
                ankle=placed(own.ankle),
                yaw=own.yaw + yaw,
                pitch=own.pitch + pitch,
                detour=placed(own.detour, NOWHERE),
            )
            for own in self.feet
        )
        left_hand, right_hand = (structs.replace(own, palm=placed(own.palm)) for own in self.hands)
        return structs.replace(
            self,
            on="",
            hip=placed(self.hip),
            detour=placed(self.detour, NOWHERE),
            yaw=self.yaw + yaw,
            feet=(left_foot, right_foot),
            hands=(left_hand, right_hand),
        )


PERCHES: Table[Perch] = Table("perches", Perch)  # the action runner's, by actor


def rows_on_others(world: World) -> list[int]:
    """Of those who are borne by another actor. Nobody steers round them, least of all their bearers."""
    return [world.rows[name] for name, perch in world.records(PERCHES).items() if perch.on and name in world.rows]


def _eased(ticks: int, seconds: float) -> float:
    share = min(max(ticks / TICK_RATE / seconds, 0.0), 1.0) if seconds else 1.0
    return share * share * (3 - 2 * share)
