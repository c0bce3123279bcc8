"""What is drawn of the actors and changes only with the cast: figures, colours and labels, as arrays by row."""

from dataclasses import dataclass

import numpy as np

from stickstage.kinematics.body.layout import Layout
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.protocol.figure import Figure
from stickstage.protocol.records.bodies import SKINS, Skin, skin_key
from stickstage.protocol.records.landmarks import LANDMARKS, Landmarks
from stickstage.protocol.records.skeletons import SKELETONS, Skeleton
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.tables import CAST, FIGURES
from stickstage.protocol.world import World
from stickstage.services.renderer.state.creatures.model import CreatureModel
from stickstage.services.renderer.state.figure_meshes import UNSET, FigureMeshes
from stickstage.services.renderer.state.memo import LastResult


class Worn:
    """The figures in use, made ready to draw. They are numbered with the people first."""

    def __init__(self, source: tuple[dict[str, Figure], dict[str, Skeleton]]) -> None:
        figures, skeletons = source
        names = sorted(figures, key=lambda name: figures[name].creature is not None)
        self.numbers = {name: number for number, name in enumerate(names)}
        people = [figure for figure in figures.values() if figure.creature is None]
        self.people, self.people_count = FigureMeshes((people, skeletons)), len(people)
        layouts = [Layout(skeletons[figures[name].skeleton]) for name in names]
        looks = zip((figures[name].creature for name in names), layouts, strict=True)
        self.skeletons = {name: layout.skeleton for name, layout in zip(names, layouts, strict=True)}
        self.creatures = [CreatureModel(own, layout) for own, layout in looks if own]
        self.reach = np.array([*self.people.reach, *(model.reach for model in self.creatures)])
        self.parents = np.full((len(names), max((len(layout.parents) for layout in layouts), default=0)), -1)
        for parents, layout in zip(self.parents, layouts, strict=True):
            parents[: len(layout.parents)] = layout.parents


_worn = LastResult(Worn)


@dataclass(frozen=True, eq=False)
class Cast:
    actors: list[Actor]  # by row, with all their keys
    figures: FigureMeshes
    rows: dict[str, int]
    figure: Ints  # each person's index in `figures`, and -1 for a creature
    creatures: list[CreatureModel]
    creature: Ints  # likewise, the other way round
    reach: Floats  # in its heights: how far from the joints of its side view anything of an actor may be drawn
    parents: Ints  # (actor, joint): the row of each one's parent in BODY, padded with -1
    skeletons: dict[str, Skeleton]  # by Actor.figure
    color: Floats  # NaN where the actor has none
    dead: Mask
    labelled: Ints  # rows
    skins: dict[int, Skin]  # by row, for those who have a body
    landmarks: dict[int, Landmarks]


def cast_of(world: World) -> Cast:
    return world.derived(_read_cast, CAST, FIGURES, SKELETONS, SKINS, LANDMARKS)


def _read_cast(world: World) -> Cast:
    worn = world.derived(_read_figures, FIGURES, SKELETONS)
    records, skins, marks = world.records(CAST), world.records(SKINS), world.records(LANDMARKS)
    actors = [records[name] for name in world.names]
    numbers = np.array([worn.numbers[actor.figure] for actor in actors], np.intp)
    is_person = numbers < worn.people_count
    return Cast(
        actors=actors,
        figures=worn.people,
        rows=world.rows,
        figure=np.where(is_person, numbers, -1),
        creatures=worn.creatures,
        creature=np.where(is_person, -1, numbers - worn.people_count),
        reach=worn.reach[numbers],
        parents=worn.parents[numbers],
        skeletons=worn.skeletons,
        color=np.array([actor.tint or actor.color or UNSET for actor in actors]).reshape(-1, 4),
        dead=np.array([actor.dead for actor in actors], bool),
        labelled=np.flatnonzero([bool(actor.label.strip()) for actor in actors]),
        skins={row: skins[key] for row, actor in enumerate(actors) if skins and (key := skin_key(actor)) in skins},
        landmarks={row: marks[actor.figure] for row, actor in enumerate(actors) if actor.figure in marks},
    )


def _read_figures(world: World) -> Worn:
    return _worn((dict(world.records(FIGURES)), dict(world.records(SKELETONS))))
