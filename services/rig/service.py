"""Joins the rig to the bus."""

from typing import Any

import numpy as np

from stickstage.formats.document.values import coerce
from stickstage.kinematics.compiling.records import rows
from stickstage.kinematics.mounting.mount import Mounted
from stickstage.kinematics.solver.build import BUILD, Build
from stickstage.library import catalog
from stickstage.protocol import columns as c
from stickstage.protocol.bus import Answer, Changes, Records
from stickstage.protocol.codec import encode
from stickstage.protocol.errors import ErrorList, InputError, Problem
from stickstage.protocol.figure import Figure, FigureFile
from stickstage.protocol.manifest import Manifest, Offer, Phase, claims
from stickstage.protocol.plugin import Service
from stickstage.protocol.records.acting import ASKED_SHAPES, CLIPS, PROP_ORDERS, PROP_POSES, PropPoses
from stickstage.protocol.records.bodies import PROPORTIONS
from stickstage.protocol.records.creatures import FLIGHTS, PAWS, ROOSTS, TRAILS, TURNS, creature_rows, rolled
from stickstage.protocol.records.falls import BONE_RADII, FALLEN, LAST_POSE
from stickstage.protocol.records.graphics import CHANGES
from stickstage.protocol.records.mounts import MOUTHS
from stickstage.protocol.records.perches import PERCHES
from stickstage.protocol.records.platforms import CARRIED, PLATFORMS
from stickstage.protocol.records.skeletons import ACTORS_SKELETONS, SKELETONS, Skeleton
from stickstage.protocol.records.tweens import TWEENS
from stickstage.protocol.records.vehicles import VEHICLES
from stickstage.protocol.tables import (
    ASSETS,
    CAST,
    FIGURES,
    ONLY,
    PROP_STATES,
    PROPS,
    REEL,
    RESIZED,
    SPEECH,
    TERRAIN,
    Table,
)
from stickstage.protocol.world import World
from stickstage.services.rig import conveying, solving
from stickstage.services.rig.bodies import mount_body
from stickstage.services.rig.builds import measure, riggings_of
from stickstage.services.rig.carrying import hand_shapes, prop_poses
from stickstage.services.rig.catalog import awaits_a_kit, built_in_file, load_figure
from stickstage.services.rig.effects import noting
from stickstage.services.rig.holding import adjusting
from stickstage.services.rig.joint_clips.fades import FADES
from stickstage.services.rig.marker_posing import MarkerKeys, marker_keys
from stickstage.services.rig.mouthing import aimed_mouths
from stickstage.services.rig.props.family import check_joints
from stickstage.services.rig.springs import state as springs

STAND_IN, INSTALL = "stick", "stickstage kit install DIR"

# Each is the field of `Mounted` that has its name, times the actor's height.
_MEASURES = (c.BONE_LENGTH, c.BONE_RADIUS, c.HEAD_CENTRE, c.FOOT_OFFSET)
_SELDOM_CHANGED = (c.YAW, c.POSED, c.FACE, c.HAND_SHAPES)

_Tables = tuple[Table[Any], ...]
_READ: _Tables = (CAST, ASSETS, TERRAIN, CLIPS, PROPS, PROP_STATES, PROP_ORDERS, SPEECH, REEL)
_READ_IF_ANY: _Tables = (PROPORTIONS, PERCHES, PLATFORMS, VEHICLES, FLIGHTS, RESIZED, TWEENS, CHANGES, *adjusting.READ)
_READ_IF_ANY += (FALLEN, TURNS, PAWS)
_WRITTEN: _Tables = (FIGURES, SKELETONS, ACTORS_SKELETONS, PROP_POSES, *noting.TABLES, *adjusting.WRITTEN)
_WRITTEN += (ROOSTS, MOUTHS, BONE_RADII, FADES, TRAILS, LAST_POSE)


