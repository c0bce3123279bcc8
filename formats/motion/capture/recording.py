"""A skeleton's joints over time, as any file gives them. It may be of a person or of anything else."""

from dataclasses import dataclass, replace

import numpy as np

from stickstage.protocol.codec import Floats


@dataclass(frozen=True, eq=False)
class Capture:
    """In the file's own axes and unit. A parent comes before its children, and the tip of a last bone is a joint too.

    One that `is_staged` was made on a set: y is up, the floor is usually at y = 0, and the front is along z.
    """

    names: list[str]
    parents: list[int]  # -1 for a root
    rest: Floats  # (joint, 3): the pose that the skeleton was built in, whose axes and unit may not be the motion's
    frame_s: float
    positions: Floats  # (frame, joint, 3)
    rotations: Floats  # (frame, joint, 3, 3): how what a joint carries is turned, in the world, from the rest pose
    is_staged: bool = False

    def with_jointed_tips(self) -> "Capture":
        """The same, with a joint half way along each last bone, so that a limb of one bone has a knee or an elbow."""
        tips = sorted(set(range(1, len(self.names))) - set(self.parents))
        bases = [self.parents[tip] for tip in tips]

        def extended(points: Floats) -> Floats:
            halved = points.copy()
            halved[..., tips, :] = (points[..., tips, :] + points[..., bases, :]) / 2
            return np.concatenate([halved, points[..., tips, :]], axis=-2)

        return replace(
            self,
            names=self.names + [tip_name(self.names[tip]) for tip in tips],
            parents=self.parents + tips,
            rest=extended(self.rest),
            positions=extended(self.positions),
            rotations=np.concatenate([self.rotations, self.rotations[:, tips]], axis=1),
        )


def tip_name(joint: str) -> str:
    return f"{joint} end"
