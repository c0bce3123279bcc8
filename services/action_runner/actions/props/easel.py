"""Where an actor stands to draw a prop, and where its palm goes. It stands side-on, behind the pen."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stickstage.formats.scene.props import screen
from stickstage.kinematics.geometry.perspective import Perspective
from stickstage.kinematics.geometry.plane import length
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.tweens import LONGEST_PEN, PEN_REACH
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import CAMERA, ONLY, PROPS, SETTINGS
from stickstage.services.action_runner.actions.base import ActionContext
from stickstage.services.action_runner.actions.props import strokes
from stickstage.services.action_runner.actions.props.standing import clear_depth, floor_under
from stickstage.services.action_runner.state.locations import depth_of, pose_of, size_of

# In the actor's heights.
SHOULDER = 0.8  # above its feet
ARM = 0.32  # from there to the palm, with the elbow not quite straight
AHEAD = (0.22, 0.38)  # of its feet: the nearest and the furthest that it likes the tip to be
PALM_AHEAD, LOWEST_PALM = (0.09, 0.38), 0.2  # where the palm may go. The pen makes up the rest.
STOOPS_BELOW = 0.22  # its shoulder
SPARE = 0.06  # beyond either, where it still need not step
OVERHEAD = 1.1  # above its feet. A tip that is higher may be as far behind it as ahead.
STRETCH = 0.06  # out of its reach, over which the pen slows down
AWKWARD = 2.0  # how much more it counts that the tip is too near, or behind it, than too far
FURTHEST = 0.32  # out of its reach, where the pen waits
IN_THE_AIR, AIR_SKETCH = (0.24, 0.1), 0.16  # where it traces what it cannot touch, from the shoulder, and how large

STEP_OF_PLAN = 0.015  # of the drawing, between the points that a stand is chosen by
POINTS_SERVED = 4


@dataclass(frozen=True)
class Easel:
    """The prop of that `name`, as the context's actor draws it. Each `share` is how much of it has been drawn."""

    ctx: ActionContext
    name: str

    @cached_property
    def _prop(self) -> Prop:
        return self.ctx.world.records(PROPS)[self.name]

    @property
    def _height(self) -> float:
        return self.ctx[c.HEIGHT]

    @property
    def is_on_screen(self) -> bool:
        return bool(self._prop.screen)

    @cached_property
    def can_be_touched(self) -> bool:
        """Whether the longest pen reaches its top."""
        top = pose_of(self.ctx.world, self.name)[1] + size_of(self.ctx.world, self.name)[1] / 2
        return not self.is_on_screen and top - self.ctx.root[1] < (SHOULDER + ARM + 0.85 * LONGEST_PEN) * self._height

    def way_to_face(self) -> float:
        """Towards its middle: -1 or 1."""
        return math.copysign(1, self._seen((0.0, 0.0), self.ctx.depth)[0] - self.ctx.root[0])

    def tip_at(self, share: float) -> Point:
        """The point at the actor's depth that covers the pen's tip in the picture."""
        x, y = self._seen(strokes.tip_of(self.ctx.board, self.name, share), self.ctx.depth).tolist()
        return x, y

    def floor(self, x: float) -> float | None:
        return floor_under(self.ctx, self.name, x)

    def stand_for(self, share: float, way: float) -> Point:
        """The x and the depth from which the most of the next strokes can be reached."""
        behind, before = self._stands(np.arange(share, 1 + STEP_OF_PLAN, STEP_OF_PLAN), way)
        least, most = np.maximum.accumulate(behind), np.minimum.accumulate(before)
        last = np.count_nonzero(least <= most) - 1
        x = way * float(least[last] + most[last]) / 2
        return x, clear_depth(self.ctx, self.name, x)

    def serves(self, stand: Point, shares: tuple[float, float], way: float) -> bool:
        """Whether the strokes between those two shares can be reached from there."""
        return not self._beyond_reach(np.linspace(*shares, POINTS_SERVED), stand[0], way).any()

    def pace(self, share: float, way: float, least: float) -> float:
        """1 while the tip is within reach of where the actor now is, then the `least`, and 0 once it must wait."""
        beyond = self._beyond_reach(np.array([share]), self.ctx.root[0], way)[0]
        return float(np.interp(beyond, (0, STRETCH, FURTHEST - STRETCH, FURTHEST), (1, least, least, 0)))

    def palm_for(self, share: float, way: float) -> Point:
        """A pen's length short of the tip, or for a high stroke as near as the arm goes."""
        shoulder = np.add(self.ctx.root, (0.0, SHOULDER * self._height))
        if self.can_be_touched:
            to_tip = self.tip_at(share) - shoulder
            distance = max(float(length(to_tip)), 1e-6)
            stooping = max(-to_tip[1] - STOOPS_BELOW * self._height, 0.0)
            reach = min(max(distance - PEN_REACH * self._height, 0.0), ARM * self._height + stooping)
            ahead, up = to_tip / distance * reach * (way, 1) / self._height
            palm = np.array([way * np.clip(ahead, *PALM_AHEAD), max(up, LOWEST_PALM - SHOULDER)]) * self._height
        else:
            traced = np.multiply(strokes.tip_of(self.ctx.board, self.name, share), self._prop.size) / max(
                self._prop.size
            )
            palm = (np.multiply(IN_THE_AIR, (way, 1)) + AIR_SKETCH * traced) * self._height
        x, y = (shoulder + palm).tolist()
        return x, y

    def _beyond_reach(self, shares: Floats, stand_x: float, way: float) -> Floats:
        """In heights, for the tip at each."""
        behind, before = self._stands(shares, way)
        return np.maximum(np.maximum(behind - way * stand_x, (way * stand_x - before) * AWKWARD) / self._height, 0)

    def _stands(self, shares: Floats, way: float) -> tuple[Floats, Floats]:
        """For the tip at each, the least and the greatest x, times `way`, from which it can be reached.

        What is traced in the air counts as being all at its middle.
        """
        tips = [strokes.tip_of(self.ctx.board, self.name, own) for own in shares.clip(0, 1).tolist()]
        x, y = self._on_stage(np.array(tips) * self.can_be_touched).T
        furthest = (AHEAD[1] + SPARE) * self._height
        is_overhead = (y - self.ctx.root[1] > OVERHEAD * self._height) & self.can_be_touched
        return way * x - furthest, way * x - np.where(is_overhead, -furthest / 2, (AHEAD[0] - SPARE) * self._height)

    def _on_stage(self, shares: Floats) -> Floats:
        return strokes.on_stage(self.ctx.world, self.name, shares)

    def _seen(self, shares: Point, depth: float) -> Floats:
        """The point at that depth which covers one of its own in the picture."""
        world = self.ctx.world
        if (camera := world.records(CAMERA).get(ONLY)) is None:
            return self._on_stage(np.array(shares))
        view = Perspective.of(camera.centre, camera.size)
        if self._prop.screen:
            middle = screen.point_of(self._prop.screen, self._prop.size, world.record(SETTINGS).size)
            own = np.multiply(shares, self._prop.size) * min(camera.size)
            return view.unproject(camera.centre + np.subtract(middle, 0.5) * camera.size + own, depth)
        return view.unproject(view.project(self._on_stage(np.array(shares)), depth_of(world, self.name)), depth)
