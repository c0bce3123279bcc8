"""Poses one who hangs: the keys of pulling up, fitted to its body and carried by its swing.

Places are complex numbers, with x real. Multiplying one by `_turn` turns it as a side view's segment does.
"""

import cmath
import math

from stickstage.kinematics.balance import REACHES_IN_S
from stickstage.kinematics.clips import USUAL_ANKLE
from stickstage.kinematics.solver.build import Build, Offset
from stickstage.kinematics.solver.scalars import QUARTER_TURN, clamp, lerp, smoothstep, wrap
from stickstage.kinematics.solver.side_view import (
    BELLY,
    CHEST,
    CURL_PER_JOINT,
    FEET,
    FOREARMS,
    HANDS,
    HEAD,
    PELVIS,
    SHINS,
    THIGHS,
    UPPER_ARMS,
    SideView,
    limb_turns,
)
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.services.ragdoll.body.anatomy import Anatomy
from stickstage.services.ragdoll.hanging import keys, swinging, tuning
from stickstage.services.ragdoll.hanging.state import Hang

_GRIP = complex(*tuning.WRIST_M)
_BACK_AND_UP = -1 + 1j


def pulled_s(hang: Hang, build: Build) -> float:
    """How far it has got in the keys of pulling up."""
    tempo = math.sqrt(build.height / DEFAULT_HEIGHT_M)
    return max((hang.seconds - REACHES_IN_S) / tempo - tuning.HANGS_S, 0.0) * tuning.PULLING_PACE


