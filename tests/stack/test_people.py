"""Kits' figures on the stage."""

import colorsys
import json
import warnings

import numpy as np
import pytest
from PIL import Image

from stickstage.clients.python.films import render_on
from stickstage.clients.python.stack.warm import WarmStack
from stickstage.protocol.errors import InputError, StageWarning

PX_PER_M, GROUND_ROW = 80, 192


@pytest.fixture(scope="module")
def stack(human):
    with WarmStack() as stack:
        yield stack


@pytest.fixture
def draw(stack, tmp_path):
    def draw(at=0, *, script=None, **actors):
        scene = {"size": [240, 240], "background": "transparent", "camera": {"fixed": [-1.5, 1.5]}, "duration": 9}
        render_on(stack.playing(scene | {"actors": actors, "script": script}), tmp_path / "a.png", at=at)
        with Image.open(tmp_path / "a.png") as picture:
            return np.array(picture).astype(int)

    return draw


def extent(pixels):
    """Left, right and top, in metres from the middle and from the lowest row."""
    rows, columns = np.nonzero(pixels[..., 3] > 200)
    return (columns.min() - 120) / PX_PER_M, (columns.max() - 119) / PX_PER_M, (np.ptp(rows) + 1) / PX_PER_M


@pytest.mark.parametrize("height", [1.2, 2])
def test_a_figure_is_as_tall_as_its_actor(draw, height):
    assert extent(draw(a={"figure": "human/01", "height": height, "hair": "none"}))[2] == pytest.approx(
        height, abs=0.06
    )


@pytest.mark.rotating
def test_it_walks_falls_and_gets_up_by_the_rules(play, human):
    take = play({"actors": {"a": {"figure": "human/02", "do": [{"walk_to": 1.5}, {"ragdoll": {"push": [3, 1]}}]}}})
    assert (take.faults, take.warnings) == ([], [])
    assert take["a"].spells("state") == ["animated", "ragdoll", "recovering", "animated"]


@pytest.mark.parametrize("scenery", [False, True])
def test_its_jaw_moves_when_it_speaks(stack, tmp_path, scenery):
    def dark(do):
        actor = {"figure": "human/07", "facing": "forward", "scenery": scenery, "do": do}
        scene = {"size": [500, 500], "bubbles": False, "background": "white", "actors": {"a": actor}}
        render_on(stack.playing(scene | {"script": [{"camera": {"close_up": "a"}}]}), tmp_path / "a.png", at=0.1)
        with Image.open(tmp_path / "a.png") as picture:
            red, green, _ = np.moveaxis(np.array(picture.convert("RGB")).astype(int)[:300, 235:265], -1, 0)
        return ((red < 110) & (red > 2 * green)).sum()

    assert dark({"speak": {"text": "Ah ah ah ah ah", "duration": 1}}) > dark({"wait": 1}) + 4


@pytest.mark.parametrize("figure", ["human/03", "orc/01"])
@pytest.mark.parametrize("facing", ["left", "right"])
def test_the_dead_lie_with_their_middle_over_their_place(draw, figure, facing):
    with warnings.catch_warnings(action="ignore", category=StageWarning):
        first, later = (draw(at, a={"figure": figure, "at": 0.3, "dead": True, "facing": facing}) for at in (0, 0.7))
    left, right, top = extent(first)
    assert ((left + right) / 2, right - left) == (pytest.approx(0.3, abs=0.08), pytest.approx(1.85, abs=0.15))
    assert top < 0.5
    assert np.abs(first - later).mean() < 0.1


def test_scenery_idles_from_its_first_frame_and_is_not_hit(draw, play):
    first, later = (draw(at, a={"figure": "human", "facing": "forward", "scenery": True}) for at in (0, 1))
    assert extent(first)[1] < 0.38  # and so not with its arms out, as it is bound
    assert not np.array_equal(first, later)
    ball = {"type": "ball", "at": [-1, 1], "loose": True, "velocity": [9, 1]}
    hits = [play({"duration": 0.5, "actors": {"a": {"scenery": own}}, "props": {"b": ball}}) for own in (False, True)]
    assert [bool(take.events("collided")) for take in hits] == [True, False]


