"""The drawings of connectors and angles, from where the things that they follow are seen."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from stickstage.formats.document.keys import lookup
from stickstage.formats.graphics import paths
from stickstage.formats.graphics.drawing import Drawing, bounds
from stickstage.formats.graphics.props.angles import Corner, angle_drawing
from stickstage.formats.graphics.props.connectors import Anchor, connector_drawing
from stickstage.formats.graphics.props.contents import graphic_of, text_of
from stickstage.formats.graphics.props.drawings import drawing_of
from stickstage.formats.graphics.props.parts import part_box
from stickstage.formats.text.fonts.typefaces import typeface_or_usual
from stickstage.kinematics.body.joint_angles import arms_of
from stickstage.protocol.columns import BODY, DEPTH, HEIGHT, YAW
from stickstage.protocol.easing import progress_of
from stickstage.protocol.records.skeletons import HEAD, Skeleton
from stickstage.protocol.scene.graphics import (
    AngleGraphic,
    ChartGraphic,
    ConnectorGraphic,
    End,
    FormulaGraphic,
    ShapeGraphic,
    TextGraphic,
)
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.values import Box, Point
from stickstage.services.renderer.flat.figures import head_boxes
from stickstage.services.renderer.flat.props.graphics import PlacedDrawing
from stickstage.services.renderer.flat.props.placements import opacities, placements
from stickstage.services.renderer.graphics.canvas import Placement
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View

FLESH, JOINT_RADIUS = 0.06, 0.015  # in heights: round an actor's joints as a whole, and round one of them
VALUE_ROOM_EM = 1.2  # beyond a bar's end, which a connector keeps clear of
SIDEWAYS, UPWARDS = 0.4, 0.4  # how much a straight limb's number keeps away from the body, and above it
DECIMALS = 6  # of a place, so that what has not moved is drawn from the cache


class _Seen(NamedTuple):
    """An end in pixels. `px_per_m` is None on the screen."""

    anchor: Anchor
    px_per_m: float | None
    presence: float = 1.0


def placed_follower(moment: Moment, view: View, row: int) -> PlacedDrawing | None:
    """None while anything that it follows is hidden or gone."""
    graphic, poses, rows = moment.props.records[row].graphic, moment.prop_poses, np.array([row])
    if isinstance(graphic, ConnectorGraphic):
        placed = _connector(moment, view, moment.props.names[row], graphic)
    else:
        assert isinstance(graphic, AngleGraphic)
        placed = _angle(moment, view, moment.props.names[row], graphic)
    if placed is None:
        return None
    entering, ((x, y), (across, up), _) = placements(moment, view, rows), placed.placement
    (slid_x, slid_y), (wider, taller) = entering.slid[0].tolist(), (poses.scale[row] * entering.swell[0]).tolist()
    placement = Placement((x + slid_x, y + slid_y), (across * wider, up * taller), float(poses.angle[row]))
    return PlacedDrawing(placed.drawing, placement, placed.opacity * float(opacities(poses[rows])[0]))


def _connector(moment: Moment, view: View, name: str, graphic: ConnectorGraphic) -> PlacedDrawing | None:
    first, last = _seen(moment, view, graphic.start), _seen(moment, view, graphic.end)
    if not (first and last):
        return None
    scales = [own.px_per_m for own in (first, last) if own.px_per_m]
    scale = sum(scales) / len(scales) if scales else view.short_side_px
    origin = paths.between(first.anchor.middle, last.anchor.middle, 0.5)
    start, end = (
        own._replace(middle=_local(own.middle, origin, scale), half=_local(own.half, (0, 0), scale))
        for own in (first.anchor, last.anchor)
    )
    text, font = (
        text_of(graphic.text, moment.changes.get(name)),
        typeface_or_usual(graphic.style.font, moment.props.assets),
    )
    drawing = connector_drawing(graphic, text, start, end, font)
    return PlacedDrawing(drawing, Placement(origin, (scale, scale)), min(first.presence, last.presence))


def _local(point_px: Point, origin_px: Point, scale: float) -> Point:
    return round((point_px[0] - origin_px[0]) / scale, DECIMALS), round((point_px[1] - origin_px[1]) / scale, DECIMALS)


def _seen(moment: Moment, view: View, end: End) -> _Seen | None:
    if not end.name:
        x, y = view.to_px(np.array(end.at)).tolist()
        return _Seen(Anchor((x, y)), view.px_per_m)
    if (row := moment.props.rows.get(end.name)) is not None:
        return _seen_prop(moment, view, row, end.part)
    row = moment.cast.rows.get(end.name)
    return None if row is None or row in moment.off_stage else _seen_actor(moment, view, row, end.part)


def _seen_prop(moment: Moment, view: View, row: int, part: str) -> _Seen | None:
    prop, poses, placed = moment.props.records[row], moment.prop_poses, placements(moment, view, np.array([row]))
    scale = float(placed.px_per_unit[0])
    across, up = (poses.scale[row] * scale * placed.swell[0]).tolist()
    name = moment.props.names[row]
    if not poses.presence[row] or not (box := _part(moment, name, prop, part) if part else _whole(moment, name, prop)):
        return None
    (left, bottom, right, top), (x, y), angle = box, placed.middle[0].tolist(), float(poses.angle[row])
    middle = Placement((x, y), (across, up), angle).to_px(((left + right) / 2, (bottom + top) / 2))
    is_round = prop.round or (isinstance(prop.graphic, ShapeGraphic) and prop.graphic.kind == "circle")
    anchor = Anchor(
        middle, (across * (right - left) / 2, up * (top - bottom) / 2), is_round, 0.0 if prop.round else angle
    )
    return _Seen(anchor, None if prop.screen else scale, float(poses.presence[row]))


def _whole(moment: Moment, name: str, prop: Prop) -> Box:
    """A text's box is only as large as its words, though the prop may have room for more."""
    if not isinstance(graphic := graphic_of(prop), TextGraphic | FormulaGraphic):
        return -prop.size[0] / 2, -prop.size[1] / 2, prop.size[0] / 2, prop.size[1] / 2
    change = moment.changes.get(name)
    if change is None:
        return _bounds(drawing_of(graphic, None, 0, moment.props.assets))
    old, new = (_bounds(drawing_of(graphic, change, tick, moment.props.assets)) for tick in (change.tick, math.inf))
    share = progress_of("smooth", change.share_at(moment.tick))
    return (*paths.between(old[:2], new[:2], share), *paths.between(old[2:], new[2:], share))


