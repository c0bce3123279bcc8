"""Reads what a prop offers a rider, from the attributes of its drawing's root. docs/riding.md has them all.

A drawing can be ridden if it has `data-ride`. Its points and lengths are in the units of its viewBox.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import get_args

from stickstage.formats.document.keys import lookup
from stickstage.formats.picture.layers import layers_of
from stickstage.formats.picture.reading import Picture
from stickstage.formats.scene.props.grips import numbers_in
from stickstage.formats.scene.props.moving_parts import DrawingScale
from stickstage.protocol.errors import InputError, unknown
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.scene.rideables import Door, Rests, Rideable, Straddle, Wheel
from stickstage.protocol.scene.script import ActionCall, Beat

USUAL_M_S, FASTEST_M_S = 4.0, 30.0
MOST_WHEELS = 8
USUAL_WIDTH = {"astride": 0.15, "inside": 0.4}  # of its length

_FORMS = {
    "saddle": (2, 'an x and a y, as in "56 17"'),
    "saddle-slides": (4, 'the x and y of each end of its travel, as in "60 31 48 -6"'),
    "footrests": (3, 'an x, a y and how far apart they are, as in "76 80 20"'),
    "handholds": (3, 'an x, a y and how far apart they are, as in "114 4 44"'),
    "crank": (1, 'a length, as in "16"'),
    "width": (1, 'a length, as in "24"'),
    "roof": (1, 'a y, as in "6"'),
    "door": (3, 'the x of its edge, the x of its hinge and the y of its handle, as in "140 260 70"'),
    "speed": (1, 'in metres a second, as in "4"'),
    "riders": (2, 'the least and the greatest height that it suits, as in "172 186"'),
}


def rideable(picture: Picture, size: tuple[float, float]) -> Rideable | None:
    """For a prop of that size. Raises InputError for an attribute that is not as it should be."""
    if not (written := picture.attributes.get("data-ride", "").strip()):
        return None
    straddles: dict[str | None, Straddle] = {name: name for name in get_args(Straddle)}
    if not (straddle := straddles.get(lookup(written, get_args(Straddle)))):
        raise InputError(unknown("data-ride", written, get_args(Straddle)))
    given, scale = _checked(picture), DrawingScale(picture, size)
    saddle, slides, door = scale.point(*given["saddle"]), given["saddle-slides"], given["door"]

    def metres(length: float) -> float:
        return scale.shift(length, 0)[0]

    def rests(x: float, y: float, apart: float) -> Rests:
        return Rests(scale.point(x, y), metres(apart))

    return Rideable(
        straddle=straddle,
        saddle=saddle,
        settings=(scale.point(*slides[:2]), scale.point(*slides[2:])) if slides else (saddle, saddle),
        footrests=rests(*given["footrests"]),
        crank=metres(*given["crank"] or [0.0]),
        handholds=rests(*given["handholds"]) if given["handholds"] else None,
        wheels=tuple(Wheel(scale.point(x, y), -scale.shift(0, radius)[1]) for x, y, radius in _wheels(picture)),
        width=metres(*given["width"]) if given["width"] else USUAL_WIDTH[straddle] * size[0],
        roof=scale.point(0, *given["roof"])[1] if given["roof"] else None,
        door=Door(scale.point(door[0], 0)[0], *scale.point(door[1], door[2])) if door else None,
        m_s=given["speed"][0] if given["speed"] else USUAL_M_S,
    )


def end_view(attributes: Mapping[str, str]) -> list[float]:
    """Of the part with these attributes: the x at which it stands, and that about which it is drawn, if any."""
    return numbers_in(attributes, "data-end", 2, 'the x where it stands and the x of its own middle, as in "378 1000"')


def size_for(picture: Picture, usual: tuple[float, float], rider_height: float) -> tuple[float, float]:
    """The size nearest to the `usual` one at which the drawing suits a rider of that height."""
    if not (picture.attributes.get("data-ride") and (heights := _checked(picture)["riders"])):
        return usual
    least, most = (height * usual[1] / picture.size[1] for height in heights)
    scale = rider_height / min(max(rider_height, least), most)
    return usual[0] * scale, usual[1] * scale


def first_riders(beats: Iterable[Beat], actors: Mapping[str, Actor]) -> dict[str, float]:
    """The height of whoever is first told to ride each prop, by the prop's name in lower case."""
    heights: dict[str, float] = {}
    for performer, call in ((name, call) for beat in beats for name, own in beat.items() for call in _rides(own)):
        if performer in actors:
            heights.setdefault(str(call.args.get("target")).strip().casefold(), actors[performer].height)
    return heights


def _rides(calls: object) -> Iterator[ActionCall]:
    for call in calls if isinstance(calls, list | tuple) else ():
        if isinstance(call, ActionCall):  # a lenient reader leaves one that is wrong as it was written
            yield from [call] if call.name == "ride" else _rides(call.parts)


def _checked(picture: Picture) -> dict[str, list[float]]:
    given = {name: numbers_in(picture.attributes, f"data-{name}", *form) for name, form in _FORMS.items()}
    for name in ("saddle", "footrests"):
        if not given[name]:
            raise InputError(f"a drawing with data-ride needs data-{name}: {_FORMS[name][1]}")
    for name in ("width", "speed", "riders", "crank"):
        if any(number <= 0 for number in given[name]):
            raise InputError(f"data-{name} must be above 0")
    if max(given["speed"], default=0) > FASTEST_M_S:
        raise InputError(f"data-speed is over the limit of {FASTEST_M_S:g} m/s")
    if given["riders"] != sorted(given["riders"]):
        raise InputError(f"data-riders must be {_FORMS['riders'][1]}")
    for layer in layers_of(picture):
        end_view(layer.attributes)
    return given


def _wheels(picture: Picture) -> list[tuple[float, float, float]]:
    """From back to front."""
    count = len(picture.attributes.get("data-wheels", "").replace(",", " ").split())
    wanted = f'the x, y and radius of each of up to {MOST_WHEELS}, as in "33 75 33 139 75 33"'
    numbers = numbers_in(picture.attributes, "data-wheels", 3 * min(max(count // 3, 1), MOST_WHEELS), wanted)
    if any(radius <= 0 for radius in numbers[2::3]):
        raise InputError("a radius in data-wheels must be above 0")
    return sorted(zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True))
