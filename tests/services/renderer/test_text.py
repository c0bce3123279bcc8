"""Direction, breaks, emoji and missing letters, in each kind of text that is drawn."""

from dataclasses import replace

import numpy as np
import pytest
from font_files import RARE, forget_fonts, square_font
from msgspec import structs
from PIL import Image
from tableau import BLACK, BLUE, GREEN, WHITE, Tableau

from stickstage.formats.text.direction import is_right_to_left
from stickstage.formats.text.fonts import advice, faces, fallback
from stickstage.formats.text.shaping import shape
from stickstage.protocol.records.sound import Sound
from stickstage.protocol.tables import Reel, Speech
from stickstage.services.renderer.review.missing_glyphs import MissingGlyphs
from stickstage.services.renderer.text import Block, Halo, fitted, rows_of, width_em, wrap
from stickstage.services.renderer.text.captions import captions
from stickstage.services.renderer.text.glyphs import thickened

SIZE = (480, 270)
KINDS = ("caption", "bubble", "label", "sign", "title")
LINE = ("script", 0, "ann")
PATHS = dict.fromkeys(("caption", "bubble"), LINE) | {"label": ("actors", "ann", "label")}
PATHS |= dict.fromkeys(("sign", "title"), ("props", "thing", "text"))


def showing(kind, text, size=SIZE):
    stage = Tableau(size, background=BLUE).add(color=GREEN, label=text if kind == "label" else "")
    if kind in ("caption", "bubble"):
        stage.speech["ann" if kind == "bubble" else "narrator"] = Speech(text, 0, 600, path=LINE)
    elif kind == "sign":
        stage.add_prop("sign", (1.2, 0.5), (2, 2), text=text, lettering=(-0.9, 0, 0.9, 0.9), color=WHITE, turns=False)
    elif kind == "title":
        stage.add_prop("text", size=(0.9, 0.2), text=text, lettering=(-0.45, -0.1, 0.45, 0.1), screen="top")
    return stage


def left_to_right(row):
    """The row's characters as they stand, for a text whose letters have one glyph each."""
    font = faces.default_face().font
    characters = {font.get_nominal_glyph(ord(character)): character for character in row.text + "()"}
    return "".join(characters[glyph.number] for glyph in shape(row).glyphs)


def red(picture):
    return (np.abs(np.array(picture, int) - (255, 0, 0, 255)).max(axis=2) < 8).sum()


@pytest.mark.parametrize(
    ("text", "leftwards"),
    [
        ("Linux היא מערכת הפעלה טובה", True),
        ("iPhone هو هاتف جيد", True),
        ("Visual Studio Code הוא עורך", True),
        ("Linux טובה", True),
        ("הרץ git commit", True),
        ("2024 הייתה שנה", True),
        ('"שלום לכולם"', True),
        ("The word שלום means peace.", False),
        ("שלום is how to say hello", False),
        ("How To Say שלום", False),
        ('She said "שלום לכולם חברים יקרים" again.', False),
        ("\u200eLinux היא מערכת הפעלה", False),
        ("\u200fall of this is English", True),
        ("12:30 😀", False),
    ],
)
def test_a_paragraph_runs_the_way_of_most_of_its_words(text, leftwards):
    assert is_right_to_left(text) == leftwards


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_text_that_opens_in_latin_runs_leftwards(kind):
    plain, leftwards, rightwards = (
        showing(kind, f"{mark}Linux היא טובה!").draw(30) for mark in ("", "\u200f", "\u200e")
    )
    assert np.array_equal(plain, leftwards)
    assert not np.array_equal(plain, rightwards)


def test_rows_keep_the_order_that_they_have_in_their_paragraph():
    text = "אב גד (הו) Red Hat, Linux זח 12.\nGood, no?"
    rows = rows_of(["אב גד (הו) Red", "Hat,", "Linux זח 12.", "Good, no?"], text)
    assert list(map(left_to_right, rows)) == ["Red (וה) דג בא", "Hat,", ".12 חז Linux", "Good, no?"]


