"""The CSS properties that say how an SVG looks, and their values in the plain forms of SVG 1.1."""

from collections.abc import Mapping
from functools import lru_cache

from stickstage.formats.picture.css import calc
from stickstage.formats.picture.css.color import ColorContext, for_scheme, srgb
from stickstage.formats.picture.css.tokens import Token, keyword, significant, tokenize, written
from stickstage.protocol.schemas import Color

BLACK = "rgba(0, 0, 0, 1)"

PAINTS = ("fill", "stroke")
COLORS = (*PAINTS, "color", "stop-color", "flood-color", "lighting-color", "background-color")
MARKERS = ("marker-start", "marker-mid", "marker-end")
FONT = ("font-style", "font-variant", "font-weight", "font-stretch", "font-size", "font-family")
SHORTHANDS = {"marker": MARKERS, "font": FONT}

INHERITED = frozenset(
    {
        *("color", "color-scheme", "visibility", "paint-order", "clip-rule", "fill", "fill-opacity", "fill-rule"),
        *("stroke", "stroke-opacity", "stroke-width", "stroke-dasharray", "stroke-dashoffset", "stroke-linecap"),
        *("stroke-linejoin", "stroke-miterlimit", "shape-rendering", "text-rendering", "image-rendering"),
        *("color-interpolation", "color-interpolation-filters", "direction", "writing-mode", "text-anchor"),
        *("letter-spacing", "word-spacing", "font-kerning", "font-size-adjust", "font-variation-settings"),
        *("font-optical-sizing", "dominant-baseline", *MARKERS, *FONT),
    }
)
PROPERTIES = INHERITED | {
    *("display", "opacity", "overflow", "clip-path", "mask", "mask-type", "filter", "mix-blend-mode", "isolation"),
    *("transform", "transform-origin", "vector-effect", "stop-opacity", "flood-opacity", "text-decoration"),
    *("alignment-baseline", "baseline-shift", "unicode-bidi", *COLORS),
}
# What `initial` means. For a property that is not inherited, leaving it out means the same.
INITIAL = {
    **dict.fromkeys(("fill", "color"), BLACK),
    **dict.fromkeys(("stroke", "stroke-dasharray", *MARKERS), "none"),
    **dict.fromkeys(("fill-opacity", "stroke-opacity", "stroke-width"), "1"),
    **dict.fromkeys(("fill-rule", "clip-rule"), "nonzero"),
    **dict.fromkeys(("color-scheme", "paint-order", "font-style", "font-weight"), "normal"),
    "visibility": "visible",
}

_FONT_KEYWORDS = {
    **dict.fromkeys(("italic", "oblique"), "font-style"),
    **dict.fromkeys(("bold", "bolder", "lighter"), "font-weight"),
    "small-caps": "font-variant",
}


def longhands(name: str, value: str | None) -> Mapping[str, str | None]:
    """The properties that a declaration sets: several for `font` and `marker`, and otherwise its own."""
    if name == "font" and value and value.lower() != "inherit":
        return _font(tokenize(value))
    return dict.fromkeys(SHORTHANDS.get(name, [name]), value)


def _font(tokens: list[Token]) -> dict[str, str]:
    """From the form `italic bold 12px/1.2 Georgia, serif`. It is empty if there is no size or no family."""
    font = dict.fromkeys(("font-style", "font-variant", "font-weight", "font-stretch"), "normal")
    for place, token in enumerate(tokens):
        word = keyword(token)
        if token.type == "number":
            font["font-weight"] = token.representation
        elif word in _FONT_KEYWORDS:
            font[_FONT_KEYWORDS[word]] = word
        elif word.endswith(("condensed", "expanded")):
            font["font-stretch"] = word
        elif word != "normal":
            rest = tokens[place + 1 :]
            family = " ".join(token.serialize() for token in (rest[2:] if rest[:1] == ["/"] else rest))
            return font | {"font-size": token.serialize(), "font-family": family.replace(" ,", ",")} if family else {}
    return {}


@lru_cache(maxsize=4096)
def plain_value(name: str, value: str, context: ColorContext) -> str | None:
    """The value with its arithmetic done and each colour in it as rgba(), or None if either is not understood."""
    if name == "filter" and "drop-shadow" in value.lower():
        return " ".join(_plain_filter(token, context) for token in tokenize(value))
    if name not in COLORS:
        return _calculated(value) if "(" in value else value
    # Inkscape may follow a colour with the same one in a profile's numbers.
    tokens = [token for token in tokenize(value) if token.type != "function" or token.lower_name != "icc-color"]
    match tokens:
        case [token] if name == "color":  # whose currentColor is the one that it would inherit
            return rgba(color) if (color := srgb(token, context)) else None
        case [token] if name not in PAINTS:
            return _plain_color(token, context)
        case [token] if keyword(token) in ("none", "context-fill", "context-stroke"):
            return keyword(token)
        case [token]:
            return _url(token) or _plain_color(token, context)
        case [server, fallback] if name in PAINTS and (url := _url(server)):
            color_text = "none" if keyword(fallback) == "none" else _plain_color(fallback, context)
            return color_text and f"{url} {color_text}"
    return None


def rgba(color: Color) -> str:
    """A colour as it is kept in a style. The channels are rounded so that a whole level reads back exactly."""
    red, green, blue = (round(255 * channel, 4) for channel in color[:3])
    return f"rgba({red}, {green}, {blue}, {round(color[3], 12)})"


def from_rgba(text: str) -> Color:
    """Reads back what `rgba` has written."""
    red, green, blue, alpha = map(float, text.removeprefix("rgba(").removesuffix(")").split(","))
    return red / 255, green / 255, blue / 255, alpha


def _calculated(value: str) -> str | None:
    tokens = tokenize(value)
    if len(tokens) != 1 or not calc.is_arithmetic(tokens[0]):
        return value
    try:
        return str(calc.evaluate(tokens[0], {}))
    except (ValueError, ArithmeticError):
        return None


def _plain_color(token: Token, context: ColorContext) -> str | None:
    """currentColor stays a word, since it means the `color` of each element that inherits it."""
    if keyword(for_scheme(token, context.dark)) == "currentcolor":
        return "currentColor"
    return rgba(color) if (color := srgb(token, context)) else None


def _plain_filter(token: Token, context: ColorContext) -> str:
    if token.type != "function" or token.lower_name != "drop-shadow":
        return written([token])
    arguments = [_plain_color(one, context) or one.serialize() for one in significant(token.arguments)]
    return f"drop-shadow({' '.join(arguments)})"


def _url(token: Token) -> str | None:
    """A url() without quotes, or None for any other token."""
    if token.type == "url":
        return f"url({token.value})"
    if token.type == "function" and token.lower_name == "url":
        return next((f"url({one.value})" for one in token.arguments if one.type == "string"), None)
    return None
