"""The fonts that a scene's theme and its styles of speech ask for."""

from contextlib import suppress

from stickstage.formats.text.fonts.faces import FontFace
from stickstage.formats.text.fonts.typefaces import typeface
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene.theme import SpeechStyle
from stickstage.services.renderer.state.moment import Moment


def face_of(moment: Moment, style: SpeechStyle | None = None) -> FontFace | None:
    """That of a style, or else the theme's. None stands for the usual one."""
    if name := (style and style.font) or moment.settings.theme.font:
        with suppress(InputError):  # a live stage's client may have removed the file since the scene was read
            return typeface(name, moment.props.assets).face()
    return None
