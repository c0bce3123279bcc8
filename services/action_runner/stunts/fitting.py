"""Fits the paths of a stunt's hip and feet to one figure on the real terrain.

The keys are for the usual proportions. Other arms would not reach the holds, and other heads and knees would go through
the wall. So the whole performance is sampled, and each fault nudges the hip or a foot, smoothly over the ticks around
it, until none is left. Places are as in a clip, with the ticks along the first axis.
"""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.clips import BodyClip, FootKey, HandKey, Origin
from stickstage.kinematics.geometry.curves import lerp, smoothstep
from stickstage.kinematics.geometry.plane import wrap
from stickstage.kinematics.geometry.space import X, Y, Z, about, norm, rejected, unit
from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.records.stunts import Opening
from stickstage.services.action_runner.stunts import tuning
from stickstage.services.action_runner.stunts.outline import Outline
from stickstage.services.action_runner.stunts.site import Site

SIDES = (("left", 1.0), ("right", -1.0))  # each with the way along the clip's left that is outward for it
SPINE_SHARES = (1 / 6, 1 / 2, 5 / 6)  # how far along the spine the middle of each of its bones is
OUTLINE_MARGIN = 2.0  # legs to each side of where the hip goes
FREE_KNEE_SHARE = 0.35  # of a knee's swing out of the terrain that the hip takes, if the foot is free


class Paths(NamedTuple):
    """`places` is (tick, the hip and the two ankles, 3), less the height of a standing ankle as in a clip."""

    places: Floats
    is_planted: Mask  # (tick, side)


class _Leg(NamedTuple):
    joint: Floats  # from the hip
    ankle: Floats
    sole: Floats  # the heel and the toe, from the ankle
    hinge: Floats  # the axis that the knee bends about, before it is turned out
    turned_out: Floats  # the angle, to the left
    is_planted: Mask
    flatness: Floats  # from 0 to 1: how far it stands on its sole or its heel


class _Arm(NamedTuple):
    shoulder: Floats  # from the hip
    hold: Floats
    is_holding: Mask


def fit_paths(site: Site, clip: BodyClip, opening: Opening | None) -> Paths:
    """With an `opening` the first pose is left as it is, since the actor is in it, and a swinging foot carries on."""
    body = _Body(site, clip)
    ticks = np.arange(len(body.hip))[:, None]
    for leg, velocity in zip(body.legs, opening.foot_velocities if opening else (), strict=False):
        if not leg.is_planted[0]:
            coasting = leg.ankle[0] + ticks / TICK_RATE * np.array(velocity)
            leg.ankle[:] += (coasting - leg.ankle) * (1 - smoothstep(ticks / tuning.COASTS_FOR_TICKS))
    body.round_off()
    keyed = body.places()
    for passes, with_flesh in ((tuning.FLESH_PASSES, True), (tuning.BONE_PASSES, False)):
        for _ in range(passes):
            if body.relax(with_flesh=with_flesh) < tuning.CLOSE_ENOUGH:
                break
        body.soften_knees(may_straighten=with_flesh)
    places = (
        lerp(keyed, body.places(), smoothstep(ticks / tuning.FREED_IN_TICKS)[..., None]) if opening else body.places()
    )
    if clip.loop:  # its two ends are one pose
        first = round(clip.loop[0] * TICK_RATE)
        places[first:] += (places[first] - places[-1]) * np.linspace(0, 1, len(places) - first)[:, None, None]
    return Paths(places, np.column_stack([leg.is_planted for leg in body.legs]))


