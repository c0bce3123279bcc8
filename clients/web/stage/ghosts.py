"""Pictures of a figure alone, in its own pose, to show under the pointer before it is placed."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from stickstage.clients.python.stack.player import Player
from stickstage.formats.figure.lookup import creature_named, natural_height
from stickstage.protocol.client.recording import Preview, Previewed
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.protocol.tables import Camera

SIDE_PX = 480
CREATURE_ROOM = 3.4  # in its heights
CAMERA = Camera(centre=(0.0, 0.6 * DEFAULT_HEIGHT_M), size=(1.5 * DEFAULT_HEIGHT_M, 1.5 * DEFAULT_HEIGHT_M))


class Ghost(Struct, frozen=True):
    """`camera` is what the picture shows of a figure that is `height` tall and stands at the origin."""

    png: bytes
    camera: Camera = CAMERA
    height: float = DEFAULT_HEIGHT_M


def scene_of(figure: str, facing: str, color: str | None) -> dict[str, Any]:
    return {"actors": {"ghost": {"at": 0, "figure": figure, "facing": facing, "color": color}}}


def draw(figure: str, files: Mapping[str, bytes], player: Player) -> Ghost:
    """At the figure's own height. A creature may be long, so it is given more room."""
    camera, height = CAMERA, natural_height(figure, files)
    if creature_named(figure, files):
        camera = Camera(centre=(0.0, 0.6 * height), size=(CREATURE_ROOM * height, CREATURE_ROOM * height))
    look = Preview(size=(SIDE_PX, SIDE_PX), camera=camera, transparent=True)
    return Ghost(player.stack.request("preview", look, Previewed).image, camera, height)
