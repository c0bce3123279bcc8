"""Makes a set's lines unsteady once and for all. It covers most of a picture, where a shader's waver is costly."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from stickstage.formats.figure.svg import outline
from stickstage.formats.picture.svg.markup import PlainSvg
from stickstage.formats.scene.props.prop_types import CM_PER_M
from stickstage.protocol.codec import Floats
from stickstage.protocol.scene.values import Point
from stickstage.services.renderer.themed.hand import LONG_WAVE_SHARE, WAVER_M, WAVES
from stickstage.services.renderer.themed.svg_shapes import Group, Shape, shapes_of

# In centimetres, which are a set's units.
STEP, TOLERANCE = 7.0, 0.08


@lru_cache(maxsize=16)
def wavering_shapes_of(markup: PlainSvg, canvas: Point, wobble: float) -> tuple[str, Group]:
    """As `shapes_of`. The waves fit the set's width, so that it still repeats without a seam."""
    definitions, drawn = shapes_of(markup, canvas)
    waves, turn = WAVES / CM_PER_M, math.tau / canvas[0]
    waves[:, 0] = np.round(waves[:, 0] / turn) * turn

    def strayed(points: Floats) -> Floats:
        sines = np.sin(points @ waves.T)
        strays: Floats = LONG_WAVE_SHARE * sines[:, :2] + (1 - LONG_WAVE_SHARE) * sines[:, 2:]
        return points + WAVER_M * CM_PER_M * wobble * strays

    def redrawn(child: Group | Shape | str) -> Group | Shape | str:
        if isinstance(child, Group):
            return child._replace(children=tuple(map(redrawn, child.children)))
        if isinstance(child, str) or child.element.tag not in outline.SHAPE_TAGS:
            return child
        contours = outline.contours(child.element, np.eye(3), canvas, TOLERANCE)
        path = "".join(_written(strayed(_subdivided(*contour)), contour.closed) for contour in contours)
        return child._replace(
            element=replace(child.element, tag="path", attributes=child.element.attributes | {"d": path})
        )

    return definitions, drawn._replace(children=tuple(map(redrawn, drawn.children))) if wobble else drawn


def _subdivided(points: Floats, closed: bool) -> Floats:
    """With its own corners, and with no two points further apart than STEP."""
    points = np.vstack([points, points[:1]]) if closed else points
    along = np.append(0, np.hypot(*np.diff(points, axis=0).T).cumsum())
    places = np.union1d(along, np.arange(0, along[-1], STEP))
    return np.column_stack([np.interp(places, along, axis) for axis in points.T])


def _written(points: Floats, closed: bool) -> str:
    return f"M{' '.join(map(str, points.round(2).ravel().tolist()))}{'Z' if closed else ''}"
