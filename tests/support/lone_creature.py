"""Locomotion's and the rig's arithmetic for one creature, called as functions, with no stack around them."""

import motion_rules
import msgspec
import numpy as np

from stickstage.formats.figure.skeletons import built_in_skeleton
from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.compiling.records import Many, blanks, rows
from stickstage.kinematics.creature.herd import Herd, Member, enrol
from stickstage.kinematics.creature.physique import Physique, measure
from stickstage.kinematics.creature.pose import Paw, Trunk, poses_in
from stickstage.kinematics.solver.build import Build
from stickstage.kinematics.solver.controls import Drive
from stickstage.kinematics.solver.ground import ground_of
from stickstage.kinematics.solver.rotations import Quat
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.columns import Motion
from stickstage.protocol.scene.terrain import Solid
from stickstage.services.action_runner.routes.nav_graph import NavGraph
from stickstage.services.action_runner.state.creatures import Creature
from stickstage.services.locomotion import walkers
from stickstage.services.locomotion.balancing.state import Balance
from stickstage.services.locomotion.creatures import movers
from stickstage.services.locomotion.creatures.repertoire import library_for
from stickstage.services.locomotion.creatures.state import Errand, Foot, Manner, Motor
from stickstage.services.locomotion.state import NO_LEAP, Clock, Gait, Leap, Orders, Place, Springs
from stickstage.services.rig.creatures.bodies import Bodies, solve_all
from stickstage.services.rig.creatures.inertia import Trail, Trails, hold_back_all
from stickstage.services.rig.posing.records import Solved

LEVEL = [(-99, 0), (99, 0)]
HEIGHTS = {"dog": 0.75, "tabby": 0.42, "horse": 2.2, "bird": 0.28, "spider": 0.3}


def stairs(start, count, rise, tread):
    """The points of ground that is level up to x = `start`, and again after the last step."""
    steps = [(start + (index + along) * tread, (index + 1) * rise) for index in range(count) for along in (0, 1)]
    return [(-99, 0), (start, 0), *steps, (99, count * rise)]


