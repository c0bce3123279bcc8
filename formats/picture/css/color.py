"""The colours of CSS Color 4 and 5, as sRGB.

tinycss2 reads a plain sRGB colour. coloraide reads, converts and mixes all others, and takes 0.2 s to import.
"""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tinycss2 import color4

from stickstage.formats.picture.css import calc
from stickstage.formats.picture.css.tokens import Token, keyword, significant, split_at_commas
from stickstage.protocol.schemas import Color

if TYPE_CHECKING:
    import coloraide

# For each function but color(): its space, and the names of its channels in a relative colour.
FUNCTIONS = {
    **dict.fromkeys(("rgb", "rgba"), ("srgb", "rgb")),
    **dict.fromkeys(("hsl", "hsla"), ("hsl", "hsl")),
    **{name: (name, name[-3:]) for name in ("hwb", "lab", "lch", "oklab", "oklch")},
}
_HUE_PATHS = ("shorter", "longer", "increasing", "decreasing")
# What a channel's 1 in coloraide is in a relative colour, where they differ.
_SCALES = dict.fromkeys(("rgb", "rgba"), (255, 255, 255)) | dict.fromkeys(("hsl", "hsla", "hwb"), (1, 100, 100))


@dataclass(frozen=True)
class ColorContext:
    """What a colour may depend on: the value of `currentColor`, and whether light-dark() gives its second colour."""

    current: Color | None = None
    dark: bool = False


def srgb(token: Token, context: ColorContext) -> Color | None:
    """The colour that a token stands for, clipped to sRGB as browsers do, or None if it is not a colour."""
    try:
        token = for_scheme(token, context.dark)
        plain = color4.parse_color(token) if token.type != "function" or token.lower_name in _SCALES else None
        if isinstance(plain, color4.Color):
            channels = [*plain.to("srgb").coordinates, plain.alpha]
        elif plain or token.type == "function":  # the former is currentColor
            color = _read(token, context).convert("srgb")
            channels = [*color.coords(nans=False), color.alpha(nans=False)]
        else:
            return None
    except (ValueError, ArithmeticError, RecursionError):
        return None
    if not all(map(math.isfinite, channels)):
        return None
    red, green, blue, alpha = (min(max(channel, 0.0), 1.0) for channel in channels)
    return red, green, blue, alpha


def for_scheme(token: Token, dark: bool) -> Token:
    """The side of a light-dark() that applies. Any other token is given back."""
    while token.type == "function" and token.lower_name == "light-dark":
        match split_at_commas(significant(token.arguments)):
            case [[on_light], [on_dark]]:
                token = on_dark if dark else on_light
            case _:
                break
    return token


def _read(token: Token, context: ColorContext) -> "coloraide.Color":
    """Raises ValueError for what is not a colour."""
    import coloraide

    token = for_scheme(token, context.dark)
    if keyword(token) == "currentcolor" and context.current:
        return coloraide.Color("srgb", context.current[:3], context.current[3])
    if token.type != "function":
        return coloraide.Color(token.serialize())
    if token.lower_name == "color-mix":
        return _mix(split_at_commas(significant(token.arguments)), context)
    return coloraide.Color(_with_plain_channels(token.lower_name, significant(token.arguments), context))


def _with_plain_channels(function: str, arguments: list[Token], context: ColorContext) -> str:
    """The same colour in the form that coloraide reads: no commas, no arithmetic and no `from`."""
    origin = None
    if len(arguments) > 2 and keyword(arguments[0]) == "from":
        origin, arguments = _read(arguments[1], context), arguments[2:]
    if function == "color" and arguments:
        prefix, arguments = keyword(arguments[0]), arguments[1:]
        space, letters = _space(prefix), "xyz" if prefix.startswith("xyz") else "rgb"
    elif function in FUNCTIONS:
        prefix, (space, letters) = "", FUNCTIONS[function]
    else:
        raise ValueError("not a colour function")

    names = {"alpha": 1.0}
    if origin is not None:
        channels = zip(letters, origin.convert(space).coords(nans=False), _SCALES.get(function, (1, 1, 1)), strict=True)
        names = {letter: value * scale for letter, value, scale in channels} | {"alpha": origin.alpha(nans=False)}
    given = (token for token in arguments if token not in (",", "/"))
    words = ["none" if keyword(token) == "none" else str(calc.evaluate(token, names)) for token in given]
    return f"{function}({prefix} {' '.join(words[:3])} / {' '.join(words[3:]) or names['alpha']})"


def _mix(arguments: list[list[Token]], context: ColorContext) -> "coloraide.Color":
    """color-mix(), given what is between its commas."""
    *method, first, second = arguments
    match [[keyword(token) for token in part] for part in method]:
        case []:
            space, hue_path = "oklab", "shorter"
        case [["in", space]]:
            hue_path = "shorter"
        case [["in", space, hue_path, "hue"]] if hue_path in _HUE_PATHS:
            pass
        case _:
            raise ValueError("no such way of mixing")
    (one, one_share), (other, other_share) = (_color_and_share(part, context) for part in (first, second))
    if one_share is None:
        one_share = 0.5 if other_share is None else 1 - other_share
    if other_share is None:
        other_share = 1 - one_share
    total = one_share + other_share
    mixed = one.mix(other, other_share / total, space=_space(space), hue=hue_path, carryforward=True)
    return mixed.set("alpha", mixed.alpha() * min(total, 1))


def _color_and_share(tokens: list[Token], context: ColorContext) -> tuple["coloraide.Color", float | None]:
    """A colour in a mix, and its share from 0 to 1 if one is given before or after it."""
    amounts = [token for token in tokens if token.type == "percentage" or calc.is_arithmetic(token)]
    (color,) = (token for token in tokens if token not in amounts)
    match [calc.evaluate(amount, {}) for amount in amounts]:
        case []:
            return _read(color, context), None
        case [(percent, "%")] if 0 <= percent <= 100:
            return _read(color, context), percent / 100
    raise ValueError("a share is one percentage, from 0 to 100")


def _space(name: str) -> str:
    if name not in color4.COLOR_SPACES:
        raise ValueError("no such colour space")
    return "xyz-d65" if name == "xyz" else name
