"""The colours in a creature's file."""

from stickstage.formats.document.keys import fold
from stickstage.formats.picture.color import read_color
from stickstage.protocol.creature_looks import Paint
from stickstage.protocol.errors import KeyPath

ACTOR_COLOR = "currentColor"


def read_paint(color: str | None, shade: float, path: KeyPath) -> Paint:
    """What gives no colour takes the actor's."""
    is_actors = color is None or fold(color) == fold(ACTOR_COLOR)
    return Paint(None if is_actors else read_color(color, path), shade)
