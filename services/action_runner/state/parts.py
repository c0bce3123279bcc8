"""Targets that are parts of props, such as sales.March or tips.2."""

import math
from typing import NamedTuple

from stickstage.formats.graphics.props.parts import part_box, part_names
from stickstage.formats.scene.graphics.ends import part_named, split_name
from stickstage.protocol.records.acting import Pose
from stickstage.protocol.records.graphics import CHANGES
from stickstage.protocol.scene.graphics import PART_SEPARATOR, ChartGraphic, ListGraphic
from stickstage.protocol.scene.values import Point
from stickstage.protocol.tables import ASSETS, PROPS
from stickstage.protocol.world import World


class Part(NamedTuple):
    prop: str
    name: str


def part_of(world: World, name: str) -> Part | None:
    """The part that a target's exact name stands for. An actor or a prop of that very name comes first."""
    props = world.records(PROPS)
    if PART_SEPARATOR not in name or name in props or name in world.rows:
        return None
    return Part(*found) if (found := split_name(name, props)) and found[1] else None


def any_have_parts(world: World) -> bool:
    return world.derived(_any_have_parts, PROPS)


def exact_name(world: World, written: str) -> str | None:
    """For a part as it was written, or None for any other name. Raises InputError if its prop has no such part."""
    if not (part := part_of(world, written)):
        return None
    return f"{part.prop}{PART_SEPARATOR}{part_named(part.name, part.prop, names_of(world, part.prop))}"


def names_of(world: World, prop: str) -> list[str]:
    """Those of the parts that a prop has now, or that its script will give it."""
    return part_names(world.records(PROPS)[prop].graphic, world.records(CHANGES).get(prop))


def placed(world: World, part: Part, pose: Pose, size: Point) -> tuple[Point, Point]:
    """Its middle and its size, for a prop that has that pose and size. Until a chart has it, it is the whole chart."""
    graphic, change = world.records(PROPS)[part.prop].graphic, world.records(CHANGES).get(part.prop)
    box = graphic and part_box(graphic, part.name, change, world.tick, world.records(ASSETS))
    if not (graphic and box):
        return pose[:2], size
    across, up = size[0] / graphic.size[0], size[1] / graphic.size[1]
    x, y, cos, sin = across * (box[0] + box[2]) / 2, up * (box[1] + box[3]) / 2, math.cos(pose[2]), math.sin(pose[2])
    middle = pose[0] + cos * x - sin * y, pose[1] + sin * x + cos * y
    return middle, (across * (box[2] - box[0]), up * (box[3] - box[1]))


def _any_have_parts(world: World) -> bool:
    return any(isinstance(prop.graphic, ChartGraphic | ListGraphic) for prop in world.records(PROPS).values())
