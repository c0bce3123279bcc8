"""The stage as others are shown it: a line of the trace, or a published frame."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import msgspec
import numpy as np

from stickstage.kinematics.facing import nearest_facing
from stickstage.kinematics.skeleton import JOINT_NAMES, Bone, Joint
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Event
from stickstage.protocol.client.frames import Frame
from stickstage.protocol.codec import Floats, convert, decode, encode
from stickstage.protocol.columns import TICK_RATE, Facing, Motion, State
from stickstage.protocol.errors import ServiceError
from stickstage.protocol.records.acting import PROP_POSES, PropPoses
from stickstage.protocol.records.doors import OPENINGS, PRESENCES, Opening, Whereabouts
from stickstage.protocol.records.holds import PORTIONS
from stickstage.protocol.records.platforms import CARRIED, PLATFORMS, with_platforms
from stickstage.protocol.records.skeletons import ACTORS_SKELETONS, PERSON, SKELETONS, Skeleton, SkeletonOutline
from stickstage.protocol.records.styles import SHOWN_STYLE, STYLES, Unstyled
from stickstage.protocol.scene.moving_parts import MovingPart, on_stage
from stickstage.protocol.scene.props import Prop
from stickstage.protocol.scene.terrain import Solid
from stickstage.protocol.tables import CAMERA, ONLY, PROPS, TERRAIN, Camera, Mode
from stickstage.services.facade.core.simulation import Simulation
from stickstage.services.facade.core.store import Store

TRACE_VERSION = 1
DECIMALS = 7
CROUCHED_BELOW = 0.92  # of the leg: how near to the lower ankle a clip has the hip of one whose walk is called crouched
_TRACED = (c.STATE, c.MOTION, c.FACING, c.HEIGHT, c.FOOT_OFFSET, c.ROOT, c.JOINTS, c.YAW, c.DEPTH, c.BODY)

COLUMNS = (*_TRACED, c.MARKERS, c.POSED, c.BONE_LENGTH, SHOWN_STYLE)
TABLES = (PROP_POSES, CAMERA, SKELETONS, ACTORS_SKELETONS, STYLES)

_STATES, _MOTIONS, _FACINGS = ({float(item): item.name.lower() for item in kind} for kind in (State, Motion, Facing))


def header(terrain: list[Solid]) -> bytes:
    return _line({"trace": TRACE_VERSION, "tick_rate": TICK_RATE, "terrain": [solid.polygon() for solid in terrain]})


@dataclass(frozen=True, eq=False)
class Still:
    """The stage between two ticks. It stays as it is when the stage moves on."""

    tick: int
    events: list[Event]
    actors: list[str]
    columns: dict[str, Floats]
    styles: list[str | None]
    carried: Floats  # empty on a stage that has no platforms to offer
    skeleton_names: list[str]
    skeletons: dict[str, Any]  # as they came over the bus
    props: list[str]
    prop_poses: PropPoses
    prop_records: list[Any]  # as they came over the bus
    portions: dict[str, float]
    camera: object
    off_stage: list[str]
    openings: dict[str, tuple[tuple[MovingPart, ...], Opening]]  # by prop

    @classmethod
    def of(cls, simulation: Simulation) -> "Still":
        store = simulation.store
        if missing := [column.name for column in COLUMNS if column.name not in store.columns]:
            raise ServiceError(f'the trace needs the column "{missing[0]}", which no service provides')
        columns = {column.name: store[column] for column in COLUMNS}
        columns[c.MOTION.name] = np.where(store[c.POSED] > 0, Motion.POSED, store[c.MOTION])
        columns[c.FACING.name], columns[c.YAW.name] = nearest_facing(store[c.YAW]), np.degrees(store[c.YAW])
        return cls(
            tick=simulation.latest,
            events=simulation.events,
            actors=store.names,
            columns=columns,
            styles=_style_names(store),
            carried=store.columns.get(CARRIED.name, np.zeros(0)),
            skeleton_names=list(map(store.tables[ACTORS_SKELETONS.name].__getitem__, store.names)),
            skeletons=dict(store.tables[SKELETONS.name]),
            props=list(store.tables[PROPS.name]),
            prop_poses=PropPoses(store.tables[PROP_POSES.name][ONLY]),
            prop_records=list(store.tables[PROPS.name].values()),
            portions=dict(store.tables.get(PORTIONS.name, {})),
            camera=store.tables[CAMERA.name][ONLY],
            off_stage=[name for name, own in store.records(PRESENCES).items() if own.where is Whereabouts.OFF_STAGE],
            openings={name: (_parts_of(store, name), own) for name, own in store.records(OPENINGS).items()},
        )

    def outlines(self) -> dict[str, SkeletonOutline]:
        return {name: _outline(encode(skeleton)) for name, skeleton in self.skeletons.items()}

    def creatures(self) -> list[str]:
        kinds = {name for name, own in self.skeletons.items() if name != PERSON and _is_a_creatures(encode(own))}
        worn = zip(self.actors, self.skeleton_names, strict=True)
        return [name for name, own in worn if own in kinds] if kinds else []

    def entry(self) -> dict[str, Any]:
        """A line of the trace, as if it were the first."""
        outlines, columns = self.outlines(), (_rounded(self.columns[column.name]) for column in _TRACED)
        rows = zip(self.actors, self.skeleton_names, *columns, strict=True)
        styles = dict(zip(self.actors, self.styles, strict=True))
        actors = {
            name: {
                "state": _STATES[state],
                "motion": _MOTIONS[motion] if state == State.ANIMATED else None,
                "style": styles[name],
                "facing": _FACINGS[facing],
                "height": height,
                "foot_offset": foot_offset,
                "root": root,
                "joints": dict(zip(JOINT_NAMES, joints, strict=True)),
                "skeleton": skeleton,
                "yaw": yaw,
                "depth": depth,
                "body": dict(zip(outlines[skeleton].joints, body, strict=False)),
            }
            for name, skeleton, state, motion, facing, height, foot_offset, root, joints, yaw, depth, body in rows
        }
        for row in np.unique(self.carried.nonzero()[0]).tolist():
            actors[self.actors[row]]["carried"] = True
        for name in actors.keys() & self.off_stage:
            actors[name]["off_stage"] = True
        time = round(self.tick / TICK_RATE, DECIMALS)
        entry = {"tick": self.tick, "time": time, "skeletons": outlines, "actors": actors, "events": self.events}
        if self.props:
            places, angles = _rounded(self.prop_poses.middle), _rounded(np.degrees(self.prop_poses.angle))
            poses = zip(self.props, places, angles, _rounded(self.prop_poses.depth), strict=True)
            entry["props"] = props = {name: {"at": at, "angle": angle, "depth": z} for name, at, angle, z in poses}
            for index in np.flatnonzero(self.prop_poses.presence < 0.5).tolist():
                props[self.props[index]]["hidden"] = True
            for index in np.flatnonzero(self.prop_poses.holder >= 0).tolist():
                props[self.props[index]]["held_by"] = self.actors[int(self.prop_poses.holder[index])]
            for index, looks in self._looks():
                props[self.props[index]] |= looks
            for name in self.openings:
                props[name]["parts"] = self._parts(name)
            for name in self.portions.keys() & props.keys():
                props[name]["left"] = round(self.portions[name], DECIMALS)
        return entry

    def _looks(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """A prop's row, and something that a key or an animation has changed about it."""
        poses = self.prop_poses
        for row in np.flatnonzero((poses.scale != 1).any(axis=1)).tolist():
            prop: Prop = convert(self.prop_records[row], Prop)
            yield row, {"size": _rounded(poses.scale[row] * prop.size / prop.scale)}
        is_entering = (poses.effect > 0) & (poses.presence > 0) & (poses.presence < 1)
        for key, rows, values in (
            ("opacity", poses.opacity < 1, poses.opacity),
            ("shown", is_entering, poses.presence),
            ("color", poses.repainted == 1, poses.paint),
            ("screen", poses.off_place == 1, poses.screen_point),
        ):
            yield from ((row, {key: _rounded(values[row])}) for row in np.flatnonzero(rows).tolist())

    def _parts(self, prop: str) -> dict[str, Any]:
        """How far open each of a prop's parts is, and where its grip is, as x, y and z."""
        (parts, opening), row, found = self.openings[prop], self.props.index(prop), {}
        for part, amount in zip(parts, opening.amounts, strict=True):
            grip = on_stage(
                part.moved(np.array(part.grip), amount), self.prop_poses.array[row], self.prop_poses.depth[row]
            )
            found[part.name] = {"open": round(amount, DECIMALS), "grip": _rounded(grip * (1, 1, -1))}
        return found

    def frame(self, mode: Mode, seq: int) -> Frame:
        columns = self.columns
        return Frame(
            tick=self.tick,
            time=self.tick / TICK_RATE,
            mode=mode,
            seq=seq,
            actors=self.actors,
            state=columns[c.STATE.name],
            motion=columns[c.MOTION.name],
            style=self.styles,
            facing=columns[c.FACING.name],
            height=columns[c.HEIGHT.name],
            root=columns[c.ROOT.name],
            joints=columns[c.JOINTS.name],
            skeleton=self.skeleton_names,
            skeletons=self.outlines(),
            creatures=self.creatures(),
            yaw=columns[c.YAW.name],
            depth=columns[c.DEPTH.name],
            body=columns[c.BODY.name],
            markers=columns[c.MARKERS.name],
            props=self.props,
            prop_poses=self.prop_poses.array[:, :3],
            prop_depths=self.prop_poses.depth,
            camera=convert(self.camera, Camera),
        )


