"""The spine, the ribs and the breastbone."""

from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs
from numpy.typing import ArrayLike

from stickstage.kinematics.geometry.space import TINY
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.solids import Mesh, Region
from stickstage.protocol.schemas import Color
from stickstage.services.mannequin.anatomy import Body
from stickstage.services.mannequin.anatomy.build import DEFAULT, BodyBuild
from stickstage.services.mannequin.anatomy.forms.loft import Loft
from stickstage.services.mannequin.anatomy.forms.surface import Surface, curve, tube
from stickstage.services.mannequin.anatomy.trunk import trunk_loft
from stickstage.services.mannequin.meshes import tints
from stickstage.services.mannequin.meshes.bone_tables import bone_tables
from stickstage.services.mannequin.meshes.bones.carving import rod
from stickstage.services.mannequin.meshes.parts import joined_mesh
from stickstage.services.mannequin.meshes.skinning import shared, spine_shares

WIDEST_RIB = 0.69
LEAN = 0.92  # the `fatness` of the trunk that the cage fills
VERTEBRAE = {
    **{f"C{number}": level for number, level in enumerate(np.linspace(0.909, 0.831, 7), 1)},
    **{f"T{n}": 0.819 - 0.0115 * (n - 1) - 0.00021 * (n - 1) ** 2 for n in range(1, 13)},
    **{f"L{number}": level for number, level in enumerate(np.linspace(0.65, 0.579, 5), 1)},
}
RIB_ANGLE = 156  # in degrees from the front: where a rib has swept back from its vertebra and turns forward
RIB_CM = (0.68, 0.33)  # half its height and half its thickness


@dataclass(frozen=True)
class Cage:
    """The egg on which the ribs lie."""

    build: BodyBuild
    ellipsoid: Loft
    deep_cm: float
    """A centimetre from the back to the front."""

    @classmethod
    def of(cls, body: Body) -> "Cage":
        build, params = body.build, body.params
        lean = structs.replace(
            params,
            bmi=params.bmi * min(LEAN / build.fatness, 1),
            muscle=min(params.muscle, DEFAULT.muscle),
            fat_dist=min(params.fat_dist, DEFAULT.fat_dist),
        )
        trunk = replace(trunk_loft(BodyBuild.of(lean)), swells=())
        cm = build.frame_cm * min(build.fatness / LEAN, 1) ** 0.55
        levels, width_shares, front_cm, back_cm = np.transpose(bone_tables().thorax.cage)
        heights = build.heights(levels)
        _, _, front, back, _ = curve(trunk.heights, trunk.sections, heights).T
        width = width_shares * trunk.reach(build.height(WIDEST_RIB))[0]
        sections = np.transpose((width, width, front - front_cm * cm, back - back_cm * cm, 0 * width + 2.25))
        return cls(build, Loft(heights, sections, (TINY, TINY)), cm * build.by_sex(0.9, 1) * params.ribcage_size**0.7)

    def at(self, levels: ArrayLike, degrees: ArrayLike) -> Floats:
        return self.ellipsoid.at(self.build.heights(levels), np.radians(np.asarray(degrees)))

    def vertebra(self, level: float) -> tuple[Floats, Floats]:
        """The middle of its body; and its radius and the reach of its spine and of its wings."""
        rows = np.array(bone_tables().thorax.spine)
        ahead, *sizes = curve(rows[:, 0], rows[:, 1:], np.array(level)) * self.deep_cm
        stoop = self.build.stoop * np.interp(level, (0.66, 0.76, 0.82, 0.875), (0, -0.4, 0.15, 1))
        return np.array((0, self.build.height(level), ahead + stoop)), np.array(sizes)


