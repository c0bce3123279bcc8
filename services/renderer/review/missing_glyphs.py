"""Finds the text in a picture that the fonts cannot draw, and where in the scene it was written. Needs no OpenGL."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import structs

from stickstage.formats.graphics.props.contents import texts_of
from stickstage.formats.picture.reading import PICTURES_KEPT, read_picture
from stickstage.formats.text.fonts import advice, faces, fallback
from stickstage.formats.text.fonts.faces import FontFace
from stickstage.formats.text.fonts.typefaces import typeface_or_usual
from stickstage.formats.text.wrapping import printable
from stickstage.protocol.errors import KeyPath, Problem
from stickstage.protocol.records.sound import Sound
from stickstage.protocol.scene.theme import SpeechStyle
from stickstage.protocol.tables import Speech
from stickstage.services.renderer.flat.figures import rows_in_view
from stickstage.services.renderer.flat.prop_painting import props_in_view, screen_props_shown
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.text import labels
from stickstage.services.renderer.text.fonts import face_of

SUBTITLES_PATH = ("narrator", "subtitles")


class MissingGlyphs:
    """Belongs to one recording or screenshot, for which it reports each text once, when it is first shown."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size
        self._reported: set[tuple[int, Problem]] = set()  # each with the first tick of its scene, since paths recur
        self._stage: tuple[object, ...] = ()  # what the next two were read from
        self._labels: dict[int, list[Problem]] = {}  # by row, for those that have not been shown yet
        self._props: dict[int, list[Problem]] = {}

    def check(self, moment: Moment) -> list[Problem]:
        """The problems in this moment's picture that have not been reported yet."""
        return self._unreported(moment, [*_in_lines(moment), *_in_backdrop(moment), *self._on_stage(moment)])

    def check_sounds(self, moment: Moment, sounds: Iterable[Sound]) -> list[Problem]:
        """The same for the lines of the latest sounds, which may have come and gone between two checks."""
        settings, theme, problems = moment.settings, moment.settings.theme, []
        for line in (sound.line for sound in sounds if sound.line and sound.line.path):
            if settings.captions or (settings.bubbles and not line.heard):
                is_captioned = settings.captions or "narrator" in line.path
                problems += _at(line.path, _in_line(moment, line, theme.captions if is_captioned else theme.bubbles))
        return self._unreported(moment, problems)

    def _unreported(self, moment: Moment, problems: list[Problem]) -> list[Problem]:
        scene = moment.reel.first_tick
        new = [problem for problem in dict.fromkeys(problems) if (scene, problem) not in self._reported]
        self._reported.update((scene, problem) for problem in new)
        return new

    def _on_stage(self, moment: Moment) -> Iterator[Problem]:
        """The labels and props are read only when they change, so that a crowd costs nothing for each frame."""
        if (stage := (moment.cast, moment.props, moment.changes, moment.settings.theme.font)) != self._stage:
            self._stage, self._labels, self._props = stage, _in_labels(moment), _in_props(moment)
        if not (self._labels or self._props):
            return
        view = moment.view(self._size)
        for row in labels.shown(moment, view, rows_in_view(moment, view))[0].tolist():
            yield from self._labels.pop(row, ())
        for row in (
            *props_in_view(moment, view).tolist(),
            *screen_props_shown(moment).tolist(),
            *moment.props.overlaid.tolist(),
        ):
            yield from self._props.pop(row, ())


def _in_lines(moment: Moment) -> Iterator[Problem]:
    settings = moment.settings
    for line in moment.speech.values():
        if settings.bubbles or line.thought:
            yield from _at(line.path, _in_line(moment, line, settings.theme.bubbles))
        if settings.captions and not line.thought:
            yield from _at(line.path, _in_line(moment, line, settings.theme.captions))
    for line in moment.narration:
        if settings.captions or not line.heard:
            is_recording = line.heard and settings.narrator.subtitles and not line.path
            yield from _at(
                SUBTITLES_PATH if is_recording else line.path, _in_line(moment, line, settings.theme.captions)
            )


def _in_line(moment: Moment, line: Speech, style: SpeechStyle) -> list[Problem]:
    return _in_text(line.text.upper() if style.uppercase else line.text, face_of(moment, style))


def _in_backdrop(moment: Moment) -> list[Problem]:
    name, assets = moment.settings.backdrop, moment.props.assets
    return _at(("background",), _in_picture(assets[name], name)) if name is not None and name in assets else []


def _in_labels(moment: Moment) -> dict[int, list[Problem]]:
    names, face, found = list(moment.cast.rows), face_of(moment), {}
    for row in moment.cast.labelled.tolist():
        label = moment.cast.actors[row].label
        if not label.isascii() and (problems := _in_text(" ".join(labels.lines_of(label, face)), face)):
            found[row] = _at(("actors", names[row], "label"), problems)
    return found


def _in_props(moment: Moment) -> dict[int, list[Problem]]:
    props, found = moment.props, {}
    for row, (name, prop) in enumerate(zip(props.names, props.records, strict=True)):
        font = prop.graphic and prop.graphic.style.font
        face = typeface_or_usual(font, props.assets).face() if font else face_of(moment)
        texts = texts_of(prop, moment.changes.get(name)).items()
        problems = [problem for key, text in texts for problem in _at(("props", name, key), _in_text(text, face))]
        if prop.kind in props.assets:
            problems += _at(("props", name, "type"), _in_picture(props.assets[prop.kind], prop.kind))
        if problems:
            found[row] = problems
    return found


@lru_cache(maxsize=1024)
def _in_text(text: str, face: FontFace | None) -> list[Problem]:
    if text.isascii():
        return []
    return advice.font_problems(fallback.choose(" ".join(printable(text).splitlines()), face or faces.default_face()))


@lru_cache(maxsize=PICTURES_KEPT)
def _in_picture(data: bytes, name: str) -> list[Problem]:
    problems = read_picture(data, name).missing_letters()
    return [structs.replace(problem, message=f"in {name}, {problem.message}") for problem in problems]


def _at(path: KeyPath, problems: Iterable[Problem]) -> list[Problem]:
    return [structs.replace(problem, path=path) for problem in problems]
