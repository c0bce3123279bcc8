"""What routes need to know of a body: the room that it takes, and how well it steps and leaps."""

import math
from typing import NamedTuple

from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.routes.tuning import DUCKS_DOWN_TO


class Size(NamedTuple):
    """In metres. The last four are level from the root, and are 0 for a person, who counts as an upright line."""

    height: float
    headroom: float  # the least under which it walks, in its heights
    step: float  # the highest that it walks up
    strength: float  # it leaps as high and as far as a person of this height
    fore: float = 0.0  # to its foremost foot
    hind: float = 0.0  # back to its hindmost
    nose: float = 0.0
    rump: float = 0.0

    @classmethod
    def of_person(cls, height: float) -> "Size":
        return cls(height, DUCKS_DOWN_TO, tuning.HIGHEST_STEP * height, height)

    @property
    def is_long(self) -> bool:
        """Whether the room that it needs depends on the way that it faces."""
        return any((self.fore, self.hind, self.nose, self.rump))

    @property
    def spring(self) -> float:
        """What the arcs of its leaps are measured in. A person's is its height."""
        return math.sqrt(self.height * self.strength)

    @property
    def jump(self) -> float:
        """How high a jump on the spot goes."""
        return tuning.JUMP * self.spring