def test_a_caption_that_is_all_latin_keeps_the_direction_of_its_line():
    stage = showing("caption", "אני מאוד אוהב את זה. Google Chrome!", (360, 640))
    [block] = captions(stage.moment(590), stage.size).blocks
    assert left_to_right(block.rows[-1]).startswith("!")


def test_runs_in_several_fonts_are_put_in_order(fonts):
    square_font(fonts / "Rare.ttf", RARE)
    [row] = rows_of([text := f"אב גד a{RARE} הו"], text)
    assert [glyph.face.family for glyph in shape(row).glyphs].index("Rare") == len("הו a")


def test_arabic_letters_are_joined():
    [initial, final], [alone] = (shape(*rows_of([text], text)).glyphs for text in ("مم", "م"))
    assert len({initial.number, final.number, alone.number}) == 3


@pytest.mark.parametrize("limit_em", [1, 3, 7])
def test_thai_is_wrapped_between_words_however_narrow_the_row(limit_em):
    words = ["สวัสดี", "ครับ", "อากาศ", "ดี", "มาก", "เขา", "เรา"]
    ends = np.cumsum([len(line) for line in wrap("".join(words), limit_em)])
    assert len(ends) > 1
    assert set(ends) <= set(np.cumsum(list(map(len, words))))
    assert all(line == "เขา" * (len(line) // 3) for line in fitted("เขา" * 9, 100, 100 * limit_em).lines)


def test_a_caption_shrinks_to_fit_a_thai_word():
    stage = showing("caption", "พระบาทสมเด็จพระเจ้าอยู่หัว", (40, 200))
    [box] = captions(stage.moment(0), stage.size).boxes
    assert 0 <= box[0, 0] < box[1, 0] <= 40


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_text_draws_emoji_in_colour(fonts, kind):
    square_font(fonts / "Color.ttf", "😀", "layers")
    assert red(showing(kind, "Hi 😀").draw(30)) > 15 > red(showing(kind, "Hi").draw(30))


@pytest.mark.parametrize("kind", ["layers", "png"])
def test_an_emoji_has_its_size_its_colour_and_the_outline_of_the_letters(fonts, kind):
    square_font(fonts / "Color.ttf", "😀", kind)
    image = Block.plain("😀", 50).rasterise(1, WHITE, Halo(BLACK, 0.1))
    left, top, right, bottom = image.getbbox()
    assert (red(image), right - left, bottom - top) == (40 * 40, 50, 50)
    assert image.getpixel((left + 2, top + 25)) == (0, 0, 0, 255)
    assert left + right == image.width


def test_selectors_choose_between_colour_and_ink(fonts):
    square_font(fonts / "Color.ttf", "❤⌚☝1\u20e3🏽", "png")
    in_colour = ["❤\ufe0f", "⌚", "1\ufe0f\u20e3", "1\u20e3", "☝🏽"]
    for letter in [*in_colour, "❤", "⌚\ufe0e", "1", "☝"]:
        assert fallback.face_for(letter, faces.default_face()).is_color == (letter in in_colour), ascii(letter)


@pytest.mark.parametrize("emoji", ["👨\u200d👩\u200d👧", "👍🏽", "🇯🇵", "1\ufe0f\u20e3", "🏳\ufe0f\u200d🌈"], ids=ascii)
def test_a_sequence_is_one_picture_in_either_direction(emoji):
    if not any(face.family == "Noto Color Emoji" for face in faces.installed()):
        pytest.skip("scripts/setup has not fetched Noto Color Emoji")
    for text in (f"a {emoji}", f"א {emoji}"):
        assert width_em(text) == pytest.approx(width_em(text[:2] + "😀"))
    assert wrap(emoji * 3, 1.5) == [emoji] * 3


def test_thickening_a_dot_makes_a_disc():
    dot = Image.new("L", (41, 41))
    dot.putpixel((20, 20), 255)
    distance, disc = np.hypot(*np.mgrid[-20:21, -20:21]), np.array(thickened(dot, 12)) == 255
    assert disc[distance <= 12].all()
    assert not disc[distance > 12.5].any()


@pytest.mark.parametrize("kind", KINDS)
def test_a_box_is_a_fault_at_its_place_once_in_every_recording(fonts, kind):
    moment = showing(kind, f"a{RARE}").moment(30)
    for _ in range(2):
        recording = MissingGlyphs(SIZE)
        [problem] = recording.check(moment)
        assert (problem.code, problem.path, problem.fault) == ("missing_glyph", PATHS[kind], True)
        assert "U+31350" in problem.message
        assert recording.check(moment) == []


def test_a_box_in_an_svg_is_a_fault_of_its_prop_or_backdrop(fonts):
    moment = Tableau(SIZE).add_prop("card.svg").moment()
    svg = f'<svg viewBox="0 0 9 9"><text>{RARE}</text></svg>'.encode()
    moment = replace(
        moment,
        props=replace(moment.props, assets={"card.svg": svg}),
        settings=structs.replace(moment.settings, backdrop="card.svg"),
    )
    problems = MissingGlyphs(SIZE).check(moment)
    assert [problem.path for problem in problems] == [("background",), ("props", "thing", "type")]
    assert all(problem.fault and problem.message.startswith("in card.svg, no font has") for problem in problems)


def test_a_later_scene_with_the_same_fault_is_reported_too(fonts):
    moment, recording = showing("bubble", RARE).moment(30), MissingGlyphs(SIZE)
    assert recording.check(moment) == recording.check(replace(moment, reel=Reel(first_tick=90))) != []


def test_a_line_that_is_over_between_two_looks_is_found_by_its_sound(fonts):
    sound = Sound(source="", start=1, end=5, line=Speech(RARE, 1, 5, path=LINE))
    [problem] = MissingGlyphs(SIZE).check_sounds(showing("label", "").moment(12), [sound])
    assert problem.path == LINE


def test_text_that_is_not_drawn_is_no_fault(fonts):
    unseen = showing("bubble", RARE).moment(30)
    moments = [replace(unseen, settings=structs.replace(unseen.settings, bubbles=False))]
    for kind in ("label", "sign"):
        stage = showing(kind, RARE)
        stage.centre = (50, 0)
        moments.append(stage.moment())
    moments.append(showing("label", "word " * 40 + RARE).moment())
    moments.append(showing("bubble", "e\u0301 \u200b\u2066x\u2069\u00ad\t\n\u3000 ∮ ♞").moment())
    assert [MissingGlyphs(SIZE).check(moment) for moment in moments] == [[]] * len(moments)


def test_an_emoji_without_a_colour_font_is_a_warning_or_a_box(fonts):
    problems = MissingGlyphs(SIZE).check(showing("bubble", "⌚ 🥳").moment())
    assert [(problem.code, problem.fault) for problem in problems] == [("missing_glyph", True), ("plain_emoji", False)]
    assert all("Noto Color Emoji in a folder named in STICKSTAGE_FONTS" in problem.message for problem in problems)


def test_the_advice_names_only_a_package_that_would_help(fonts, monkeypatch):
    monkeypatch.delenv(faces.FOLDERS_VARIABLE)
    monkeypatch.setattr(faces, "FOLDERS", [fonts])
    for letter, package in {"🥳": "color-emoji", "🇯": "color-emoji", "你": "cjk", "。": "cjk", "ក": "core"}.items():
        assert advice.remedy(letter).endswith(f"apt-get install fonts-noto-{package}")
    square_font(fonts / "Noto Color Emoji.ttf", "😀", "png")
    forget_fonts()
    assert not any("apt-get" in advice.remedy(letter) for letter in ("🥳", RARE, "\ue000"))


def test_a_damaged_font_is_passed_over(fonts):
    square_font(good := fonts / "Rare.ttf", RARE)
    (fonts / "A.ttf").write_bytes(good.read_bytes()[:200])
    (fonts / "B.ttf").touch()
    (fonts / "C.ttf").mkdir()
    (fonts / "D.ttf").symlink_to("nowhere")
    assert fallback.face_for(RARE, faces.default_face()).family == "Rare"
