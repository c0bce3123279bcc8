"""A figure as it was drawn, before it is mounted: pixels, y down, and degrees clockwise on screen."""

from typing import Any

from msgspec import Struct, field

from stickstage.kinematics.skeleton import BONE_NAMES, DEFAULT_PROPORTIONS_PX
from stickstage.protocol.codec import Floats
from stickstage.protocol.errors import KeyPath
from stickstage.protocol.records.skeletons import Skeleton
from stickstage.protocol.scene.values import Point
from stickstage.protocol.schemas import Color

BLACK: Color = (0.0, 0.0, 0.0, 1.0)
DEFAULT_LINE_WIDTH_PX = 2.0
DEFAULT_STIFFNESS = 0.5

HAND_NAMES = ("left_hand", "right_hand")
FOOT_NAMES = ("left_foot", "right_foot")
PART_NAMES = (*BONE_NAMES, *HAND_NAMES, *FOOT_NAMES)

# Proportions that a figure may leave out, in px. The hand's and the foot's are then measured from what is drawn.
OPTIONAL_PROPORTIONS = (
    "shoulders",  # between the shoulders' joints, which are level with the neck's. Left out, arms grow from the neck.
    "hips",  # between the hips' joints, which are level with the hip's. Left out, legs grow from the midline.
    "hand",  # from the wrist to the fingertips of a flat hand
    "ankle",  # the ankle's height above the sole
    "heel",  # how far the sole reaches behind the ankle
    "ball",  # how far ahead of the ankle the foot bends
    "toe",  # how far the sole reaches ahead of the ankle
    "foot_width",  # of a foot that is drawn only from the side, when it is seen from the front
)


class Shape(Struct, frozen=True, kw_only=True, eq=False):
    """A filled polygon less its `holes` if `closed`, or else a line of `width` with round caps and joins.

    `points` and each hole are (n, 2). `color` is None where the shape takes the actor's colour.
    """

    points: Floats
    closed: bool = False
    color: Color | None = BLACK
    width: float = DEFAULT_LINE_WIDTH_PX
    holes: list[Floats] = []

    @property
    def margin(self) -> float:
        """How far the paint reaches beyond the points."""
        return 0.0 if self.closed else self.width / 2


class Part(Struct, frozen=True, kw_only=True, eq=False):
    """What one bone carries. `scale`, then `rotation`, act about the centre of the shapes' bounding box.

    `anchor` and `tip` are the drawn points for the bone's two ends, or None to take them from that box. The torso
    runs from the hip to the neck, and a hand from the wrist to the fingertips. The head stands on its anchor, the neck,
    and a foot hangs from its anchor, the ankle, with its sole level. Those two keep their size, and ignore `tip`.

    `shapes` is the part from the front. `side` is the part of one who faces the screen's right, and is mirrored for
    the left. `back` is the part from behind. They have no views of their own, and where they give no `anchor` or `tip`
    they have the front's. Without `side` the front serves, and without `back` its mirror image less the details inside
    it. A foot without `side` is taken to be drawn from the side, toes to the right, and is narrowed for the front.

    As a part turns, each shape changes smoothly into its partner in the next view. Partners have the same colour, are
    both polygons or both lines, and come in the same order. So draw each view with the same shapes where you can: the
    number of points does not matter. A shape with no partner, such as a button or an ear, slides round out of sight.

    Parts are stacked by depth. Where that is about equal, arms cover the head, the head the torso, and the torso the
    legs. In a limb the lower part covers the upper, the forearm covers the hand, and the foot covers the shin.
    """

    shapes: list[Shape] = []
    rotation: float = 0.0
    scale: Point = (1.0, 1.0)
    anchor: Point | None = None
    tip: Point | None = None
    side: "Part | None" = None
    back: "Part | None" = None

    @property
    def is_empty(self) -> bool:
        return not any(len(shape.points) for shape in self.shapes)


