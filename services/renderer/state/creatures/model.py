"""One creature's figure, with its lumps sorted into groups and the points that stack them tied to its bones."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.mounting import lumps
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.creature_looks import CreatureLooks, Lump
from stickstage.protocol.records.skeletons import Role
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.state.creatures.binding import Binder
from stickstage.services.renderer.state.creatures.mesh import CreatureMesh

TRUNK, HEAD = 0, 1  # the first two groups; each limb and each tail is another
OWN_GROUPS: tuple[Role, ...] = ("leg", "arm", "wing", "tail")
MIDLINE = 0.01  # in heights: what is no further aside belongs to neither side
SLEEVE = 0.8  # of its host's radius
NEAR_HOST = 0.5  # likewise. A lump that is closer to its middle counts as this far away.
HEIGHT_COUNTS = 0.3  # in a lump's bearing, so that a muzzle, a jaw and a nose go round the head together
BALLS_PER_LINK, FINE_BALLS_PER_LINK, SHEET_CORNERS = 4, 24, 24
EYES_FROM_THE_FRONT = 0.56  # of their bearing on the head. They are drawn closer together than they are from the side.


class Kind(IntEnum):
    TRUNK = 0
    HEAD = 1
    LIMB = 2
    TAIL = 3


class FaceModel(NamedTuple):
    """The face is drawn on a `lump`, and is upright on a `bone`.

    The rows of `features` are by points and then normals; by the view from the front and then from the feature's own
    side; and by the left eye, the right eye, and the mouth's place from the left and from the right.
    """

    lump: int
    bone: int
    features: Floats
    size: float
    radius: float  # of the head, where the eyes are
    has_mouth: bool
    skin: Color | None


class CreatureModel:
    """Lengths are in heights. A group is the trunk, the head with all that is on it, a limb or a tail.

    Within its group, each lump is stacked against the largest one, which is its host.
    """

    def __init__(self, looks: CreatureLooks, layout: Layout) -> None:
        self.looks, self.layout = looks, layout
        binders = [Binder(layout, part) for part in looks.parts]
        self._bound = [(lump, binder) for part, binder in zip(looks.parts, binders, strict=True) for lump in part.lumps]
        self._meshes: dict[int, CreatureMesh] = {}
        first_bones = np.array([part.bones[0] for part in looks.parts for _ in part.lumps])

        bone_groups, self.kinds, roots = _groups(layout)
        self.group, self.roots = bone_groups[first_bones], roots
        samples = [_balls_of(lump) for lump, _ in self._bound]
        middles = np.array([np.average(own[:, :3], 0, own[:, 3] + lumps.TINY) for own in samples])
        thickest = np.array([own[:, 3].max() for own in samples])
        self.host = _hosts(self.group, thickest)
        hosts = [_balls_of(self._bound[host][0], FINE_BALLS_PER_LINK) for host in self.host]
        held_by = np.array([_nearest(balls, at) for balls, at in zip(hosts, middles, strict=True)])
        # One that is about as thick as its host, and round it, as a sock is, keeps its place from every side.
        is_round_it = np.linalg.norm(middles - held_by[:, :3], axis=1) < held_by[:, 3]
        self.is_sleeve = is_round_it & (thickest > SLEEVE * held_by[:, 3])
        self.middles = np.concatenate([own.points(at[None]) for at, (_, own) in zip(middles, self._bound, strict=True)])
        self.bearings, self.asideness = self._bearings(middles, held_by)

        members = self.group == np.arange(len(self.kinds))[:, None]
        self.group_mean = members / np.maximum(members.sum(axis=1, keepdims=True), 1)
        leftness = (self.group_mean @ middles)[:, 0]
        self.side = np.sign(leftness) * (np.abs(leftness) > MIDLINE) * (self.kinds == Kind.LIMB)
        ahead = layout.rest[roots, 2] - layout.rest[layout.spine, 2].mean()
        self.end = np.clip(ahead / max(np.ptp(layout.rest[layout.spine, 2]) / 2, MIDLINE), -1, 1)  # 1 at the front
        self.trunk_bone = layout.spine[(len(layout.spine) + 1) // 2 if layout.spine[2:] else -1]

        self.trunk_radius = float(looks.radii[layout.spine].max())
        bent = {part.bones[0] for part in looks.parts if len(part.bones) > 1}
        self.wings = [rows for rows in layout.chains("wing") if rows[1] in bent]  # those that are drawn in one piece
        jaw = next(iter(layout.chains("jaw")), [])
        self.jaw_hinge, self.jaw_rows = (jaw[0], _below(layout, jaw[1])) if jaw else (0, [])
        in_jaw, in_head = np.isin(first_bones, self.jaw_rows), self.group == HEAD
        self.bite = np.flatnonzero(in_jaw if in_jaw.any() else in_head)  # a prop in the mouth lies over these lumps
        self.balls, self.radii, owners = self._balls(samples)
        of_head = np.flatnonzero(in_head[owners]) if in_head.any() else np.arange(len(owners))
        self.head_points, self.head_radii = self.balls[of_head], self.radii[of_head]
        wing_bones = [row for rows in layout.chains("wing") for row in rows]
        self.is_steady = ~np.isin(first_bones, wing_bones)[owners]  # of the balls
        self.face = self._face()
        self.reach = _reach(layout, samples)

    def mesh(self, level: int) -> CreatureMesh:
        """With all the detail that shows on an actor so many pixels tall."""
        if level not in self._meshes:
            self._meshes[level] = CreatureMesh(self._bound, level)
        return self._meshes[level]

    def _bearings(self, middles: Floats, held_by: Floats) -> tuple[Floats, Floats]:
        """The way to each lump from the nearest ball of its host, bound to that ball; and its share sideways."""
        offsets = (middles - held_by[:, :3]) * (1, HEIGHT_COUNTS, 1)
        offsets /= np.maximum(np.linalg.norm(offsets, axis=1), NEAR_HOST * held_by[:, 3] + lumps.TINY)[:, None]
        ways = zip(offsets[:, None], held_by[:, None, :3], self.host, strict=True)
        rows = np.concatenate([self._bound[host][1].directions(way, at) for way, at, host in ways])
        return rows, np.abs(offsets[:, 0])

    def _balls(self, samples: list[Floats]) -> tuple[Floats, Floats, Ints]:
        """Enough to outline it, the largest first: their bound rows, their radii, and their lumps."""
        rows = np.concatenate(
            [binder.points(own[:, :3]) for own, (_, binder) in zip(samples, self._bound, strict=True)]
        )
        radii, owners = np.concatenate(samples)[:, 3], np.arange(len(samples)).repeat([len(own) for own in samples])
        order = np.argsort(-radii, kind="stable")
        return rows[order], radii[order], owners[order]

    def _face(self) -> FaceModel | None:
        if not (face := self.looks.face):
            return None
        part = self.looks.parts[face.part]
        number = sum(len(own.lumps) for own in self.looks.parts[: face.part]) + face.lump
        balls = _balls_of(part.lumps[face.lump], FINE_BALLS_PER_LINK)
        eye, mouth = (np.array(at) for at in (face.eye, face.mouth or face.eye))
        eye_front, mouth_front = _turned_ahead(eye, balls, EYES_FROM_THE_FRONT), _turned_ahead(mouth, balls, 0.0)
        mirror = np.array([(1, 1, 1), (-1, 1, 1)])
        features = np.array([np.vstack([a * mirror, b * mirror]) for a, b in ((eye_front, mouth_front), (eye, mouth))])
        normals = np.array([at - _nearest(balls, at)[:3] for at in features.reshape(-1, 3)])
        normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), lumps.TINY)
        binder, points = self._bound[number][1], features.reshape(-1, 3)
        rows = np.concatenate([binder.points(points), binder.directions(normals, points)])
        radius, skin = _nearest(balls, eye)[3], part.lumps[face.lump].paint.color
        return FaceModel(number, part.bones[-1], rows, face.size, radius, face.mouth is not None, skin)


def _groups(layout: Layout) -> tuple[Ints, Ints, Ints]:
    """Each bone's group, and each group's Kind and first joint. A bone that is in no limb goes with its parent."""
    starts, kinds, roots = {layout.neck[-1]: HEAD}, [Kind.TRUNK, Kind.HEAD], [0, layout.neck[-1]]
    for role in OWN_GROUPS:
        for rows in layout.chains(role):
            starts[rows[1]] = len(kinds)
            kinds.append(Kind.TAIL if role == "tail" else Kind.LIMB)
            roots.append(rows[0])
    groups = np.full(len(layout.rest), TRUNK)
    for row, parent in enumerate(layout.parents):
        groups[row] = starts.get(row, groups[parent])
    return groups, np.array(kinds), np.array(roots)


def _below(layout: Layout, top: int) -> list[int]:
    rows = [top]
    for row, parent in enumerate(layout.parents.tolist()):
        rows += [row] if parent in rows and row != top else []
    return rows


def _balls_of(lump: Lump, per_link: int = BALLS_PER_LINK) -> Floats:
    """With one of no size at some of the corners of its sheet."""
    corners = [np.pad(ring[:: len(ring) // SHEET_CORNERS + 1], ((0, 0), (0, 1))) for ring in lump.sheet[:1]]
    return np.concatenate([lumps.sampled(lump, per_link), *corners])


def _hosts(groups: Ints, radii: Floats) -> Ints:
    return np.array([np.where(groups == group, radii, -1).argmax() for group in groups])


def _nearest(balls: Floats, point: Floats) -> Floats:
    ball: Floats = balls[(np.linalg.norm(balls[:, :3] - point, axis=1) - balls[:, 3]).argmin()]
    return ball


def _turned_ahead(point: Floats, balls: Floats, share: float) -> Floats:
    """A point on a ball, taken round it until it has that share of its bearing from straight ahead."""
    centre = _nearest(balls, point)[:3]
    aside, up, ahead = point - centre
    bearing, reach = np.arctan2(aside, ahead) * share, np.hypot(aside, ahead)
    turned: Floats = centre + np.array([reach * np.sin(bearing), up, reach * np.cos(bearing)])
    return turned


def _reach(layout: Layout, samples: list[Floats]) -> float:
    """The furthest from the hip that anything drawn can get."""
    from_root = np.zeros(len(layout.rest))
    for row, parent in enumerate(layout.parents):
        from_root[row] = from_root[parent] + np.linalg.norm(layout.rest[row] - layout.rest[parent])
    balls = np.concatenate(samples)
    beyond = np.linalg.norm(balls[:, None, :3] - layout.rest, axis=2).min(axis=1) + balls[:, 3]
    return float(from_root.max() + beyond.max())
