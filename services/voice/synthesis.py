"""Has Piper say a line, and finds when it says each word and each phoneme."""

import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate, pairwise

import numpy as np
from piper import PiperVoice

from stickstage.formats.sound.audio import as_wav
from stickstage.formats.speech.voice_files import voice_fingerprint
from stickstage.formats.text import words
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.records.sound import Voiced, VoiceRequest
from stickstage.protocol.tables import Phoneme, Word
from stickstage.services.voice.analysis import as_bytes, guessed_phonemes, measure, silence_for
from stickstage.services.voice.speakers import Speaker, speaker_named
from stickstage.services.voice.wording import wording_of

LINES_KEPT = 64
SENTENCE_GAP_S = 0.18
LEVEL = 0.11  # root mean square, so that every voice and line is as loud as the next
HIGHEST_PEAK = 0.95
# The time that Piper gives a symbol ends with the glide into the next, so its sound comes this much sooner.
ALIGNMENT_LAG_S = 0.03
STRESS_MARKS = {"ˈ": 1.0, "ˌ": 0.5}  # noqa: RUF001

Symbol = tuple[str, float, float]
"""One of Piper's, which is a phoneme or a mark of stress or length, and the seconds at which it starts and ends."""


def spoken(line: VoiceRequest) -> Voiced:
    """A line's sound in its voice, with the ticks of its words and its phonemes."""
    return _spoken(line, voice_fingerprint(line.voice))


@lru_cache(maxsize=LINES_KEPT)
def _spoken(line: VoiceRequest, fingerprint: str) -> Voiced:
    """`fingerprint` is only the cache's key, so that a line is said again when its voice's files change."""
    speaker, said = speaker_named(line.voice), line.say or line.text
    wording = wording_of(said, speaker.language)
    samples, phonemes = _synthesised(speaker, wording.text)
    if not samples.any():
        return silence_for(line.text)
    rate, where = speaker.voice.config.sample_rate, words.spans(line.text)
    seconds = len(samples) / rate
    times = _word_times(speaker.voice, wording.by_word, phonemes)
    if not times:
        times = [(start * seconds, end * seconds) for start, end in words.estimated_times(line.text, where)]
    elif said != line.text:
        times = _caption_times(line.text, said, times)
    timed = (
        Word(*span, round(start * TICK_RATE), round(end * TICK_RATE))
        for span, (start, end) in zip(where, times, strict=True)
    )
    level, pitch = measure([samples], rate)
    return Voiced(
        ticks=int(np.ceil(seconds * TICK_RATE)),
        words=tuple(timed),
        phonemes=tuple(_phonemes(phonemes) or guessed_phonemes(level, pitch, said)),
        loudness=as_bytes(level),
        wav=as_wav(samples, rate),
    )


def _synthesised(speaker: Speaker, text: str) -> tuple[Floats, list[Symbol]]:
    """The text's samples, at the usual level, and its phonemes without the punctuation."""
    rate, parts, phonemes, count = speaker.voice.config.sample_rate, [np.zeros(1)], list[Symbol](), 1
    for chunk in speaker.say(text):
        aligned = chunk.phoneme_alignments or []
        edges = [edge / rate for edge in accumulate((int(each.num_samples) for each in aligned), initial=count)]
        phonemes += [(each.phoneme, *span) for each, *span in zip(aligned, edges, edges[1:], strict=False)]  # type: ignore[misc]
        parts += [chunk.audio_float_array, np.zeros(round(SENTENCE_GAP_S * rate))]
        count += len(parts[-2]) + len(parts[-1])
    samples = np.concatenate(parts[:-1] or parts)
    gain = min(LEVEL / (np.sqrt(np.mean(samples**2)) + 1e-6), HIGHEST_PEAK / (np.abs(samples).max() + 1e-6))
    return samples * gain, [phoneme for phoneme in phonemes if phoneme[0].isalpha()]


def _phonemes(symbols: list[Symbol]) -> list[Phoneme]:
    """Piper gives time to marks too. A stress's goes to the vowel after it, and any other's to the sound before."""
    phonemes, marked = list[Phoneme](), None
    for symbol, *seconds in symbols:
        start, end = (round((own - ALIGNMENT_LAG_S) * TICK_RATE, 1) for own in seconds)
        if symbol in STRESS_MARKS:
            marked = Phoneme("", start, end, STRESS_MARKS[symbol])
        elif unicodedata.category(symbol[0]) == "Lm" and phonemes:
            phonemes[-1] = phonemes[-1]._replace(end=end)
        else:
            phonemes.append(marked._replace(sound=symbol[0], end=end) if marked else Phoneme(symbol[0], start, end))
            marked = None
    return phonemes


def _word_times(voice: PiperVoice, said: list[str], phonemes: list[Symbol]) -> list[tuple[float, float]]:
    """The seconds at which each word starts and ends, or none if the voice gives no times.

    A word sounds much the same alone as in its line, so the two runs of phonemes can be aligned.
    """
    alone = [[p for sentence in voice.phonemize(word) for p in sentence if p.isalpha()] for word in said]
    if not (phonemes and any(alone)):
        return []
    matcher = SequenceMatcher(None, [p for word in alone for p in word], [p for p, *_ in phonemes], autojunk=False)
    anchors = [(a + offset, b + offset) for a, b, size in matcher.get_matching_blocks() for offset in (0, size)]
    ours, theirs = zip((0, 0), *anchors, strict=True)
    edges = np.interp(list(accumulate(map(len, alone), initial=0)), ours, theirs).round().astype(int).tolist()
    last, times = len(phonemes) - 1, list[tuple[float, float]]()
    for own, (first, after) in zip(alone, pairwise(edges), strict=True):
        if own:
            times.append((phonemes[min(first, last)][1], phonemes[min(max(after - 1, first), last)][2]))
        else:  # a word that is not said, such as an emoji, takes no time
            moment = times[-1][1] if times else phonemes[0][1]
            times.append((moment, moment))
    return times


def _caption_times(text: str, said: str, times: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """The times of the caption's words. Where it differs from what is said, they share that stretch evenly."""
    written, heard = ([words.comparable(own[first:after]) for first, after in words.spans(own)] for own in (text, said))
    matched: list[tuple[float, float]] = []
    matcher = SequenceMatcher(None, written, heard, autojunk=False)
    for kind, first, after, heard_first, heard_after in matcher.get_opcodes():
        if kind == "equal":
            matched += times[heard_first:heard_after]
            continue
        start = times[heard_first][0] if heard_first < len(times) else times[-1][1]
        end = times[heard_after - 1][1] if heard_after > heard_first else start
        matched += pairwise(np.linspace(start, end, after - first + 1).tolist())
    return matched
