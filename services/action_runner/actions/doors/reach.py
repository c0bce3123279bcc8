"""Where a handle is, where an actor must stand to hold it, and how low it must bend."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.skeleton import Bone, Limb, limb_lengths
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.scene.moving_parts import MovingPart, on_stage
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import PROPS
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.doors import tuning
from stickstage.services.action_runner.actions.going.turning import way_to
from stickstage.services.action_runner.state import headings
from stickstage.services.action_runner.state.footprints import furniture_at
from stickstage.services.action_runner.state.locations import depth_of, pose_of

SAMPLES = 9  # along a handle's way


class Stance(NamedTuple):
    """Where to stand. The `yaw` is in quarter turns."""

    x: float
    depth: float
    yaw: float


class Stoop(NamedTuple):
    """`share` is from 0 to 1, of a full one. The hip goes so many metres `back` and `down`."""

    share: float
    lean: float
    back: float
    down: float


@dataclass(frozen=True)
class Handle:
    """That of a prop's part, as one actor finds it. An `amount` is how far open the part is."""

    ctx: ActionContext
    name: str  # the prop's
    index: int  # the part's

    @property
    def prop(self) -> Prop:
        return self.ctx.world.records(PROPS)[self.name]

    @property
    def part(self) -> MovingPart:
        return self.prop.parts[self.index]

    def at(self, amount: float) -> Floats:
        """Its x, y and depth."""
        world = self.ctx.world
        place = self.part.moved(np.array(self.part.grip), amount)
        return on_stage(place, pose_of(world, self.name), depth_of(world, self.name))

    @cached_property
    def side(self) -> float:
        """1 if it is worked from its right, and -1 from its left."""
        off_middle = float(self.at(0)[0]) - pose_of(self.ctx.world, self.name)[0]
        is_central = abs(off_middle) < self.prop.size[0] / 20
        return -way_to(self.ctx, float(self.at(0)[0])) if is_central else math.copysign(1, off_middle)

    @cached_property
    def floor(self) -> float:
        """The level of the ground beside the prop, or -inf if there is none."""
        x, y, *_ = pose_of(self.ctx.world, self.name)
        beside = x + self.side * (self.prop.size[0] / 2 + tuning.LEAST_GAP * self.ctx[c.HEIGHT])
        return float(self.ctx.terrain.at_depth(depth_of(self.ctx.world, self.name)).floor(np.array(beside), y))

    def stoop(self, amount: float, stance: Stance | None = None) -> Stoop:
        """Only as much as brings it within easy reach, and the head under any lintel.

        One who stays at one `stance` leans out to it as well.
        """
        leg, torso, arm = self._limbs
        upright, lowest = leg + torso, leg * (1 - tuning.STOOP_DROP) + torso * math.cos(tuning.STOOP_LEAN)
        palms = (upright, lowest) - tuning.EASY_REACH * arm * np.cos(tuning.ARM_FROM_HANGING)
        share = float(np.interp(self.floor - self.at(amount)[1], -palms, (0, 1)))
        if self.prop.doorway:
            lintel = pose_of(self.ctx.world, self.name)[1] + self.prop.doorway[3] - self.floor
            share = max(share, min((self.ctx[c.HEIGHT] - lintel) / (upright - lowest), 1))
        stoop = Stoop(
            share, tuning.STOOP_LEAN * share, tuning.STOOP_BACK * leg * share, tuning.STOOP_DROP * leg * share
        )
        if stance is None:
            return stoop
        leans, reaches = self._leaning_out(stoop, amount, stance)
        gain = max(reaches[0] - reaches[1], (tuning.FULL_REACH - tuning.EASY_REACH) * arm)
        return stoop._replace(lean=float(np.interp(reaches[0] - tuning.EASY_REACH * arm, (0, gain), leans)))

    def widest(self) -> float:
        """How far it can be opened before it is too high for the actor. It is -1 if it is so even when shut."""
        leg, torso, arm = self._limbs
        top = self.floor + leg + torso + math.sqrt((tuning.FULL_REACH * arm) ** 2 - self._least_gap**2)
        amounts = np.linspace(0, 1, 2 * SAMPLES)
        return float(amounts[np.logical_and.accumulate([self.at(own)[1] <= top for own in amounts])].max(initial=-1))

    def widest_on_the_spot(self, widest: float) -> float:
        """A lid is sooner left a little short of that than walked along with."""
        for end in np.linspace(widest, min(tuning.OPEN_ENOUGH, widest), 4).tolist():
            if (stances := self.stances(0, end)) and stances[0] == stances[1]:
                return float(end)
        return widest

    def stances(self, start: float, end: float) -> tuple[Stance, Stance] | None:
        """Where to stand as the part sets out, and as it ends. They are one, if all can be reached from there."""
        amounts = np.linspace(start, end, SAMPLES).tolist()
        places, obstructed = self._clear_stances(amounts)
        for limit in () if self.part.motion == "swings" else (tuning.LONG_REACH, tuning.FULL_REACH):
            for stance in places:
                if all(self._reach(stance, amount) <= limit for amount in amounts):
                    return stance, stance
        return None if obstructed else (self.beside(start), self.beside(end))

    def beside(self, amount: float) -> Stance:
        """Side-on, and at the handle's own depth."""
        x, _, depth = self.at(amount).tolist()
        return Stance(x + self.side * self._easy_gap(amount), depth - tuning.BEFORE_HANDLE_M, -self.side)

    def behind(self, amount: float) -> Stance:
        """Where one holds a door from within. A leaf that stands well out is held from beside it, as from without."""
        (x, _, depth), gap = self.at(amount).tolist(), self._easy_gap(amount) * tuning.EASY_REACH
        plane = depth_of(self.ctx.world, self.name)
        if plane - depth > min(gap, abs(self.part.grip[0] - self.part.hinge[0]) / 2):
            return self.beside(amount)
        # One who is to go through the doorway from there must be clear of its sides.
        left, right = doorway_of(self.ctx, self.name)
        room = min(tuning.LEAST_GAP * self.ctx[c.HEIGHT], (right - left) / 2)
        x = min(max(x, left + room), right - room)
        return Stance(x, max(depth + gap, plane + room / 2), -self.side * tuning.BACKS_IN_AT)

    def _clear_stances(self, amounts: list[float]) -> tuple[list[Stance], bool]:
        """Those clear of the prop, of the handle's way and of furniture, best first, and whether no others will do."""
        ctx, side, (middle, *_), shut = self.ctx, self.side, pose_of(self.ctx.world, self.name), self.beside(0)
        outermost = max(side * middle + self.prop.size[0] / 2, *(side * float(self.at(own)[0]) for own in amounts))
        nearest, behind = side * (outermost + self._least_gap), []
        if piece := furniture_at(ctx.world, (nearest, self.floor), shut.depth, self._least_gap, self.name):
            x, depth = middle + side * self.prop.size[0] / 2, piece.far + self._least_gap
            behind = [Stance(x, depth, headings.heading(middle - x, shut.depth - depth))]
            nearest = (piece.right if side > 0 else piece.left) + side * self._least_gap
        easiest = side * max(side * nearest, *(side * self.beside(own).x for own in amounts))
        abreast = [shut._replace(x=x) for x in np.linspace(easiest, nearest, SAMPLES).tolist()]
        return abreast + behind, bool(piece) or self.prop.solid

    def _reach(self, stance: Stance, amount: float) -> float:
        """The least distance, in arms, to which one who stands there can bring a shoulder."""
        return float(self._leaning_out(self.stoop(amount), amount, stance)[1][-1]) / self._limbs[2]

    def _leaning_out(self, stoop: Stoop, amount: float, stance: Stance) -> tuple[Floats, Floats]:
        """That stoop's lean and the best one, and how near to the handle the shoulder is with each."""
        (leg, torso, _), (x, y, depth) = self._limbs, self.at(amount).tolist()
        ahead, up = math.dist((x, depth), stance[:2]) + stoop.back, y - (self.floor + leg - stoop.down)
        # Past the line from the hip to the handle, leaning takes the shoulder away again.
        leans = np.array([stoop.lean, max(stoop.lean, min(math.atan2(ahead, up), tuning.MOST_LEAN))])
        return leans, np.hypot(ahead - torso * np.sin(leans), up - torso * np.cos(leans))

    def _easy_gap(self, amount: float) -> float:
        """In metres along the ground, from the root to the handle."""
        (ahead, up), arm = self._shoulder(amount), self._limbs[2]
        across = math.sqrt(max((tuning.EASY_REACH * arm) ** 2 - (float(self.at(amount)[1]) - up) ** 2, 0))
        most = tuning.MOST_GAP_AT_DOOR * self.ctx[c.HEIGHT] if self.prop.doorway else math.inf
        return min(max(ahead + across, self._least_gap), most)

    def _shoulder(self, amount: float) -> Point:
        """How far ahead of the root it is, and its y."""
        (leg, torso, _), stoop = self._limbs, self.stoop(amount)
        return torso * math.sin(stoop.lean) - stoop.back, self.floor + leg - stoop.down + torso * math.cos(stoop.lean)

    @property
    def _least_gap(self) -> float:
        return tuning.LEAST_GAP * self.ctx[c.HEIGHT]

    @cached_property
    def _limbs(self) -> tuple[float, float, float]:
        """The lengths of a leg, the torso and an arm."""
        bones = self.ctx.board[c.BONE_LENGTH][self.ctx.row]
        arm, leg = limb_lengths(bones)[[Limb.RIGHT_ARM, Limb.RIGHT_LEG]].tolist()
        return leg, float(bones[Bone.TORSO]), arm


def doorway_of(ctx: ActionContext, door: str) -> tuple[float, float]:
    """The least and the greatest x of its gap."""
    (x, _, _, side), (left, _, right, _) = pose_of(ctx.world, door), ctx.world.records(PROPS)[door].doorway or (0,) * 4
    return x + min(side * left, side * right), x + max(side * left, side * right)
