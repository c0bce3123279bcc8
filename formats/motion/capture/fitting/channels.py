"""What a clip's keys would be if there were one in every frame."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from stickstage.kinematics.clips import Track
from stickstage.protocol.codec import Floats, Ints

Field = tuple[str, ...]
"""Leads to a field of a key, as ("left_hand", "at") does."""


@dataclass(frozen=True, eq=False)
class Channel:
    """Some fields of a key that are always given together, each as (frame, number), in the file's units.

    `curve` is the (frame, number) that a player draws its curve through. `errors` takes such values for every frame,
    and says how wrong each frame then looks: by how many radians a limb would have to swing to be as far out. Keys stay
    at the frames that are `kept`, and one stays near each of the `extremes`.
    """

    fields: dict[Field, Floats]
    curve: Floats
    errors: Callable[[Floats], Floats]
    kept: tuple[int, ...] = ()
    extremes: tuple[int, ...] = ()

    def errors_with(self, keys: Ints) -> Floats:
        """The error in each frame, if only those frames have keys."""
        track = Track.through(keys.astype(float), self.curve[keys])
        return self.errors(track.sample(np.arange(len(self.curve), dtype=float)))


def angle_channel(field: Field, radians: Floats, weight: float = 1.0) -> Channel:
    """A field of one angle or more. `weight` is how much an error in it shows, where one in a limb's has 1."""
    curve = radians.reshape(len(radians), -1)
    return Channel({field: np.degrees(curve)}, curve, lambda values: weight * np.abs(values - curve).max(axis=1))


def as_written(vectors: Floats, out: float = 1.0) -> Floats:
    """From (left, up, ahead) to a file's [ahead, up, out]. `out` is 1 on the left and -1 on the right."""
    return vectors[:, ::-1] * (1.0, 1.0, out)
