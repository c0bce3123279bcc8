"""One step of everything in the physics space: ragdolls, loose props and the proxies that they may hit."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

import numpy as np

from stickstage.kinematics.geometry.arcs import FALL_OUT_M
from stickstage.kinematics.geometry.plane import TINY, length
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.scene.props import Prop
from stickstage.services.ragdoll import blows, tuning
from stickstage.services.ragdoll.blows import Blow, Movers, Referee, Targets
from stickstage.services.ragdoll.body.anatomy import Anatomy, own_frame
from stickstage.services.ragdoll.contacts import Depths, Kind, Owner
from stickstage.services.ragdoll.falls import Falls
from stickstage.services.ragdoll.platforms import Platforms
from stickstage.services.ragdoll.props import Props, speeds
from stickstage.services.ragdoll.space import POSITION, SPIN, VELOCITY, Space
from stickstage.services.ragdoll.state import Fall

if TYPE_CHECKING:
    from stickstage.services.ragdoll.creatures.falls import CreatureFalls


class Simulation:
    """All of it is a cache, built from the state that the facade holds."""

    def __init__(
        self,
        terrain: Terrain,
        anatomy_of: Callable[[int], Anatomy],
        fall: Fall,
        props: Mapping[str, Prop],
        states: Floats,
        depths: Depths,
        creatures_in: Callable[[Space], "CreatureFalls | None"],
    ) -> None:
        self.space, self.anatomy_of = Space(terrain.solids), anatomy_of
        self.space.contacts.set_depths(depths)
        self.falls = Falls(terrain, self.space, anatomy_of, fall)
        self.creatures = creatures_in(self.space)
        self.props = Props(self.space, props, states, terrain.lowest - FALL_OUT_M)
        self.platforms = Platforms(self.space)
        self.expected: set[tuple[int, Owner]] = set()  # rows, each with something that passes through that actor
        self.space.contacts.take_as_found()

    def step(self, fall: Fall, prop_states: Floats, targets: Targets, seconds: float) -> tuple[Mask, list[Blow]]:
        """Returns who has proxies, and the blows that landed on them."""
        movers = self._movers(fall, prop_states, targets)
        if self.creatures:
            movers = movers.joined(self.creatures.movers())
        proxied = blows.at_risk(targets, movers)
        blows.carry_proxies(self.space, proxied, targets)
        if not seconds or not any(self.space.things.values()):
            return proxied, []
        referee = Referee(targets, movers)
        self.space.contacts.on_hit = lambda row, other: (row, other) not in self.expected and referee.judge(row, other)
        fastest = length(fall.states[self.falls.down, :, VELOCITY]).max(initial=0)
        fastest = max(fastest, self.creatures.fastest()) if self.creatures else fastest
        self.space.step(seconds, float(speeds(prop_states).max(initial=fastest)))
        for blow in referee.blows:
            if not blow.rebounds:
                self._pass_momentum(blow, movers)
        return proxied, referee.blows

    def _movers(self, fall: Fall, prop_states: Floats, targets: Targets) -> Movers:
        down, loose = self.falls.down, self.props.loose
        bodies = own_frame(fall.states[down], fall.way[down])
        means = self.falls.anatomy.mean(bodies) if len(down) else np.zeros((0, SPIN + 1))
        is_moving = length(bodies[..., VELOCITY]).max(axis=1) > tuning.MOVING_RAGDOLL_M_S
        down, states = down[is_moving], np.vstack([means[is_moving], prop_states[loose]])
        return Movers(
            owners=[Owner(Kind.RAGDOLL, row) for row in down.tolist()] + [Owner(Kind.PROP, row) for row in loose],
            centres=states[:, POSITION],
            velocities=states[:, VELOCITY],
            radii=np.concatenate([targets.reach[down], self.props.radii[loose]]),
            masses=np.concatenate([targets.mass[down], self.props.masses[loose]]),
        )

    def _pass_momentum(self, blow: Blow, movers: Movers) -> None:
        """What passes through a proxy is slowed here, to a little under the speed that it shares with the actor."""
        velocity = movers.velocities[movers.owners.index(blow.by)]
        kept = tuning.FOLLOW_THROUGH * min(float(length(blow.jolt) / (length(velocity) + TINY)), 1)
        # An actor who stays up does not hold the other's weight.
        loss = velocity * (1 - kept) * (1, blow.fells) * blow.jolt.any()
        for body in self.space.things[blow.by.kind][blow.by.row].bodies:
            body.velocity -= tuple(loss)
