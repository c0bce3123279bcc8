"""The stage at one instant, which may fall between two ticks."""

from dataclasses import dataclass, field, replace

import numpy as np

from stickstage.kinematics.geometry.curves import lerp
from stickstage.kinematics.geometry.plane import wrap
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import ROTATIONS, TICK_RATE, YAW, Column
from stickstage.protocol.film_time import SLOW_MOTION, SlowMotion
from stickstage.protocol.records.acting import PROP_POSES, PropPoses
from stickstage.protocol.records.bodies import SKIN_POSES
from stickstage.protocol.records.doors import OPENINGS, PRESENCES, rows_off_stage
from stickstage.protocol.records.effects import Impact, Smear
from stickstage.protocol.records.graphics import CHANGES
from stickstage.protocol.records.holds import PORTIONS, POURS, Pour
from stickstage.protocol.records.mounts import ASTRIDE
from stickstage.protocol.records.platforms import PLATFORMS, with_platforms
from stickstage.protocol.records.tweens import PENS, TWEENS, Pen, Tweens
from stickstage.protocol.records.vehicles import VEHICLES, Vehicle
from stickstage.protocol.scene.graphics import Change
from stickstage.protocol.scene.settings import Settings
from stickstage.protocol.tables import CAMERA, ONLY, REEL, ROUTES, SETTINGS, SPEECH, TERRAIN, Reel, Speech, Waypoint
from stickstage.protocol.world import World
from stickstage.services.renderer.state.cast import Cast, cast_of
from stickstage.services.renderer.state.inputs import INTERPOLATED, STEPPED
from stickstage.services.renderer.state.memo import LastResult
from stickstage.services.renderer.state.props import Props, poses_between, props_of
from stickstage.services.renderer.state.view import View

_terrain = LastResult(Terrain)


@dataclass(frozen=True, eq=False)
class Moment:
    """All that a picture depends on. It stays as it is when the world moves on."""

    tick: float
    columns: dict[str, Floats]
    camera: Floats  # m: the centre, then the size
    cast: Cast
    props: Props
    prop_poses: PropPoses
    routes: list[list[Waypoint]]
    speech: dict[int, Speech]  # by row
    narration: list[Speech]
    reel: Reel
    slow_motion: SlowMotion
    skin_poses: dict[int, Floats]  # by row
    terrain: Terrain
    settings: Settings
    openings: dict[int, Floats]  # how far open the parts of a prop are, by its row, unless all are shut
    off_stage: list[int]  # rows
    within: dict[int, int]  # the row of the door that an actor is within, by its own
    pours: list[Pour] = field(default_factory=list)
    portions: dict[str, float] = field(default_factory=dict)
    vehicles: dict[int, Vehicle] = field(default_factory=dict)  # by the prop's row
    tweens: dict[str, Tweens] = field(default_factory=dict)  # by Channel
    pens: dict[int, Pen] = field(default_factory=dict)  # by the actor's row
    changes: dict[str, Change] = field(default_factory=dict)  # by the prop's name
    astride: dict[int, int] = field(default_factory=dict)  # the row of the creature that a rider is on, by its own
    impacts: list[Impact] = field(default_factory=list)
    smears: list[Smear] = field(default_factory=list)

    @classmethod
    def of(cls, world: World) -> "Moment":
        camera, props = world.record(CAMERA), props_of(world)
        openings = {name: own.amounts for name, own in world.records(OPENINGS).items() if any(own.amounts)}
        within = {name: own.door for name, own in world.records(PRESENCES).items() if own.door and name in world.rows}
        return cls(
            tick=world.tick,
            columns={column.name: world[column] for column in INTERPOLATED + STEPPED},
            camera=np.array([camera.centre, camera.size]),
            cast=cast_of(world),
            props=props,
            prop_poses=PropPoses(world.record(PROP_POSES)),
            routes=list(world.records(ROUTES).values()),
            speech={world.rows[name]: line for name, line in world.records(SPEECH).items() if name in world.rows},
            narration=[line for name, line in world.records(SPEECH).items() if name not in world.rows],
            pours=[pour for _, pour in sorted(world.records(POURS).items())],
            changes=dict(world.records(CHANGES)),
            portions=dict(world.records(PORTIONS)),
            tweens={channel: Tweens(array) for channel, array in world.records(TWEENS).items()},
            pens={world.rows[name]: pen for name, pen in world.records(PENS).items() if name in world.rows},
            reel=world.record(REEL),
            slow_motion=world.records(SLOW_MOTION).get(ONLY, SlowMotion()),
            skin_poses={
                world.rows[name]: pose for name, pose in world.records(SKIN_POSES).items() if name in world.rows
            },
            terrain=world.derived(_read_terrain, TERRAIN, PLATFORMS),
            settings=world.record(SETTINGS),
            openings={props.names.index(name): np.array(amounts) for name, amounts in openings.items()},
            vehicles={props.names.index(name): own for name, own in world.records(VEHICLES).items()},
            astride={
                world.rows[rider]: world.rows[creature]
                for rider, creature in world.records(ASTRIDE).items()
                if rider in world.rows and creature in world.rows
            },
            off_stage=rows_off_stage(world),
            within={world.rows[name]: props.names.index(door) for name, door in within.items()},
        )

    def __getitem__(self, column: Column) -> Floats:
        return self.columns[column.name]

    @property
    def seconds(self) -> float:
        return self.tick / TICK_RATE

    def view(self, size: tuple[int, int]) -> View:
        """What the camera shows, in a picture of that size."""
        return View.showing(self.camera[0], self.camera[1], size)

    def held_until(self, tick: float) -> "Moment":
        return replace(self, tick=tick)

    def towards(self, later: "Moment", tick: float) -> "Moment":
        """What moves is interpolated, and the rest is as it is now."""
        same_cast = later.cast.rows == self.cast.rows and later.cast.skins == self.cast.skins
        same_cast &= all(later[column].shape == self[column].shape for column in INTERPOLATED)
        if not same_cast or len(later.prop_poses) != len(self.prop_poses):
            return self.held_until(tick)
        share = np.array((tick - self.tick) / (later.tick - self.tick))
        # A quaternion and its negative are one rotation, and the blend must take the short way.
        is_opposite = np.vecdot(self[ROTATIONS], later[ROTATIONS])[..., None] < 0
        rotations, yaws = np.where(is_opposite, -1, 1) * later[ROTATIONS], wrap(later[YAW], self[YAW])
        later = replace(later, columns=later.columns | {ROTATIONS.name: rotations, YAW.name: yaws})
        return replace(
            self,
            tick=tick,
            columns=self.columns | {column.name: lerp(self[column], later[column], share) for column in INTERPOLATED},
            camera=lerp(self.camera, later.camera, share),
            skin_poses={row: lerp(pose, later.skin_poses[row], share) for row, pose in self.skin_poses.items()},
            prop_poses=poses_between(self.prop_poses, later.prop_poses, share),
            openings={
                row: lerp(self.openings.get(row, 0.0), later.openings.get(row, 0.0), share)
                for row in {*self.openings, *later.openings}
            },
            vehicles={
                row: own.towards(later.vehicles.get(row, own), float(share)) for row, own in self.vehicles.items()
            },
            smears=later.smears,  # which reach as far as the limbs have come
        )


def _read_terrain(world: World) -> Terrain:
    return _terrain(with_platforms(world.record(TERRAIN), list(world.records(PLATFORMS).values())))
