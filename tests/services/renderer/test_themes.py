"""What each theme makes of figures, props, ground and speech, measured in pixels."""

from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
from font_files import RARE, square_font
from msgspec import structs

from stickstage.formats.picture.reading import read_picture
from stickstage.formats.scene.props.prop_types import drawing, prop_type
from stickstage.formats.scene.themes import find_theme
from stickstage.library import catalog
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.theme import CaptionStyle, Pattern, SpeechStyle, Theme
from stickstage.protocol.tables import Speech, Word
from stickstage.services.renderer.flat.picture import Picture
from stickstage.services.renderer.gl.palette import Palette
from stickstage.services.renderer.gl.pen import Pen
from stickstage.services.renderer.review.missing_glyphs import MissingGlyphs
from stickstage.services.renderer.text.captions import captions
from stickstage.services.renderer.themed import props
from tests.support.menagerie import Menagerie
from tests.support.tableau import BLACK, BLUE, ENDLESS, GREEN, RED, WHITE, Tableau, shape

OUTLINED = [name for name in catalog.names("themes") if find_theme(name, {}).outline != "none"]
INKED = Theme(paper=WHITE, ink=BLUE, outline="ink", line_width=0.05, fill=0.3)
CLEAR = (0.0, 0.0, 0.0, 0.0)
WORDS = Word(0, 3, 10, 20), Word(4, 7, 30, 40), Word(8, 11, 50, 60)


def moment_of(stage, theme, tick=0, **settings):
    moment = stage.moment(tick)
    theme = find_theme(theme, {}) if isinstance(theme, str) else theme
    return replace(moment, settings=structs.replace(moment.settings, **{"background": None, "theme": theme} | settings))


def drawn(stage, theme, tick=0, **settings):
    return Picture(stage.size, keep_alpha=True).draw(moment_of(stage, theme, tick, **settings)).astype(int)


def near(pixels, color, within=40):
    return np.abs(pixels[..., :3] - 255 * np.array(color[:3])).max(axis=-1) < within


def furnished():
    stage = Tableau(size=(320, 200), centre=(0.5, 0.6), terrain=[ENDLESS]).add(label="Ann", height=1.2)
    stage.speech["ann"] = Speech("Hello", 0, 600)
    return stage.add_prop("desk", at=(1.2, 0.375), size=(1.3, 0.75), color=GREEN)


@pytest.mark.parametrize("name", OUTLINED)
def test_a_frame_is_the_same_whatever_was_drawn_before(name):
    stage, picture = furnished(), Picture((320, 200), keep_alpha=True)
    for earlier, tick in (("flat", 0), ("comic", 7), ("night", 7), (name, 1), (name, 2), (name, 17)):
        picture.draw(moment_of(stage, earlier, tick))
    assert np.array_equal(picture.draw(moment_of(stage, name, 40)), drawn(stage, name, 40))


@pytest.mark.parametrize("size", [(1, 1), (3, 400), (400, 2)])
def test_every_pattern_and_finish_fits_any_size_of_picture(size):
    stage = Tableau(size=size, terrain=[ENDLESS]).add()
    for pattern in get_args(Pattern):
        theme = structs.replace(INKED, pattern=pattern, grain=1.0, glow=1.0, wobble=1.0, halftone=0.03)
        assert drawn(stage, theme)[..., 3].min() == 255


def test_no_theme_leaves_anything_behind_in_a_flat_picture():
    stage, picture = furnished(), Picture((320, 200), keep_alpha=True)
    before = picture.draw(moment_of(stage, Theme()))
    for name in OUTLINED:
        assert not np.array_equal(picture.draw(moment_of(stage, name)), before)
    assert np.array_equal(picture.draw(moment_of(stage, Theme())), before)


@pytest.mark.parametrize("name", OUTLINED)
def test_a_transparent_background_stays_so(name):
    pixels = drawn(furnished(), name, background=CLEAR)
    assert not pixels[-8:, -8:].any()
    assert not pixels[:8, -8:].any()
    assert pixels[..., 3].max() > 240
    assert (pixels[..., :3].max(axis=-1) <= pixels[..., 3] + 1).all()


