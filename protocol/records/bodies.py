"""Actors who have a body in three dimensions, and the tables through which the service that dresses them says so.

The rig solves such an actor's body like any other's, on the skeleton `person`, and its skin follows that.
"""

from msgspec import Struct, structs

from stickstage.protocol.codec import Floats
from stickstage.protocol.records.solids import Model
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.schemas import Color
from stickstage.protocol.tables import Table

MANNEQUIN = "mannequin/"
"""With a body preset's name after it, this is an actor's `figure`."""


class Proportions(Struct, frozen=True, kw_only=True, eq=False):
    """The unit is the actor's height. Each of the first four feeds the column of its name."""

    bone_length: Floats
    bone_radius: Floats
    head_centre: float
    foot_offset: float
    half_shoulders: float  # from the midline to a shoulder's joint
    half_hips: float
    hand: float  # from the wrist to the fingertips
    heel: float  # behind the ankle
    ball: float  # ahead of it
    toe: float  # likewise
    arm_spread: float  # radians from hanging straight down, at which an arm clears the hips


class Outfit(Struct, frozen=True):
    """What an actor may change of a kit's figure. What is None is as its face has it."""

    hair: str | None = None
    wear: tuple[str, ...] | None = None
    tint: Color | None = None
    color: Color | None = None

    @classmethod
    def of(cls, actor: Actor) -> "Outfit":
        return cls(actor.hair, actor.wear, actor.tint, actor.color)


class Skin(Struct, frozen=True, eq=False):
    """`paint` is laid over the model's own colours, unless the actor has a colour. Without it, nothing is."""

    model: Model
    paint: Color | None = None
    sketched: bool = False  # drawn without shadows of its own, since its colours already tell its parts apart


class BuildKit(Struct, frozen=True):
    """Generates a kit from the mannequin's anatomy."""

    race: str = "human"


class BuiltKit(Struct, frozen=True):
    files: dict[str, bytes]


PROPORTIONS: Table[Proportions] = Table("proportions", Proportions)  # by Actor.figure
SKINS: Table[Skin] = Table("skins", Skin)  # by skin_key
SKIN_POSES: Table[Floats] = Table("skin_poses", Floats)  # by actor: the `bones` of a Thing, in stage metres


def skin_key(actor: Actor) -> str:
    """Actors who look alike share a model."""
    return actor.figure if names_a_mannequin(actor.figure) else f"{actor.figure} {structs.astuple(Outfit.of(actor))}"


def names_a_mannequin(figure: str) -> bool:
    """A figure file in a folder of that name has an extension."""
    return figure.strip().casefold().startswith(MANNEQUIN) and "." not in figure
