"""Draws effects over those who are at their depth, and under whatever is nearer."""

from collections.abc import Iterator

import numpy as np

from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.columns import DEPTH
from stickstage.protocol.records.effects import ImpactKind
from stickstage.services.renderer.flat.effects.dust import dust
from stickstage.services.renderer.flat.effects.smears import smear
from stickstage.services.renderer.flat.effects.sparks import spark
from stickstage.services.renderer.flat.streams import stream
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.gl.palette import Palette
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View

SLAB_M = 0.3  # depths are rounded to this, and an effect also goes over what is this much nearer
REACH = 0.8  # in heights: no impact is seen further from its place


def slabs(moment: Moment, view: View, palette: Palette, rows: Ints, props: Ints) -> Iterator[tuple[Ints, Ints, Floats]]:
    """Splits the actors and the props from the deepest to the nearest, each lot with the mesh that goes over it."""
    meshes: dict[int, list[Floats]] = {}
    for depth, shapes in _effects(moment, view, palette):
        meshes.setdefault(round(depth / SLAB_M), []).append(shapes)
    for slab in sorted(meshes, reverse=True):
        front, holders = (slab - 1) * SLAB_M, moment.prop_poses.holder[props].astype(np.intp)
        depths = np.where(holders >= 0, moment[DEPTH][holders], moment.prop_poses.depth[props])
        rows_behind, props_behind = moment[DEPTH][rows] > front, depths > front
        yield rows[rows_behind], props[props_behind], mesh.join(meshes[slab])
        rows, props = rows[~rows_behind], props[~props_behind]
    yield rows, props, mesh.join([])


def _effects(moment: Moment, view: View, palette: Palette) -> Iterator[tuple[float, Floats]]:
    """The depth and the mesh of each that can be seen, with the sparks last."""
    for pour in moment.pours:
        yield pour.depth, stream(pour, moment.tick, moment.terrain, view.at_depth(pour.depth))
    for own in sorted(moment.smears, key=lambda own: (own.actor, own.tick, own.path[-1, 1, 0])):
        depth = float(moment[DEPTH][moment.cast.rows[own.actor]])
        yield depth, smear(own, moment, view.at_depth(depth), palette)
    for impact in sorted(moment.impacts, key=lambda own: (own.kind is not ImpactKind.LANDING, own.tick, own.at)):
        age, seen = (moment.tick - impact.tick) / impact.ticks, view.at_depth(impact.depth)
        place, reach = np.array(impact.at), REACH * impact.height
        if 0 <= age < 1 and seen.sees(place - reach, place + reach):
            is_dust = impact.kind is ImpactKind.LANDING
            yield (
                impact.depth,
                dust(impact, age, moment.terrain, seen, palette) if is_dust else spark(impact, age, seen),
            )
