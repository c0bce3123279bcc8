"""The types of argument that many actions share."""

from typing import Annotated

from msgspec import Meta, Struct

from stickstage.protocol.scene.values import Coordinate, Depth, Position


class Named(Struct):
    """`{actor: NAME}`, for the name of an actor or a prop that would otherwise read as a number or a direction."""

    actor: str


Target = Coordinate | Position | Named | str
TargetDepth = Annotated[Depth | None, Meta(description="Metres behind the front line, in place of the target's own")]


def name_in(target: Named | str) -> str:
    return target.actor if isinstance(target, Named) else target
