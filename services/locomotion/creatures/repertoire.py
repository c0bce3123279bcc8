"""The library's gaits and moods, as records for compiled code."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from stickstage.formats.figure.gaits import HOPS_BELOW_M, gaits_of
from stickstage.kinematics.compiling.records import Many, blanks, rows
from stickstage.kinematics.creature.herd import Herd
from stickstage.library import catalog
from stickstage.protocol.columns import Mood
from stickstage.protocol.records.gaits import Gait
from stickstage.services.locomotion.creatures.state import Manner, Repertoire

_SHARES = ("tail", "crouch")  # the fields of a Manner that are not angles


class Library(NamedTuple):
    """`of_members` says which of the `repertoires` is each one's, by its row. `manners` is by Mood."""

    repertoires: Many[Repertoire]
    of_members: Many[float]
    manners: Many[Manner]


def library_for(herd: Herd, actors: int) -> Library:
    """Those of one skeleton share a repertoire, unless only some of them are small enough to hop."""
    indices, tables, of_members = dict[tuple[int, bool], int](), list[list[Gait]](), np.zeros((actors, 1))
    for member in map(herd.members.__getitem__, range(len(herd.members))):
        of_members[member.row] = indices.setdefault((member.kind, member.size.leg < HOPS_BELOW_M), len(indices))
        if len(indices) > len(tables):
            tables.append(gaits_of(herd.layouts[member.kind].skeleton, member.size.leg))
    repertoires = blanks(Repertoire, len(tables))
    for index, gaits in enumerate(tables):
        _fill(repertoires[index], gaits)
    return Library(repertoires, rows(of_members, float), _manners())


def _fill(repertoire: Repertoire, gaits: list[Gait]) -> None:
    repertoire.count = len(gaits)
    for index, gait in enumerate(gaits):
        row, form = repertoire.gaits[index], repertoire.gaits[index].form
        row.froude, row.runs, form.most_duty, form.least_duty = gait.froude, gait.runs, max(gait.duty), min(gait.duty)
        form.stride, form.sweep, form.lift, form.stream = gait.stride, gait.sweep, gait.lift, gait.stream
        form.bounce, form.crouch = gait.bounce, gait.crouch
        form.flex, form.neck, form.nod = map(math.radians, (gait.flex, gait.neck, gait.nod))
        for leg, falls_at in enumerate(gait.footfalls):
            row.footfalls[leg] = falls_at


@cache
def _manners() -> Many[Manner]:
    manners = blanks(Manner, len(Mood))
    for mood, entry in catalog.table("gaits", "moods").items():
        for name, value in entry.items():
            setattr(manners[Mood[mood.upper()]], name, value if name in _SHARES else math.radians(value))
    return manners