class TraceWriter:
    """Writes the lines of one trace. Each skeleton is given on the first line that has it, and the terrain again
    on each on which it has changed.
    """

    def __init__(self) -> None:
        self._given: dict[str, SkeletonOutline] = {}

    def line(self, simulation: Simulation, extra: dict[str, Any] | None = None) -> bytes:
        entry: dict[str, Any] = Still.of(simulation).entry() | (extra or {})
        entry["skeletons"] = {name: own for name, own in entry["skeletons"].items() if self._given.get(name) != own}
        self._given |= entry["skeletons"]
        if not entry["skeletons"]:
            del entry["skeletons"]
        if _has_moved(simulation.store):
            entry["terrain"] = [solid.polygon() for solid in _terrain(simulation.store)]
        return _line(entry)


def _has_moved(store: Store) -> bool:
    """Whether a solid prop has, in the latest tick."""
    return bool(store.tables.get(PLATFORMS.name)) and any(
        any(own.step) or own.has_grown for own in store.records(PLATFORMS).values()
    )


def _terrain(store: Store) -> list[Solid]:
    return with_platforms(store.records(TERRAIN)[ONLY], list(store.records(PLATFORMS).values()))


def _parts_of(store: Store, prop: str) -> tuple[MovingPart, ...]:
    record: Prop = convert(store.tables[PROPS.name][prop], Prop)
    return record.parts


