"""Takes each creature that falls from the hand-off until it stands again."""

import math

import numpy as np
from msgspec import structs

from stickstage.kinematics.compiling.records import rows
from stickstage.kinematics.creature.herd import herd_of
from stickstage.kinematics.creature.pose import Trunk
from stickstage.kinematics.geometry.arcs import FALL_OUT_M, GRAVITY_M_S2
from stickstage.kinematics.geometry.plane import length, vector
from stickstage.kinematics.skeleton import Joint
from stickstage.kinematics.solver.scalars import smoothstep
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.kinematics.terrain import Terrain, terrain_of
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Changes, SetState
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import Rise, State
from stickstage.protocol.records.creatures import TABLES, TRUNKS
from stickstage.protocol.records.falls import BONE_RADII, FALLEN, GET_UP, LAST_POSE, Fallen
from stickstage.protocol.records.platforms import CARRIED
from stickstage.protocol.tables import CAST
from stickstage.protocol.world import World
from stickstage.services.ragdoll import tuning as peoples_tuning
from stickstage.services.ragdoll.blows import Movers
from stickstage.services.ragdoll.contacts import Kind, Owner
from stickstage.services.ragdoll.creatures import hand_off, standing, toppling, tuning
from stickstage.services.ragdoll.creatures.anatomy import Anatomy
from stickstage.services.ragdoll.creatures.dolls import Doll, Proxy
from stickstage.services.ragdoll.creatures.records import Tumble
from stickstage.services.ragdoll.space import SPIN, VELOCITY, Space

_MOTION = slice(VELOCITY.start, SPIN + 1)  # of a body's state


