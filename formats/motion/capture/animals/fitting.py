"""States an animal's motion as the channels of a clip for creatures.

Legs, wings and the tail point as the source's do. The trunk, the neck and the head turn from their own rest as the
source's do from theirs, so that a bird keeps its own bearing and a horse its neck.
"""

import math
from typing import NamedTuple

import numpy as np

from stickstage.formats.motion.capture.animals.beast import LEVEL, Beast
from stickstage.formats.motion.capture.animals.footfalls import foot_path
from stickstage.formats.motion.capture.fitting.angles import OUTWARD, upright, within
from stickstage.formats.motion.capture.fitting.channels import Channel, Field, angle_channel, as_written
from stickstage.kinematics.geometry import space
from stickstage.kinematics.geometry.space import X, Y, norm, unit
from stickstage.protocol.codec import Floats

JAW_OPENS = math.radians(35)  # for a `mouth` of 1
ON_END = 0.25  # the level part of a trunk's length, below which it faces no clear way
CHESTS_SHARES = (0.33, 0.33, 1.0)  # of a curl, a bend and a twist, by which a clip turns the spine's last bone
SWAYS_WITHIN = math.radians(15)  # a trunk that never turns further only sways, and leaves the actor's yaw alone
PLACE_SHOWS = 2.0  # the radians of a limb's swing that look as wrong as a leg's error in a place
SHORTEST_BONE = 0.05  # legs, as written: a shorter vector would lose its direction to rounding


class Fitted(NamedTuple):
    """`yaw` is in radians, in each frame. `needs` are the words for the chains that a figure must have."""

    channels: list[Channel]
    hip: Floats
    yaw: Floats
    needs: list[str]


def fit_beast(beast: Beast, *, in_place: bool) -> Fitted:
    """With `in_place`, its steady travel is left out, so that its feet go back as on a treadmill."""
    anatomy, (yaw, lean, tilt) = beast.anatomy, _attitude(beast.trunk)
    hip = beast.positions[:, anatomy.hip]
    travel = np.outer(np.linspace(0, 1, len(beast)), (hip[-1] - hip[0]) * LEVEL) * in_place
    trunk = upright(yaw, lean, tilt, 0 * yaw)
    spine = _turns(beast.rotations[:, anatomy.hip], beast.rotations[:, anatomy.withers])
    angles = zip(("yaw", "lean", "tilt", "curl", "bend", "twist"), (yaw, lean, tilt, *spine.T), strict=True)
    channels = [_place(("hip",), hip - travel, 1.0), *(angle_channel((name,), own) for name, own in angles)]
    channels += _head(beast, chest=trunk @ space.turn(spine * CHESTS_SHARES))
    for word, leg in zip(_leg_words(len(anatomy.legs)), anatomy.legs, strict=True):
        channels += [*_foot(beast, word, leg, yaw, travel), _toward(beast, trunk, word, leg)]
    for side, wing in zip(OUTWARD, anatomy.wings, strict=False):
        channels.append(_toward(beast, trunk, f"{side}_wing", wing))
    if anatomy.tail:
        channels.append(_toward(beast, trunk, "tail", anatomy.tail))
    for side, ear in zip(OUTWARD, anatomy.ears, strict=False):
        pitch = _turns(beast.rotations[:, anatomy.head], beast.rotations[:, ear[0]])[:, 0]
        channels.append(angle_channel(("chains", f"{side}_ear", "bend"), pitch, weight=0.3))
    return Fitted(channels, hip - travel, yaw, ["wings"] if anatomy.wings else [])


