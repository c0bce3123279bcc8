"""Cuts a text into lines that fit a width."""

import unicodedata
from collections.abc import Callable, Iterator
from functools import partial

from stickstage.formats.text.fonts.faces import FontFace
from stickstage.formats.text.shaping import width_em
from stickstage.formats.text.syllables import is_unspaced_script
from stickstage.formats.text.words import smallest_parts, unbreakable_parts

LEADING = 1.22  # in ems, from one row to the next
LONGEST_UNBROKEN_EM = 10.0  # in a text that is fitted to a box
FITTING_TRIALS = 14
FITTING_SLACK = 0.94
EVENNESS_EM = 0.25  # how closely the narrowest width that needs no more lines is sought
# Only a dictionary can tell where a Thai syllable ends. So a word up to this wide stays whole, and the type shrinks.
WIDEST_UNSPACED_WORD_EM = 14.0


def wrap(text: str, limit_em: float, face: FontFace | None = None, *, evenly: bool = True) -> list[str]:
    """Cuts a text into the fewest lines that fit `limit_em` in a font. Newlines stay, and long words break.

    The lines are as even as can be, or without `evenly` each is as full as can be.
    """
    lines: list[str] = []
    width = partial(width_em, face=face)
    for paragraph in text.strip().splitlines():
        words = [piece for word in printable(paragraph).split(" ") if word for piece in _broken(word, limit_em, width)]
        fewest = _fill(words, limit_em, width)
        too_narrow, wide_enough = 0.0, limit_em
        while evenly and len(fewest) > 1 and wide_enough - too_narrow > EVENNESS_EM:
            trial = _fill(words, middle := (too_narrow + wide_enough) / 2, width)
            if len(trial) > len(fewest):
                too_narrow = middle
            else:
                fewest, wide_enough = trial, middle
        lines += fewest
    return lines


def fitted_lines(text: str, width: float, height: float, face: FontFace | None = None) -> tuple[list[str], float]:
    """The lines and the font size at which a text is as large as fits in a box, with no word broken if it can be."""
    measure = partial(width_em, face=face)
    whole = max(map(measure, printable(text).split()), default=1.0)
    longest = min(whole, LONGEST_UNBROKEN_EM)
    trials = (wrap(text, longest * 1.3**step + 0.01, face) or [""] for step in range(FITTING_TRIALS))
    sizes = ((min(width / max(*map(measure, lines), 0.1), height / len(lines) / LEADING), lines) for lines in trials)
    em, lines = max(sizes, key=lambda size: size[0])
    return lines, em * FITTING_SLACK


def printable(text: str) -> str:
    """The text with a space for each control character."""
    return "".join(" " if unicodedata.category(c) == "Cc" else c for c in text)


def _broken(word: str, limit_em: float, width: Callable[[str], float]) -> Iterator[tuple[str, str]]:
    """What stands between two spaces, in pieces that fit, each with what joins it to the piece before."""
    joint = " "
    for part in unbreakable_parts(word):
        widest_em = max(limit_em, WIDEST_UNSPACED_WORD_EM) if is_unspaced_script(part) else limit_em
        piece = ""
        for bit in [part] if width(part) <= widest_em else smallest_parts(part):
            if piece and width(piece + bit) > limit_em:
                yield joint, piece
                joint, piece = "", ""
            piece += bit
        yield joint, piece
        joint = ""


def _fill(words: list[tuple[str, str]], limit_em: float, width: Callable[[str], float]) -> list[str]:
    """Puts as many pieces on each line as fit. Each comes with what joins it to the one before."""
    lines, used = [""], 0.0
    for joint, word in words:
        used += width(joint) + width(word)
        if lines[-1] and used <= limit_em:
            lines[-1] += joint + word
        else:
            lines[-1:] = [lines[-1], word] if lines[-1] else [word]
            used = width(word)
    return lines
