"""Guesses how a written word sounds, in any script. The guess need only be good enough to move a mouth to."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import msgspec

from stickstage.formats.text import words
from stickstage.library import catalog

VOWELS = frozenset("aeiouyɑæʌɐɶɛəɜɘɤɚɪɨᵻɯɔɒøœɵʊʏʉ")  # noqa: RUF001
_ACCENTS = "\u0301\u0300"  # acute and grave
_DIGITS = ("ziro", "wan", "tu", "fri", "for", "faiv", "siks", "seven", "eit", "nain")
_UNKNOWN_LETTERS = ("ma", "te", "so", "pi", "lu", "na")  # for a script that has no Latin spelling
_SYLLABLE = re.compile("[^{0}]*[{0}]+(?:[^{0}]+$)?".format("".join(sorted(VOWELS))))


class Language(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An entry of library/speech/languages.toml, which explains the fields."""

    weak: str
    strong: str
    spellings: tuple[tuple[str, str], ...]
    stressed: int = 0
    weak_prefix: str = ""
    after_stress: str = ""

    def is_weak(self, word: str) -> bool:
        return words.comparable(word) in _listed(self.weak)

    def is_strong(self, word: str) -> bool:
        return words.comparable(word) in _listed(self.strong)


class Pronunciation(NamedTuple):
    """A word's syllables, each a string of phonemes, and the index of the one that is stressed."""

    syllables: tuple[str, ...]
    stressed: int


def language_of(text: str) -> Language:
    """The language that a line seems to be in."""
    letters = [letter for letter in text if letter.isalpha()]
    if 2 * sum(unicodedata.name(letter, "").startswith("LATIN") for letter in letters) < len(letters):
        return _languages()["other"]
    written = text.split()
    return max(_languages().values(), key=lambda language: sum(map(language.is_weak, written)))


@lru_cache(maxsize=4096)
def pronounce(word: str, language: Language) -> Pronunciation:
    """A word without letters or digits has no syllables."""
    plain = words.comparable(word)
    syllables = _syllables(_in_latin(plain), language)
    accent = next((at for at, letter in enumerate(plain) if _is_accented(letter)), None)
    ending = re.search(language.after_stress, plain) if language.after_stress else None
    if accent is not None and language.stressed != -1:
        stressed = len(_syllables(_in_latin(plain[: accent + 1]), language)) - 1
    elif ending:
        stressed = len(syllables) - len(_syllables(ending[0], language)) - 1
    elif language.weak_prefix and re.match(language.weak_prefix, plain):
        stressed = 1
    else:
        stressed = language.stressed + len(syllables) * (language.stressed < 0)
    return Pronunciation(syllables, max(min(stressed, len(syllables) - 1), 0))


def _is_accented(letter: str) -> bool:
    return unicodedata.normalize("NFD", letter)[-1] in _ACCENTS


def _syllables(latin: str, language: Language) -> tuple[str, ...]:
    sounds = _spellings(language).sub(lambda match: language.spellings[(match.lastindex or 1) - 1][1], latin)
    sounds = re.sub(r"(.)\1+", r"\1", sounds)
    if VOWELS.isdisjoint(sounds) and sounds:  # "Hmm", or a script that leaves its vowels out
        return tuple(f"{sounds[at]}ə{sounds[at + 1 : at + 2]}" for at in range(0, len(sounds), 2))
    return tuple(_SYLLABLE.findall(sounds))


def _in_latin(word: str) -> str:
    """In the letters from a to z."""
    spelled, word = "", word.replace("é", "eh")  # or it would be taken for a silent e
    for letter in word if word.isascii() else _transliterator()(word).lower():
        if letter.isdecimal():
            spelled += _DIGITS[int(letter)]
        elif letter.isalpha():
            spelled += letter if letter.isascii() else _UNKNOWN_LETTERS[ord(letter) % len(_UNKNOWN_LETTERS)]
    return spelled


@cache
def _transliterator() -> Callable[[str], str]:
    import icu  # slow to load, and most scenes never need it

    transliterator = icu.Transliterator.createInstance("Any-Latin; Latin-ASCII")
    return lambda text: re.sub("[\u02b0-\u02ff]", "", str(transliterator.transliterate(text)))


@cache
def _languages() -> dict[str, Language]:
    return msgspec.convert(catalog.table("speech", "languages"), dict[str, Language])


@cache
def _spellings(language: Language) -> re.Pattern[str]:
    return re.compile("|".join(f"({pattern})" for pattern, _ in language.spellings))


@cache
def _listed(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())
