"""Finds the words that a speaker leans on, and the tick of each one's stressed syllable."""

from bisect import bisect_left, insort
from functools import lru_cache
from typing import NamedTuple

from stickstage.formats.speech.phonemes import mouthed_words, phonemes_of
from stickstage.formats.speech.spelling import VOWELS, Language, language_of
from stickstage.formats.text import words
from stickstage.protocol.tables import Phoneme, Speech

LEAST_GAP_TICKS = 28  # of two stresses that are closer, only the stronger counts

# What each adds to a word's weight.
CONTENT_WORD = 0.3
PER_LETTER, MOST_LETTERS = 0.015, 8
MARKED = 1.0  # in capitals, or between asterisks or underscores
STRONG_WORD = 0.3  # such as "never", or a number
ENDS_CLAUSE = 0.2  # the last that is stressed in it
EXCLAIMED = 0.25
LOUDEST = 0.3  # and as much is taken from the faintest

_QUESTION_MARKS, _EXCLAMATION_MARKS = "?？؟", "!！"  # noqa: RUF001


class Stress(NamedTuple):
    """`tick` is the stage's, at which the stressed vowel begins. `weight` is from about 0.3 to 1 for one that is
    shouted. One that `asks` is the last of a question.
    """

    tick: int
    weight: float
    word: str = ""
    asks: bool = False


@lru_cache(maxsize=1024)
def stresses(line: Speech) -> tuple[Stress, ...]:
    """In order, and no closer together than a head can nod."""
    found = _of_words(line) if words.comparable(line.text) else _of_sound(line)
    kept: list[Stress] = []
    for stress in sorted(found, key=lambda stress: -stress.weight):
        place = bisect_left(kept, stress)
        neighbours = kept[max(place - 1, 0) : place + 1]
        if stress.tick < line.end and all(abs(other.tick - stress.tick) >= LEAST_GAP_TICKS for other in neighbours):
            insort(kept, stress._replace(weight=min(stress.weight, 1.0)))
    return tuple(kept)


def _of_sound(line: Speech) -> list[Stress]:
    vowels = (phoneme for phoneme in phonemes_of(line) if phoneme.stress)
    return [Stress(line.start + round(own.start), CONTENT_WORD + LOUDEST * _level(line, own)) for own in vowels]


def _of_words(line: Speech) -> list[Stress]:
    """Every clause has at least one, even if all its words are weak."""
    language, timed = language_of(line.text), mouthed_words(line)
    vowels = [phoneme for phoneme in phonemes_of(line) if phoneme.sound in VOWELS]
    middles = [(vowel.start + vowel.end) / 2 for vowel in vowels]
    found, clause = list[Stress](), list[Stress]()
    for word in timed:
        written = line.text[word.first : word.after]
        if own := vowels[bisect_left(middles, word.start - 1) : bisect_left(middles, word.end - 1)]:
            vowel = max(own, key=lambda vowel: vowel.stress)
            weight = _weight_of(
                written, language, is_marked=_is_marked(written, line.text), has_stress=vowel.stress > 0
            )
            if weight and line.loudness:
                weight += LOUDEST * (_level(line, vowel) - 0.75)
            clause.append(Stress(line.start + round(vowel.start), weight, written))
        mark = words.last_character(written.rstrip("*_"))
        if clause and (mark in words.SENTENCE_ENDS + words.CLAUSE_ENDS or word is timed[-1]):
            *others, last = [stress for stress in clause if stress.weight] or [clause[-1]._replace(weight=CONTENT_WORD)]
            weight = last.weight + ENDS_CLAUSE + EXCLAIMED * (mark in _EXCLAMATION_MARKS)
            found += [*others, last._replace(weight=weight, asks=mark in _QUESTION_MARKS)]
            clause = []
    return found


def _is_marked(word: str, text: str) -> bool:
    is_in_capitals = word.isupper() and len(words.comparable(word)) > 1 and not text.isupper()
    return is_in_capitals or word.lstrip("\"'“‘(").startswith(("*", "_"))  # noqa: RUF001


def _weight_of(word: str, language: Language, *, is_marked: bool, has_stress: bool) -> float:
    """What the word has of itself, wherever it stands. It is 0 for one that is passed over."""
    is_strong = language.is_strong(word) or any(map(str.isdigit, word))
    if not (is_marked or is_strong) and (language.is_weak(word) or not has_stress):
        return 0.0
    length = min(len(words.comparable(word)), MOST_LETTERS)
    return CONTENT_WORD + PER_LETTER * length + MARKED * is_marked + STRONG_WORD * is_strong


def _level(line: Speech, vowel: Phoneme) -> float:
    """Its loudness, from 0 to 1."""
    return max(line.loudness[max(int(vowel.start), 0) : int(vowel.end) + 1], default=0) / 255
