"""One block for each mass, fitted to the flesh."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from stickstage.protocol.codec import Floats
from stickstage.protocol.records.solids import Mesh, Region
from stickstage.protocol.schemas import Color
from stickstage.services.mannequin.anatomy import Body
from stickstage.services.mannequin.anatomy.build import CROTCH
from stickstage.services.mannequin.anatomy.flesh import LIMBS
from stickstage.services.mannequin.anatomy.forms.loft import Loft
from stickstage.services.mannequin.anatomy.forms.surface import units
from stickstage.services.mannequin.anatomy.head import HEIGHT_CM, onto_head
from stickstage.services.mannequin.anatomy.joints import BALL_CM, HEEL_CM, TOE_TIP_CM, foot_scale, hand_scale
from stickstage.services.mannequin.anatomy.tables import hand_tables
from stickstage.services.mannequin.meshes import tints
from stickstage.services.mannequin.meshes.parts import both_sides
from stickstage.services.mannequin.meshes.skinning import BONE

SQUARING = 0.88  # a square this much of a circle's width has about its area


class End(NamedTuple):
    """A cross-section of a block: a level of the trunk, or a share of the way down a limb."""

    at: float
    like: float  # where the flesh has the section that it takes
    wide: float = 1.0  # as shares of that
    deep: float = 1.0


TRUNK: dict[str, tuple[str, End, End, End]] = {
    # Each is listed from the bottom up.
    "pelvis": (
        "pelvis",
        End(CROTCH + 0.005, 0.535, 0.3, 0.75),
        End(0.54, 0.545, 1.1, 1.08),
        End(0.588, 0.58, 1.02, 1.04),
    ),
    "belly": ("spine2", End(0.565, 0.6, 0.74, 0.76), End(0.62, 0.62, 0.94, 0.96), End(0.7, 0.66, 0.7, 0.72)),
    "chest": ("chest2", End(0.66, 0.66, 1.0, 1.03), End(0.745, 0.735, 1.04), End(0.822, 0.79, 0.92, 0.85)),
}
LIMB_BLOCKS: dict[str, tuple[Region, str, End, End, End]] = {
    "upperArm": ("arm", "shoulderL", End(1.03, 0.95, 0.9, 0.9), End(0.12, 0.15), End(-0.13, 0.15, 0.7, 0.7)),
    "forearm": ("arm", "midForearmL", End(1.02, 0.95), End(0.24, 0.24), End(-0.05, 0.05, 0.75, 0.75)),
    "thigh": ("leg", "hipL", End(1.04, 0.95, 0.9, 0.9), End(0.22, 0.25), End(-0.06, 0.1, 0.82, 0.7)),
    "shin": ("leg", "kneeL", End(1.04, 0.9), End(0.3, 0.3), End(-0.04, 0.08, 0.78, 0.78)),
}
HEAD_CM = (
    # Up from the chin; the half width, the front and the back.
    (0.0, 4.0, 8.6, -1.0),
    (9.0, 7.0, 9.2, 8.2),
    (HEIGHT_CM, 6.6, 8.6, 8.6),
)
NOSE_CM = ((7.0, 1.5, 11.6, -8.0), (12.8, 0.7, 9.2, -8.0))


def primitive_meshes(body: Body) -> list[Mesh]:
    return [*_head(body), *_trunk(body), *both_sides([*_limbs(body), *_hand(body), *_foot(body)])]


def block(name: str, region: Region, ends: ArrayLike, color: Color, bone: str) -> Mesh:
    """A flat-faced solid through `ends`: (section, corner, xyz), from the bottom up, each anticlockwise from above."""
    grid = np.asarray(ends, float)
    beside = np.roll(grid, -1, axis=1)
    walls = np.stack((grid[:-1], beside[:-1], beside[1:], grid[1:]), axis=2).reshape(-1, 4, 3)
    quads = np.concatenate((walls, [grid[0, ::-1], grid[-1]]))
    index = np.arange(4 * len(quads)).reshape(-1, 4)
    # Every wall draws its right side, and the bottom and the top draw their rims.
    rims = np.stack((index[-2:], np.roll(index[-2:], 1, axis=1)), axis=-1).reshape(-1, 2)
    return Mesh(
        name=name,
        region=region,
        points=quads.reshape(-1, 3),
        normals=np.repeat(units(np.cross(quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1])), 4, axis=0),
        triangles=index[:, [[0, 1, 2], [0, 2, 3]]].reshape(-1, 3),
        color=color,
        bones=BONE[bone],
        edges=np.concatenate((index[:-2, 1:3], rims)),
    )


def _end(y: float, left: float, right: float, front: float, back: float) -> Floats:
    return np.array(((-right, y, front), (left, y, front), (left, y, -back), (-right, y, -back)))


def _like(loft: Loft, y: float, like: float, end: End) -> Floats:
    return _end(y, *SQUARING * loft.reach(like) * np.repeat((end.wide, end.deep), 2))


def _head(body: Body) -> list[Mesh]:
    meshes = []
    for name, tint, rows in (("head", "head", HEAD_CM), ("nose", "neck", NOSE_CM)):
        ends = onto_head(body.build, np.array([_end(y, half, half, front, back) for y, half, front, back in rows]))
        meshes.append(block(name, "head", body.at("head") + ends, tints.bright(tint), "head"))
    low, middle, high = body.build.heights((0.8, 0.85, 0.915))
    reach = SQUARING**2 * body.lofts["neck"].reach(middle)
    neck = (_end(low, *reach), _end(high, *np.minimum(reach, 4 * body.build.head_cm)) + body.at("head") * (0, 0, 1))
    return [*meshes, block("neck", "neck", neck, tints.bright("neck"), "neck")]


def _trunk(body: Body) -> list[Mesh]:
    height, trunk = body.build.height, body.lofts["trunk"]
    return [
        block(
            name,
            "torso",
            [_like(trunk, height(end.at), height(end.like), end) for end in ends],
            tints.bright(name),
            bone,
        )
        for name, (bone, *ends) in TRUNK.items()
    ]


def _limbs(body: Body) -> list[Mesh]:
    meshes = []
    for name, (region, bone, *ends) in LIMB_BLOCKS.items():
        upper, lower = LIMBS[name]
        top = body.at(f"{upper}L")
        drop = body.at(f"{lower}L")[1] - top[1]
        grid = [top + _like(body.lofts[name], end.at * drop, top[1] + end.like * drop, end) for end in ends]
        meshes.append(block(name, region, grid, tints.bright(name), bone))
    return meshes


def _hand(body: Body) -> list[Mesh]:
    scale, color = hand_scale(body.build), tints.bright("hand")
    palm = np.array((_end(-9.3, 1.1, 1.2, 3.8, 3.8), _end(0.3, 1.45, 1.45, 2.9, 2.9)))
    meshes = [block("palm", "hand", body.at("wristL") + palm * scale, color, "wristL")]
    for digit, sizes in hand_tables().digits.items():
        joints = [body.at(f"{digit}{joint}L") for joint in ("1", "2", "3", "Tip")]
        up = units(joints[0] - joints[-1])
        ahead = units(np.cross((1, 0, 0), up))
        axes = np.array((np.cross(up, ahead), up, ahead))
        ends = [
            joint + _end(0, *np.full(4, 0.86 * radius * scale[2])) @ axes
            for joint, radius in zip(joints, sizes.radii, strict=True)
        ]
        for bone in (1, 2, 3):
            # It starts behind its joint, and so fills the corner of a bent finger.
            corners = (ends[bone], ends[bone - 1] + 0.45 * sizes.radii[bone] * scale[2] * up)
            meshes.append(block(f"{digit}{bone}", "hand", corners, color, f"{digit}{bone}L"))
    return meshes


def _foot(body: Body) -> list[Mesh]:
    # From the back to the front: how far forward, the half width, and the height.
    wedges = {
        "foot": ("ankleL", (HEEL_CM, 3.2, 9.4), (BALL_CM, 4.5, 3.2)),
        "toes": ("toesL", (BALL_CM, 4.5, 3.2), (TOE_TIP_CM, 3.9, 1.7)),
    }
    meshes = []
    for name, (bone, *ends) in wedges.items():
        heel, toe = ends
        plan = ((-1, toe), (1, toe), (1, heel), (-1, heel))
        corners = np.array([[(side * half, up * top, z) for side, (z, half, top) in plan] for up in (0, 1)])
        placed = corners * foot_scale(body.build) + (body.build.hip_out, 0, 0)
        meshes.append(block(name, "foot", placed, tints.bright("foot"), bone))
    return meshes
