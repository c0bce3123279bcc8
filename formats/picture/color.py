"""The colours in a scene or a figure, which are written as in CSS, with advice for those that are mistyped."""

import re
from functools import lru_cache

from stickstage.formats.document.keys import fold
from stickstage.formats.document.scalars import show
from stickstage.formats.picture.css.color import FUNCTIONS, ColorContext, srgb
from stickstage.formats.picture.css.tokens import Token, significant, tokenize
from stickstage.protocol.errors import InputError, KeyPath, unknown
from stickstage.protocol.schemas import Color

EXAMPLES = 'tomato, "#ff6347" or "rgb(255, 99, 71)"'
MOST_CHARACTERS = 1000

_HEX = re.compile(r"[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8}")
_SPACE_BEFORE_BRACKET = re.compile(r"^([a-z-]+)\s+\(")
_OTHER_FUNCTIONS = {
    "color": "color(display-p3 1 0.4 0.3)",
    "color-mix": "color-mix(in oklab, tomato 30%, white)",
    "light-dark": "light-dark(black, white)",
}
# The most that each argument may be, as a plain number. A hue or a chroma has no limit.
_RANGES: dict[str, tuple[int | None, ...]] = {
    "srgb": (255, 255, 255, 1),
    **dict.fromkeys(("hsl", "hwb"), (None, 100, 100, 1)),
    **dict.fromkeys(("lab", "lch"), (100, None, None, 1)),
    **dict.fromkeys(("oklab", "oklch"), (1, None, None, 1)),
}


def read_color(value: object, path: KeyPath = ()) -> Color:
    """Reads a CSS colour as sRGB and alpha, each from 0 to 1. A name may have spaces in it, as in `light blue`."""
    if not isinstance(value, str) or not value.strip() or len(value) > MOST_CHARACTERS:
        raise InputError(f"expected a colour such as {EXAMPLES}, not {show(value)}", path)
    try:
        return _parse(value.strip().lower())
    except InputError as error:
        raise InputError(error.cause, path) from None


@lru_cache(maxsize=1024)
def _parse(text: str) -> Color:
    # tinycss2 would close a bracket that is left open, which is how YAML leaves a colour that it has cut at a comma.
    if text.count("(") > text.count(")"):
        raise InputError(f'{show(text)} is not a whole colour; write it in quotes, as in "rgb(255, 99, 71)"')
    tokens = tokenize(_SPACE_BEFORE_BRACKET.sub(r"\1(", text) if "(" in text else fold(text))
    if len(tokens) != 1 or (color := srgb(tokens[0], ColorContext())) is None:
        raise InputError(_advice(text))
    _check_ranges(tokens[0])
    return color


def _advice(text: str) -> str:
    """What to say about text that is not a colour."""
    from PIL import ImageColor  # for its list of names; it loads all of PIL.Image, which most services never need

    function, bracket, _ = (part.strip() for part in text.partition("("))
    if text.startswith("#"):
        return f"{show(text)} is not a colour: # takes 3, 4, 6 or 8 hexadecimal digits"
    if function in FUNCTIONS:
        return f"{function}() takes three numbers, and a fourth for alpha"
    if function in _OTHER_FUNCTIONS:
        return f'{show(text)} is not a colour; write it as in "{_OTHER_FUNCTIONS[function]}"'
    if bracket:
        return unknown("colour function", function, [*FUNCTIONS, *_OTHER_FUNCTIONS])
    if _HEX.fullmatch(text):
        return f'unknown colour "{text}"; did you mean "#{text}"?'
    return unknown("colour", text, [*ImageColor.colormap, "transparent"])


def _check_ranges(token: Token) -> None:
    """CSS clamps a number that is out of range. In a scene it is a slip, such as an alpha out of 255."""
    if token.type != "function" or token.lower_name not in FUNCTIONS:
        return
    arguments = [argument for argument in significant(token.arguments) if argument not in (",", "/")]
    if len(arguments) > 4:  # a relative colour
        return
    space, _ = FUNCTIONS[token.lower_name]
    for argument, most in zip(arguments, _RANGES[space], strict=False):
        if most is None or argument.type not in ("number", "percentage"):
            continue
        if not 0 <= argument.value <= (100 if argument.type == "percentage" else most):
            cause = f"{argument.serialize()} is out of range in this colour: it must be from 0 to {most}"
            raise InputError(f"{cause}, or a percentage")