class _Body:
    """The performance at every tick, in legs. Only `hip` and each leg's `ankle` change."""

    def __init__(self, site: Site, clip: BodyClip) -> None:
        self._site, self._clip, self._times = site, clip, np.arange(round(clip.duration * TICK_RATE) + 1) / TICK_RATE
        self._axes, self.ankle_height = site.axes, self._size("ankle_height")
        self.hip = clip.hip_at(self._times) + Y * self.ankle_height
        x, margin = site.on_stage(self.hip)[:, 0], OUTLINE_MARGIN * site.build.leg
        self._outline = Outline(site.terrain, float(x.min()) - margin, float(x.max()) + margin)

        lean, curl = self._angle("lean"), self._angle("curl")
        bones = [self._trunk_axes(lean + curl * (share - 0.5)) for share in SPINE_SHARES]
        spine = np.cumsum([bone @ Y * self._size("torso") / len(bones) for bone in bones], axis=0)
        head = spine[-1] + self._trunk_axes(lean + self._angle("nod")) @ Y * self._size("head_centre")
        self._trunk = np.stack([np.zeros_like(head), *spine, head], axis=1)
        self._flesh = np.array([self._size("torso_radius")] * (1 + len(spine)) + [self._size("head_radius")])
        self._arms = [self._arm(side, spine[-1], bones[-1] @ about(Y, self._angle("twist"))) for side in range(2)]
        self.legs = [self._leg(side, bones[0]) for side in range(2)]
        self._lifted = [_freedom(leg.is_planted) for leg in self.legs]

    def places(self) -> Floats:
        """As in Paths."""
        places: Floats = np.stack([self.hip, *(leg.ankle for leg in self.legs)], axis=1) - Y * self.ankle_height
        return places

    def round_off(self) -> None:
        """Takes the corners out of the paths, which keys get when their marks are moved."""
        self.hip = _rounded(self.hip)
        for leg, lifted in zip(self.legs, self._lifted, strict=True):
            leg.ankle[:] += (_rounded(leg.ankle) - leg.ankle) * lifted

    def soften_knees(self, *, may_straighten: bool) -> None:
        """Smooths each knee's bend, which would snap at a take-off, by moving a foot that is not flat on the ground."""
        for leg, lifted in zip(self.legs, self._lifted, strict=True):
            to_hip = self.hip + leg.joint - leg.ankle
            span = norm(to_hip)[:, None]
            shorter = span - np.cos(_spread(np.arccos(np.minimum(span, 1))))
            leg.ankle[:] += unit(to_hip) * shorter * np.where(shorter > 0, 1 - leg.flatness, lifted * may_straighten)

    def relax(self, *, with_flesh: bool) -> float:
        """Nudges the hip and the free feet once. Returns the largest fault that it found."""
        room = np.maximum(self._flesh * with_flesh, tuning.BONE_ROOM)
        on_hip = [_longest(self._way_out(self.hip[:, None] + self._trunk, room))]
        arm = self._size("arm")
        for own in self._arms:
            within = _into_range(self.hip + own.shoulder - own.hold, *(arm * share for share in tuning.ARM_REACH))
            on_hip.append(within * own.is_holding[:, None])
        on_feet = []
        for leg, lifted in zip(self.legs, self._lifted, strict=True):
            to_hip, to_foot = self._faults_of(leg, lifted, with_flesh=with_flesh)
            on_hip.append(to_hip)
            on_feet.append(to_foot)
        pushes = np.stack(on_hip, axis=1)
        # Of several pushes the same way the largest counts, and opposite ones offset each other.
        nudge = _spread(pushes.max(axis=1).clip(min=0) + pushes.min(axis=1).clip(max=0))
        self.hip += nudge
        for leg, lifted, push in zip(self.legs, self._lifted, on_feet, strict=True):
            leg.ankle[:] += (nudge + _spread(push)) * lifted
        faults = [push * lifted for push, lifted in zip(on_feet, self._lifted, strict=True)]
        return float(np.abs(np.stack([*on_hip, *faults])).max())

    def _faults_of(self, leg: _Leg, lifted: Floats, *, with_flesh: bool) -> tuple[Floats, Floats]:
        """How one leg would have the hip move, and its own foot. `lifted` is that foot's `_freedom`."""
        joint, planted = self.hip + leg.joint, leg.is_planted[:, None]
        reach = lerp(tuning.LEG_REACH[1], tuning.FLAT_FOOTED_REACH, leg.flatness)
        stretch = _into_range(joint - leg.ankle, tuning.LEG_REACH[0], reach)
        room = max(self._size("knee_radius") * with_flesh, tuning.BONE_ROOM)
        at = self._knee(leg, joint)
        knee = self._way_out(at, room + tuning.SWINGING_KNEE_ROOM * lifted[:, 0])
        # A foot can only swing a bent knee about the hip, so a push along the thigh is the hip's alone.
        swing = rejected(knee, unit(at - joint))
        sole = _longest(self._way_out(leg.ankle[:, None] + leg.sole, tuning.FOOT_ROOM * lifted))
        to_hip = np.where(planted, stretch + knee, knee - swing * (1 - FREE_KNEE_SHARE))
        return to_hip, np.where(planted, 0, sole + swing - stretch)

    def _knee(self, leg: _Leg, joint: Floats) -> Floats:
        thigh, line = self._size("thigh"), unit(leg.ankle - joint)
        span = norm(leg.ankle - joint).clip(0.1, 1)[:, None]
        along = (thigh**2 + span**2 - (1 - thigh) ** 2) / (2 * span)
        ahead = unit(np.cross(line, leg.hinge))
        bulge = ahead * np.cos(leg.turned_out) + np.cross(ahead, line) * np.sin(leg.turned_out)
        knee: Floats = joint + line * along + bulge * np.sqrt(np.maximum(thigh**2 - along**2, 0))
        return knee

    def _way_out(self, places: Floats, room: Floats | float) -> Floats:
        """The move that gives each place so much room from the terrain."""
        distance, away = self._clearance(places)
        return away * np.maximum(room - distance, 0)[..., None]

    def _clearance(self, places: Floats) -> tuple[Floats, Floats]:
        leg, flat = self._site.build.leg, self._axes[:, :2]
        metres, away = self._outline.clearance(places @ flat * leg + self._site.origin)
        return metres / leg, away @ flat.T

    def _arm(self, side: int, neck: Floats, chest: Floats) -> _Arm:
        (name, out), keys = SIDES[side], self._clip.hands[side]
        hunch, shrug = self._angle(f"{name}_shoulder.ahead"), self._angle(f"{name}_shoulder.up")
        collarbone = chest @ about(Y, -out * hunch) @ about(Z, out * shrug) @ X * (out * self._size("half_shoulders"))
        holds, is_holding = np.zeros_like(neck), np.zeros(len(neck), bool)
        for ticks, key in self._stays(keys):
            holds[ticks], is_holding[ticks] = np.multiply(key.place, (out, 1, 1)) + Y * self._size("arm_radius"), True
        return _Arm(neck + collarbone, holds, is_holding)

    def _leg(self, side: int, pelvis: Floats) -> _Leg:
        (name, out), keys = SIDES[side], self._clip.feet[side]
        values = np.array([(*np.multiply(key.place, (out, 1, 1)), key.rolls) for key in keys])
        keyed = self._clip.curve(keys, values, plain=True).sample(self._times)
        heading = about(Y, self._angle("yaw") + out * self._angle(f"{name}_foot.turn"))
        pitch = wrap(self._angle(f"{name}_foot.pitch"))
        heel, ball, toe = (Z * self._size(part) - Y * self.ankle_height for part in ("heel", "ball", "toe"))
        heel[2] *= -1
        pitched, pivot = heading @ about(X, -pitch), np.where(pitch[:, None] > 0, heel, ball)
        rolled = np.matvec(heading - pitched, pivot) * keyed[:, 3:]
        ankle = keyed[:, :3] + Y * self.ankle_height + rolled
        # Toes bend under a foot that is on its ball.
        sole = np.stack([pitched @ heel, np.matvec(pitched, toe + (ball - toe) * keyed[:, 3:])], axis=1)

        is_planted, settling = np.zeros(len(ankle), bool), np.zeros_like(ankle)
        distance, away = self._clearance(ankle[:, None] + sole)
        for ticks, _ in self._stays(keys):
            is_planted[ticks] = True
            tick, point = np.unravel_index(distance[ticks].argmin(), distance[ticks].shape)
            gap, is_on_rung = distance[ticks][tick, point], abs(np.sin(self._angle("yaw")[ticks])).max() > 0.5
            if gap < (0 if is_on_rung else tuning.SETTLES_WITHIN):
                settling[ticks] = -gap * away[ticks][tick, point]
        if is_planted.any():
            ankle += np.column_stack(
                [np.interp(self._times, self._times[is_planted], own) for own in settling[is_planted].T]
            )
        turned_out = out * self._angle(f"{name}_foot.knee")[:, None]
        flatness = (1 - smoothstep(pitch / tuning.ON_TIPTOE))[:, None] * (1 - _freedom(is_planted))
        flatness *= np.cos(self._angle("yaw"))[:, None] ** 2  # nobody locks a knee on a ladder
        joint = pelvis @ X * (out * self._size("half_hips"))
        return _Leg(joint, ankle, sole, heading @ X, turned_out, is_planted, flatness)

    def _stays(self, keys: list[HandKey] | list[FootKey]) -> list[tuple[slice, HandKey | FootKey]]:
        """The ticks for which a hand or a foot stays in one place on the ground, and the key that puts it there."""
        found: list[tuple[slice, HandKey | FootKey]] = []
        every: list[HandKey | FootKey] = [*keys, keys[-1]._replace(time=self._clip.duration + 1 / TICK_RATE)]
        ends_aloft = isinstance(keys[-1], FootKey) and not keys[-1].rolls
        for key, later in pairwise(every[:-1] if ends_aloft else every):
            if key.origin is later.origin is Origin.GROUND and np.allclose(key.place, later.place, atol=1e-5):
                first, last = int(np.ceil(key.time * TICK_RATE - 0.01)), int(later.time * TICK_RATE + 0.01)
                if found and found[-1][0].stop >= first and np.allclose(found[-1][1].place, key.place, atol=1e-5):
                    first = found.pop()[0].start
                found.append((slice(first, last + 1), key))
        return [(ticks, key) for ticks, key in found if ticks.start < min(ticks.stop, len(self._times))]

    def _trunk_axes(self, lean: Floats) -> Floats:
        axes: Floats = about(Y, self._angle("yaw")) @ about(X, lean) @ about(Z, -self._angle("tilt"))
        return axes

    def _angle(self, name: str) -> Floats:
        return self._clip.number_at(name, self._times)

    def _size(self, name: str) -> float:
        return float(getattr(self._site.build, name) / self._site.build.leg)


