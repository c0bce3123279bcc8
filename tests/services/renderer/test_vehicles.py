"""How a prop that has been ridden is drawn."""

import math
from dataclasses import replace

import numpy as np
import pytest
from tableau import BLUE, Tableau

from stickstage.formats.scene.props.prop_types import drawing, prop_type
from stickstage.formats.scene.props.rideables import rideable
from stickstage.protocol.records.vehicles import Cover, Vehicle
from stickstage.protocol.scene.props import Prop
from stickstage.services.renderer.flat.picture import Picture

SIZE, CENTRE = (420, 200), (0.0, 0.8)
PEDAL, REFLECTOR, PAINT = (226, 133, 63), (245, 184, 61), (226, 85, 63)


def draw(kind, stage=None, **state):
    """One that stands at x = 0 and faces right, unless its `state` says otherwise."""
    usual, stage = prop_type(kind), stage or Tableau(SIZE, CENTRE)
    stage.add_prop(kind, (0, usual.size[1] / 2), usual.size)
    offers = rideable(drawing("props", kind), usual.size)
    stage.props["thing"] = Prop(kind=kind, at=(0, 0), size=usual.size, color=usual.color, rideable=offers)
    vehicle = Vehicle(**{"serial": 0, "base": (0, 0, 0), "yaw": math.pi / 2} | state)
    return Picture(SIZE, keep_alpha=True).draw(replace(stage.moment(), vehicles={0: vehicle})).astype(int)[..., :3]


def has(pixels, color, x, y):
    return np.abs(pixels[Tableau(SIZE, CENTRE).pixel(x, y)] - color).max() < 40


@pytest.mark.parametrize("way", [1, -1])
def test_wheels_and_pedals_turn_forwards(way):
    at_rest = draw("bicycle", yaw=way * math.pi / 2)
    rolled = draw("bicycle", yaw=way * math.pi / 2, rolled=0.33 * math.pi / 2, crank=math.pi / 2)
    assert has(at_rest, REFLECTOR, way * 0.53, 0.12)
    assert has(rolled, REFLECTOR, way * 0.32, 0.33)
    assert has(at_rest, PEDAL, way * 0.09, 0.28)
    assert has(rolled, PEDAL, way * -0.06, 0.12)
    assert not has(rolled, PEDAL, way * 0.09, 0.28)


def test_a_driver_is_seen_through_the_window_and_the_open_door_only():
    def with_driver(**state):
        return draw("car", Tableau(SIZE, CENTRE).add(at=(-0.2, 0.2), color=BLUE), rider="ann", seated=1, **state)

    head, trunk, blue = (-0.2, 1.15), (-0.2, 0.75), (0, 0, 255)
    shut, ajar = with_driver(cover=Cover.NEAR_SIDE), with_driver(cover=Cover.NEAR_SIDE, door=1.1)
    assert has(shut, blue, *head)
    assert has(shut, PAINT, *trunk)
    assert has(ajar, blue, *trunk)


def test_a_car_is_solid_and_as_wide_as_it_is_from_its_end():
    pixels = draw("car", yaw=0.0)
    assert all(has(pixels, PAINT, x, y) for x in np.linspace(-0.6, 0.6, 61) for y in (0.41, 0.72, 1.36))
    assert not has(pixels, PAINT, 1.0, 0.6)
