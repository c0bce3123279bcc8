"""The ragdolls in the physics space, from the hand-off until they are ready to get up."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import pymunk

from stickstage.kinematics.geometry.arcs import FALL_OUT_M, GRAVITY_M_S2
from stickstage.kinematics.geometry.plane import length, vector
from stickstage.kinematics.solver.side_view import BELLY, FEET, PELVIS, SHINS
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Floats, Ints, Mask
from stickstage.protocol.columns import Rise
from stickstage.services.ragdoll import tuning
from stickstage.services.ragdoll.body import bracing, injuries
from stickstage.services.ragdoll.body.anatomy import Anatomy, bends_of, own_frame
from stickstage.services.ragdoll.body.dolls import Doll, Tone
from stickstage.services.ragdoll.body.hand_off import buckled, knee_ways
from stickstage.services.ragdoll.body.reflexes import Reflex
from stickstage.services.ragdoll.body.slumping import Floor, slumped, tones
from stickstage.services.ragdoll.body.whiplash import strength, whip
from stickstage.services.ragdoll.contacts import Kind, Owner
from stickstage.services.ragdoll.space import ANGLE, POSITION, SPIN, VELOCITY, Space
from stickstage.services.ragdoll.state import Fall, FallPhase


class Falls:
    """Holds only caches. The state is `fall`, which the methods change in place."""

    def __init__(self, terrain: Terrain, space: Space, anatomy_of: Callable[[int], Anatomy], fall: Fall) -> None:
        self._terrain, self._space, self._anatomy_of = terrain, space, anatomy_of
        self._dolls: dict[int, Doll] = {}
        self._snags: dict[int, pymunk.Constraint] = {}
        for row in fall.rows_at(FallPhase.DOWN).tolist():
            self._add_doll(fall, row)

    @cached_property
    def down(self) -> Ints:
        """The rows of those who are in the space."""
        return np.array(sorted(self._dolls), np.intp)

    @cached_property
    def anatomy(self) -> Anatomy:
        """Theirs, stacked."""
        return Anatomy.stacked([self._anatomy_of(row) for row in self.down.tolist()])

    def see(self, terrain: Terrain) -> None:
        """Takes the terrain as it is in this tick, since solid props may move."""
        self._terrain = terrain

    def drop(self, fall: Fall, row: int, states: Floats, push: Floats, braced: bool) -> None:
        """Starts a fall, once its `way` is set. `push` is in its own frame, and is yet to be added."""
        is_upright = fall.stage[row] == FallPhase.UP
        fall.stage[row], fall.states[row] = FallPhase.DOWN, states if braced else buckled(self._anatomy_of(row), states)
        fall.fallen_s[row] = fall.still_s[row] = fall.grounded_s[row] = fall.hardness[row] = fall.snag_s[row] = 0
        fall.reflex[row], fall.supported[row], fall.sagging_s[row] = Reflex.REACHING if braced else Reflex.LIMP, 0, 0
        fall.whiplash[row] = strength(push) * (tuning.BRACED_WHIPLASH if braced else 1)
        fall.whiplash_s[row] = tuning.WHIPLASH_S * (is_upright and push[0] != 0)
        self._add_doll(fall, row)

    def trip(self, fall: Fall, row: int) -> None:
        """Catches the foot that is swinging fastest, or else the one behind, and holds it where it is for a moment."""
        feet = fall.states[row, list(FEET)]
        side = np.argmax(length(feet[:, VELOCITY]) - tuning.TRIPS_REAR_FOOT_PER_S * feet[:, 0])
        fall.snagged[row], fall.snag_s[row] = FEET[side], tuning.SNAG_S
        fall.snag_at[row], fall.whiplash_s[row] = feet[side, POSITION] * (fall.way[row], 1), 0

    def push(self, fall: Fall, push: Floats) -> None:
        pushed = self.down[push[self.down].any(axis=1)]
        fall.states[pushed, :, VELOCITY] += (push[pushed] * vector(fall.way[pushed], 1.0))[:, None]
        fall.still_s[pushed] = fall.grounded_s[pushed] = 0
        self._set_velocities(fall, pushed)

    def flex(self, fall: Fall, seconds: float) -> None:
        """Before a step of the space: works the muscles of those who are braced, and lets the limp ones slump."""
        if not len(down := self.down):
            return
        states, floor, is_braced = fall.states[down], self._floor(fall), fall.reflex[down] != Reflex.LIMP
        if is_braced.any():
            self._brace(fall, floor)
        if not is_braced.all():
            wanted = np.where(is_braced, Tone.BRACED, tones(floor, states, self.anatomy, fall.grounded_s[down]))
            for row, tone in zip(down.tolist(), wanted.tolist(), strict=True):
                if tone != self._dolls[row].tone:
                    self._dolls[row].set_tone(Tone(tone), fall.states[row, :, ANGLE])
            if (slack := wanted == Tone.SLACK).any():
                fall.states[down[slack]] = slumped(states, self.anatomy, seconds)[slack]
                self._set_velocities(fall, down[slack])
        self._hold_snags(fall, seconds)

    def observe(self, fall: Fall, seconds: float) -> None:
        """Reads the ragdolls back after a step of the space."""
        if not len(down := self.down):
            return
        before, after = fall.states[down], self._read_with_true_knees(fall)
        fall.states[down] = after
        weight = GRAVITY_M_S2 * seconds
        knocks = after[..., VELOCITY] - before[..., VELOCITY] + vector(0.0, weight)
        fall.supported[down] = supported = length(self.anatomy.mean(knocks)) > tuning.SUPPORTED * weight
        fall.still_s[down] = np.where(self._are_still(fall, after), fall.still_s[down] + seconds, 0)
        fall.grounded_s[down] += seconds * supported
        fall.fallen_s[down] += seconds
        fall.sagging_s[down] = (fall.sagging_s[down] + seconds) * (fall.reflex[down] == Reflex.SAGGING)

        hardness, hurt = injuries.worst_knocks(before, knocks)
        worse = supported & (hardness > fall.hardness[down])
        fall.hardness[down[worse]], fall.hurt[down[worse]] = hardness[worse], hurt[worse]

        if (whipped := (fall.whiplash_s[down] > seconds / 2) & (seconds > 0)).any():
            share = seconds / tuning.WHIPLASH_S
            fall.states[down[whipped]] = whip(after, self.anatomy, fall.whiplash[down], share)[whipped]
            fall.whiplash_s[down[whipped]] -= seconds
            self._set_velocities(fall, down[whipped])

    def give_up_lost(self, fall: Fall) -> Ints:
        lost: Ints = self.down[fall.states[self.down, PELVIS, 1] < self._terrain.lowest - FALL_OUT_M]
        self.take_out(fall, lost, FallPhase.LOST)
        return lost

    def take_out_ready(self, fall: Fall, rise: Floats) -> Ints:
        """Returns those who are now to get up. A braced one does so as soon as it has stopped, or else goes limp."""
        is_down, is_braced = fall.stage == FallPhase.DOWN, fall.reflex != Reflex.LIMP
        has_stopped = is_braced & (fall.still_s >= tuning.BRACED_REST_S)
        gives_up = is_braced & (fall.grounded_s > tuning.LONGEST_BRACE_S) | has_stopped & (rise == Rise.NEVER)
        fall.reflex[is_down & gives_up] = Reflex.SAGGING
        has_sagged = is_down & is_braced & (fall.sagging_s > tuning.SAGGING_S)
        fall.reflex[has_sagged], fall.still_s[has_sagged] = Reflex.LIMP, 0

        slow = length(fall.states[:, BELLY, VELOCITY]) < tuning.EAGER_M_S
        eager = (rise == Rise.ON_THE_GROUND) & slow & (fall.fallen_s > tuning.SHORTEST_FALL_S)
        # One that has timed out may be in the middle of a bounce, and has to come down first.
        is_ready = (fall.at_rest() | has_stopped | eager) & (fall.supported > 0) & (rise != Rise.NEVER)
        ready = np.flatnonzero(is_down & is_ready)
        self.take_out(fall, ready, FallPhase.RISING)
        return ready

    def _brace(self, fall: Fall, floor: Floor) -> None:
        down, anatomy = self.down, self.anatomy
        states, reflex, fallen_s = fall.states[down], fall.reflex[down].astype(np.intp), fall.fallen_s[down]
        senses, is_braced = bracing.sense(floor, states, anatomy), reflex != Reflex.LIMP
        reflex = bracing.next_reflexes(reflex, senses, fall.supported[down] > 0, fallen_s < tuning.SURPRISE_S)
        fall.reflex[down[is_braced]] = reflex[is_braced]
        rates, torques = (values[is_braced] for values in bracing.drives(reflex, senses, states, anatomy, fallen_s))
        orders = zip(rates.tolist(), torques.tolist(), bracing.skid(reflex, senses)[is_braced].tolist(), strict=True)
        for row, own in zip(down[is_braced].tolist(), orders, strict=True):
            self._dolls[row].drive(*own)

    def _are_still(self, fall: Fall, states: Floats) -> Mask:
        speeds, spins, reflex = length(states[..., VELOCITY]), np.abs(states[..., SPIN]), fall.reflex[self.down]
        lies_still = ((speeds < tuning.REST_M_S) & (spins < tuning.REST_RAD_S)).all(axis=1)
        has_stopped = bracing.have_stopped(reflex, states) & (fall.fallen_s[self.down] > tuning.SHORTEST_BRACE_S)
        return np.where(reflex != Reflex.LIMP, has_stopped, lies_still)

    def _hold_snags(self, fall: Fall, seconds: float) -> None:
        engine = self._space.engine
        for row in [row for row in self._snags if fall.snag_s[row] <= 0]:
            engine.remove(self._snags.pop(row))
        for row in self.down[fall.snag_s[self.down] > 0].tolist():
            fall.snag_s[row] -= seconds
            if row not in self._snags:
                foot = self._dolls[row].bodies[int(fall.snagged[row])]
                snag = pymunk.PivotJoint(engine.static_body, foot, tuple(fall.snag_at[row]), (0, 0))
                snag.max_force, snag.max_bias = tuning.SNAG_N, 0
                engine.add(self._snags.setdefault(row, snag))

    def _floor(self, fall: Fall) -> Floor:
        depths = np.array([self._space.contacts.depths.of(_doll(row)) for row in self.down.tolist()])
        terrains, way = list(self._terrain.by_depth(depths)), fall.way[self.down]

        def floor(x: Floats, y: Floats) -> Floats:
            heights, on_stage = np.empty_like(x), (x.T * way).T
            for terrain, group in terrains:
                heights[group] = terrain.floor(on_stage[group], y[group])
            return heights

        return floor

    def _set_velocities(self, fall: Fall, rows: Ints) -> None:
        if len(rows):
            for row, states in zip(rows.tolist(), own_frame(fall.states[rows], fall.way[rows]), strict=True):
                self._space.set_velocities(_doll(row), states)

    def _add_doll(self, fall: Fall, row: int) -> None:
        doll = Doll(self._anatomy_of(row), fall.states[row], float(fall.way[row]), self._space.engine.static_body)
        self._space.add(_doll(row), doll)
        self._dolls[row] = doll
        self._forget_stacks()

    def take_out(self, fall: Fall, rows: Ints, stage: FallPhase) -> None:
        fall.stage[rows] = stage
        for row in rows.tolist():
            if row in self._snags:
                self._space.engine.remove(self._snags.pop(row))
            self._space.remove(_doll(row))
            del self._dolls[row]
            self._forget_stacks()

    def _forget_stacks(self) -> None:
        for name in ("down", "anatomy"):
            vars(self).pop(name, None)

    def _read_with_true_knees(self, fall: Fall) -> Floats:
        way = fall.way[self.down]
        states = own_frame(self._space.read(Kind.RAGDOLL, self.down), way)
        crossed = bends_of(states[..., ANGLE])[:, list(SHINS)] * knee_ways(self.anatomy) < -tuning.KNEE_CROSSED
        for index, side in np.argwhere(crossed).tolist():
            self._dolls[int(self.down[index])].straighten(SHINS[side])
        return own_frame(self._space.read(Kind.RAGDOLL, self.down), way) if crossed.any() else states


def _doll(row: int) -> Owner:
    return Owner(Kind.RAGDOLL, row)
