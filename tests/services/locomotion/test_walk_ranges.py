"""The default walk of every grown figure, against the ranges of measured walks."""

import gait_measures
import numpy as np
import pytest
from lone_actor import LoneActor
from public_data import public_file

from stickstage.library import catalog

GROWN = [name for name in catalog.names("figures") if name != "child"]


@pytest.fixture(scope="module", params=GROWN)
def walk(request):
    actor = LoneActor(figure=request.param)
    actor.send(9)
    return actor.play(330)


def test_it_is_inside_every_range(walk):
    assert gait_measures.outside(gait_measures.measure(walk, 1.8)) == {}


def test_its_joints_follow_the_curves_of_a_measured_walk(walk):
    curves = np.loadtxt(public_file("winter_walk.csv"), delimiter=",", skiprows=1)
    assert gait_measures.outside(gait_measures.measure(walk, 1.8, curves)) == {}