def test_a_missing_kit_is_a_stand_in_with_one_warning_and_the_same_tint(draw):
    actors = {name: {"at": at, "tint": "violet"} for name, at in (("a", -0.5), ("b", 0.5))}
    with pytest.warns(StageWarning, match="stickstage kit install") as caught:
        pixels = draw(**{name: own | {"figure": "orc/02"} for name, own in actors.items()})
    assert len(caught) == 1
    assert np.array_equal(pixels, draw(**{name: {"at": own["at"], "color": "violet"} for name, own in actors.items()}))


def test_violet_on_dark_skin_is_violet(draw):
    plain, tinted = (draw(a={"figure": "human/03", "facing": "forward", "tint": tint}) for tint in (None, "violet"))
    skin = tinted[np.abs(plain - tinted).sum(axis=2) > 90][:, :3]
    assert 360 * colorsys.rgb_to_hsv(*skin.mean(axis=0))[0] == pytest.approx(300, abs=20)


def test_hair_and_clothes_are_chosen_by_name(draw):
    outfits = [{}, {"hair": "Long"}, {"wear": "Lab Coat"}, {"wear": ["armor"]}, {"wear": "none"}, {"color": "red"}]
    assert len({draw(a={"figure": "human"} | outfit).tobytes() for outfit in outfits}) == len(outfits)
    with pytest.raises(InputError, match=r'actors\.a\.wear: unknown garment "shrit"; did you mean "shirt"'):
        draw(a={"figure": "human", "wear": "shrit"})


def test_flat_and_solid_figures_share_one_draw_order(draw):
    flat, solid = {"at": 0, "color": "#f0f"}, {"at": 0, "figure": "human"}
    behind, before = (
        (own[..., :3] == (255, 0, 255)).all(axis=2).sum() for own in (draw(a=flat, b=solid), draw(a=solid, b=flat))
    )
    assert before > 1.5 * behind


def test_search_crouches_and_takes_the_items_once(play):
    actors = {"body": {"at": 1, "dead": True, "items": ["key", 12]}, "ann": {"at": -1, "do": [{"search": "body"}] * 2}}
    take = play({"actors": actors})
    assert (take.faults, take.warnings) == ([], [])
    assert [event["items"] for event in take.events("searched", actor="ann", other="body")] == [["key", "12"], []]
    assert take["ann"].hip[take.ticks("searched")[0], 1] < 0.6


def test_only_one_who_is_down_can_be_searched(play):
    bob = {"at": 1, "items": "coin"}
    script = [
        {"ann": {"search": "bob"}},
        {"bob": {"ragdoll": {"stay": True}}, "ann": [{"wait": 0.1}, {"search": "bob"}]},
    ]
    take = play({"actors": {"ann": {"at": -1}, "bob": bob}, "script": script})
    assert len(take.events("action_failed", reason="not_down")) == 1
    assert [event["items"] for event in take.events("searched")] == [["coin"]]


def test_the_dead_cannot_act(play):
    with pytest.raises(InputError, match=r"script\[0\].a: a is dead"):
        play({"actors": {"a": {"dead": True}}, "script": [{"a": "wave"}]})


def test_an_actor_may_have_a_file_of_its_own(play, tmp_path):
    (tmp_path / "people").mkdir()
    (tmp_path / "people/up.yaml").write_text("keys: [{time: 0, left_hand: [0, 1]}, {time: 0.5, like: 0}]")
    (tmp_path / "people/guard.json").write_text(json.dumps({"at": 3, "do": {"play": "up.yaml"}}))
    (tmp_path / "a.yaml").write_text("actors: {guard: people/guard.json}")
    take = play(tmp_path / "a.yaml")
    assert (take["guard"].root[0, 0], take.story("guard")) == (3, ["play started", "play done"])
    (tmp_path / "people/guard.json").write_text('{\n"at": 3,\n"hieght": 2}')
    with pytest.raises(InputError, match=r'guard\.json:3: .*did you mean "height"'):
        play(tmp_path / "a.yaml")