@pytest.mark.parametrize("name", OUTLINED)
@pytest.mark.parametrize("background", [WHITE, BLACK])
def test_a_scenes_own_background_and_colours_count(name, background):
    stage = Tableau(size=(300, 300), px_per_m=250, centre=(0.15, 0.5)).add(color=RED).add("bob", at=(0.5, 0))
    pixels = drawn(stage, name, background=background)
    assert tuple(pixels[0, 0]) == tuple(255 * own for own in background)
    ann, bob = pixels[:, :170], pixels[:, 180:]
    assert np.count_nonzero(ann[..., 0] - ann[..., 1:3].max(axis=-1) > 90) > 500
    assert np.count_nonzero(~near(bob, background, within=120)) > 500


def test_a_shape_is_a_line_of_the_ink_round_a_wash_of_its_colour():
    square = shape([(0.2, 0.2), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8)], RED)
    stage = Tableau(centre=(0.5, 0.5), px_per_m=200).add_drawing(square)
    pixels = drawn(stage, INKED)
    assert near(pixels[stage.pixel(0.5, 0.5)], (1, 0.7, 0.7), within=3)
    assert all(near(pixels[stage.pixel(*edge)], BLUE, within=3) for edge in ((0.2, 0.5), (0.5, 0.8), (0.8, 0.2)))


@pytest.mark.parametrize("px_per_m", [300, 3000])
def test_a_line_is_sharp_at_any_zoom(px_per_m):
    stage = Tableau(centre=(0.5, 0.5), px_per_m=px_per_m).add_prop("box", at=(0, 0.2), size=(1, 1), color=WHITE)
    across = drawn(stage, INKED)[100, 100:, 0]
    assert across.min() < 5
    assert np.count_nonzero((across[2:] > 12) & (across[2:] < 243)) <= 2


def test_thin_limbs_are_single_lines():
    stage = Tableau(px_per_m=400, centre=(0, 0.6)).add(color=RED)
    thin = structs.replace(INKED, thin_limbs=True, line_width=0.02)
    row = stage.pixel(0, 0.55)[0]
    assert 3 <= np.count_nonzero(near(drawn(stage, thin)[row, 80:120], RED)) <= 6
    assert np.count_nonzero(near(drawn(stage, Theme(paper=WHITE))[row, 80:120], RED)) >= 15


@pytest.mark.parametrize("figure", ["dog", "stick_horse"])
def test_a_creature_has_a_line_all_round_it(figure):
    stage = Menagerie(size=(300, 240), px_per_m=150).add_creature(figure, at=(-0.3, 0), color=RED)
    pixels = drawn(stage, INKED, background=CLEAR)
    is_solid = pixels[..., 3] > 128
    (columns,) = is_solid.any(axis=0).nonzero()
    tops = pixels[is_solid[:, columns].argmax(axis=0), columns]
    assert len(columns) > 100
    assert (tops[:, 2] > 2 * tops[:, 0]).mean() > 0.95
    assert np.count_nonzero(is_solid & (pixels[..., 0] > pixels[..., 2] + 50)) > 500


def test_lines_boil_so_many_times_a_second_and_the_ground_keeps_still():
    stage = Tableau(terrain=[ENDLESS]).add_prop("desk", at=(0, 0.8), size=(1.3, 0.75))
    boiling = structs.replace(INKED, wobble=1.0, boil=4.0, shadow="none")
    first, held, second = (drawn(stage, boiling, tick) for tick in (0, 14, 15))
    assert np.array_equal(first, held)
    assert not np.array_equal(first, second)
    assert np.array_equal(first[135:], second[135:])
    assert np.array_equal(*(drawn(stage, structs.replace(boiling, boil=0.0), tick) for tick in (0, 15)))


def test_a_blank_page_has_no_floor_and_no_shadows():
    stage = Tableau(terrain=[ENDLESS]).add()
    below = stage.pixel(0, -0.02)[0]
    blank, shaded = (drawn(stage, Theme(), background=WHITE, floor=False, shadows=own)[below:] for own in (False, True))
    assert (blank == 255).all()
    assert shaded.min() < 230
    assert (drawn(stage, Theme(), background=WHITE, shadows=False)[below:, :, :3] < 255).all()


