"""What a drawing says of how it is ridden."""

import pytest

from stickstage.formats.picture.reading import read_picture
from stickstage.formats.scene.props.prop_types import drawing
from stickstage.formats.scene.props.rideables import rideable, size_for
from stickstage.protocol.errors import InputError

LEAST = {"ride": "astride", "saddle": "50 0", "footrests": "150 75 20"}


def picture(content="", **data):
    written = " ".join(f'data-{name}="{value}"' for name, value in data.items())
    return read_picture(f'<svg viewBox="0 0 200 100" {written}>{content}</svg>'.encode(), "own.svg")


def test_its_points_are_in_metres_from_the_middle_at_any_size():
    offers = rideable(picture(**LEAST, wheels="160 80 20, 40 80 20", crank="10"), (4, 2))
    assert (offers.saddle, offers.settings) == ((-1, 1), ((-1, 1), (-1, 1)))
    assert (offers.footrests.at, offers.footrests.apart, offers.crank) == ((1, -0.5), 0.4, 0.2)
    assert [(*wheel.at, wheel.radius) for wheel in offers.wheels] == [(-1.2, -0.6, 0.4), (1.2, -0.6, 0.4)]
    assert rideable(picture(saddle="50 0"), (4, 2)) is None


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"ride": "astrid"}, "astride"),
        ({"saddle": ""}, "needs data-saddle"),
        ({"footrests": "1 2"}, "data-footrests must be an x, a y and how far apart"),
        ({"wheels": "1 2 3 4"}, "data-wheels must be the x, y and radius"),
        ({"wheels": "1 2 0"}, "radius in data-wheels must be above 0"),
        ({"speed": "99"}, "over the limit of 30 m/s"),
        ({"width": "-1"}, "data-width must be above 0"),
        ({"riders": "190 150"}, "data-riders must be the least and the greatest"),
        ({"content": '<g data-part="end" data-end="x"/>'}, "data-end must be"),
    ],
)
def test_a_wrong_attribute_is_named(data, cause):
    with pytest.raises(InputError, match=cause):
        rideable(picture(**LEAST | data), (2, 1))


def test_it_is_resized_only_for_a_rider_whom_it_does_not_suit():
    car, usual = drawing("props", "car"), (3.8, 1.4)
    assert size_for(car, usual, 1.5) == size_for(car, usual, 1.8) == usual
    assert size_for(car, usual, 0.7) == pytest.approx((1.9, 0.7))
    assert size_for(picture(**LEAST), (1, 0.5), 3) == (1, 0.5)
