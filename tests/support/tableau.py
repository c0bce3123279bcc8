"""Actors posed by hand, for drawing without the other services."""

import numpy as np

from stickstage.formats.figure.skeletons import built_in_skeleton
from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.body.measures import Measures, rest_pose
from stickstage.kinematics.skeleton import BONE_END, BONE_NAMES, BONE_START, Bone
from stickstage.protocol import codec
from stickstage.protocol.bus import Update
from stickstage.protocol.figure import BoneFace, BonePart, BoneShape, Figure
from stickstage.protocol.records.acting import PropPoses
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.settings import Settings
from stickstage.protocol.scene.terrain import Solid
from stickstage.protocol.tables import ONLY, Camera, Reel
from stickstage.protocol.world import World
from stickstage.services.renderer.flat.picture import Picture
from stickstage.services.renderer.state.moment import Moment

WHITE, BLACK = (1.0, 1.0, 1.0, 1.0), (0.0, 0.0, 0.0, 1.0)
RED, GREEN, BLUE = (1.0, 0.0, 0.0, 1.0), (0.0, 1.0, 0.0, 1.0), (0.0, 0.0, 1.0, 1.0)
ENDLESS = Solid([(-1e5, 0.0), (1e5, 0.0)], -50.0)
OUT_OF_SIGHT = Solid([(-1e5, -900.0), (1e5, -900.0)], -950.0)

# For an actor 1 m tall, with no limb over another.
STANDING = np.array(
    [
        *[(0, 0.5), (0, 0.8), (0, 0.9)],
        *[(0.12, 0.68), (0.24, 0.56), (-0.12, 0.68), (-0.24, 0.56)],
        *[(0.08, 0.26), (0.16, 0.02), (-0.08, 0.26), (-0.16, 0.02)],
    ]
)
LENGTHS = np.linalg.norm(STANDING[BONE_END] - STANDING[BONE_START], axis=1)

PERSON = Layout(built_in_skeleton("person"))
MEASURES = Measures(
    torso=0.3, head=0.1, half_shoulders=0.06, half_hips=0.04, upper_arm=LENGTHS[2], lower_arm=LENGTHS[3], hand=0.08,
    upper_leg=LENGTHS[6], lower_leg=LENGTHS[7], ankle_height=0.02, heel=0.03, ball=0.07, toe=0.1,
)  # fmt: skip
REST = rest_pose(PERSON, MEASURES)


def body_of(pose, yaw):
    """BODY and ROTATIONS, for a side view's joints. Each bone turns to the yaw, and then within the plane."""
    body = np.zeros_like(REST)
    body[PERSON.side_view, :2] = pose
    body[PERSON.spine] = (
        np.outer((REST[PERSON.spine, 1] - REST[0, 1]) / 0.3, body[PERSON.spine[-1]] - body[0]) + body[0]
    )
    turned = REST @ np.array([[np.cos(yaw), 0, -np.sin(yaw)], [0, 1, 0], [np.sin(yaw), 0, np.cos(yaw)]])
    rolls = np.zeros(len(REST))
    for row, parent in enumerate(PERSON.parents):
        if row in PERSON.side_view + PERSON.spine:
            start = PERSON.parents[parent] if REST[parent, 0] and parent not in PERSON.side_view else parent
            (x, y, _), upright = body[row] - body[start], np.sign(REST[row, 1] - REST[parent, 1])
            body[row, 2], rolls[row] = turned[row, 2], np.arctan2(-x * upright, y * upright) * abs(upright)
        else:
            body[row] = body[parent] + turned[row] - turned[parent]
    cos, sin = np.cos(rolls / 2), np.sin(rolls / 2)
    return body, np.column_stack(
        [-sin * np.sin(yaw / 2), cos * np.sin(yaw / 2), sin * np.cos(yaw / 2), cos * np.cos(yaw / 2)]
    )


def figure_of(parts=(), **keys):
    """A part may be just its shapes from the front."""
    parts = {name: part if isinstance(part, BonePart) else BonePart(list(part)) for name, part in dict(parts).items()}
    return Figure(skeleton="person", rest=REST, parts=parts, **keys)


def shape(points, color=None, width=None, holes=()):
    """A line if it has a width, and otherwise a polygon."""
    points, holes = np.array(points, float), [np.array(hole, float) for hole in holes]
    return BoneShape(points=points, closed=width is None, color=color, width=width or 0.0, holes=holes)


def on_torso(*shapes):
    return figure_of({"torso": shapes} if shapes else {})


def stick():
    parts = [[shape([(0, 0), (length, 0)], width=0.04)] for length in LENGTHS]
    parts[Bone.HEAD] = [shape([(0.1, 0)], width=0.2)]
    return figure_of(
        zip(BONE_NAMES, parts, strict=True),
        face=BoneFace(eyes=(0.108, 0), mouth=(0.06, 0), spacing=0.066, size=0.0125, shift=0.033, color=None),
    )