def _style_names(store: Store) -> list[str | None]:
    """The name of each actor's style. A walk under a clip that lowers the hip is crouched too."""
    shown = store[SHOWN_STYLE]
    if (under_clip := (store[c.POSED] > 0) & (store[c.MOTION] == Motion.WALKING) & (shown == 0)).any():
        heights, leg = store[c.JOINTS][..., 1], store[c.BONE_LENGTH][:, [Bone.LEFT_UPPER_LEG, Bone.LEFT_LOWER_LEG]]
        above_feet = heights[:, Joint.HIP] - heights[:, [Joint.LEFT_ANKLE, Joint.RIGHT_ANKLE]].min(axis=1)
        shown = np.where(under_clip & (above_feet < CROUCHED_BELOW * leg.sum(axis=1)), Unstyled.CROUCHED, shown)
    if not shown.any():
        return [None] * len(shown)
    names: dict[float, str] = {float(key): style["name"] for key, style in store.tables[STYLES.name].items()}
    names |= {float(own): own.name.lower() for own in Unstyled if own}
    return list(map(names.get, shown.tolist()))


@lru_cache(maxsize=64)
def _outline(skeleton: bytes) -> SkeletonOutline:
    """It takes the Skeleton as msgpack, which the cache can hash."""
    typed: Skeleton = decode(skeleton, Skeleton)
    return typed.outline()


@lru_cache(maxsize=64)
def _is_a_creatures(skeleton: bytes) -> bool:
    typed: Skeleton = decode(skeleton, Skeleton)
    return not typed.is_humanoid


def _rounded(values: Floats) -> Any:
    return (np.round(values, DECIMALS) + 0.0).tolist()  # adding 0.0 turns -0.0 into 0.0


def _line(value: object) -> bytes:
    return msgspec.json.encode(value) + b"\n"
