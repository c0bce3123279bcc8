"""Has those who fight their falls catch ledges, and takes each on until it squats on top or loses its grip."""

from collections.abc import Callable

import numpy as np

from stickstage.kinematics import balance
from stickstage.kinematics.compiling.records import numbers_of, rows
from stickstage.kinematics.geometry.plane import wrap
from stickstage.kinematics.ledges import Ledge, ledges_between
from stickstage.kinematics.solver.build import BUILD, Build, Offset
from stickstage.kinematics.solver.side_view import BELLY, Physics
from stickstage.kinematics.terrain import Terrain, terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Changes, SetState
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.world import World
from stickstage.services.ragdoll.body.anatomy import Anatomy
from stickstage.services.ragdoll.body.reflexes import Reflex
from stickstage.services.ragdoll.columns import tidied
from stickstage.services.ragdoll.falls import Falls
from stickstage.services.ragdoll.hanging import keys, posing, swinging, tuning
from stickstage.services.ragdoll.hanging.state import HANG, Hang
from stickstage.services.ragdoll.space import ANGLE, VELOCITY
from stickstage.services.ragdoll.state import Fall, FallPhase

EVENTS = {"caught": "A falling actor has caught a ledge, at `speed` m/s"}


class Catches:
    """For one tick. It changes `fall` and `physics`, which is that column, in place, and adds the rest to `changes`."""

    def __init__(
        self, changes: Changes, world: World, fall: Fall, physics: Floats, anatomy_of: Callable[[int], Anatomy]
    ) -> None:
        self._changes, self._world, self._fall, self._anatomy_of = changes, world, fall, anatomy_of
        self._physics, self._builds = rows(physics, Physics), rows(world[BUILD], Build)

    def let_go(self) -> None:
        """Before those who have become ragdolls are dropped: has any of them who was hanging lose its grip."""
        world, stage = self._world, self._fall.stage
        is_struck = world[c.PUSH].any(axis=1) | (world[c.BRACE] != 0)
        has_fallen = (stage == FallPhase.PULLING_UP) & (world[c.STATE] == c.State.RAGDOLL)
        for row in np.flatnonzero(has_fallen | (stage == FallPhase.HANGING) & is_struck).tolist():
            stage[row], self._physics[row].holds_on = FallPhase.RISING, False  # whence it is dropped with no whiplash
            self._hang(row).numb_until = world.tick + round(tuning.CATCHES_AGAIN_AFTER_S * c.TICK_RATE)

    def reach(self, falls: Falls, rises: Floats) -> None:
        """Takes out of the space those who can get their hands to a ledge, and turns them to it. `rises` is as RISE."""
        world, fall, down = self._world, self._fall, falls.down
        if not len(down) or terrain_of(world).level is not None:
            return
        velocities = falls.anatomy.mean(fall.states[down][..., VELOCITY])
        is_willing = (fall.reflex[down] != Reflex.LIMP) & (rises[down] != c.Rise.NEVER)
        is_able = np.abs(wrap(fall.states[down, BELLY, ANGLE])) < tuning.CATCHES_WITHIN
        is_able &= (velocities[:, 1] < 0) & (Hang.field_in(world[HANG], "numb_until")[down] <= world.tick)
        for index in np.flatnonzero(is_willing & is_able).tolist():
            row = int(down[index])
            build, velocity = self._builds[row], velocities[index] * (fall.way[row], 1)
            hip = np.array(self._physics[row].side_view.hip)
            if ledge := balance.ledge_to_catch(
                self._terrain(row), hip, velocity, build.torso + build.arm, build.height
            ):
                falls.take_out(fall, np.array([row]), FallPhase.HANGING)
                self._begin(row, ledge, hip - velocity * world.seconds, velocity)

    def advance(self) -> Ints:
        """Moves all who have a ledge on by a tick. Returns those who are now on top, and are to get up."""
        stage, on_top = self._fall.stage, []
        for row in np.flatnonzero((stage == FallPhase.HANGING) | (stage == FallPhase.PULLING_UP)).tolist():
            hang, build, name = self._hang(row), self._builds[row], self._world.names[row]
            if not self._follow_ledge(row):
                balance.deal(self._changes, self._world, row, np.zeros(2), balance.Upset.FALL)
            was_reaching = hang.seconds <= balance.REACHES_IN_S
            hang.seconds += self._world.seconds
            swinging.swing(hang, build, self._world.seconds)
            self._show(row)
            if was_reaching and hang.seconds > balance.REACHES_IN_S:
                self._changes.events.append({"event": "caught", "actor": name, "speed": round(hang.speed, 3)})
            elif stage[row] == FallPhase.HANGING and posing.pulled_s(hang, build) > 0:
                stage[row] = FallPhase.PULLING_UP
                self._changes.asks.append(SetState(name, c.State.RECOVERING))
            elif posing.pulled_s(hang, build) >= keys.duration():
                stage[row], self._fall.states[row], self._physics[row].holds_on = FallPhase.RISING, 0, False
                on_top.append(row)
        return np.array(on_top, np.intp)

    def _begin(self, row: int, ledge: Ledge, hip: Floats, velocity: Floats) -> None:
        """The rig blends from the ragdoll's pose to the reaching one, as it does at any hand-off."""
        hang, physics, mirror = self._hang(row), self._physics[row], (ledge.way, 1.0)
        for index in range(Hang.width):
            numbers_of(hang)[index] = 0.0
        hang.corner, hang.way, hang.wall_bottom = Offset(ledge.x, ledge.y), ledge.way, ledge.wall_bottom - ledge.y
        hang.hip, hang.velocity = Offset(*(hip - hang.corner) * mirror), Offset(*velocity * mirror)
        hang.speed = float(np.hypot(*balance.velocity_at_catch(velocity)))
        hang.legs = -tuning.LEGS_FOLLOW * swinging.angle_of(hang, self._builds[row])
        self._fall.way[row] = ledge.way
        self._show(row)
        physics.entry, physics.holds_on = physics.side_view, True
        physics.hand_offs += 1

    def _show(self, row: int) -> None:
        hang, build, view = self._hang(row), self._builds[row], self._physics[row].side_view
        poser = posing.Poser(hang, build, self._anatomy_of(row), view)
        poser.pose()
        numbers = numbers_of(view)
        posed = np.array([[numbers[index] for index in range(len(numbers))]])
        (cleared,) = tidied(self._world, np.array([row]), self._anatomy_of(row).linkage[None], posed).tolist()
        for index, value in enumerate(cleared):
            numbers[index] = value
        poser.pose_arms()

    def _follow_ledge(self, row: int) -> bool:
        """Keeps hold of one that moves. Returns False if it has gone."""
        hang = self._hang(row)
        x, y = hang.corner
        near = ledges_between(self._terrain(row), x - tuning.LEDGE_MOVES_M, x + tuning.LEDGE_MOVES_M)
        gaps = {ledge: np.hypot(ledge.x - x, ledge.y - y) for ledge in near if ledge.way == hang.way}
        ledge = min(gaps, key=gaps.__getitem__, default=None)
        if ledge is None or gaps[ledge] > tuning.LEDGE_MOVES_M:
            return False
        hang.corner = Offset(ledge.x, ledge.y)
        return True

    def _terrain(self, row: int) -> Terrain:
        return terrain_of(self._world).at_depth(self._world[c.DEPTH][row])

    def _hang(self, row: int) -> Hang:
        """To be changed in place. The column is written only in a tick that has asked for one."""
        if HANG.name not in self._changes.columns:
            self._changes.columns[HANG.name] = self._world[HANG].copy()
        return rows(self._changes.columns[HANG.name], Hang)[row]