class LoneCreature:
    """Stands at x = 0 on the ground whose top has these points, or on a Terrain, or hangs at the height `y`.

    Its records may be read and written between ticks. `path`, `motions` and `touchdowns` have every tick's.
    """

    def __init__(self, skeleton, top=LEVEL, yaw=90, height=None, y=None):
        self.layout = Layout(built_in_skeleton(skeleton) if isinstance(skeleton, str) else skeleton)
        self.height, self.names = height or HEIGHTS.get(self.layout.skeleton.name, 1.0), list(self.layout.rows)
        self.terrain = top if isinstance(top, Terrain) else Terrain([Solid(top, -50)])
        joints, legs = len(self.names), max(len(self.layout.soles), 1)
        self._members, physiques, slots = blanks(Member), blanks(Physique), np.zeros((1, 1))
        measure(physiques[0], self.layout)
        enrol(self._members[0], physiques[0], self.height)
        self._members[0].seed, self.size = 0.3, self._members[0].size
        self._library = library_for(
            Herd(np.zeros(1, int), slots, self._members, physiques, [self.layout], joints, legs), 1
        )

        kinds = Build, Orders, walkers.Cue, Gait, Springs, Balance, Drive, walkers.Report
        self._walkers = walkers.Walkers(*map(blanks, kinds))
        poses = poses_in(*(np.zeros((1, width)) for width in (Trunk.width, 1, 4 * joints, Paw.width * legs)))
        feet = rows(np.zeros((1, Foot.width * legs)), Many[Foot])
        self._stable = movers.Stable(blanks(Motor), feet, blanks(Errand), poses, physiques)
        self._scratch = movers.Scratch(blanks(Vec3, joints), blanks(Quat, joints), blanks(Manner))
        self._positions, rotations = np.zeros((1, joints, 3)), rows(np.zeros((1, joints, 4)), Many[Quat])
        self._bodies = Bodies(physiques, rows(self._positions, Many[Vec3]), rotations, blanks(Solved))
        trails = rows(np.zeros((1, Trail.width * joints)), Many[Trail])
        self._trails = Trails(trails, blanks(float), blanks(Vec3, joints))
        self.orders, self.report, cue = self._walkers.orders[0], self._walkers.reports[0], self._walkers.cues[0]
        self.motor, self.errand, self.feet = self._stable.motors[0], self._stable.errands[0], feet[0]
        self.path, self.motions, self.touchdowns = [], [], []

        cue.is_animated, cue.yaw = True, np.radians(yaw)
        cue.placing = walkers.Placing.SPAWNS if y is None else walkers.Placing.SPAWNS_ALOFT
        cue.root = Vec3(0, float(self.terrain.floor(np.array(0.0), np.inf)) if y is None else y, 0)
        self.orders.quarter_turns, self.orders.mood_strength = yaw / 90, 1.0
        self._step(time_passes=False)
        cue.placing = walkers.Placing.STAYS

    def send(self, x, speed, depth=0.0):
        self.orders.goal, self.orders.speed = Place(x, 0, depth), speed
        self.orders.quarter_turns = np.sign(x - self.report.root.x)

    def travel(self, x, speed):
        """Goes by the action runner's route, and takes each of its leaps from a stand. Returns whether there is one."""
        graph = NavGraph(self.terrain, Creature(self.layout, self.height).size)
        while (route := graph.route(tuple(self.report.root), x, None)) and route.leaps:
            leap = route.leaps[0]
            self.send(leap.start[0], speed)
            self.orders.quarter_turns = np.sign(leap.end[0] - leap.start[0])
            self.play_until_settled()
            self.orders.speed, self.orders.leap = 0.0, Leap(*leap.end, leap.clearance)
            self.play_until_settled()
        if route:
            self.send(route.end[0], speed)
            self.play_until_settled()
        return route is not None

    def play(self, ticks):
        """The path of each joint over so many ticks, by its name."""
        for _ in range(ticks):
            self._step(time_passes=True)
        return dict(zip(self.names, np.array(self.path[-ticks:]).transpose(1, 0, 2), strict=True))

    def play_until_settled(self, most_ticks=6000):
        for _ in range(most_ticks):
            self._step(time_passes=True)
            if self.report.is_standing:
                return
        raise AssertionError(f"it is still busy, at {self.report.root}")

    def track(self):
        """All of its ticks, as a trace would have them."""
        terrain, frames = [solid.polygon() for solid in self.terrain.solids], []
        for tick, (body, motion, touchdown) in enumerate(zip(self.path, self.motions, self.touchdowns, strict=True)):
            frame = {"tick": tick, "state": "animated", "motion": motion.name.lower(), "height": self.height}
            frame |= {"body": dict(zip(self.names, body, strict=True)), "terrain": terrain}
            frames.append(frame | {"struck": bool(touchdown), "carried": False})
        return motion_rules.Track(frames, msgspec.to_builtins(self.layout.skeleton.outline()))

    def _step(self, time_passes):
        ground, clock = ground_of(self.terrain), Clock(len(self.path) / 60, 0.0)
        self.report.touchdown = walkers.Touchdown.NONE
        setting = movers.Setting(self._library, ground, False, clock, time_passes)
        movers.move_herd(self._members, self._walkers, self._stable, setting, self._scratch)
        solve_all(self._members, self._stable.poses, self._bodies, ground)
        hold_back_all(self._members, self._stable.poses, self._bodies, self._trails, ground)
        self.orders.leap, self.errand.jolt, self.errand.flinch = NO_LEAP, 0.0, 0.0
        self.path.append(self._positions[0].copy())
        self.motions.append(Motion(self.report.motion))
        self.touchdowns.append(self.report.touchdown)