@pytest.mark.parametrize(
    "content",
    [
        '<rect x="10" y="10" width="80" height="80" fill="red"/>',
        '<g transform="scale(10)" color="red"><path d="M1 1H9V9H1Z" fill="currentColor"/></g>',
        '<style>.a{fill:red}</style><symbol id="s" viewBox="0 0 1 1"><rect class="a" width="1" height="1"/></symbol>'
        '<use href="#s" x="10" y="10" width="80" height="80"/>',
        '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="red"/></linearGradient>'
        '<polygon points="10 10 90 10 90 90 10 90" fill="url(#g)"/>',
        '<path d="M10 50H90" stroke="red" stroke-width="80"/><path d="M x" transform="what(1)" fill="none"/>',
    ],
)
def test_a_users_svg_is_redrawn_however_it_is_written(content):
    picture = read_picture(f'<svg viewBox="0 0 100 100">{content}</svg>'.encode(), "own.svg")
    pen = Pen.of(Palette.of(None, keep_alpha=True, theme=INKED))
    pixels = np.array(props.redrawn(Prop(kind="own.svg", at=(0, 0), size=(1, 1)), picture, (100, 100), pen), int)
    middle = len(pixels) // 2
    assert near(pixels[middle, middle], (1, 0.7, 0.7), within=3)
    assert near(pixels[middle - 42, middle], BLUE, within=3)
    assert not pixels[middle - 48, middle].any()


@pytest.mark.parametrize("name", [pytest.param(name, marks=pytest.mark.rotating) for name in OUTLINED])
def test_every_built_in_prop_is_drawn_within_its_margin(name):
    pen = Pen.of(Palette.of(None, keep_alpha=True, theme=find_theme(name, {})))
    for kind in catalog.names("props"):
        usual, picture = prop_type(kind), drawing("props", kind)
        size = tuple(max(round(64 * side / max(usual.size)), 1) for side in usual.size)
        if np.array(picture.drawn(size))[..., 3].any():
            prop = Prop(kind=kind, at=(0, 0), size=usual.size, color=usual.color, rungs=usual.rungs)
            alpha = np.array(props.redrawn(prop, picture, size, pen))[..., 3]
            assert alpha.max() == 255, kind
            assert alpha[0].max() < 255, kind


def speaking(text="one two six", words=WORDS):
    stage = Tableau(size=(480, 270), centre=(0, 1)).add(color=BLACK)
    stage.speech["ann"] = Speech(text, 0, 90, words=words, heard=bool(words))
    return stage


def lit_columns(stage, key, style, tick):
    """From the first to the last column that has the highlight in it."""
    own = {"captions": CaptionStyle, "bubbles": SpeechStyle}[key](style=style, highlight=GREEN, color=RED)
    pixels = drawn(stage, Theme(paper=WHITE, **{key: own}), tick, captions=key == "captions", bubbles=key == "bubbles")
    (columns,) = near(pixels, RED if style == "reveal" else GREEN, within=90).any(axis=0).nonzero()
    return (columns.min(), columns.max()) if len(columns) else None


@pytest.mark.parametrize("key", ["captions", "bubbles"])
@pytest.mark.parametrize("style", ["highlight", "pill", "karaoke", "reveal"])
def test_the_light_follows_the_word_that_is_being_said(key, style):
    before, one, gap, two, six = (lit_columns(speaking(), key, style, tick) for tick in (8, 18, 28, 38, 58))
    assert before is None
    assert gap == one
    assert one[1] < two[1] < six[1]
    assert (one[0] == two[0] == six[0]) if style in ("karaoke", "reveal") else (one[0] < two[0] < six[0])


def test_a_line_without_a_voice_is_lit_too_and_hebrew_from_the_right():
    first, last = (lit_columns(speaking("שלום עולם יפה", ()), "captions", "highlight", tick) for tick in (8, 80))
    assert last[1] < first[0]


def test_captions_keep_their_words_and_times_in_capitals_and_in_pieces():
    stage, theme = speaking("maß two six"), Theme(captions=CaptionStyle(uppercase=True, words=1, position="top"))
    shown = [captions(moment_of(stage, theme, tick, captions=True), stage.size) for tick in (12, 35, 55)]
    assert [own.blocks[0].lines for own in shown] == [["MASS"], ["TWO"], ["SIX"]]
    assert shown[0].boxes[0, 0, 1] > 0.7 * stage.size[1]


def test_a_letter_that_only_the_themes_font_has_is_not_missing(tmp_path):
    square_font(tmp_path / "own.ttf", RARE)
    stage = speaking(RARE, ())
    moment = moment_of(stage, Theme(font="own.ttf"))
    moment.props.assets["own.ttf"] = (tmp_path / "own.ttf").read_bytes()
    assert MissingGlyphs(stage.size).check(moment) == []
    assert [own.code for own in MissingGlyphs(stage.size).check(moment_of(stage, "whiteboard"))] == ["missing_glyph"]
