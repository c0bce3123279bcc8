"""What is drawn of a creature: solids round its bones, and markings on those.

All is in the rest pose, in heights from the ground under the hip: x to the body's left, y up and z ahead.
"""

from msgspec import Struct

from stickstage.protocol.codec import Floats
from stickstage.protocol.schemas import Color

Vector = tuple[float, float, float]


class Paint(Struct, frozen=True):
    """`color` is None for the actor's. `shade` mixes it with black, up to 1, or with white, down to -1."""

    color: Color | None = None
    shade: float = 0.0


class Marking(Struct, frozen=True, kw_only=True, eq=False):
    """A flat shape that is cast onto a lump along an `axis`, from its positive `end` or its negative one.

    `points` is (point, 2), in the other two of x, y and z. With `radii` it is a line of that half width at each point,
    and otherwise a polygon less its `holes`.
    """

    axis: int
    end: int
    points: Floats
    radii: list[float] = []
    holes: list[Floats] = []
    paint: Paint = Paint()

    @property
    def plane(self) -> list[int]:
        """The axes that `points` are in."""
        return [axis for axis in range(3) if axis != self.axis]


class Lump(Struct, frozen=True, kw_only=True, eq=False):
    """A solid of one colour: `balls`, as (ball, xyz and radius), and all that lies between each pair in `links`.

    `sheet` is an outline and its holes, each (point, xyz). It gives a lump that was drawn as a polygon its exact shape.
    """

    balls: Floats
    links: list[tuple[int, int]] = []
    sheet: list[Floats] = []
    paint: Paint = Paint()
    markings: list[Marking] = []


class BodyPart(Struct, frozen=True, kw_only=True, eq=False):
    """Lumps, from back to front, that bend along some `bones`. Each bone is the row of the joint at its end."""

    bones: list[int]
    lumps: list[Lump]


class CreatureFace(Struct, frozen=True, kw_only=True):
    """Features on the surface of one `lump` of one `part`, both by index.

    `eye` is the left one's middle, and `size` its radius. `mouth` is its left corner, if it has one to draw.
    `color` is None for whichever of dark and light stands out from the actor's colour.
    """

    part: int
    lump: int
    eye: Vector
    size: float
    mouth: Vector | None = None
    color: Color | None = None


class CreatureLooks(Struct, frozen=True, kw_only=True, eq=False):
    """`coat` is the colour of an actor who is given none. `radii` is half the thickness of each bone, by its row."""

    parts: list[BodyPart]
    radii: Floats
    face: CreatureFace | None = None
    coat: Color | None = None
