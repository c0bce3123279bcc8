"""A person's motion, in our axes and in legs, whatever skeleton it was captured on."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from stickstage.kinematics.geometry import space
from stickstage.protocol.codec import Floats

SOLES = ("left_heel", "left_ball", "right_heel", "right_ball")
SMOOTHING_REACH = 3  # in standard deviations


@dataclass(frozen=True)
class Performer:
    """y is up from the floor. The performer starts over the origin, facing +z with the left at +x.

    `parts` has the path, as (frame, 3), of each of `mapping.PARTS`, and on each side of the `heel` and the `ball` on
    the sole, and of a point along the `hand`. `axes` has the rotations, as (frame, 3, 3), of the `pelvis`, the `chest`,
    the `head` and each side's `foot`, from those of someone who stands straight and faces +z. If the skeleton can
    tell, it also has each `hand`'s, whose z is the thumb's side, and `curls` has how far each side's `index` and
    `middle` fingers bend in all, in radians.
    """

    parts: dict[str, Floats]
    axes: dict[str, Floats]
    curls: dict[str, Floats]
    frame_s: float

    def __len__(self) -> int:
        return len(self.parts["head"])

    @property
    def duration(self) -> float:
        return (len(self) - 1) * self.frame_s

    def between(self, joint: str) -> Floats:
        """The midpoint of the left and right `joint`, in each frame."""
        return (self.parts[f"left_{joint}"] + self.parts[f"right_{joint}"]) / 2

    def across(self, joint: str) -> Floats:
        """The vector from the right `joint` to the left, in each frame."""
        return self.parts[f"left_{joint}"] - self.parts[f"right_{joint}"]

    def bone(self, side: str, start: str, end: str) -> Floats:
        """The vector from one joint of a side to another, in each frame."""
        return self.parts[f"{side}_{end}"] - self.parts[f"{side}_{start}"]

    def velocity(self, part: str) -> Floats:
        """In legs a second."""
        path = self.parts[part]
        return np.gradient(path, self.frame_s, axis=0) if len(path) > 1 else np.zeros_like(path)

    def turned(self, rotation: Floats) -> "Performer":
        parts = {name: path @ rotation.T for name, path in self.parts.items()}
        return replace(self, parts=parts, axes={name: rotation @ own for name, own in self.axes.items()})

    def shifted(self, shift: Floats) -> "Performer":
        """`shift` is one vector, or one for each frame."""
        return replace(self, parts={name: path + shift for name, path in self.parts.items()})

    def smoothed(self, seconds: float) -> "Performer":
        """Blurred over time, with this standard deviation."""
        return self.changed(lambda values: blurred(values, seconds / self.frame_s), self.frame_s)

    def resampled(self, start: float, end: float, frames: int) -> "Performer":
        """So many frames at even steps from one time to the other."""
        places = np.linspace(start, end, frames) / self.frame_s
        before = np.clip(places.astype(np.intp), 0, len(self) - 1)
        after, shares = np.minimum(before + 1, len(self) - 1), places - before

        def sampled(values: Floats) -> Floats:
            between: Floats = values[before] + ((values[after] - values[before]).T * shares).T
            return between

        return self.changed(sampled, (end - start) / (frames - 1) if frames > 1 else self.frame_s)

    def changed(self, change: Callable[[Floats], Floats], frame_s: float) -> "Performer":
        """With `change` made to each array of values by frame. Rotations are made square again afterwards."""
        axes = {name: change(own) for name, own in self.axes.items()}
        return Performer(
            parts={name: change(path) for name, path in self.parts.items()},
            axes={name: space.frame(own[..., 1], own[..., 2]) for name, own in axes.items()},
            curls={name: change(own) for name, own in self.curls.items()},
            frame_s=frame_s,
        )


def blurred(values: Floats, deviation: float) -> Floats:
    """A Gaussian blur along the first axis, of so many frames. The first and last values and speeds are kept."""
    reach = min(math.ceil(SMOOTHING_REACH * deviation), len(values) - 1)
    if reach < 1:
        return values
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / deviation) ** 2)
    padded = np.pad(values, [(reach, reach)] + [(0, 0)] * (values.ndim - 1), mode="reflect", reflect_type="odd")
    smooth: Floats = np.lib.stride_tricks.sliding_window_view(padded, len(weights), axis=0) @ (weights / weights.sum())
    return smooth
