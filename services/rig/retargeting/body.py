"""The curves of a version 2 clip, for one figure."""

import numpy as np

from stickstage.kinematics.clips import BodyClip, FootKey, NumberKey, Origin, Track
from stickstage.kinematics.geometry.space import unit
from stickstage.kinematics.solver.rigging import outward
from stickstage.protocol.codec import Floats
from stickstage.services.rig.posing.keys import Frontal, Keys
from stickstage.services.rig.retargeting.reaching import arm_curves
from stickstage.services.rig.retargeting.shape import Curves, Shape

SIDES = ("left", "right")

# The fields of Keys that are one of a clip's numbers as it is.
_NUMBERS: dict[tuple[str | int, ...], str] = {
    **{(name,): name for name in ("yaw", "lean", "tilt", "curl", "bend", "hip_turn", "hip_tilt")},
    **{(name,): name for name in ("mouth", "eyes_shut", "brows", "smile")},
    ("chest_turn",): "twist",
    ("head", "lean"): "lean",
    ("head", "tilt"): "tilt",
    ("head", "turn"): "twist",
    ("head", "look"): "head_turn",
    ("head", "nod"): "nod",
    ("head", "cock"): "head_tilt",
    **{
        path: f"{name}_{number}"
        for side, name in enumerate(SIDES)
        for path, number in (
            (("shrugs", side), "shoulder.up"),
            (("hunches", side), "shoulder.ahead"),
            (("arms", side, "opens"), "hand.open"),
            (("arms", side, "closes"), "hand.close"),
            (("feet", side, "knee"), "foot.knee"),
            (("feet", side, "pitch"), "foot.pitch"),
            (("feet", side, "twist"), "foot.roll"),
            (("feet", side, "turn"), "foot.turn"),
        )
    },
}


def body_curves(clip: BodyClip, shape: Shape, keys: Keys) -> Curves:
    """The tracks of what changes. What does not is put in `keys`."""
    keys.frontal, keys.stiffness = Frontal.WHOLE_BODY, float(clip.needs_legs and "curl" in clip.numbers)
    curves = {path: clip.tracks[name] for path, name in _NUMBERS.items() if name in clip.tracks}
    if "hip.up" in clip.tracks:
        curves["hip",] = Track.joined([clip.tracks[f"hip.{axis}"] for axis in ("left", "up", "ahead")])
    for side in range(2):
        if clip.hands[side]:
            keys.arms[side].is_keyed = True
            curves |= arm_curves(clip, shape, side)
        if clip.feet[side]:
            keys.feet[side].is_keyed = True
            curves |= _foot_curves(clip, side)
    return curves


def _foot_curves(clip: BodyClip, side: int) -> Curves:
    """Each key is stated both on the ground and under the hip, so that the foot can pass from one to the other."""
    keys, out = clip.feet[side], outward(side)
    times, places = np.array([key.time for key in keys]), np.array([key.place for key in keys])
    yaws, hips = out * clip.number_at("yaw", times), clip.hip_at(times) * (out, 0, 1)
    is_carried = np.array([[key.origin is Origin.HIP] for key in keys])
    values = {
        "place": np.where(is_carried, hips + _turned(places, yaws), places),
        "carried": is_carried,
        "carried_place": np.where(is_carried, places, _turned(places - hips, -yaws)),
        "rolls": np.array([[key.rolls] for key in keys]),
        "aimed": np.array([[key.origin is Origin.TARGET] for key in keys]),
        "knee_aimed": np.array([[key.knee is not None] for key in keys]),
    }
    curves = {name: clip.curve(keys, own.astype(float), plain=True) for name, own in values.items()}
    curves["heading"] = _heading(clip, side, keys)
    if with_knee := [key for key in keys if key.knee]:
        curves["knee_way"] = clip.curve(with_knee, unit(np.array([key.knee for key in with_knee])), plain=True)
    return {("feet", side, name): track for name, track in curves.items()}


def _heading(clip: BodyClip, side: int, placed: list[FootKey]) -> Track:
    """A foot turns with the body only by its own keys, so that one which stands still does not swivel."""
    turn = f"{SIDES[side]}_foot.turn"
    by_time: dict[float, FootKey | NumberKey] = {key.time: key for key in (*placed, *clip.numbers.get(turn, ()))}
    times = np.array(sorted(by_time))
    headings = outward(side) * clip.number_at("yaw", times) + clip.number_at(turn, times)
    return clip.curve([by_time[time] for time in times], headings[:, None], plain=True)


def _turned(places: Floats, yaws: Floats) -> Floats:
    x, y, z = places.T
    return np.column_stack([x * np.cos(yaws) + z * np.sin(yaws), y, z * np.cos(yaws) - x * np.sin(yaws)])