class Tableau:
    def __init__(self, size=(200, 200), centre=(0.0, 0.5), px_per_m=100, terrain=(OUT_OF_SIGHT,), background=WHITE):
        self.size, self.centre, self.px_per_m = size, centre, px_per_m
        self.terrain, self.background = list(terrain), background
        self.cast, self.figures, self.speech, self.rows = {}, {}, {}, {}
        self.props, self.prop_states, self.routes = {}, {}, {}

    def add(
        self, name="ann", at=(0, 0), figure=None, color=None, label="", height=1.0, facing=0, pose=STANDING, **columns
    ):
        """Other keywords are columns. The `yaw` is in radians, and by default that of the facing."""
        yaw = columns.get("yaw", facing * np.pi / 2)
        key = "stick" if figure is None else str(id(figure))
        self.figures[key] = figure or self.figures.get(key) or stick()
        self.cast[name] = Actor(figure=key, color=color, label=label)
        joints = np.multiply(pose, (-height if facing < 0 else height, height)) + at
        body, rotations = body_of(np.multiply(pose, (-1 if facing < 0 else 1, 1)), yaw)
        self.rows[name] = {
            **dict.fromkeys(["state", "seed", "mood", "gazing", "gaze_depth", "depth", "proxied"], 0),
            "mood_before": (columns.get("mood", 0), 0),
            "mood_strength": (1, 1),
            "probes": np.tile(at, (9, 1)),
            "joints": joints,
            "height": height,
            "facing": facing,
            "yaw": yaw,
            "body": body * height + (*at, -columns.get("depth", 0)),
            "rotations": rotations,
            "hand_shapes": (0, 0),
            "swing": np.zeros((12, 3)),
            "root": at,
            "markers": joints[[0, 2, 4, 6, 8, 10]],
            "bone_length": LENGTHS * height,
            "bone_radius": np.array([0.02, 0.1, *[0.02] * 8]) * height,
            "head_centre": 0.1 * height,
            "gaze": (0, 0),
            "face": (0, 0),
            "expression": (0, 0, 0),
            **columns,
        }
        return self

    def add_drawing(self, *shapes, name="ann", **keys):
        """Shapes in the stage's own coordinates: on a torso that runs along x from the origin."""
        pose = STANDING.copy()
        pose[:2] = (0, 0), (LENGTHS[Bone.TORSO], 0)
        return self.add(name, figure=on_torso(*shapes), pose=pose, **keys)

    def add_prop(self, kind, at=(0, 0.5), size=(1, 1), angle=0.0, name="thing", **keys):
        """`at` is where it has got to, which is not where it started."""
        self.props[name] = Prop(kind=kind, at=(-99, -99), size=size, round=kind == "ball", **keys)
        self.prop_states[name] = (*at, angle, 1, 1, -1, keys.get("depth", 0), 0, 0)
        return self

    def update(self, tick=0):
        rows = list(self.rows.values())
        template = rows[0] if rows else Tableau().add().rows["ann"]
        columns = {
            name: np.array([row[name] for row in rows], float).reshape(-1, *np.shape(value))
            for name, value in template.items()
        }
        records = {
            "settings": {ONLY: Settings(background=self.background)},
            "terrain": {ONLY: self.terrain},
            "camera": {ONLY: Camera(self.centre, tuple(side / self.px_per_m for side in self.size))},
            "cast": self.cast,
            "figures": self.figures,
            "skeletons": {"person": PERSON.skeleton},
            "speech": self.speech,
            "props": self.props,
            "prop_poses": {
                ONLY: PropPoses.widened(np.array(list(self.prop_states.values()) or np.empty((0, 0)))).array
            },
            "reel": {ONLY: Reel()},
            "routes": self.routes,
        }
        return Update(tick=tick, names=list(self.rows), columns=columns, records=records)

    def world(self, tick=0):
        world = World()
        world.receive(codec.decode(codec.encode(self.update(tick)), Update))
        return world

    def moment(self, tick=0):
        return Moment.of(self.world(tick))

    def draw(self, tick=0, overlay=()):
        """(row, column, RGBA), as ints."""
        return Picture(self.size, keep_alpha=True, overlay=overlay).draw(self.moment(tick)).astype(int)

    def pixel(self, x, y):
        """The row and column of a point on the stage."""
        width, height = self.size
        right, up = (x - self.centre[0]) * self.px_per_m, (y - self.centre[1]) * self.px_per_m
        return int(np.floor(height / 2 - up + 1e-6)), int(np.floor(width / 2 + right + 1e-6))