class CreatureFalls:
    """Holds only caches. The state is the table FALLEN, and a tick's changes to that are held until it `advance`s."""

    def __init__(self, world: World, space: Space) -> None:
        self._world, self._space = world, space
        self.anatomies = world.derived(_anatomies, *TABLES, BONE_RADII)
        self.reaches = np.array([own.reach for own in self.anatomies.values()])
        self.weights = np.array([own.weight for own in self.anatomies.values()])
        self._dolls: dict[int, Doll] = {}
        self._proxies: dict[int, Proxy] = {}
        self._fallen = {world.rows[name]: own for name, own in world.records(FALLEN).items() if name in world.rows}
        for row, fallen in sorted(self._fallen.items()):
            if fallen.risen_s is None and not Tumble.field_in(fallen.tumble, "is_lost"):
                self._add_doll(row)

    @property
    def rising(self) -> list[int]:
        """The rows of those who are getting up."""
        return [row for row, fallen in self._fallen.items() if fallen.risen_s is not None]

    def prepare_step(self) -> None:
        """Before a step of the space: hands over those who have just fallen, pushes, and has the newly fallen keel."""
        world = self._world
        for row in np.flatnonzero(world[c.STATE] == State.RAGDOLL).tolist():
            if row in self.anatomies and (row not in self._fallen or self._fallen[row].risen_s is not None):
                self._drop(row)
        for row, doll in sorted(self._dolls.items()):
            fallen = self._fallen[row]
            tumbles = rows(numbers := fallen.tumble[None].copy(), Tumble)
            tumble, velocities = tumbles[0], fallen.velocities
            tumble.is_braced &= bool(world[c.BRACE][row] >= 0)
            if world[c.PUSH][row].any():
                tumble.still_s = tumble.grounded_s = 0.0
                doll.set_velocities(velocities := velocities + np.append(world[c.PUSH][row], 0.0))
            tumble.topples = toppling.way_to_topple(tumble, doll.anatomy, doll.positions, velocities)
            if tumble.topples:
                velocities = toppling.toppled(doll.anatomy, doll.positions, velocities, tumble.topples, world.seconds)
                doll.set_velocities(velocities)
            if world.seconds and tumble.fallen_s < tuning.RELAXES_FOR * tumble.keel.seconds:
                doll.keel_over(tumbles, world.seconds)
            doll.set_friction(_friction(tumble))
            self._fallen[row] = structs.replace(fallen, velocities=velocities, tumble=numbers[0])

    def movers(self) -> Movers:
        """The ragdolls that are on the move."""
        moving = [row for row in sorted(self._dolls) if self._speed(row) > peoples_tuning.MOVING_RAGDOLL_M_S]
        own = [(self.anatomies[row], self._dolls[row], self._fallen[row]) for row in moving]
        return Movers(
            owners=[Owner(Kind.RAGDOLL, row) for row in moving],
            centres=np.reshape([anatomy.mean(anatomy.middles(doll.positions)) for anatomy, doll, _ in own], (-1, 2)),
            velocities=np.reshape([anatomy.mean(fallen.velocities[:, :2]) for anatomy, _, fallen in own], (-1, 2)),
            radii=np.array([anatomy.reach for anatomy, _, _ in own]),
            masses=np.array([anatomy.weight for anatomy, _, _ in own]),
        )

    def fastest(self) -> float:
        """The m/s of any part of any ragdoll."""
        return max(map(self._speed, self._dolls), default=0.0)

    def proxy_on(self, row: int) -> Proxy:
        """That creature's, on its bones as they were last shown."""
        if row not in self._space.things[Kind.PROXY]:
            self._proxies[row] = Proxy(self.anatomies[row])
        self._proxies[row].put_on(*self._last_pose(row), self._world[c.JOINT_VELOCITY][row, Joint.HIP])
        return self._proxies[row]

    def advance(self, changes: Changes, rises: Floats) -> None:
        """After the step: takes each on towards standing, and fills in its ROOT, SETTLED and record in `changes`."""
        world, before = self._world, self._world.records(FALLEN)
        for row in self.rising:
            self._get_up(changes, row)
        dolls = dict(sorted(self._dolls.items()))
        for row, states in zip(dolls, self._space.read_each(list(dolls.values())), strict=True):
            self._observe(row, states)
            self._judge(changes, row, Rise(int(rises[row])))
        for row, fallen in self._fallen.items():
            tumble = _tumble_of(fallen)
            changes.columns[c.ROOT.name][row] = self._root(row, fallen)
            changes.columns[c.SETTLED.name][row] = fallen.risen_s is None and (tumble.is_lost or _is_at_rest(tumble))
        records = {world.names[row]: fallen for row, fallen in sorted(self._fallen.items())}
        if changed := dict.fromkeys(sorted(before.keys() - records.keys())) | records:
            changes.records[FALLEN.name] = changed

    def _drop(self, row: int) -> None:
        world, anatomy = self._world, self.anatomies[row]
        (hip, rotations), push_x, yaw = self._last_pose(row), float(world[c.PUSH][row, 0]), float(world[c.YAW][row])
        positions, numbers = anatomy.positions(hip, rotations), np.zeros((1, Tumble.width))
        tumble = rows(numbers, Tumble)[0]
        hand_off.plan_keel(tumble.keel, anatomy, rotations[0], yaw, push_x)
        tumble.is_braced = bool(world[c.BRACE][row] > 0)
        velocities = hand_off.first_velocities(anatomy, positions, world[c.JOINT_VELOCITY][row])
        velocities += hand_off.tipped(anatomy, positions, push_x, trips=bool(world[c.TRIP][row]))
        self._fallen[row] = Fallen(
            hip=_vector(hip), yaw=yaw, rotations=rotations, velocities=velocities, tumble=numbers[0]
        )
        self._add_doll(row)

    def _observe(self, row: int, states: Floats) -> None:
        """Reads a ragdoll back from its bodies' states."""
        doll, fallen, seconds = self._dolls[row], self._fallen[row], self._world.seconds
        tumble, velocities = rows(numbers := fallen.tumble[None].copy(), Tumble)[0], states[:, _MOTION]
        if not seconds:
            return
        if not doll.bodies[0].is_sleeping:
            doll.follow(states)
        knock = doll.anatomy.mean(velocities - fallen.velocities)[:2] + vector(0.0, GRAVITY_M_S2 * seconds)
        tumble.is_supported = bool(length(knock) > peoples_tuning.SUPPORTED * GRAVITY_M_S2 * seconds)
        tumble.fallen_s += seconds
        tumble.grounded_s += seconds * tumble.is_supported
        tumble.still_s = (tumble.still_s + seconds) * _is_still(tumble, doll.anatomy, velocities)
        turned = smoothstep(tumble.fallen_s / tumble.keel.seconds / tuning.TURNS_SIDE_ON_IN)
        self._fallen[row] = Fallen(
            hip=_vector(doll.positions[0]),
            yaw=tumble.keel.entry_yaw + tumble.keel.yaw_turn * turned,
            rotations=doll.rotations.copy(),
            velocities=velocities,
            tumble=numbers[0],
        )

    def _judge(self, changes: Changes, row: int, rise: Rise) -> None:
        """Has a ragdoll get up if it is ready to, or gives it up if it has fallen out of the world."""
        fallen, name = self._fallen[row], self._world.names[row]
        tumble = rows(numbers := fallen.tumble[None].copy(), Tumble)[0]
        tumble.is_braced &= rise is not Rise.NEVER
        has_stopped = tumble.is_braced and tumble.still_s >= peoples_tuning.BRACED_REST_S
        is_slow = length(self.anatomies[row].mean(fallen.velocities[:, :2])) < peoples_tuning.EAGER_M_S
        is_eager = rise is Rise.ON_THE_GROUND and is_slow and tumble.fallen_s > tumble.keel.seconds
        gets_up = (_is_at_rest(tumble) or has_stopped or is_eager) and tumble.is_supported and rise is not Rise.NEVER
        tumble.is_lost = fallen.hip[1] < terrain_of(self._world).lowest - FALL_OUT_M
        if tumble.is_lost:
            changes.events.append({"event": "fell_out", "actor": name})
        elif gets_up:
            tumble.root = self._relocate(changes, row)
            changes.asks.append(SetState(name, State.RECOVERING))
            fallen = structs.replace(fallen, risen_s=0.0)
        if tumble.is_lost or gets_up:
            self._space.remove(Owner(Kind.RAGDOLL, row))
            del self._dolls[row]
        self._fallen[row] = structs.replace(fallen, tumble=numbers[0])

    def _relocate(self, changes: Changes, row: int) -> Vec3:
        """Has locomotion stand it up where it will be, facing as it lies, for the clip to end on. Returns the root."""
        world, anatomy, positions = self._world, self.anatomies[row], self._dolls[row].positions
        way = standing.way_of(anatomy, positions)
        x, y = standing.place_to_stand(self._terrain(row), anatomy, positions, way)
        turn = math.remainder(way * math.pi / 2 - float(Trunk.field_in(world[TRUNKS], "yaw")[row]), math.tau)
        for column, value in ((c.RELOCATE, (1.0, x, y)), (c.REALIGN, (0.0, turn))):
            changes.inputs.setdefault(column.name, np.zeros((len(world), *column.shape)))[row] = value
        return Vec3(x, y, 0.0)

    def _get_up(self, changes: Changes, row: int) -> None:
        """Moves a riser on through its clip, and along with any platform that it is on."""
        world, fallen, anatomy = self._world, self._fallen[row], self.anatomies[row]
        tumble, step = rows(numbers := fallen.tumble[None].copy(), Tumble)[0], world[CARRIED][row] * bool(world.seconds)
        pace = np.clip((tuning.USUAL_LEG_M / anatomy.size.leg) ** peoples_tuning.PACE_WITH_SIZE, *tuning.PACE_RANGE)
        risen_s = (fallen.risen_s or 0.0) + world.seconds * float(pace) * (
            tuning.BRACED_PACE if tumble.is_braced else 1
        )
        tumble.root += Vec3(float(step[0]), float(step[1]), 0.0)
        hip = _vector(fallen.hip + step[:3])
        self._fallen[row] = structs.replace(fallen, hip=hip, risen_s=risen_s, tumble=numbers[0])
        overtime_s = risen_s - _getting_up_s(anatomy)
        has_caught_up = length(world[c.JOINT_VELOCITY][row]).max() < tuning.CAUGHT_UP_M_S
        if overtime_s >= (0 if has_caught_up else tuning.LONGEST_CATCHING_UP_S):
            changes.columns[c.ROOT.name][row] = self._root(row, self._fallen.pop(row))
            changes.asks.append(SetState(world.names[row], State.ANIMATED))

    def _root(self, row: int, fallen: Fallen) -> tuple[float, float]:
        if fallen.risen_s is not None:
            return _tumble_of(fallen).root[:2]
        x, y, _ = fallen.hip
        ground = float(self._terrain(row).floor(np.array(x), y + self.anatomies[row].radii[0]))
        return x, ground if math.isfinite(ground) else y

    def _add_doll(self, row: int) -> None:
        fallen = self._fallen[row]
        pose = np.array(fallen.hip), fallen.rotations
        self._dolls[row] = Doll(self.anatomies[row], *pose, fallen.velocities, _tumble_of(fallen).fallen_s)
        self._space.add(Owner(Kind.RAGDOLL, row), self._dolls[row])

    def _last_pose(self, row: int) -> tuple[Floats, Floats]:
        """The hip, and the rotations."""
        roll, count = self._world.record(LAST_POSE), len(self.anatomies[row].offsets)
        numbers = roll.numbers[roll.names.index(self._world.names[row])]
        return numbers[:3], numbers[3:].reshape(-1, 4)[:count].copy()

    def _speed(self, row: int) -> float:
        return float(length(self._fallen[row].velocities[:, :2]).max())

    def _terrain(self, row: int) -> Terrain:
        return terrain_of(self._world).at_depth(self._world[c.DEPTH][row])


