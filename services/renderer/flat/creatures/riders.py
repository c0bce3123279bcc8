"""Puts a rider's parts among those of the creature that it sits on, so that it has a leg on either side."""

from typing import NamedTuple

import numpy as np

from stickstage.protocol.codec import Floats, Ints
from stickstage.services.renderer.state import slots
from stickstage.services.renderer.state.moment import Moment

FAR_SIDE = 100.0  # by which the ranks of a leg that is behind the creature are lowered
NEAR_LEG = -0.49  # a leg whose side is no further from the viewer than this is in front of it
SPREAD = 0.1  # of a rank among the creature's lumps, which all of a rider's take up
LEG_SLOTS = np.array([range(len(slots.NAMES))[run][slots.LEGS] for run in (slots.UPPERS, slots.LOWERS, slots.ENDS)])


class Layers(NamedTuple):
    """By actor: ranks among a creature's lumps, for what is drawn between them."""

    bite: Floats  # of a prop in its mouth
    far_side: Floats  # of a rider's far leg
    seat: Floats  # and of the rest of the rider


def lower_far_legs(moment: Moment, rows: Ints, ranks: Floats, far: Floats) -> None:
    """Marks each rider's far leg in `ranks`, which is by actor and slot. From the front or behind, both are far."""
    for place in np.flatnonzero(np.isin(rows, list(moment.astride))).tolist():
        ranks[place, LEG_SLOTS] -= FAR_SIDE * (far[place, slots.LEGS] > NEAR_LEG)


def seated(moment: Moment, rows: Ints, layers: Layers, actors: Ints, ranks: Floats) -> tuple[Ints, Floats]:
    """The actors and ranks of some runs or props, with a rider's made its creature's. Actors are places in `rows`."""
    places, actors, ranks = {row: place for place, row in enumerate(rows.tolist())}, actors.copy(), ranks.copy()
    for rider, creature in moment.astride.items():
        if rider in places and (mount := places.get(creature)) is not None:
            own = actors == places[rider]
            layer = np.where(ranks[own] < -FAR_SIDE / 2, layers.far_side[mount], layers.seat[mount])
            actors[own], ranks[own] = mount, layer + SPREAD * np.arctan(ranks[own])
    return actors, ranks
