"""The world that the facade would send a service for one default actor, ann, who stands on flat ground."""

import numpy as np
from lone_actor import LoneActor

from stickstage.kinematics.compiling.records import numbers_of
from stickstage.protocol.bus import Update
from stickstage.protocol.columns import PER_JOINT, Facing
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.scene.script import Script
from stickstage.protocol.scene.settings import Settings
from stickstage.protocol.scene.terrain import Solid
from stickstage.protocol.tables import Reel, StageMode
from stickstage.services.rig.catalog import load_figure

HEIGHT = 1.8
STICK = load_figure("stick", {})
BONE_LENGTH = STICK.bone_length * HEIGHT
LEG = BONE_LENGTH[-2:].sum()


def first_update(manifest, records=None, **values):
    standing = LoneActor()
    known = {
        "height": HEIGHT,
        "facing": Facing.RIGHT,
        "goal_facing": Facing.RIGHT,
        "build": list(numbers_of(standing.build)),
        "drive": list(numbers_of(standing.drive)),
        "shown": list(numbers_of(standing.shown)),
        "footed": list(numbers_of(standing.shown.latest)),
        "bone_length": BONE_LENGTH,
        "bone_radius": STICK.bone_radius * HEIGHT,
        "head_centre": STICK.head_centre * HEIGHT,
        "foot_offset": STICK.foot_offset * HEIGHT,
        "joints": standing.positions[0, STICK.layout.side_view, :2],
        "body": standing.positions[0],
        "rotations": standing.rotations[0],
        "yaw": np.pi / 2,
        **values,
    }
    columns = (*manifest.reads, *manifest.inputs, *(claim.column for claim in manifest.writes))
    tables = {
        "settings": {"": Settings()},
        "terrain": {"": [Solid([(-50, 0), (50, 0)], -50)]},
        "cast": {"ann": Actor()},
        "skeletons": {"person": STICK.layout.skeleton},
        "actors_skeletons": {"ann": "person"},
        "reel": {"": Reel()},
        "script": {"": Script()},
        "standing": {"": StageMode("play")},
        "prop_states": {"": np.zeros((0, 6))},
        "prop_poses": {"": np.zeros((0, 6))},
        **(records or {}),
    }
    return Update(
        tick=0,
        names=["ann"],
        columns={c.name: _filled(c, known.get(c.name, c.default), len(standing.names)) for c in columns},
        records=tables,
    )


def _filled(column, value, joints):
    return np.full((1, *(joints if size == PER_JOINT else size for size in column.shape)), value, dtype=float)


def one(value):
    """A column with this value for ann."""
    return np.array([value], dtype=float)