@lru_cache(maxsize=1024)
def _bounds(drawing: Drawing) -> Box:
    return bounds(drawing.marks)


def _part(moment: Moment, name: str, prop: Prop, part: str) -> Box | None:
    """Of a bar, it is only the top, with the value over that."""
    assert prop.graphic is not None  # nothing else has parts
    box = part_box(prop.graphic, part, moment.changes.get(name), moment.tick, moment.props.assets)
    if not (box and isinstance(prop.graphic, ChartGraphic) and prop.graphic.kind == "bar"):
        return box
    (left, bottom, right, top), room = box, VALUE_ROOM_EM * prop.graphic.style.font_size
    return left, max(bottom, top - room), right, top + room * prop.graphic.values


def _seen_actor(moment: Moment, view: View, row: int, written: str) -> _Seen | None:
    skeleton, seen = _skeleton(moment, row), view.at_depth(moment[DEPTH][row])
    joints, height_px = seen.to_px(moment[BODY][row, : len(skeleton.joints), :2]), moment[HEIGHT][row] * seen.px_per_m
    joint = lookup(written, skeleton.joints)
    if written and joint is None:  # since it was given another figure
        return None
    if joint == HEAD:
        low, high = head_boxes(moment, view)[row]
    elif joint:
        low, high = joints[list(skeleton.joints).index(joint)] + np.array([[-1], [1]]) * JOINT_RADIUS * height_px
    else:
        low, high = joints.min(axis=0) - FLESH * height_px, joints.max(axis=0) + FLESH * height_px
    (x, y), (across, up) = ((low + high) / 2).tolist(), ((high - low) / 2).tolist()
    return _Seen(Anchor((x, y), (across, up), is_round=bool(joint)), seen.px_per_m)


def _angle(moment: Moment, view: View, name: str, graphic: AngleGraphic) -> PlacedDrawing | None:
    row = moment.cast.rows.get(graphic.joint.name)
    if row is None or row in moment.off_stage:
        return None
    skeleton = _skeleton(moment, row)
    joint = lookup(graphic.joint.part, skeleton.joints)
    if not (joint and (arms := arms_of(skeleton, joint))):
        return None
    body, names = moment[BODY][row], list(skeleton.joints)
    at = body[names.index(joint)]
    one, other = (body[names.index(own)] - at for own in arms)
    degrees = math.degrees(math.atan2(float(np.linalg.norm(np.cross(one, other))), float(one @ other)))
    yaw, bends_ahead = float(moment[YAW][row]), "knee" in joint
    aside = math.copysign(SIDEWAYS * abs(math.cos(yaw)), at[0] - body[0, 0])
    outward = (math.sin(yaw) if bends_ahead else -math.sin(yaw)) + aside, UPWARDS
    corner = Corner((0.0, 0.0), ((one[0], one[1]), (other[0], other[1])), degrees, outward)
    text, font = (
        text_of(graphic.text, moment.changes.get(name)),
        typeface_or_usual(graphic.style.font, moment.props.assets),
    )
    seen = view.at_depth(moment[DEPTH][row])
    x, y = seen.to_px(at[:2]).tolist()
    return PlacedDrawing(
        angle_drawing(graphic, text, corner, font), Placement((x, y), (seen.px_per_m, seen.px_per_m)), 1.0
    )


def _skeleton(moment: Moment, row: int) -> Skeleton:
    return moment.cast.skeletons[moment.cast.actors[row].figure]
