"""Fits a blow to its mark: how far the fighter must lunge and stoop, and where its wrist or its ankle must go."""

import cmath
import math
from typing import TYPE_CHECKING, cast

import numpy as np
from msgspec import structs

from stickstage.kinematics import lunges
from stickstage.kinematics.skeleton import Bone, Joint, Limb
from stickstage.protocol import columns as c
from stickstage.protocol.records.acting import Lunge
from stickstage.protocol.tables import PROPS
from stickstage.services.action_runner.actions.fighting import marks, parries, tuning
from stickstage.services.action_runner.actions.fighting.fighter import Attack, Fighter, move_named
from stickstage.services.action_runner.actions.fighting.marks import Capsule, Mark, Trunk
from stickstage.services.action_runner.routes.crossings import Spot

if TYPE_CHECKING:
    from stickstage.formats.motion.blow import Blow


class Reach:
    """One fighter's blow, thrown that `way` from a `start`."""

    def __init__(self, fighter: Fighter, attack: Attack, start: Spot, way: float) -> None:
        self.fighter, self.attack, self.start, self.way = fighter, attack, start, way
        self.blow = cast("Blow", move_named(fighter.board.world, attack.blow))
        self._trunk = marks.trunk_at(self.blow, self.blow.clip.moment)
        self._timing = Lunge(start=self.blow.lunge_s[0], end=self.blow.lunge_s[1], gait=self.blow.lunge.gait)
        self._gone = float(lunges.hip_share(self._timing, np.array(self.blow.clip.moment)))  # of it, as the blow lands
        self._limb = self.blow.limbs[-1]
        self._end = "foot" if self._limb >= Limb.LEFT_LEG else "hand"
        self._span, self._tip = self._limb_span(), self._tip_length()

    @property
    def target(self) -> Fighter | None:
        """None for a prop, or for no target."""
        board = self.fighter.board
        return Fighter(board, self.attack.target) if self.attack.target in board.world.rows else None

    def reachable_part(self) -> str:
        """The one that the blow is for, or else the highest that it can get to. One who is down has only a belly."""
        if not (target := self.target):
            return self.blow.aims_at
        if not target.is_up:
            return "belly"
        lower = marks.PARTS[marks.PARTS.index(self.blow.aims_at) :]
        x = self.start.x  # one in its guard is taken as it stands, or the choice would change with every lean
        now = marks.marks_in_guard(target, target.spot().x, x) if target.stint else marks.marks_on(target, x)
        undersides = {part: now[part].centre.imag - tuning.CHIN * now[part].radius for part in lower}
        return next((part for part in lower if undersides[part] <= self._highest()), lower[-1])

    def mark(self, after_s: float | None = None) -> Mark:
        """Where it is to land: as that will be, or else as it is now.

        A blow is committed, so it goes to where one who evades it would have been. With no target it goes to where
        the fighter's own double would be.
        """
        fighter, attack, world, x = self.fighter, self.attack, self.fighter.board.world, self.start.x
        if target := self.target:
            if (stint := target.stint) and parries.is_evading(target, attack):
                return marks.marks_in_guard(target, stint.origin[0], x)[attack.part]
            if after_s is not None:
                return marks.marks_after(target, x, after_s)[attack.part]
            centre, radius = marks.marks_on(target, x)[attack.part]
            joint = Joint.HIP if attack.part in ("belly", "legs") else Joint.NECK
            return Mark(centre + complex(*fighter.board[c.JOINT_VELOCITY][target.row, joint]) / c.TICK_RATE, radius)
        level = marks.marks_in_guard(fighter, x, x)[attack.part].centre.imag
        if attack.target:
            outline = marks.outline_of(world, attack.target)
            return Mark(outline.nearest(complex(x, level)), outline.radius)
        base = self._base(self.blow.lunge.usual, 0.0)
        return Mark(complex(base.real + self.way * (self._ahead(level - base.imag) + self._tip), level), 0.0)

    def lunge_to(self, mark: Mark) -> Lunge:
        """The one that has the limb as straight as the blow wants it. There may be no room for it."""
        ahead, stoop = self.blow.lunge.usual, 0.0
        for _ in range(2):  # the level of the ground depends on how far it goes
            stages = (stage / tuning.STOOP_STAGES for stage in range(tuning.STOOP_STAGES))
            lowest = mark.centre.imag + tuning.LOWEST_REACH[self._end] * (self._span + self._tip)
            stoop = next((own for own in stages if self._base(ahead, own).imag <= lowest), 1.0)
            base = self._base(ahead, stoop)
            goal = self._goal(base, mark)
            short = self.way * (goal.real - base.real) - self._ahead(goal.imag - base.imag)
            ahead += short / (self._gone * self.fighter.leg)
        sink, lean = self._stoop(stoop)
        return structs.replace(self._timing, ahead=ahead, sink=sink, lean=lean)

    def allowed(self, lunge: Lunge) -> Lunge:
        """As much of it as the blow allows, and there is room for."""
        ahead = min(max(lunge.ahead, self.blow.lunge.least), self.blow.lunge.most)
        across = self.way * ahead * self.fighter.leg
        share = self.fighter.room(self.attack.blow, self.start, across, towards=self.attack.target)
        return structs.replace(lunge, ahead=ahead * share)

    def aim(self, lunge: Lunge, mark: Mark) -> complex:
        """For the wrist or the ankle, in a blow with that lunge. A limb that would be left bent goes in a little."""
        base = self._base(lunge.ahead, lunge.sink / tuning.STOOP_LEGS)
        line = self._goal(base, mark) - base
        further = min(max(self._span - abs(line), 0.0), tuning.DRIVES_IN * self.fighter.height)
        return base + line * (1 + further / (abs(line) or 1.0))

    def sinks_into(self, mark: Mark) -> float:
        """In metres. A fist goes in no further than its wrist."""
        return min(tuning.SINKS_IN * mark.radius, tuning.SINKS_IN * self.fighter.build.head_radius, self._tip)

    def carried(self, lunge: Lunge, played: float) -> complex:
        """How far the limb's base is at that time from where it is at the moment.

        The aim goes along with that, so that the limb is never drawn straight for what it cannot yet reach.
        """
        time, stoop = np.array(played), lunge.sink / tuning.STOOP_LEGS
        ahead = lunge.ahead * float(lunges.hip_share(lunge, time))
        stooped = stoop * float(lunges.stoop_share(time, self.blow.clip.moment))
        return self._base_in(marks.trunk_at(self.blow, played), ahead, stooped) - self._base(lunge.ahead, stoop)

    def striker(self, swap: bool) -> Capsule:
        """The fist, the foot or the weapon, as it was last seen."""
        fighter = self.fighter
        if self.attack.weapon:
            return marks.outline_of(fighter.board.world, self.attack.weapon)
        bone = marks.bone_of(fighter, Bone(Bone.LEFT_LOWER_ARM + 2 * (self._limb ^ swap)))
        along = (bone.end - bone.start) / abs(bone.end - bone.start or 1)
        return Capsule(bone.end, bone.end + along * max(self._tip - bone.radius, 0.0), bone.radius)

    def _goal(self, base: complex, mark: Mark) -> complex:
        """Short of the mark by what sticks out beyond the wrist or the ankle."""
        centre = complex(mark.centre.real, min(mark.centre.imag, self._highest() + tuning.CHIN * mark.radius))
        whole, rise = self._span + self._tip + mark.radius, centre.imag - base.imag
        slope = math.asin(min(max(rise / whole, -1.0), 1.0)) + self.blow.rise
        line = cmath.rect(mark.radius + self._tip - self.sinks_into(mark), slope)
        return centre - complex(self.way * line.real, line.imag)

    def _ahead(self, rise: float) -> float:
        """How far ahead of its base the limb's end is, at so much above that."""
        return math.sqrt(max(self._span**2 - rise**2, (tuning.LEAST_AHEAD * self._span) ** 2))

    def _highest(self) -> float:
        return self._base(0.0, 0.0).imag + tuning.HIGHEST_REACH[self._end] * (self._span + self._tip)

    def _stoop(self, stoop: float) -> tuple[float, float]:
        return stoop * tuning.STOOP_LEGS, stoop * tuning.STOOP_LEAN * (self._end == "hand")

    def _base(self, ahead: float, stoop: float) -> complex:
        """The shoulder or the hip joint at the blow's moment."""
        return self._base_in(self._trunk, ahead * self._gone, stoop)

    def _base_in(self, trunk: Trunk, ahead: float, stoop: float) -> complex:
        fighter, (sink, lean) = self.fighter, self._stoop(stoop)
        hip = marks.hip_of(fighter, trunk, self.start.x + self.way * ahead * fighter.leg, self.way)
        hip -= 1j * sink * fighter.leg
        brought_forward = self.way * (1 if self._limb in (Limb.RIGHT_ARM, Limb.RIGHT_LEG) else -1)
        if self._end == "foot":
            return hip + brought_forward * fighter.build.half_hips * math.sin(trunk.hip_turn)
        neck = hip + marks.leaning(trunk.lean + lean, self.way) * fighter.build.torso
        across = marks.leaning(trunk.lean + lean + math.pi / 2, self.way) * self.way
        return neck + across * brought_forward * fighter.build.half_shoulders * math.sin(trunk.twist)

    def _limb_span(self) -> float:
        """From the limb's base to its wrist or its ankle, as that is seen from the side."""
        build, (out, up, ahead) = self.fighter.build, self.blow.key.place
        if self._end == "foot":
            span = min(abs(complex(ahead, up) - self._trunk.hip), tuning.STRAIGHT_LEG) * build.leg
            aside = build.half_hips * math.cos(self._trunk.hip_turn)
        else:
            span = min(math.hypot(out, up, ahead), tuning.STRAIGHT_ARM) * build.arm
            aside = build.half_shoulders * math.cos(self._trunk.twist)
        return math.sqrt(max(span**2 - aside**2, (tuning.LEAST_AHEAD * span) ** 2))

    def _tip_length(self) -> float:
        """From the wrist or the ankle to what strikes."""
        build = self.fighter.build
        if self._end == "foot":
            return build.ankle_height + tuning.SOLE_LEGS * build.leg
        if not self.attack.weapon:
            return tuning.FIST * build.hand + build.arm_radius
        return tuning.FIST * build.hand + length_of(self.fighter, self.attack.weapon)


def length_of(fighter: Fighter, weapon: str) -> float:
    """How far beyond the hand a prop strikes."""
    prop = fighter.board.world.records(PROPS)[weapon]
    return tuning.SWEET_SPOT * (prop.size[1] / 2 - prop.grip[1]) if prop.carry == "wielded" else min(prop.size) / 2
