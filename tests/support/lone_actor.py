"""Locomotion's and the rig's arithmetic for one actor, called as functions, with no stack around them."""

import numpy as np

from stickstage.kinematics.compiling.records import Many, blanks, rows
from stickstage.kinematics.solver.build import Build, Offset
from stickstage.kinematics.solver.controls import Controls, Drive
from stickstage.kinematics.solver.ground import ground_of
from stickstage.kinematics.solver.rigging import Body, Rigging, rig
from stickstage.kinematics.solver.rotations import Quat
from stickstage.kinematics.solver.side_view import Physics, Shown
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.columns import Motion
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.scene.terrain import Solid
from stickstage.services.locomotion import walkers
from stickstage.services.locomotion.balancing.state import Balance
from stickstage.services.locomotion.state import Clock, Gait, Orders, Place, Posture, Springs, walker_of
from stickstage.services.locomotion.style import Style
from stickstage.services.locomotion.styling.table import Styles, library_rows, named_rows
from stickstage.services.rig.builds import measure
from stickstage.services.rig.catalog import load_figure
from stickstage.services.rig.posing import actors, records
from stickstage.services.rig.posing.blending import Blend
from stickstage.services.rig.posing.inertia import Inertia
from stickstage.services.rig.posing.keys import Performances

LEVEL = [(-99, 0), (99, 0)]


class LoneActor:
    """Stands at x = 0 on the ground whose top has these points, or on a Terrain.

    Its records may be read and written between ticks.
    """

    def __init__(self, top=LEVEL, yaw=90, **keys):
        actor, terrain = Actor(**keys), top if isinstance(top, Terrain) else Terrain([Solid(top, -50)])
        self.terrain = terrain
        mounted = load_figure(actor.figure, {})
        self.names, self.ground, self.ticks = list(mounted.layout.rows), ground_of(terrain), 0
        self.positions, self.rotations = np.zeros((1, len(self.names), 3)), np.zeros((1, len(self.names), 4))

        builds, drives = blanks(Build), blanks(Drive)
        own = blanks(Orders), blanks(walkers.Cue), blanks(Gait), blanks(Springs), blanks(Balance)
        self._walkers = walkers.Walkers(builds, *own, drives, blanks(walkers.Report))
        own = blanks(Physics), blanks(records.Cue), blanks(Blend), blanks(Inertia), blanks(Shown), blanks(Controls)
        pose = rows(self.positions, Many[Vec3]), rows(self.rotations, Many[Quat])
        self._actors = records.Actors(builds, drives, *own, *pose, blanks(records.Solved))
        self._stage = records.Stage(blanks(Rigging), blanks(Performances), blanks(records.Scratch), self.ground, 1 / 60)
        measure(builds[0], mounted, actor, seed=0.3)
        rig(self._stage.riggings[0], mounted.layout, mounted.figure.rest)

        self.build, self.orders, self.gait = builds[0], self._walkers.orders[0], self._walkers.gaits[0]
        self.balance = self._walkers.balances[0]
        self.orders.mood_strength = self.orders.last_mood_strength = 1.0
        self.drive, self.physics, self.shown = drives[0], self._actors.physics[0], self._actors.shown[0]
        self.cue = self._actors.cues[0]
        self.cue.is_footed = True
        self.report, self.loop_s = self._walkers.reports[0], 0.0
        self._styles = Styles(named_rows({}), *library_rows(True), blanks(Style))
        self.walker = walker_of(self.gait, self.build, self.orders, self.ground, self._styles.named[0].moving)
        self.body = Body(self._stage.riggings[0], actor.height, pose[0][0], pose[1][0], 0.0)
        cue = self._walkers.cues[0]
        cue.is_animated, cue.placing, cue.yaw = True, walkers.Placing.SPAWNS, np.radians(yaw)
        cue.root, self.orders.quarter_turns = Vec3(0, float(terrain.floor(np.array(0.0), np.inf)), 0), yaw / 90
        self._step(time_passes=False)
        cue.placing = walkers.Placing.STAYS

    def send(self, x, depth=0.0, speed=1.2, runs=False):
        self.orders.goal, self.orders.speed, self.orders.runs = Place(x, 0, depth), speed, runs

    def take_style(self, style):
        """A NamedStyle, from this tick on."""
        self._styles = self._styles._replace(named=named_rows({1: style}))
        self.orders.style, self.orders.style_changed_at = 1, self.ticks

    def play(self, ticks):
        """The path of each joint over so many ticks, by its name."""
        path = np.array([self._step(time_passes=True) for _ in range(ticks)])
        return dict(zip(self.names, path.transpose(1, 0, 2), strict=True))

    def at(self, joint):
        return self.positions[0, self.names.index(joint)].copy()

    def _step(self, time_passes):
        self.ticks += time_passes
        walkers.move_all(
            self._walkers, self._styles, self.ground, Clock(self.ticks / 60, self.loop_s), time_passes, blanks(Posture)
        )
        self._actors.cues[0].root = Offset(*self._walkers.reports[0].root)
        self._actors.cues[0].motion = Motion(self.report.motion)
        actors.pose_all(self._actors, self._stage)
        return self.positions[0].copy()
