"""A scene's theme and its styles of speech, as they are read."""

from pathlib import Path

import pytest
from font_files import square_font

from stickstage.clients.python.stack.player import open_scene
from stickstage.formats.scene.film import Film
from stickstage.formats.scene.reading import read_scene
from stickstage.library import catalog
from stickstage.protocol import codec
from stickstage.protocol.errors import InputError, locating
from stickstage.protocol.scene.settings import Settings, Transition
from stickstage.protocol.scene.theme import Theme

RED, NAVY = (1.0, 0.0, 0.0, 1.0), (0.0, 0.0, 128 / 255, 1.0)


def settings(assets=None, **keys):
    return read_scene({"actors": {"ann": {}}, **keys}, assets or {}).settings


def read_file(folder, theme):
    """The scene beside a theme's file in a folder of its own, as a client and then a stage read it."""
    (folder / "brand").mkdir(exist_ok=True)
    (folder / "brand" / "look.yaml").write_text(theme)
    (folder / "scene.yaml").write_text("actors: {ann: {}}\ntheme: brand/look.yaml\n")
    opened = open_scene(folder / "scene.yaml")
    assets = {name: (folder / name).read_bytes() for name in opened.names.files if (folder / name).exists()}
    with locating(opened.document.locate):
        return read_scene(opened.document.tree, assets).settings.theme


def test_flat_is_what_a_scene_without_a_theme_has():
    assert settings(theme="Flat").theme == settings().theme == Theme()


@pytest.mark.parametrize("name", catalog.names("themes"))
def test_a_built_in_theme_crosses_the_bus_unchanged(name):
    own = settings(theme=name)
    assert codec.decode(codec.encode(own), Settings) == own
    assert catalog.summaries("themes")[name].endswith(".")


def test_a_theme_keeps_what_it_does_not_say_of_the_one_that_it_is_like():
    comic = settings(theme="comic").theme
    own = settings(theme={"Like": "comic", "ink": "navy", "accents": "red", "captions": {"color": "red"}}).theme
    assert (own.ink, own.accents, own.halftone, own.font) == (NAVY, (RED,), comic.halftone, comic.font)
    assert (own.captions.color, own.captions.uppercase) == (RED, True)


def test_a_scenes_styles_go_over_its_themes_and_turn_them_on():
    own = settings(theme="comic", captions={"style": "pill", "uppercase": "no"}, bubbles="reveal")
    assert (own.captions, own.bubbles) == (True, True)
    assert (own.theme.captions.style, own.theme.captions.uppercase, own.theme.bubbles.style) == (
        "pill",
        False,
        "reveal",
    )
    assert own.theme.captions.highlight == settings(theme="comic").theme.captions.highlight


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ({}, (False, True)),
        ({"captions": True}, (True, False)),
        ({"captions": "highlight"}, (True, False)),
        ({"captions": "off", "bubbles": False}, (False, False)),
        ({"theme": {"captions": {"style": "box"}}}, (False, True)),
    ],
)
def test_captions_take_the_place_of_bubbles(keys, shown):
    assert (settings(**keys).captions, settings(**keys).bubbles) == shown


def test_a_themes_font_is_found_beside_it(tmp_path):
    (tmp_path / "brand").mkdir()
    square_font(tmp_path / "brand" / "Own.ttf", "a")
    theme = read_file(tmp_path, "font: Own.ttf\nbubbles: {font: Own.ttf}\n")
    assert (theme.font, theme.bubbles.font) == ("brand/Own.ttf", "brand/Own.ttf")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("inc: red", 'did you mean "ink"'),
        ("ink: redd", 'did you mean "red"'),
        ("like: whitebord", 'did you mean "whiteboard"'),
        ("fill: 3", "1"),
        ("font: Nonesuch Gothic", "unknown font"),
        ("font: gone.ttf", "gone.ttf"),
        ("captions: {style: hilight}", 'did you mean "highlight"'),
        ("version: 2", "newer"),
    ],
)
def test_an_error_in_a_themes_file_names_that_file_and_line(tmp_path, line, said):
    with pytest.raises(InputError, match=said) as caught:
        read_file(tmp_path, f"# Ours.\npaper: white\n{line}\n")
    assert (Path(caught.value.file).name, caught.value.line) == ("look.yaml", 3)


def test_a_theme_may_be_an_uploaded_asset():
    assert settings({"a.yaml": b"like: night\nink: red"}, theme="a.yaml").theme.ink == RED
    with pytest.raises(InputError, match=r"theme: a\.yaml:2: .*unknown colour"):
        settings({"a.yaml": b"like: night\nink: rde"}, theme="a.yaml")
    with pytest.raises(InputError, match=r'no theme "b\.yaml"'):
        settings(theme="b.yaml")
    with pytest.raises(InputError, match='did you mean "comic"'):
        settings(theme="comics")


def test_a_films_transition_is_the_default_after_its_first_scene():
    scenes = [{}, {}, {"transition": {"type": "Slide", "direction": "up", "duration": "0.5"}}]
    film = Film({"transition": "iris", "scenes": scenes})
    assert film.transitions == [Transition("cut"), Transition("iris"), Transition("slide", 0.5, "up")]
    with pytest.raises(InputError, match=r'scenes\[1\]\.transition: .*"wipe"'):
        Film({"scenes": [{}, {"transition": "wype"}]})
