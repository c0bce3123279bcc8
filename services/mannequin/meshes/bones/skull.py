"""The skull, in the reference head's centimetres."""

from functools import cache

import numpy as np

from stickstage.kinematics.geometry.curves import smoothstep
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.solids import Mesh
from stickstage.protocol.schemas import Color
from stickstage.services.mannequin.anatomy import Body
from stickstage.services.mannequin.anatomy.forms.blobs import model, spaced
from stickstage.services.mannequin.anatomy.forms.surface import Surface, tube
from stickstage.services.mannequin.anatomy.head import MOUTH_CM, onto_head
from stickstage.services.mannequin.meshes import tints
from stickstage.services.mannequin.meshes.bone_tables import bone_tables
from stickstage.services.mannequin.meshes.bones.carving import plate, rod
from stickstage.services.mannequin.meshes.parts import joined_mesh

CORE_CM = (0.0, 10.6, 0.5)
RISES = spaced((-90, 0), (-42, 7), (28, 36), (90, 10))
ANGLES = spaced((0, 0), (48, 26), (110, 9), (180, 6))
SHADOW = 0.3  # how much of the light is left deep in a socket


def skull(body: Body) -> list[Mesh]:
    def mesh(name: str, surfaces: list[Surface], color: Color | Floats, carrier: str) -> Mesh:
        placed = [Surface(onto_head(body.build, surface.grid) + body.at("head")) for surface in surfaces]
        return joined_mesh(name, "head", placed, color, carrier)

    cranium, light = _cranium()
    table, bone = bone_tables().skull, tints.pale("head")
    arch, half = np.array(table.arch), np.array(table.mandible)
    bow = np.concatenate((half[:0:-1] * (-1, 1, 1, 1, 1), half))
    ramus = plate(table.ramus, np.mean(table.ramus, axis=0), 0.6)
    return [
        mesh("skull", [cranium], bone * np.column_stack((light, light, light, np.ones_like(light))), "head"),
        mesh("cheekArches", _pairs([rod(arch[:, :3], arch[:, 3:], 7, wide=(0, 1, 0))]), bone, "head"),
        mesh("mandible", [rod(bow[:, :3], bow[:, 3:], 19, 10, wide=(0, 1, 0)), *_pairs([ramus])], bone, "jaw"),
        mesh("upperTeeth", _teeth(1, 1.0), tints.TEETH, "head"),
        mesh("lowerTeeth", _teeth(-1, 0.97), tints.TEETH, "jaw"),
    ]


@cache
def _cranium() -> tuple[Surface, Floats]:
    """With the light at each vertex: the sockets are too small for a shadow to darken them."""
    blobs = bone_tables().skull.cranium
    surface = model(list(blobs.values()), CORE_CM, RISES, ANGLES)
    left = np.abs(surface.points.T[:1]), surface.points.T[1:]
    points = np.concatenate(left)
    in_socket = smoothstep(1 - np.minimum(blobs["orbit"].distance(points), blobs["nostril"].distance(points)) / 0.14)
    return surface, 1 - (1 - SHADOW) * in_socket


def _teeth(up: int, size: float) -> list[Surface]:
    roots = MOUTH_CM + up * np.array((0.3, 1.0))
    places = bone_tables().skull.teeth
    return _pairs([tube([(x * size, y, z * size) for y in roots], (0.42, 0.38), 6) for x, z in places])


def _pairs(left: list[Surface]) -> list[Surface]:
    return [*left, *(surface.mirrored() for surface in left)]
