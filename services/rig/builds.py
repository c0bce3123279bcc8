"""Measures an actor for compiled code: its own Build, and the Rigging that all with its figure share."""

import math
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.compiling.records import Many, blanks
from stickstage.kinematics.geometry.plane import TINY, length
from stickstage.kinematics.mounting.mount import Mounted
from stickstage.kinematics.skeleton import FEET, HANDS, LIMB_NAMES, MARKER_NAMES, Bone, Marker
from stickstage.kinematics.solver.build import Build, Offset
from stickstage.kinematics.solver.rigging import Rigging, rig
from stickstage.kinematics.stance import STANDING_REACH
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.records.skeletons import SKELETONS
from stickstage.protocol.scene.actors import Actor
from stickstage.protocol.tables import CAST, FIGURES
from stickstage.protocol.world import World


class Riggings(NamedTuple):
    """One for each figure in use. `of_actors` says which is each actor's, and the next three are by actor too."""

    all: Many[Rigging]
    of_actors: Ints
    arms: Ints  # (side, the rows of ArmRows)
    head: Ints  # the rows of the neck and of the head
    hanging: Floats  # (side, the forearm and the hand, xyzw): what makes each bone hang, from the rest pose
    most_joints: int
    layouts: list[Layout]  # by figure, as `all` is


def riggings_of(world: World) -> Riggings:
    figures, skeletons, cast = world.records(FIGURES), world.records(SKELETONS), world.records(CAST)
    riggings, hanging = blanks(Rigging, len(figures)), np.zeros((len(figures), 2, 2, 4))
    arms, head = np.zeros((len(figures), 2, 4), np.intp), np.zeros((len(figures), 2), np.intp)
    layouts = [Layout(skeletons[figure.skeleton]) for figure in figures.values()]
    for index, (figure, layout) in enumerate(zip(figures.values(), layouts, strict=True)):
        head[index] = layout.spine[-1], layout.neck[-1]
        if not layout.skeleton.is_humanoid:
            continue
        rig(riggings[index], layout, figure.rest)
        arms[index] = layout.arms
        hanging[index] = [[riggings[index].bones[row].hanging for row in (arm.wrist, arm.hand)] for arm in layout.arms]
    indices = {name: index for index, name in enumerate(figures)}
    of_actors = np.array([indices[cast[name].figure] for name in world.names], np.intp)
    most_joints = max((len(figure.rest) for figure in figures.values()), default=0)
    return Riggings(riggings, of_actors, arms[of_actors], head[of_actors], hanging[of_actors], most_joints, layouts)


def measure(build: Build, mounted: Mounted, actor: Actor, seed: float) -> None:
    """Fills in the build of an actor who wears that figure. A creature's has only the measures of its side view."""
    layout, rest = mounted.layout, mounted.figure.rest * actor.height
    lengths, radii = mounted.bone_length * actor.height, mounted.bone_radius * actor.height
    build.height, build.seed, build.tracks_head = actor.height, seed, actor.head_tracking
    build.torso, build.upper_arm, build.thigh = lengths[[Bone.TORSO, Bone.LEFT_UPPER_ARM, Bone.LEFT_UPPER_LEG]]
    build.arm, build.leg = build.upper_arm + lengths[Bone.LEFT_LOWER_ARM], build.thigh + lengths[Bone.LEFT_LOWER_LEG]
    build.head_centre, build.arm_spread = mounted.head_centre * actor.height, mounted.arm_spread
    build.head_radius, build.torso_radius, build.arm_radius = radii[[Bone.HEAD, Bone.TORSO, Bone.LEFT_LOWER_ARM]]
    build.knee_radius = radii[Bone.LEFT_LOWER_LEG]
    if not layout.skeleton.is_humanoid:
        return
    arm, leg = layout.arms[0], layout.legs[0]
    build.hand = float(np.linalg.norm(rest[arm.hand] - rest[arm.wrist]))
    build.half_shoulders, build.half_hips = rest[[arm.shoulder, leg.hip], 0]
    build.ankle_height = rest[leg.ankle, 1] - rest[leg.heel, 1]
    behind, build.ball, build.toe = rest[[leg.heel, leg.ball, leg.toe], 2] - rest[leg.ankle, 2]
    build.heel = -behind
    flags = [actor.bend.get(limb, 1) for limb in LIMB_NAMES]
    build.elbow_flags[0], build.elbow_flags[1], build.knee_flags[0], build.knee_flags[1] = flags
    _measure_own_pose(build, mounted, actor)


def _measure_own_pose(build: Build, mounted: Mounted, actor: Actor) -> None:
    own, markers = build.own, mounted.spawn_pose * actor.height
    for marker, offset in actor.markers.items():
        markers[MARKER_NAMES.index(marker)] = offset
    own.lean = -mounted.spawn_lean if actor.lean is None else math.radians(actor.lean)
    own.head = Offset(*markers[Marker.HEAD])
    own.hands[0], own.hands[1] = (Offset(*hand) for hand in markers[HANDS])

    is_posed, feet = np.isfinite(markers[FEET]).any(), _within_reach(markers[FEET], build.leg)
    own.hip_height = -feet[:, 1].min() if is_posed else math.nan
    for side, (x, y) in enumerate(feet):
        own.stance[side], own.raised[side] = x if is_posed else math.nan, y - feet[:, 1].min()


def _within_reach(feet: Floats, leg: float) -> Floats:
    """Feet from the hip. One that is left unsaid stands under it."""
    reach = STANDING_REACH * leg
    feet = np.where(np.isnan(feet), (0.0, -reach), feet)
    return feet * np.minimum(1, reach / np.maximum(length(feet), TINY))[:, None]
