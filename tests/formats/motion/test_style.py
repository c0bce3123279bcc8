import pytest

from stickstage.formats.motion.style import built_in_style, find_style
from stickstage.library import catalog
from stickstage.protocol.columns import Mood
from stickstage.protocol.errors import InputError
from stickstage.protocol.records.styles import Load, Style


def read(text, **others):
    files = {"mine": text, **others}
    assets = {f"{name}.yaml": own.encode() for name, own in files.items()}
    return find_style("mine", {name: f"{name}.yaml" for name in files}, assets)


def test_every_mood_and_load_has_a_style_that_differs_from_the_plain_walk_and_the_others():
    assert set(catalog.names("moods")) == {mood.name.lower() for mood in Mood} - {"neutral"}
    assert set(catalog.names("loads")) == {load.name.lower() for load in Load} | {"hauling", "crouched"}
    styles = [
        built_in_style(kind, name).moving for kind in ("styles", "moods", "loads") for name in catalog.names(kind)
    ]
    assert len({Style(), *styles}) == len(styles) + 1


def test_a_side_goes_over_both_and_a_stand_over_the_walk():
    style = read(
        "Legs: {step: 1.2, lift: 2}\nleft leg: {step: '0.8'}\narms: {elbow: 30}\nstanding: {left_arm: {elbow: 5}}"
    )
    assert (style.moving.left_leg.step, style.moving.left_leg.lift, style.moving.right_leg.step) == (0.8, 2, 1.2)
    assert (style.moving.left_arm.elbow, style.standing.left_arm.elbow, style.standing.right_arm.elbow) == (30, 5, 30)


def test_a_style_builds_on_the_scenes_own_which_may_build_on_the_built_in_one_of_its_name():
    style, sneak = (
        read("like: sneak\nspeed: 1", sneak="like: Sneak\nbody: {lean: 1}"),
        built_in_style("styles", "sneak"),
    )
    assert (style.name, style.moving.speed, style.moving.body.lean) == ("mine", 1, 1)
    assert (style.moving.body.crouch, style.moving.left_leg) == (sneak.moving.body.crouch, sneak.moving.left_leg)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("speed: 1\nlegs:\n  stepp: 1", 'mine.yaml:3: legs.stepp: unknown key "stepp"; did you mean "step"?'),
        ("body: {crouch: 3}", "mine.yaml:1: body.crouch: must be at most 0.25, not 3 (in lengths of the leg)"),
        ("like: limp.", 'mine.yaml:1: like: unknown style "limp."; did you mean "limp"?'),
        ("speed: 1\nlike: snek", 'mine.yaml:2: like: unknown style "snek"; did you mean "sneak"?'),
        ("like: other", 'other.yaml:2: like: "mine" builds on this style, so this cannot be like it'),
        ("like: lost.yaml", 'mine.yaml:1: like: the stage has no style "lost.yaml"; name that file under'),
        ("version: 2\nwings: 2", "mine.yaml:1: version: this style is version 2, and only up to 1 is known"),
        ("- limp", "mine.yaml: a style is a map of keys"),
        ("# to do", "mine.yaml: the style is empty, apart from comments"),
    ],
)
def test_an_error_has_the_file_and_the_line(text, error):
    with pytest.raises(InputError) as raised:
        read(text, other="speed: 1\nlike: mine")
    assert str(raised.value).startswith(error)
