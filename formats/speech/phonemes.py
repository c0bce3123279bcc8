"""The words and phonemes of a line as its speaker mouths them: the voice's own, or else guessed from the text."""

from functools import lru_cache
from itertools import accumulate, pairwise

from stickstage.formats.speech.spelling import VOWELS, Pronunciation, language_of, pronounce
from stickstage.formats.text import words
from stickstage.protocol.tables import Phoneme, Speech, Word

# How long things take to say, in ticks.
CONSONANT_TICKS, VOWEL_TICKS, STRESSED_VOWEL_TICKS = 4.0, 6.0, 9.0
GLIDE_TICKS = 4.0  # the second half of a diphthong
PAUSE_TICKS = 14.0

# A line without sound is stretched to fill its time, within these limits. Past them it is mouthed again, or cut short.
LEAST_STRETCH, MOST_STRETCH = 0.7, 1.6
REPEAT_GAP_TICKS = 45
MARGIN_TICKS = 5  # at either end, for the mouth to open and to close in


@lru_cache(maxsize=1024)
def mouthed_words(line: Speech) -> tuple[Word, ...]:
    """A line's words with their ticks. Those of a silent line that is given a long time come several times over."""
    if line.words or line.phonemes:
        return words.words_of(line)
    where, language = words.spans(line.text), language_of(line.text)
    written = [line.text[first:after] for first, after in where]
    usual = sum(ticks for word in written for _, ticks, _ in _timed(pronounce(word, language)))
    if not usual:
        return ()
    usual += PAUSE_TICKS * sum(words.last_character(word) in words.SENTENCE_ENDS for word in written[:-1])
    room = line.end - line.start - 2 * MARGIN_TICKS
    passes = max(int(room / (usual + REPEAT_GAP_TICKS)), 1)
    length = min(max(room / passes - PAUSE_TICKS * (passes > 1), LEAST_STRETCH * usual), MOST_STRETCH * usual)
    shares = words.estimated_times(line.text, where)
    starts = [MARGIN_TICKS + number * room / passes for number in range(passes)]
    timed = (
        Word(*span, round(start + begins * length), round(start + ends * length))
        for start in starts
        for span, (begins, ends) in zip(where, shares, strict=True)
    )
    return tuple(word for word in timed if word.start < room)


@lru_cache(maxsize=1024)
def phonemes_of(line: Speech) -> tuple[Phoneme, ...]:
    """In order. A thought has none, and nor has a line whose sound is silence."""
    if line.thought or line.phonemes or line.loudness:
        return line.phonemes
    language, phonemes = language_of(line.text), list[Phoneme]()
    for word in mouthed_words(line):
        if timed := _timed(pronounce(line.text[word.first : word.after], language)):
            edges = list(accumulate((ticks for _, ticks, _ in timed), initial=0.0))
            edges = [word.start + edge / edges[-1] * (word.end - word.start) for edge in edges]
            for (sound, _, stress), (start, end) in zip(timed, pairwise(edges), strict=True):
                phonemes.append(Phoneme(sound, start, end, stress))
    return tuple(phonemes)


def _timed(word: Pronunciation) -> list[tuple[str, float, float]]:
    """Each phoneme, its usual ticks, and its stress."""
    timed = []
    for number, syllable in enumerate(word.syllables):
        nucleus = next(at for at, sound in enumerate(syllable) if sound in VOWELS)
        for at, sound in enumerate(syllable):
            if at != nucleus:
                timed.append((sound, GLIDE_TICKS if sound in VOWELS else CONSONANT_TICKS, 0.0))
            elif number == word.stressed:
                timed.append((sound, STRESSED_VOWEL_TICKS, 1.0))
            else:
                timed.append((sound, VOWEL_TICKS, 0.0))
    return timed
