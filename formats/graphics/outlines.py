"""The outlines of glyphs, as contours."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from stickstage.formats.graphics.drawing import Lettering
from stickstage.formats.graphics.paths import Contour, Pen
from stickstage.protocol.scene.values import Point

if TYPE_CHECKING:
    from stickstage.formats.text.fonts.faces import FontFace
    from stickstage.formats.text.shaping import Glyph


@lru_cache(maxsize=4096)
def outline(face: "FontFace", number: int) -> tuple[Contour, ...]:
    """A glyph's contours, in ems from its origin. A space and an emoji have none."""
    if face.is_color:
        return ()
    pen, em = Pen(), face.units_per_em
    face.font.draw_glyph(number, _pen_functions(), pen)
    return tuple(contour.mapped(lambda point: (point[0] / em, point[1] / em)) for contour in pen.contours)


def placed_outline(lettering: Lettering, glyph: "Glyph") -> tuple[Contour, ...]:
    """The contours of one of a lettering's glyphs, where they are in its drawing."""

    def place(point: Point) -> Point:
        return lettering.place((glyph.x_em + point[0], glyph.y_em + point[1]))

    return tuple(contour.mapped(place) for contour in outline(glyph.face, glyph.number))


@cache
def _pen_functions() -> Any:
    """What HarfBuzz calls to draw with a Pen."""
    import uharfbuzz as hb  # a drawing without lettering does not need it

    functions = hb.DrawFuncs()
    functions.set_move_to_func(lambda x, y, pen: pen.move_to((x, y)))
    functions.set_line_to_func(lambda x, y, pen: pen.line_to((x, y)))
    functions.set_quadratic_to_func(lambda a, b, x, y, pen: pen.quadratic_to((a, b), (x, y)))
    functions.set_cubic_to_func(lambda a, b, c, d, x, y, pen: pen.curve_to((a, b), (c, d), (x, y)))
    functions.set_close_path_func(lambda pen: pen.close())
    return functions