def _leg_words(count: int) -> list[str]:
    """A clip's word for each leg, in their order."""
    middles = [f"pair_{number}" for number in range(2, count // 2)]
    pairs = ["foreleg", *middles, "hind_leg"] if count > 2 else ["hind_leg"]
    return [f"{side}_{pair}" for pair in pairs for side in OUTWARD]


def _attitude(trunk: Floats) -> tuple[Floats, Floats, Floats]:
    """The yaw, the lean and the tilt in each frame. A trunk that stands on end keeps the yaw that it had."""
    ahead = trunk[..., 2]
    is_clear = norm(ahead * LEVEL) >= min(ON_END, norm(ahead * LEVEL).max())
    doubled = np.unwrap(2 * np.arctan2(ahead[is_clear, 0], ahead[is_clear, 2]))  # going over the top is no half turn
    yaw = np.interp(np.arange(len(trunk)), np.flatnonzero(is_clear), doubled / 2)
    level = space.about(Y, -yaw) @ trunk
    lean = np.unwrap(np.arctan2(-level[:, 1, 2], level[:, 2, 2]))
    rolled = space.about(X, -lean) @ level
    tilt = -np.unwrap(np.arctan2(rolled[:, 1, 0], rolled[:, 0, 0]))
    return yaw * (np.abs(yaw).max() > SWAYS_WITHIN), lean, tilt


def _head(beast: Beast, chest: Floats) -> list[Channel]:
    """The neck turns as the line from the withers to the head does, and the head takes the rest. `chest` bears it."""
    anatomy = beast.anatomy
    at_rest = unit(beast.rest[anatomy.head] - beast.rest[anatomy.withers])
    line = unit(within(chest, beast.positions[:, anatomy.head] - beast.positions[:, anatomy.withers]))
    neck = space.arc(np.broadcast_to(at_rest, line.shape), line)
    swing = _turns(space.IDENTITY, neck)
    nod, turn, tilt = _turns(chest @ neck, beast.rotations[:, anatomy.head]).T
    channels = [angle_channel((name,), own) for name, own in (("nod", nod), ("head_turn", turn), ("head_tilt", -tilt))]
    for name, axis in (("bend", X), ("sway", unit(space.cross(at_rest, X)))):
        channels.append(angle_channel(("chains", "neck", name), (swing @ axis)[:, None] * np.array([1.0, 0.0])))
    if anatomy.jaw:
        opening = _turns(beast.rotations[:, anatomy.head], beast.rotations[:, anatomy.jaw[0]])[:, 0]
        channels.append(_share(("mouth",), np.clip(opening / JAW_OPENS, 0, 1)))
    return channels


def _foot(beast: Beast, word: str, leg: list[int], yaw: Floats, travel: Floats) -> list[Channel]:
    out, path = OUTWARD[word.partition("_")[0]], foot_path(beast, leg, yaw)
    offset, turn = path.offset - travel, path.turn[:, None]
    place = _place(("chains", word, "at"), offset, out)
    fields = place.fields | ({("chains", word, "turn"): np.degrees(turn)} if np.degrees(turn).round().any() else {})
    ends = tuple(frame for plant in path.plants for frame in (plant.start, plant.stop - 1))
    planted = Channel(fields, place.curve, place.errors, kept=ends)
    return [planted, _share(("chains", word, "free"), path.free)]


def _toward(beast: Beast, trunk: Floats, word: str, chain: list[int]) -> Channel:
    """Each bone is written as long as it is, so that a chain with other bones can be laid along them."""
    bones = np.vecmat(np.diff(beast.positions[:, chain], axis=1), trunk[:, None])
    out = OUTWARD.get(word.partition("_")[0], 1.0)
    ways, lengths = unit(bones), np.maximum(norm(np.diff(beast.rest[chain], axis=0)), SHORTEST_BONE)
    written = as_written((ways * lengths[:, None]).reshape(-1, 3), out).reshape(ways.shape)
    shows = lengths / lengths.max()

    def errors(values: Floats) -> Floats:
        return np.array((norm(unit(values.reshape(ways.shape)) - ways) * shows).max(axis=1))

    return Channel({("chains", word, "toward"): written}, ways.reshape(len(ways), -1), errors)


def _place(field: Field, places: Floats, out: float) -> Channel:
    return Channel({field: as_written(places, out)}, places, lambda values: PLACE_SHOWS * norm(values - places))


def _share(field: Field, shares: Floats) -> Channel:
    curve = shares[:, None]
    return Channel({field: curve}, curve, lambda values: JAW_OPENS * np.abs(values - curve)[:, 0])


def _turns(start: Floats, end: Floats) -> Floats:
    """In each frame, the axis and the angle from one rotation to the other, in the axes that the first gives."""
    return np.array([space.turn_of(own) for own in start.swapaxes(-1, -2) @ end])
