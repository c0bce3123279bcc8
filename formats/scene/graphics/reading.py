"""Makes the record of any graphic, and reports what is wrong in one."""

from collections.abc import Callable

from stickstage.formats.graphics.lettering.markup import styled
from stickstage.formats.scene.graphics import charts, marks, numbers, words
from stickstage.formats.scene.graphics.source import Source, within
from stickstage.formats.text.fonts.typefaces import typeface
from stickstage.protocol.errors import KeyPath
from stickstage.protocol.scene.graphics import Graphic

_READERS: dict[str, Callable[[Source], Graphic]] = {
    "text": words.read_text,
    "formula": words.read_formula,
    "list": words.read_list,
    "counter": numbers.read_counter,
    "timer": numbers.read_timer,
    "chart": charts.read_chart,
    "shape": marks.read_shape,
    "connector": marks.read_connector,
    "angle": marks.read_angle,
}


def read_graphic(kind: str, source: Source) -> Graphic:
    """For a prop of that type. Raises InputError with the path of the key at fault."""
    entry = source.entry
    texts: list[tuple[KeyPath, str]] = [(("text",), entry.text), (("label",), entry.label)]
    with within(("props", source.name)):
        with within(("font",)):
            typeface(source.style.font, source.assets)
        for path, text in texts + [(("items", index), item) for index, item in enumerate(entry.items)]:
            with within(path):
                styled(text, entry.markup)
        return _READERS[kind](source)
