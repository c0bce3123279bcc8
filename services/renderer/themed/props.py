"""A prop's picture as a pen draws it, with pictures that stand in for the crate and the ball, which a shader paints."""

import math
from functools import lru_cache

from PIL import Image, ImageOps

from stickstage.formats.picture.reading import PICTURES_KEPT, Picture, read_picture
from stickstage.formats.scene.props.prop_types import prop_type
from stickstage.library import catalog
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.values import Point
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.gl.pen import SCREEN_SIDE_M, Pen
from stickstage.services.renderer.themed.artwork import redrawn_prop

# As in prop.frag.glsl, in units of half a crate's shorter side, or else of LARGEST_UNIT_M.
CORNER, FRAME, BRACE, PLANK, SEAM = 0.08, 0.3, 0.15, 0.47, 0.035
LARGEST_UNIT_M = 0.3
MOST_PLANKS = 400
_BALL = """<circle cx="50" cy="50" r="50"/>
<path d="M1.3 38.7Q50 8 98.7 38.7A50 50 0 0 1 97.7 65Q50 36 2.3 65A50 50 0 0 1 1.3 38.7" fill="#fcf7eb"/>"""


def redrawn(prop: Prop, picture: Picture, size: tuple[int, int], pen: Pen) -> Image.Image:
    """At a size in pixels, with premultiplied alpha, and with as much more on each side as its lines need."""
    width_m, height_m = (side * (SCREEN_SIDE_M if prop.screen else 1) for side in prop.size)
    if not prop.rungs:
        return redrawn_piece(prop.kind, prop.color, picture, size, (width_m, height_m), pen)
    tile_size = size[0], math.ceil(size[1] / prop.rungs) * prop_type(prop.kind).rungs
    tile = redrawn_piece(prop.kind, prop.color, picture, tile_size, (width_m, height_m * tile_size[1] / size[1]), pen)
    spill = (tile.width - size[0]) // 2
    ladder = Image.new(tile.mode, (tile.width, math.ceil(size[1] / prop.rungs) * prop.rungs))
    for top in range(0, ladder.height, tile_size[1]):
        ladder.paste(tile.crop((0, spill, tile.width, tile.height - spill)), (0, top))
    whole = ImageOps.expand(ladder.resize((tile.width, size[1]), Image.Resampling.BILINEAR), (0, spill))
    whole.paste(tile.crop((0, 0, tile.width, spill)))  # the lines over its top
    return whole


def redrawn_piece(
    kind: str, color: Color | None, picture: Picture, size: tuple[int, int], size_m: Point, pen: Pen
) -> Image.Image:
    """The same for any picture that is part of a prop of that kind and colour."""
    is_chosen = kind not in catalog.names("props") or color != prop_type(kind).color
    px_per_m = math.sqrt(math.prod(size) / math.prod(size_m))
    return redrawn_prop(picture, size, px_per_m, pen, color, is_chosen=is_chosen)


@lru_cache(maxsize=PICTURES_KEPT)
def stand_in(kind: str, size_m: Point) -> Picture:
    """For the ball, or else for the crate."""
    (width, height), shapes = ((100, 100), _BALL) if kind == "ball" else _crate(size_m)
    markup = f'<svg viewBox="0 0 {width} {height}" fill="currentColor">{shapes}</svg>'
    return read_picture(markup.encode(), f"{kind}.svg")


def _crate(size_m: Point) -> tuple[Point, str]:
    """Its size in units, and its shapes: a frame nailed over planks, with a brace from corner to corner."""
    unit = min(min(size_m) / 2, LARGEST_UNIT_M)
    width, height = size_m[0] / unit, size_m[1] / unit
    left, top, right, bottom = FRAME, FRAME, width - FRAME, height - FRAME
    opening, planks = f"M{left} {top}H{right}V{bottom}H{left}Z", min(round((bottom - top) / PLANK), MOST_PLANKS)
    seams = "".join(f"M{left} {top + (bottom - top) * number / planks}H{right}" for number in range(1, planks))
    across, up = (BRACE * math.hypot(right - left, bottom - top) / side for side in (bottom - top, right - left))
    brace = f"M{left} {bottom}v{-up}L{right - across} {top}H{right}v{up}L{left + across} {bottom}Z"
    return (width, height), (
        f'<rect width="{width}" height="{height}" rx="{CORNER}"/><g><path d="{opening}"/></g>'
        f'<path d="{opening}" fill="#21141a29"/>'
        f'<path d="{seams}" fill="none" stroke="#21141a70" stroke-width="{SEAM}"/>'
        f'<path d="{brace}"/>'
    )
