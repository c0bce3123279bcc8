"""Fits a chart's labels under its plot: level if they can be, and otherwise thinned out or slanted."""

import math
from itertools import pairwise, product
from typing import NamedTuple

from stickstage.formats.graphics.drawing import Mark
from stickstage.formats.graphics.inks import Paint
from stickstage.formats.graphics.lettering.typesetting import Paragraph, Setting, shortened, typeset
from stickstage.formats.text.wrapping import LEADING

SIZES = (1.0, 0.9, 0.8)  # of the chart's font size, which are tried in turn: on one row, and then wrapped
MOST_ROWS = 3
SPACING_EM = 0.3  # between two labels
THINNED_SPACING_EM = 1.0
SLANT = math.radians(40)
MOST_LEVEL = 60  # more are never tried level
ROUND_STRIDES = (1, 2, 3, 4, 5, 6, 10, 12, 15, 20, 25, 30, 50, 60, 100, 200, 250, 500, 1000)
SHORT_EM = 6.0  # labels up to this wide that run in order, such as dates, are thinned out and not slanted


class Labels(NamedTuple):
    """The marks of those that are shown, each about the top of its own place. The first reaches `left` of that."""

    marks: dict[str, list[Mark]]
    height: float
    left: float = 0.0


class Room(NamedTuple):
    """The `xs` of the labels' places, the `most_height` that they may take, and the chart's font size."""

    xs: list[float]
    slot: float  # the width of a place
    most_height: float
    em: float


def fitted_labels(labels: tuple[str, ...], room: Room, setting: Setting, ink: Paint, *, in_order: bool) -> Labels:
    """Labels that run `in_order`, as a line's do, can be guessed from their neighbours, so some may be left out."""
    slot = min((after - before for before, after in pairwise(room.xs)), default=room.slot)
    for row_count, size in product((1, MOST_ROWS), SIZES) if len(labels) <= MOST_LEVEL else ():
        em = size * room.em
        most_rows = min(row_count, room.most_height / em / LEADING)
        if paragraphs := _level(labels, setting, slot / em - SPACING_EM, most_rows):
            marks = {
                label: list[Mark](own.marks((0, 0), em, ink, down=0))
                for label, own in zip(labels, paragraphs, strict=True)
            }
            return Labels(marks, max(own.height_em for own in paragraphs) * em)
    em = SIZES[1] * room.em
    longest_em = max(room.most_height / em - LEADING, 2) / math.sin(SLANT)
    sample = labels[:: len(labels) // MOST_LEVEL + 1]
    widest_em = max(shortened(label, setting, longest_em).width_em for label in sample)
    if (in_order or all(any(map(str.isdigit, label)) for label in sample)) and widest_em <= SHORT_EM:
        kept = _thinned(labels, room.xs, (widest_em + THINNED_SPACING_EM) * em)
        marks = {
            label: list[Mark](shortened(label, setting, SHORT_EM).marks((0, 0), em, ink, down=0)) for label in kept
        }
        return Labels(marks, LEADING * em, widest_em * em / 2)
    if slot < em / math.sin(SLANT) or widest_em > longest_em - 1:
        em = SIZES[-1] * room.em
        longest_em = max(room.most_height / em - LEADING, 2) / math.sin(SLANT)
    rows = {label: shortened(label, setting, longest_em) for label in _thinned(labels, room.xs, em / math.sin(SLANT))}
    at = (0.25 * em, -LEADING * em * math.cos(SLANT) / 2)
    marks = {label: list[Mark](row.marks(at, em, ink, align="right", angle=SLANT)) for label, row in rows.items()}
    height = (max(row.width_em for row in rows.values()) * math.sin(SLANT) + LEADING * math.cos(SLANT)) * em
    reaches = (
        rows[label].width_em * em * math.cos(SLANT) - x
        for label, x in zip(labels, room.xs, strict=True)
        if label in rows
    )
    return Labels(marks, height, max(reaches) + room.xs[0])


def _level(labels: tuple[str, ...], setting: Setting, limit_em: float, most_rows: float) -> list[Paragraph] | None:
    """Each in its place, if that breaks no word."""
    paragraphs = []
    for label in labels:
        whole, wrapped = typeset(label, setting), typeset(label, setting, max(limit_em, 1))
        widest_word = max((typeset(word, setting).width_em for word in label.split()), default=0.0)
        is_unspaced = (
            not label.isascii() and " " not in label and max(label) > "\u2e80"
        )  # as Chinese, which breaks anywhere
        if whole.width_em > limit_em and (
            len(wrapped.rows) > most_rows or (widest_word > limit_em and not is_unspaced)
        ):
            return None
        paragraphs.append(wrapped)
    return paragraphs


def _thinned(labels: tuple[str, ...], xs: list[float], apart: float) -> list[str]:
    """Every second, fifth or other round number of them, so far `apart`. Uneven places are taken as they come."""
    gaps = [after - before for before, after in pairwise(xs)]
    if gaps and max(gaps) < 1.01 * min(gaps):
        return list(labels[:: next((own for own in ROUND_STRIDES if own * gaps[0] >= apart), len(labels))])
    kept, last = [], -math.inf
    for label, x in zip(labels, xs, strict=True):
        if x - last >= apart:
            kept.append(label)
            last = x
    return kept
