"""Markup, numbers, times and formulas, as they are set."""

import pytest
from fontpkg_anton import ROOT as ANTON

from stickstage.formats.graphics.drawing import Lettering, Shape
from stickstage.formats.graphics.lettering.clocks import read_clock
from stickstage.formats.graphics.lettering.latex import set_formula
from stickstage.formats.graphics.lettering.markup import styled
from stickstage.formats.graphics.lettering.numbers import read_format
from stickstage.formats.graphics.lettering.typesetting import Setting, shortened, typeset
from stickstage.formats.text.fonts.typefaces import typeface
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene.graphics import BUILT_IN_FONTS

SANS = Setting(typeface("sans", {}))


def spans(text):
    marked = styled(text, True)
    signs = ("B" * style.bold + "I" * style.italic + "C" * (style.paint is not None) for style in marked.styles)
    return marked.text, [sign or "." for sign in signs]


@pytest.mark.parametrize(
    ("written", "text", "signs"),
    [
        ("a**b**c", "abc", [".", "B", "."]),
        ("*a* ***b***", "a b", ["I", ".", "BI"]),
        ("[a**b**]{red}c", "abc", ["C", "BC", "."]),
        ("**a*b***", "ab", ["B", "BI"]),
        ("2 * 3 * 4", "2 * 3 * 4", ["."] * 9),
        (r"\*a\* [b] **c", "*a* [b] **c", ["."] * 11),
    ],
)
def test_markup(written, text, signs):
    assert spans(written) == (text, signs)


def test_without_markup_every_sign_is_itself():
    assert styled("**a** [b]{nonsense}", False).text == "**a** [b]{nonsense}"


@pytest.mark.parametrize("font", BUILT_IN_FONTS)
def test_in_every_font_bold_and_italic_show_and_digits_keep_still(font):
    setting = Setting(typeface(font, {}), markup=True)
    (row,) = typeset("H**H** *H*", setting).rows
    plain, bold, _, italic = (glyph.face for glyph in row.runs[0][0].glyphs)
    assert len({plain, bold, italic}) == 3
    widths = {typeset(digit * 3, setting._replace(tabular=True)).width_em for digit in "0123456789"}
    assert max(widths) - min(widths) < 1e-9


def test_a_font_may_be_a_file_and_lends_the_letters_that_it_lacks():
    own = typeface("mine.ttf", {"mine.ttf": next(ANTON.rglob("*.ttf")).read_bytes()})
    glyphs = typeset("aש", Setting(own)).rows[0].runs[0][0].glyphs
    assert [glyph.face.family for glyph in glyphs] == ["Anton", "FiraGO"]


@pytest.mark.parametrize(
    ("name", "message"), [("hnad", 'did you mean "hand"'), ("bad.ttf", "not a TrueType"), ("gone.otf", "has no font")]
)
def test_an_unknown_font_is_an_error(name, message):
    with pytest.raises(InputError, match=message):
        typeface(name, {"bad.ttf": b"nonsense"})


@pytest.mark.parametrize(
    "text",
    ["one **two three** four five six", "שלום [לכולם]{red} hello עולם ומלואו", "没有空格的一句很长的话", "a\n\nb\tc"],
)
def test_rows_keep_within_their_width_and_lose_nothing(text):
    paragraph = typeset(text, SANS._replace(markup=True), 5)
    assert paragraph.width_em <= 5
    spelt = "".join(run.text for row in paragraph.rows for run, _ in row.runs)
    assert "".join(spelt.split()) == "".join(styled(text, True).text.split())


def test_a_long_label_is_cut_short():
    (row,) = shortened("Democratic Republic of the Congo", SANS, 6).rows
    assert row.width_em <= 6
    assert row.runs[0][0].text.endswith("…")


@pytest.mark.parametrize(
    ("form", "value", "text"),
    [
        ("", 2024, "2024"),
        ("", 1234567, "1,234,567"),
        ("", 0.1 + 0.2, "0.3"),
        ("", 3.14159, "3.142"),
        ("${:,.2f}", -1234.5, "−$1,234.50"),
        ("{:.0f}", -0.2, "0"),
        ("{:.0f}", 2.5, "3"),
        ("{value:+.1f} km", 3, "+3.0 km"),
        ("{:.0%}", 0.256, "26%"),
        ("{}%", 75, "75%"),
        ("$%.2f", 5, "$5.00"),
        ("%d%% done", 75.2, "75% done"),
        ("{:03d}", 7, "007"),
        (",.1f", 1234, "1,234.0"),
        ("$#,##0", 1234.6, "$1,235"),
        ("#.##0,00 €", 1234.5, "1.234,50 €"),
        ("# ##0", 1234567, "1 234 567"),
        ("0.0%", 12.34, "12.3%"),
        ("Top 10: 0", 3, "Top 10: 3"),
        ("{:.9f}", 1e15, "1000000000000000.000000000"),
    ],
)
def test_formats(form, value, text):
    assert read_format(form).text(value) == text


@pytest.mark.parametrize("form", ["dollars", "{0.__class__}", "{:>999999}", "{} of {}", "%s"])
def test_a_bad_format_is_an_error(form):
    with pytest.raises(InputError):
        read_format(form)


@pytest.mark.parametrize(
    ("form", "seconds", "down", "text"),
    [
        ("m:ss", 59.2, True, "1:00"),
        ("m:ss", 59.9, False, "0:59"),
        ("mm:ss", 4000, False, "66:40"),
        ("h:mm:ss", 4000, True, "1:06:40"),
        ("s.s left", 2.31, True, "2.4 left"),
    ],
)
def test_clocks(form, seconds, down, text):
    assert read_clock(form).text(seconds, counts_down=down) == text


def test_a_formula_has_its_letters_and_rules_in_place():
    formula = set_formula(r"$\frac{a}{\color{red}{b}} + 5\% $")
    above, below = (
        next(m for m in formula.marks if isinstance(m, Lettering) and letter in m.run.text) for letter in "ab"
    )
    (rule,) = (mark for mark in formula.marks if isinstance(mark, Shape))
    assert below.at[1] < rule.contours[0].points[0][1] < above.at[1]
    assert (above.ink, below.ink) == ("main", (1, 0, 0, 1))


@pytest.mark.parametrize(
    ("latex", "message"),
    [
        (r"\frac{1}{", "never closed"),
        (r"x}", "closes nothing"),
        (r"\frak{1}{2}\nonsense", r"unknown command \\"),
        (r"\frac{1}", "does not parse"),
        (r"\sqrt", "does not parse"),
        (r"\left( x", r"has no \\right"),
        ("x^", "nothing follows"),
        (r"\begin{matrix} 1", r"has no \\end"),
        (r"\text{中}", "has no"),
        (r"\,", "shows nothing"),
    ],
)
def test_a_formula_that_does_not_parse_is_an_error(latex, message):
    with pytest.raises(InputError, match=message):
        set_formula(latex)
