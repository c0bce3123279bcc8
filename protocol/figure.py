"""A figure as the rig has mounted it, ready to draw.

Shapes are in bone space, where the unit is the actor's height. x runs along the bone from its first joint, and y lies a
quarter turn anticlockwise from x on the screen. So y points right on what hangs, and left on the torso and the head.
A foot's bone space starts at the ankle, with x towards the sole.
"""

from enum import IntEnum

from msgspec import Struct

from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import PER_JOINT, Column
from stickstage.protocol.creature_looks import CreatureLooks
from stickstage.protocol.scene.values import Point
from stickstage.protocol.schemas import Color

# The rig's. How far each point of an actor's springs, one spring after another, is from where it was drawn. It has as
# many as the figure on the stage that has most, and is in metres along the stage's axes.
SWING = Column("swing", (PER_JOINT, 3))


class Binding(IntEnum):
    """What a shape on a forearm or a shin turns with. The end is the hand or the foot."""

    BONE = 0
    BOTH = 1  # it bends at the wrist or the ankle
    END = 2


class BoneShape(Struct, frozen=True, kw_only=True, eq=False):
    """A polygon filled by the non-zero rule, less its holes, or else a line with round caps and joins.

    `color` is None where the shape takes the actor's colour.
    """

    points: Floats
    closed: bool
    color: Color | None
    width: float = 0.0
    holes: list[Floats] = []
    binding: Binding = Binding.BONE


class BonePart(Struct, frozen=True, eq=False):
    """A part from the front, from its right side (so that it faces the screen's right), and from behind.

    Without `side` the front serves, and without `back` its mirror image less the details inside it.
    """

    front: list[BoneShape]
    side: list[BoneShape] | None = None
    back: list[BoneShape] | None = None


class BoneSpring(Struct, frozen=True, kw_only=True, eq=False):
    """A chain that swings from the part named `host`, in whose bone space it is.

    `chain` is (view, point, xy): its points from the front, the side and behind. `rest` is (point, xyz): the same from
    the host's first joint, along the axes of the rest pose. `stiffness` and `wraps` are as in a `DrawnSpring`.
    `origin` is that joint's row in BODY, and `bone` the row of the bone that carries the chain's root.
    """

    host: str
    origin: int
    bone: int
    part: BonePart
    chain: Floats
    rest: Floats
    stiffness: float
    wraps: bool

    @property
    def is_cape(self) -> bool:
        """Whether it hangs down the back."""
        return self.host == "torso" and not self.wraps and bool((self.rest[1:, 2] < 0).all())


class BoneHands(Struct, frozen=True, kw_only=True):
    """The renderer draws each hand that has no part, in its shape. `color` is None for the actor's."""

    color: Color | None
    thickness: float


class BoneFace(Struct, frozen=True, kw_only=True):
    """Where the features go on the head's bone, seen from the front.

    `eyes` is midway between them and `spacing` the distance from one to the other. `size` is an eye's radius, which
    sets the scale of brows and mouth too. In a side view all slide `shift` towards the way the actor faces. `color` is
    None for whichever of dark and light stands out from the actor's colour.
    """

    eyes: Point
    mouth: Point
    spacing: float
    size: float
    shift: float
    color: Color | None


class Figure(Struct, frozen=True, kw_only=True, eq=False):
    """`parts` is by the names in a figure's file, and has only those that are drawn.

    `skeleton` is a key of SKELETONS. `rest` is its rest pose with this figure's proportions: (joint, xyz), in heights.
    `shoulders` and `hips` say where limbs are drawn from: 0 for the midline, and 1 for the body's own joints.
    One that is not built as a person is has `creature` in the place of all that is drawn.
    """

    skeleton: str
    rest: Floats
    parts: dict[str, BonePart]
    face: BoneFace | None = None
    hands: BoneHands | None = None
    springs: list[BoneSpring] = []
    shoulders: float = 0.0
    hips: float = 0.0
    creature: CreatureLooks | None = None


class FigureFile(Struct, frozen=True):
    """Gives a built-in figure's .stk file."""

    name: str
