"""The springs of all actors, from one tick to the next."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.compiling.records import Many, blanks, rows
from stickstage.kinematics.solver.rotations import Quat
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import BODY, HEIGHT, PER_JOINT, ROOT, ROTATIONS, Column
from stickstage.protocol.figure import SWING, Figure
from stickstage.protocol.records.skeletons import SKELETONS
from stickstage.protocol.tables import CAST, FIGURES
from stickstage.protocol.world import World
from stickstage.services.rig.springs.swinging import Bead, Outfit, Wearers, swing_all

BEADS = Column("beads", (PER_JOINT, Bead.width))  # in the order of SWING
READS = (HEIGHT,)
WRITES = (BEADS, SWING)


class _Outfits(NamedTuple):
    all: Many[Outfit]
    of_actors: Floats
    most_points: int


def swing_springs(world: World, columns: Mapping[Column, Floats]) -> dict[Column, Floats]:
    """`columns` are those that have just been solved. A stage without springs has nothing to write."""
    outfits = world.derived(_read_outfits, CAST)
    if not outfits.most_points:
        return {}
    before = world[BEADS][:, : outfits.most_points]
    beads, swings = (np.zeros((len(world), outfits.most_points, width)) for width in (Bead.width, 3))
    beads[:, : before.shape[1]] = before
    wearers = Wearers(
        outfits=rows(outfits.of_actors, float),
        heights=rows(world[HEIGHT][:, None].copy(), float),
        grounds=rows(world[ROOT][:, 1:].copy(), float),
        positions=rows(columns[BODY], Many[Vec3]),
        rotations=rows(columns[ROTATIONS], Many[Quat]),
        beads=rows(beads, Many[Bead]),
        swings=rows(swings, Many[Vec3]),
    )
    swing_all(wearers, outfits.all, float(world.seconds))
    return {BEADS: beads, SWING: swings}


def dress(outfit: Outfit, figure: Figure, layout: Layout) -> None:
    """Fills in a blank outfit."""
    outfit.count, outfit.legs[0], outfit.legs[1] = len(figure.springs), *layout.legs
    outfit.hip = layout.spine[0]
    for index, drawn in enumerate(figure.springs):
        spring, points = outfit.springs[index], drawn.rest + figure.rest[drawn.origin]
        spring.bone, spring.count, spring.stiffness = drawn.bone, len(points), drawn.stiffness
        spring.wraps = drawn.wraps and drawn.host == "torso"
        spring.lies_on_back = drawn.is_cape
        for point, at in enumerate(points):
            spring.points[point] = Vec3(*(at - figure.rest[drawn.bone]))
            spring.below_hip[point] = figure.rest[layout.spine[0], 1] - at[1]


def _read_outfits(world: World) -> _Outfits:
    figures, skeletons, cast = world.records(FIGURES), world.records(SKELETONS), world.records(CAST)
    outfits, numbers = blanks(Outfit, len(figures)), {name: number for number, name in enumerate(figures)}
    for number, figure in enumerate(figures.values()):
        if figure.springs:
            dress(outfits[number], figure, Layout(skeletons[figure.skeleton]))
    points = max((sum(len(spring.rest) for spring in figure.springs) for figure in figures.values()), default=0)
    return _Outfits(outfits, np.array([[numbers[cast[name].figure]] for name in world.names], float), points)