def _anatomies(world: World) -> dict[int, Anatomy]:
    """By row. Those of one figure and one height share theirs."""
    herd, found, by_row = herd_of(world), dict[tuple[str, float], Anatomy](), {}
    for member in (herd.members[index] for index in range(len(herd.members))):
        figure = world.records(CAST)[world.names[member.row]].figure
        own = Anatomy(
            herd.layouts[member.kind], herd.physiques[member.kind], member.height, world.records(BONE_RADII)[figure]
        )
        by_row[member.row] = found.setdefault((figure, member.height), own)
    return by_row


def _tumble_of(fallen: Fallen) -> Tumble:
    """To be read only."""
    return rows(fallen.tumble[None], Tumble)[0]


def _vector(numbers: Floats) -> tuple[float, float, float]:
    x, y, z = numbers.tolist()
    return x, y, z


def _friction(tumble: Tumble) -> float:
    if tumble.grounded_s > tuning.SETTLES_AFTER * tumble.keel.seconds:
        return tuning.SETTLING_FRICTION
    return tuning.BRACED_FRICTION if tumble.is_braced else tuning.LIMP_FRICTION


def _is_still(tumble: Tumble, anatomy: Anatomy, velocities: Floats) -> bool:
    """One who fights its fall need only have stopped. A limp one must lie quite still."""
    if tumble.fallen_s <= tumble.keel.seconds or tumble.topples:
        return False
    if tumble.is_braced:
        return bool(length(anatomy.mean(velocities[:, :2])) < peoples_tuning.BRACED_REST_M_S)
    is_slow = length(velocities[:, :2]).max() < peoples_tuning.REST_M_S
    return bool(is_slow and np.abs(velocities[:, 2]).max() < peoples_tuning.REST_RAD_S)


def _is_at_rest(tumble: Tumble) -> bool:
    return tumble.still_s >= peoples_tuning.REST_S or tumble.grounded_s >= peoples_tuning.TIMEOUT_S


def _getting_up_s(anatomy: Anatomy) -> float:
    from stickstage.formats.motion import creature_clips, lookup  # slow to load, and most scenes have no falls

    return lookup.built_in_clip(creature_clips.clip_for(GET_UP, anatomy.layout.skeleton)).duration
