"""Where a pen goes to draw a text, a chart or any other graphic."""

import math
from typing import NamedTuple

import numpy as np

from stickstage.formats.graphics import reveal
from stickstage.formats.graphics.drawing import Drawing, Lettering, Shape
from stickstage.formats.graphics.outlines import placed_outline
from stickstage.formats.graphics.paths import flattened
from stickstage.formats.graphics.props.connectors import Anchor, connector_drawing
from stickstage.formats.graphics.props.contents import text_of
from stickstage.formats.graphics.props.drawings import drawing_of
from stickstage.formats.text.fonts.typefaces import typeface_or_usual
from stickstage.kinematics.geometry.plane import length
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.graphics import CHANGES
from stickstage.protocol.scene.graphics import PART_SEPARATOR, ConnectorGraphic, End, Graphic
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import ASSETS, PROPS
from stickstage.protocol.world import World
from stickstage.services.action_runner.state.blackboard import Blackboard
from stickstage.services.action_runner.state.locations import exists, locate, pose_of, size_of

ACTORS_HALF_WIDTH = 0.12  # in its heights
OUTLINE_STEP = 0.01  # of a graphic's shorter side


class GraphicPen(NamedTuple):
    """For a prop of that `size`, which a pen draws from its middle. `facing` is -1 for one that faces left."""

    drawing: Drawing
    size: Point
    facing: int

    @classmethod
    def of(cls, board: Blackboard, name: str, graphic: Graphic) -> "GraphicPen":
        world, change = board.world, board.get(CHANGES, name)
        assets, facing = world.records(ASSETS), world.records(PROPS)[name].facing
        if not isinstance(graphic, ConnectorGraphic):
            return cls(drawing_of(graphic, change, world.tick, assets), graphic.size, facing)
        start, end = (_anchor(world, own, pose_of(world, name)[:2]) for own in (graphic.start, graphic.end))
        text, font = text_of(graphic.text, change), typeface_or_usual(graphic.style.font, assets)
        return cls(connector_drawing(graphic, text, start, end, font), graphic.size, facing)

    @property
    def length_in_diagonals(self) -> float:
        return reveal.pen_length(self.drawing) / math.hypot(*self.size)

    @property
    def letters(self) -> int:
        return reveal.letter_count(self.drawing)

    def tip_at(self, share: float) -> Point:
        """In shares of the width and height, as if the prop faced right, though a graphic is never mirrored."""
        x, y = reveal.pen_at(self.drawing, share)
        return self.facing * x / self.size[0], y / self.size[1]

    def outlines(self) -> Floats:
        """Points close together along the edges of all its shapes and letters, in shares as `tip_at` gives them."""
        contours = [own for mark in self.drawing.marks if isinstance(mark, Shape) for own in mark.contours]
        for mark in (own for own in self.drawing.marks if isinstance(own, Lettering)):
            contours += (own for glyph in mark.run.glyphs for own in placed_outline(mark, glyph))
        step, points = OUTLINE_STEP * min(self.size), [np.empty((0, 2))]
        for corners in (flattened(contour, step) for contour in contours):
            along = np.concatenate([[0], length(np.diff(corners, axis=0)).cumsum()])
            steps = np.union1d(along, np.arange(0, along[-1], step))
            points.append(np.column_stack([np.interp(steps, along, axis) for axis in corners.T]))
        shares: Floats = np.concatenate(points) * (self.facing, 1) / self.size
        return shares


def _anchor(world: World, end: End, origin: Point) -> Anchor:
    """From the `origin`. A joint is taken for its whole actor, which is near enough for a pen."""
    if not (end.name and exists(world, end.name)):
        return Anchor((end.at[0] - origin[0], end.at[1] - origin[1]))
    name = f"{end.name}{PART_SEPARATOR}{end.part}" if end.part and end.name not in world.rows else end.name
    (x, y), _, _, height, _ = locate(world, name)
    width, height = (2 * ACTORS_HALF_WIDTH * height, height) if height else size_of(world, name)
    return Anchor((x - origin[0], y + height / 2 - origin[1]), (width / 2, height / 2))