class DrawnHands(Struct, frozen=True, kw_only=True):
    """Has the renderer draw both hands, in whichever of the nine shapes they have, as long as the `hand` proportion.

    They start at the wrists, so end the forearms there. `color` is None for the actor's. `thickness` scales the width
    of the palm and the fingers: at 1 the palm is about half as wide as the hand is long.
    """

    color: Color | None = None
    thickness: float = 1.0


class SpringView(Struct, frozen=True, kw_only=True, eq=False):
    """A springy chain from one side, as it hangs at rest, in the drawn coordinates of that view of its part.

    `points` is (n, 2): the chain's joints, from the root, which is fixed to the part, to the free end. The shapes bend
    with the chain. What lies before the root stays with the part.
    """

    points: Floats
    shapes: list[Shape] = []


class DrawnSpring(Struct, frozen=True, kw_only=True, eq=False):
    """Hair, a tail, a cape or a skirt: a chain that swings from a part, and settles as it was drawn.

    All views have the same number of points, from 2 to `limits.SPRING_POINTS`. The front's x says how far to the side
    each is, and the side's x how far ahead. Without `side`, the chain is drawn as a part without one is: the same
    picture serves the front and the side, so a tail that points left trails behind. Without `back`, the front is
    mirrored. Shapes change from view to view as those of a `Part` do.

    `stiffness` runs from 0, a rope that hangs straight down, to 1, which hardly moves. A chain is stacked by depth,
    and behind its part where that is equal: a ponytail is behind the head from the front and covers it from behind.
    One that `wraps` goes round the body like a skirt. It covers its part and the legs from every side, and the legs
    push it wider. Its points run down its middle.
    """

    part: str
    front: SpringView
    side: SpringView | None = None
    back: SpringView | None = None
    stiffness: float = DEFAULT_STIFFNESS
    wraps: bool = False


class DrawnFace(Struct, frozen=True, kw_only=True):
    """Where the features go, in the head part's drawn coordinates. What is None is chosen to suit the head.

    The fields mean what those of `protocol.figure.BoneFace` do.
    """

    eyes: Point | None = None
    mouth: Point | None = None
    spacing: float | None = None
    size: float | None = None
    shift: float | None = None
    color: Color | None = None


class Drawing(Struct, frozen=True, kw_only=True, eq=False):
    """`parts` is by PART_NAMES, and `pose` by marker name, from the hip. Either may leave some out.

    `proportions` has every key of DEFAULT_PROPORTIONS_PX, and any of OPTIONAL_PROPORTIONS. Where there is no part for a
    foot, what reaches past the ankle on the lower leg turns with the foot, and likewise for a hand. `springs` is by any
    name. `skeleton` is None for a person's. On another, `parts` may also have one for each chain of the role `tail`, by
    that chain's name.

    `extras` holds what a file had that this program does not know, by key path, so that saving keeps it.
    """

    name: str = ""
    proportions: dict[str, float] = field(default_factory=DEFAULT_PROPORTIONS_PX.copy)
    parts: dict[str, Part] = {}
    pose: dict[str, Point] = {}
    lean: float | None = None
    face: DrawnFace | None = None
    hands: DrawnHands | None = None
    springs: dict[str, DrawnSpring] = {}
    skeleton: Skeleton | None = None
    extras: dict[KeyPath, Any] = {}

    def bone_length(self, bone: str) -> float:
        return self.proportions[proportion_of(bone)]


def proportion_of(bone: str) -> str:
    """The key of `proportions` that holds a bone's length. Left and right share one."""
    return bone.removeprefix("left_").removeprefix("right_")


def tails_of(skeleton: Skeleton | None) -> list[str]:
    """The names of the parts that a skeleton has besides PART_NAMES."""
    chains = skeleton.chains if skeleton else {}
    return [name for name, chain in chains.items() if chain.role == "tail" and name not in PART_NAMES]