def spine(body: Body, cage: Cage) -> list[Mesh]:
    levels = np.array(list(VERTEBRAE.values()))
    middles, sizes = map(np.array, zip(*map(cage.vertebra, levels), strict=True))
    meshes = []
    for name, middle, step, (radius, behind, wings) in zip(
        VERTEBRAE, middles, np.gradient(middles, axis=0), sizes, strict=True
    ):
        drum = tube(middle + np.outer((-0.33, 0, 0.33), step), radius * np.outer((1, 0.88, 1), (1.15, 0.9)), 10)
        drum.grid[:2] += (drum.grid[2].mean(axis=0) - drum.grid[:2].mean(axis=1))[:, None]
        drum.grid[-2:] += (drum.grid[-3].mean(axis=0) - drum.grid[-2:].mean(axis=1))[:, None]
        thick = min(0.3 * radius, -0.25 * step[1])
        slope = (0.9 if name[0] == "T" else 0.3) * step[1]
        process = tube(
            (middle - (0, 0, radius), middle + np.array((0, slope, thick - behind))),
            thick * np.array(((1.6, 1.3), (0.7, 1.2))),
            6,
        )
        arch = middle + np.array(((-wings, 0, -1.3 * radius), (0, 0, -1.05 * radius), (wings, 0, -1.3 * radius)))
        across = tube(arch, thick * np.array((0.8, 1.8, 0.8)), 6, wide=(0, 1, 0))
        meshes.append(_bending(body, name, (drum, process, across), tints.pale("spine"), _region(name)))
    for name, run in (("neckDiscs", slice(0, 8)), ("discs", slice(7, None))):
        discs = tube(middles[run], np.outer(sizes[run, 0], (0.95, 0.72)), 10)
        meshes.append(_bending(body, name, (discs,), tints.CARTILAGE, "neck" if run.start == 0 else "torso"))
    return meshes


def ribs(body: Body, cage: Cage) -> list[Mesh]:
    """The left ones, each with its cartilage."""
    meshes = []
    size = np.array(RIB_CM) * (min(cage.deep_cm, (body.build.height(0.8) - body.build.height(0.7)) / 15), cage.deep_cm)
    for number, (end_angle, end_level, joint_angle, joint_level) in enumerate(bone_tables().thorax.ribs, 1):
        level = VERTEBRAE[f"T{number}"]
        middle, (radius, _, _) = cage.vertebra(level)
        share = np.linspace(0, 1, 8)
        hoop = cage.at(
            level + (end_level - level) * np.sin(0.15 + 1.3 * share), RIB_ANGLE + (end_angle - RIB_ANGLE) * share
        )
        path = np.concatenate(([middle + radius * np.array((0.9, 0, -0.5))], hoop))
        bone = rod(path, np.outer(np.interp(range(9), (0, 2, 8), (0.7, 1, 1.05)), size), 17, 6, wide=(0, 1, 0))
        meshes.append(_bending(body, f"rib{number}", (bone,), tints.pale("chest")))

        share = np.linspace(0, 1, 7)
        rising = end_level + (joint_level - end_level) * share**1.8
        path = cage.at(rising, end_angle + (joint_angle - end_angle) * share)
        cartilage = tube(path, np.outer(1 - 0.2 * share, size), 6, wide=(0, 1, 0))
        meshes.append(_bending(body, f"cartilage{number}", (cartilage,), tints.CARTILAGE))
    return meshes


def sternum(body: Body, cage: Cage) -> Mesh:
    levels, half_widths = np.transpose(bone_tables().thorax.sternum)
    radii = np.column_stack((half_widths, np.minimum(half_widths, 0.55))) * cage.deep_cm
    return _bending(body, "sternum", (rod(cage.at(levels, 0), radii, 13, 10),), tints.pale("spine"))


def _region(vertebra: str) -> Region:
    return "neck" if vertebra[0] == "C" else "torso"


def _bending(body: Body, name: str, surfaces: tuple[Surface, ...], color: Color, region: Region = "torso") -> Mesh:
    y = np.concatenate([surface.points[:, 1] for surface in surfaces])
    return joined_mesh(name, region, surfaces, color, shared(spine_shares(body, y)))