class Rig(Service):
    manifest = Manifest(
        name="rig",
        phase=Phase.POSE,
        required=True,
        reads=(c.FACING, c.SEED, c.DEPTH, ASKED_SHAPES, CARRIED, *solving.READS, *springs.READS),
        writes=claims(BUILD, *_MEASURES, *solving.WRITES, *springs.WRITES),
        reads_tables=tuple(table.name for table in _READ),
        optional_tables=tuple(table.name for table in _READ_IF_ANY),
        writes_tables=tuple(table.name for table in _WRITTEN),
        hears=noting.HEARS,
        ops={
            "figures": "Names the built-in figures, with a line on each.",
            "figure_file": Offer.of(FigureFile, bytes),
            "marker_keys": Offer.of(MarkerKeys, dict[str, Any]),
        },
    )
    late_imports = ("stickstage.services.rig.creature_posing", "stickstage.services.rig.joint_clips.people")

    def prepare(self, world: World) -> Changes:
        figures, warnings = _mount_arrivals(world)
        check_joints(world, {name: figures[actor.figure].layout.skeleton for name, actor in world.arrivals.items()})
        columns = {column.name: world[column].copy() for column in (BUILD, *_MEASURES)}
        columns |= {column.name: np.zeros_like(world[column]) for column in solving.MEMORY}
        builds = rows(columns[BUILD.name], Build)
        for name, actor in world.arrivals.items():
            row, mounted = world.rows[name], figures[actor.figure]
            measure(builds[row], mounted, actor, world[c.SEED][row])
            for column in _MEASURES:
                columns[column.name][row] = getattr(mounted, column.name) * actor.height
        world.forget([CAST.name])
        records = _record_changes(world, figures) | noting.no_effects(world)
        if faded := [name for name in world.records(FADES) if name in world.arrivals or name not in world.rows]:
            records[FADES.name] = dict.fromkeys(faded)
        if trails := world.records(TRAILS).get(ONLY):
            records[TRAILS.name] = {ONLY: trails.without(world.arrivals)}
        return Changes(columns=columns, records=records, warnings=warnings)

    def tick(self, world: World) -> Changes:
        riggings = world.derived(riggings_of, CAST)
        conveying.carry_memory(world)
        records: Records = {}
        columns = solving.solve_bodies(world, riggings, records)
        records |= adjusting.adjust_bodies(world, columns, riggings)
        if len(world.records(FLIGHTS)) + len(world.records(ROOSTS)):
            from stickstage.services.rig.creatures.roosting import keep_on_roosts  # people need not load it

            records |= keep_on_roosts(world, columns)
        if own := creature_rows(world):
            hips, rotations = columns[c.BODY][own, 0], columns[c.ROTATIONS][own].reshape(len(own), -1)
            records |= rolled(world, LAST_POSE, np.hstack([hips, rotations]))
        columns |= springs.swing_springs(world, columns)
        poses, before = prop_poses(world, columns, riggings), world.records(PROP_POSES).get(ONLY)
        columns[c.HAND_SHAPES] = hand_shapes(world, columns[c.HAND_SHAPES])
        if world.seconds:
            columns |= world.changed({column: columns.pop(column) for column in _SELDOM_CHANGED})
        changes = Changes(columns={column.name: values for column, values in columns.items()})
        changes.records = noting.effects_of_tick(world, columns, PropPoses(poses)) | records
        changes.records |= aimed_mouths(world, columns, riggings)
        if before is None or not np.array_equal(poses, before):
            changes.records[PROP_POSES.name] = {ONLY: poses}
        return changes

    def call(self, op: str, args: dict[str, Any], world: World) -> Answer:
        if op == "marker_keys":
            return Answer(result=marker_keys(coerce(args, MarkerKeys), world))
        if op == "figure_file":
            return Answer(result=built_in_file(coerce(args, FigureFile).name))
        return Answer(result=catalog.figure_summaries())


def _mount_arrivals(world: World) -> tuple[dict[str, Mounted], list[Problem]]:
    bodies, wanted = world.records(PROPORTIONS), {actor.figure for actor in world.arrivals.values()}
    figures = {name: mount_body(body) for name, body in bodies.items() if name in wanted}
    warnings, errors = [], ErrorList()
    for name, actor in world.arrivals.items():
        if actor.figure in figures:
            continue
        path = ("actors", name, "figure")
        try:
            if awaits_a_kit(actor.figure, world.records(ASSETS)):
                figures[actor.figure] = load_figure(STAND_IN, {})
                message = f'"{actor.figure}" is not installed, so {STAND_IN} stands in; install its kit with: {INSTALL}'
                warnings.append(Problem("no_kit", message, path, fault=True))
            else:
                figures[actor.figure] = load_figure(actor.figure, world.records(ASSETS))
        except InputError as error:
            errors.add(InputError(str(error), path))
    errors.raise_any()
    for name, actor in world.arrivals.items():
        if figures[actor.figure].figure.creature and (actor.markers or actor.lean is not None):
            message = f'"{name}" is a creature, so its `markers` and `lean` are not used; pose it with a clip'
            warnings.append(Problem("unused_pose", message, ("actors", name)))
    return figures, warnings


def _record_changes(world: World, mounted: dict[str, Mounted]) -> Records:
    """A figure that has not changed is not sent again, since that would have the renderer mesh them all anew."""
    cast, listed = world.records(CAST), world.records(FIGURES)
    figures: dict[str, Figure | None] = dict.fromkeys(listed.keys() - {actor.figure for actor in cast.values()})
    kept = {figure.skeleton for name, figure in listed.items() if name not in figures and name not in mounted}
    figures |= {name: own.figure for name, own in mounted.items() if encode(listed.get(name)) != encode(own.figure)}

    in_use = {name: world.records(SKELETONS)[name] for name in kept}
    names: dict[str, str | None] = dict.fromkeys(world.records(ACTORS_SKELETONS).keys() - cast.keys())
    for name, actor in world.arrivals.items():
        skeleton = mounted[actor.figure].layout.skeleton
        if in_use.setdefault(skeleton.name, skeleton) != skeleton:
            cause = f'another figure has a different skeleton that is also named "{skeleton.name}"; rename one of them'
            raise InputError(cause, ("actors", name, "figure"))
        names[name] = skeleton.name
    skeletons: dict[str, Skeleton | None] = {**dict.fromkeys(world.records(SKELETONS)), **in_use}
    if not figures and in_use == dict(world.records(SKELETONS)):
        return {ACTORS_SKELETONS.name: names}
    radii = {name: own.creature.radii if own and own.creature else None for name, own in figures.items()}
    radii = {name: own for name, own in radii.items() if own is not None or name in world.records(BONE_RADII)}
    records: Records = {ACTORS_SKELETONS.name: names, FIGURES.name: figures, SKELETONS.name: skeletons}
    return records | ({BONE_RADII.name: radii} if radii else {})
