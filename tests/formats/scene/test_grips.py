import pytest

from stickstage.formats.scene.reading import read_scene
from stickstage.protocol.errors import InputError


def held(box="0 0 100 100", attributes="", **keys):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" {attributes}/>'
    scene = {"actors": {"ann": {}}, "props": {"it": {"type": "own.svg", **keys}}}
    prop = read_scene(scene, {"own.svg": svg.encode()}).props["it"]
    return prop.carry, pytest.approx((*prop.grip, prop.span, prop.handle))


def test_a_picture_is_held_as_suits_its_size():
    assert held(size=0.3) == ("upright", (0, -0.09, 0, 0))
    assert held(size=0.6) == ("hugged", (0, 0, 0.6, 0))
    assert held("0 0 10 100") == ("wielded", (0, -0.37, 0, -30))
    assert held("0 0 10 100", size=2)[0] == "upright"


def test_a_drawing_says_how_it_is_held_and_a_scene_overrules_it():
    drawn = 'data-carry="Wielded" data-grip="20, 100" data-handle="45"'
    assert held("10,20,100,100", drawn) == ("wielded", (-0.4, -0.3, 0, 45))
    assert held("10 20 100 100", drawn, grip=[0.5, 0], handle=0) == ("wielded", (0, -0.5, 0, 0))
    assert held("10 20 100 100", drawn, carry="hanging") == ("hanging", (0, 0.48, 0, 90))
    assert held(attributes='data-grip="10 70" data-second-grip="70 70"') == ("hugged", (-0.1, -0.2, 0.6, 0))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"attributes": 'data-grip="10"'}, "own.svg: data-grip must be an x and a y"),
        ({"attributes": 'data-handle="nan"'}, "own.svg: data-handle must be an angle"),
        ({"attributes": 'data-carry="weilded"'}, 'data-carry "weilded".*wielded'),
        ({"carry": "hanging", "second_grip": [1, 0.5]}, "props.it.second_grip: .* hugged"),
        ({"hand": "left"}, "props.it.hand: say whose hand"),
    ],
)
def test_a_grip_that_cannot_be_used_is_an_error(keys, message):
    with pytest.raises(InputError, match=message):
        held(**keys)


def test_one_hand_holds_one_prop():
    cup = {"type": "cup", "held_by": "ann", "hand": "left"}
    with pytest.raises(InputError, match=r"props.b.hand: ann's left hand already holds a"):
        read_scene({"actors": {"ann": {}}, "props": {"a": cup, "b": cup}})