def _into_range(offsets: Floats, least: float, most: Floats | float) -> Floats:
    """What to add to each offset, for its length to be within those."""
    lengths = norm(offsets)[:, None]
    change: Floats = unit(offsets) * (lengths.clip(least, most) - lengths)
    return change


def _longest(pushes: Floats) -> Floats:
    """Of each tick's."""
    longest: Floats = pushes[np.arange(len(pushes)), norm(pushes).argmax(axis=1)]
    return longest


def _freedom(is_planted: Mask) -> Floats:
    """A column that is 0 while a foot is planted, and rises to 1 over the ticks to either side."""
    ticks = np.arange(len(is_planted))
    before = np.maximum.accumulate(np.where(is_planted, ticks, -np.inf))
    after = np.minimum.accumulate(np.where(is_planted, ticks, np.inf)[::-1])[::-1]
    return smoothstep(np.minimum(ticks - before, after - ticks) / tuning.FREED_IN_TICKS)[:, None]


def _spread(values: Floats, ticks: float = tuning.SMOOTHING_TICKS) -> Floats:
    """Smooths each column with a bell curve of that standard deviation."""
    bell, reach = _bell(ticks), round(3 * ticks)
    padded = np.concatenate([values[:1].repeat(reach, axis=0), values, values[-1:].repeat(reach, axis=0)])
    return np.column_stack([np.convolve(own, bell, mode="valid") for own in padded.T])


def _rounded(path: Floats) -> Floats:
    """A path without its corners. Its ends, and its speeds there, are as they were."""
    reach = round(3 * tuning.ROUNDING_TICKS)
    padded = np.pad(path, ((reach, reach), (0, 0)), mode="reflect", reflect_type="odd")
    return _spread(padded, tuning.ROUNDING_TICKS)[reach:-reach]


@cache
def _bell(ticks: float) -> Floats:
    weights = np.exp(-0.5 * (np.arange(-round(3 * ticks), round(3 * ticks) + 1) / ticks) ** 2)
    shares: Floats = weights / weights.sum()
    return shares