class Poser:
    """Fills in a side view for one tick."""

    def __init__(self, hang: Hang, build: Build, anatomy: Anatomy, view: SideView) -> None:
        self._hang, self._build, self._view, self._turns = hang, build, view, view.turns
        self._ankle_range = anatomy.limits[FEET[0]].tolist()
        self._leg_radius = float(anatomy.radii[[THIGHS[0], SHINS[0]]].max()) + tuning.LEG_MARGIN_M
        self._keyed = keys.at(pulled_s(hang, build))
        self._swinging = 1 - smoothstep(pulled_s(hang, build) / tuning.SWING_FADES_S)

    def pose(self) -> None:
        """Starts from the keys, and moves each part in turn out of the ledge, and the shoulders within reach of it."""
        hang, keyed = self._hang, self._keyed
        out = swinging.angle_of(hang, self._build) * self._swinging
        lean, bend = keyed.lean + out * tuning.TRUNK_FOLLOWS[out > 0], CURL_PER_JOINT * keyed.curl
        for segment, turn in ((PELVIS, -bend), (BELLY, 0.0), (CHEST, bend), (HEAD, keyed.nod)):
            self._turns[segment] = lean + turn
        hip = self._fitted(keyed.hip) + (complex(*hang.hip) - self._fitted(keys.at(0.0).hip)) * self._swinging
        ankles = [self._ankle(side, hip) for side in range(2)]
        for _ in range(tuning.PASSES):
            for side in range(2):
                hip, ankles[side] = self._clear_leg(side, hip, ankles[side])
            hip = self._reach(self._clear_upper_body(hip))
        for side in range(2):
            self._pose_leg(side, ankles[side] - hip)
        self._view.way, self._view.hip = hang.way, Offset(hang.corner.x + hang.way * hip.real, hang.corner.y + hip.imag)
        self.pose_arms()

    def pose_arms(self) -> None:
        """Puts the hands on the ledge from wherever the view has the shoulders, or where they go once they let go."""
        hang, hip = self._hang, self._view.hip
        neck = complex(hang.way * (hip.x - hang.corner.x), hip.y - hang.corner.y) + self._spine()
        flat = -QUARTER_TURN + math.asin(min((_GRIP.imag - tuning.FINGERTIPS_M) / self._build.hand, 1.0))
        for side, limbs in enumerate(self._keyed.sides):
            upper, lower = self._arm_turns(side, neck)
            self._turns[UPPER_ARMS[side]], self._turns[FOREARMS[side]] = upper, lower
            self._turns[HANDS[side]] = lerp(lower, wrap(flat, lower), limbs.holds)

    def _spine(self) -> complex:
        """From the hip to the neck."""
        return sum(1j * self._build.torso / 3 * _turn(self._turns[segment]) for segment in (PELVIS, BELLY, CHEST))

    def _fitted(self, hip: complex) -> complex:
        """A keyed hip in metres. Under the ledge it goes by the body's reach, and not by its legs."""
        build = self._build
        below = (build.torso + tuning.ARM_SPANS[1] * build.arm) / -keys.at(0.0).hip.imag
        return complex(hip.real * build.leg, hip.imag * lerp(below, build.leg, smoothstep(1 + hip.imag)))

    def _ankle(self, side: int, hip: complex) -> complex:
        """A foot that dangles goes with the hip, swings and pedals. One that has come to the top is at its key."""
        hang, build, place = self._hang, self._build, self._keyed.sides[side].ankle
        kicking = smoothstep((hang.seconds - REACHES_IN_S) * tuning.KICKING_RAD_S / math.pi) * self._swinging
        phase = tuning.KICKING_RAD_S * hang.seconds + math.pi * side
        kick = complex(tuning.KICK[0] * math.cos(phase), tuning.KICK[1] * (1 + math.sin(phase)) / 2) * kicking
        dangling = hip + (place - self._keyed.hip + kick) * build.leg * _turn(-hang.legs * self._swinging)
        on_top = place * build.leg + 1j * (build.ankle_height - USUAL_ANKLE * build.leg)
        return dangling + (on_top - dangling) * smoothstep(1 + 2 * place.imag)

    def _clear_leg(self, side: int, hip: complex, ankle: complex) -> tuple[complex, complex]:
        """Returns the hip and the ankle. A knee at the wall swings its leg back, and one at the top lifts the hip."""
        build, ankle = self._build, hip + self._pose_leg(side, ankle - hip)
        knee, foot = hip - 1j * build.thigh * _turn(self._turns[THIGHS[side]]), _turn(self._turns[FEET[side]])
        sole = (ankle + complex(ahead, -build.ankle_height) * foot for ahead in (-build.heel, build.ball, build.toe))
        stubbed = max(self._in_ledge(point, 0.0) for point in sole)
        knocked = max(self._in_ledge(point, self._leg_radius) for point in ((hip + knee) / 2, knee, (knee + ankle) / 2))
        is_over = smoothstep(hip.imag / (tuning.HIP_IS_OVER * build.leg))
        return hip + knocked * _BACK_AND_UP * is_over, ankle + stubbed * _BACK_AND_UP - 1.5 * knocked * (1 - is_over)

    def _clear_upper_body(self, hip: complex) -> complex:
        build, spine = self._build, self._spine()
        hip -= self._in_ledge(hip + spine + 1j * build.head_centre * _turn(self._turns[HEAD]), build.head_radius)
        upper, _ = self._arm_turns(0, hip + spine)
        hip -= self._in_ledge(hip + spine - 1j * build.upper_arm * _turn(upper), -_GRIP.real)
        return hip - self._in_ledge(hip, build.torso_radius)

    def _reach(self, hip: complex) -> complex:
        """Leans the trunk so far as that brings the ledge within reach, and returns the hip that does the rest."""
        holds = self._keyed.sides[0].holds * smoothstep(self._hang.seconds / REACHES_IN_S)
        if not holds:
            return hip
        span, spine = (tuning.ARM_SPANS[1] + 1 - holds) * self._build.arm, self._spine()
        arm = _GRIP - hip - spine
        nearing = (-1j * spine * abs(arm) / arm).real / abs(spine)  # for each radian of lean, in trunks
        lean = max(abs(arm) - span, 0.0) / abs(spine) * nearing / (nearing**2 + tuning.LEANING_DAMPING)
        for segment in (PELVIS, BELLY, CHEST, HEAD):
            self._turns[segment] += lean
        arm = _GRIP - hip - self._spine()
        return hip + arm / abs(arm) * max(abs(arm) - span, 0.0)

    def _in_ledge(self, centre: complex, radius: float) -> float:
        """How far a ball must go back, or as far up, to be out of it. That fades to nothing under an overhang."""
        under = (self._hang.wall_bottom - centre.imag) / (tuning.CORNER_ROUNDING * self._build.leg + radius)
        return max(min(centre.real, -centre.imag) + radius, 0.0) * smoothstep(1 - under)

    def _arm_turns(self, side: int, neck: complex) -> tuple[float, float]:
        build, limbs = self._build, self._keyed.sides[side]
        free = limbs.wrist * build.arm * _turn(self._turns[BELLY])
        arm = free + (_GRIP - neck - free) * limbs.holds
        span = clamp(abs(arm) / build.arm, tuning.ARM_SPANS[0], 1.0) * build.arm
        swing = wrap(math.atan2(arm.real, -arm.imag), QUARTER_TURN)
        return limb_turns(swing, span, build.upper_arm, build.arm, build.elbow_flags[side])

    def _pose_leg(self, side: int, leg: complex) -> complex:
        """`leg` is from the hip to the ankle. Returns as much of that as the leg can do."""
        build, (least, most) = self._build, tuning.LEG_SPANS
        span = clamp(abs(leg) / build.leg, least, most) * build.leg
        swing = math.atan2(leg.real, -leg.imag)
        thigh, shin = limb_turns(swing, span, build.thigh, build.leg, -build.knee_flags[side])
        self._turns[THIGHS[side]], self._turns[SHINS[side]] = thigh, shin
        self._turns[FEET[side]] = shin + clamp(-self._keyed.sides[side].pitch - shin, *self._ankle_range)
        return leg / abs(leg) * span


def _turn(angle: float) -> complex:
    return cmath.exp(-1j * angle)
